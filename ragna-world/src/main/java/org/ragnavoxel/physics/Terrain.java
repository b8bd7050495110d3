package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.physics.internal.Jobs;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.ground.Ground;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * The streamer or scene that a physics is attached to: its colliders, and its edits as they come.
 */
final class Terrain implements LiveCells.Listener {
    /** New cells for some blocks, worked out from a version of the world. */
    static final class Patch {
        final long basis;
        final List<Box> voxels = new ArrayList<>();
        final Map<ChunkCoord, List<VoxelVolume>> byChunk = new HashMap<>();

        /** Once it is set, the version that has the patch. */
        long version = -1;

        boolean started;
        boolean failed;
        volatile boolean cancelled;

        Patch(long basis, List<VoxelVolume> blocks) {
            this.basis = basis;
            for (VoxelVolume block : blocks) {
                Region cells = block.region();
                Box box =
                        Box.cube(cells.minX(), cells.minY(), cells.minZ(), cells.sizeX())
                                .scaled(1 << cells.level());
                voxels.add(box);
                box.touched(Units.CHUNK_LEVEL)
                        .forEach(
                                (x, y, z) ->
                                        byChunk.computeIfAbsent(
                                                        new ChunkCoord(x, y, z),
                                                        _ -> new ArrayList<>())
                                                .add(block));
            }
        }

        boolean isApplied() {
            return version >= 0;
        }

        List<VoxelVolume> blocksFor(VolumeBuilder chunk) {
            Region cells = chunk.region();
            int shift = Units.CHUNK_LEVEL - cells.level();
            var coord =
                    new ChunkCoord(
                            cells.minX() >> shift, cells.minY() >> shift, cells.minZ() >> shift);
            return cancelled ? List.of() : byChunk.getOrDefault(coord, List.of());
        }
    }

    private record Note(LiveCells.Edit edit, boolean breaks) {}

    private record Logged(Box voxels, long version) {}

    final LiveCells cells;
    final VoxelReader reader;
    final Matter matter;
    final Ground ground;

    /** Whether the edits from now on are to be searched for what they cut off. */
    volatile boolean fracturing;

    /** How many jobs will want to know what has changed since they began. */
    int watchers;

    private final Runnable whenClosing;
    private final Queue<Note> notes = new ConcurrentLinkedQueue<>();
    private final List<Logged> log = new ArrayList<>();
    private final List<Ground.Lease> aroundFoci = new ArrayList<>();
    private boolean painting;

    Terrain(
            LiveCells cells,
            VoxelReader reader,
            Jobs jobs,
            double foliageDensity,
            Runnable whenClosing) {
        this.cells = cells;
        this.reader = reader;
        this.whenClosing = whenClosing;
        matter =
                new Matter(reader.palette(), cells.cells().finestLevel() == 0 ? foliageDensity : 0);
        ground = new Ground(cells, jobs, matter);
    }

    /** Returns the voxels within a distance of a point along each axis. */
    static Box voxelsAround(Vector3dc point, double metres) {
        Vector3d min =
                point.sub(metres, metres, metres, new Vector3d())
                        .mul(Units.VOXELS_PER_METRE)
                        .floor();
        int edge = (int) (2 * metres * Units.VOXELS_PER_METRE) + 2;
        return Box.cube((int) min.x, (int) min.y, (int) min.z, edge);
    }

    @Override
    public void changed(LiveCells.Edit edit) {
        notes.add(new Note(edit, fracturing && !painting));
    }

    @Override
    public void closing() {
        whenClosing.run();
    }

    @Override
    public LiveCells.Colliders collidersIn(ChunkCoord chunk) {
        return ground.count(chunk);
    }

    /** Passes new edits to the colliders, and to a consumer those that may cut off or undo. */
    void hear(Consumer<LiveCells.Edit> consumer) {
        cells.version();
        if (watchers == 0) {
            log.clear();
        }
        for (Note note = notes.poll(); note != null; note = notes.poll()) {
            LiveCells.Edit edit = note.edit;
            ground.changed(edit.change().voxels(), edit.version());
            log.add(new Logged(edit.change().voxels(), edit.version()));
            if (note.breaks || edit.cellsBefore() == null) {
                consumer.accept(edit);
            }
        }
    }

    boolean hasNews() {
        cells.version();
        return !notes.isEmpty();
    }

    boolean isLiquid(double x, double y, double z) {
        int id = reader.voxelAt(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
        return VoxelFilter.LIQUID.accepts(matter.palette(), id);
    }

    void followFoci(List<Vector3dc> foci, double radius) {
        while (aroundFoci.size() < foci.size()) {
            aroundFoci.add(new Ground.Lease());
        }
        for (int i = 0; i < aroundFoci.size(); i++) {
            Box tiles = null;
            if (i < foci.size() && radius > 0) {
                Vector3dc at = foci.get(i);
                tiles =
                        ground.tilesIn(
                                at.sub(radius, radius, radius, new Vector3d()),
                                at.add(radius, radius, radius, new Vector3d()));
            }
            ground.hold(aroundFoci.get(i), tiles, false);
        }
    }

    /** Returns whether a patch must wait for edits that workers are making. */
    boolean isBusy(Patch patch) {
        return patch.byChunk.keySet().stream().anyMatch(cells::isBeingEdited);
    }

    /** Returns whether one of a patch's blocks may have changed since it was worked out. */
    boolean isOutdated(Patch patch) {
        cells.version();
        List<Logged> all = new ArrayList<>(log);
        notes.forEach(
                note -> all.add(new Logged(note.edit.change().voxels(), note.edit.version())));
        return all.stream()
                .anyMatch(
                        change ->
                                change.version > patch.basis
                                        && patch.voxels.stream().anyMatch(change.voxels::overlaps));
    }

    /** Applies a patch: at once where its chunks are at hand, and else in a later update. */
    void apply(Patch patch) {
        apply(patch, out -> patch.blocksFor(out).forEach(out::paste));
    }

    void apply(Patch patch, Consumer<VolumeBuilder> brush) {
        cells.version();
        patch.started = true;
        painting = true;
        try {
            var _ =
                    cells.paint(patch.byChunk.keySet(), brush)
                            .whenComplete(
                                    (_, failure) -> {
                                        patch.failed = failure != null;
                                        patch.version = patch.failed ? -1 : cells.version();
                                    });
        } finally {
            painting = false;
        }
    }
}
