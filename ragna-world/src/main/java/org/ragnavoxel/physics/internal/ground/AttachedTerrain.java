package org.ragnavoxel.physics.internal.ground;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.MaterialTable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * The streamer or scene that a physics is attached to: its colliders, and its edits as they come.
 */
public final class AttachedTerrain implements LiveCells.Listener {
    /**
     * An edit of one chunk.
     *
     * @param breaks whether it is to be searched for what it cuts off
     * @param chunkAfter the chunk as it left it, if that is in memory
     */
    public record News(LiveCells.Edit edit, boolean breaks, @Nullable VoxelVolume chunkAfter) {
        /** Returns whether it goes back to an earlier state, as an undo or a redo does. */
        public boolean restores() {
            return edit.cellsBefore() == null;
        }
    }

    private record Note(LiveCells.Edit edit, boolean breaks) {}

    private record Logged(Box voxels, long version) {}

    public final LiveCells cells;
    public final VoxelReader reader;
    public final MaterialTable materials;
    public final GroundColliders ground;

    /** Whether the edits from now on are to be searched for what they cut off. */
    public volatile boolean fracturing;

    /** How many jobs will want to know what has changed since they began. */
    public int watchers;

    private final Runnable whenClosing;
    private final Queue<Note> notes = new ConcurrentLinkedQueue<>();
    private final List<Logged> log = new ArrayList<>();
    private final List<GroundColliders.Lease> aroundFoci = new ArrayList<>();
    private boolean painting;

    public AttachedTerrain(
            LiveCells cells,
            VoxelReader reader,
            PhysicsJobs jobs,
            double foliageDensity,
            Runnable whenClosing) {
        this.cells = cells;
        this.reader = reader;
        this.whenClosing = whenClosing;
        materials =
                new MaterialTable(
                        reader.palette(), cells.cells().finestLevel() == 0 ? foliageDensity : 0);
        ground = new GroundColliders(cells, jobs, materials);
    }

    /** Returns the voxels within a distance of a point along each axis. */
    public static Box voxelsAround(Vector3dc point, double metres) {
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

    /** Passes new edits to the colliders, and then to a consumer. */
    public void hear(Consumer<News> consumer) {
        cells.version();
        if (watchers == 0) {
            log.clear();
        }
        for (Note note = notes.poll(); note != null; note = notes.poll()) {
            LiveCells.Edit edit = note.edit;
            ground.changed(edit.change().voxels(), edit.version());
            log.add(new Logged(edit.change().voxels(), edit.version()));
            consumer.accept(new News(edit, note.breaks, chunkAfter(edit)));
        }
    }

    public boolean hasNews() {
        cells.version();
        return !notes.isEmpty();
    }

    /** Updates a streamer that draws nothing until it has settled. */
    public void settle(World world) {
        if (reader instanceof ChunkStreamer streamer && !cells.isDrawn()) {
            streamer.awaitSettled(world);
        }
    }

    /** Returns false if no edit is under way on a worker. */
    public boolean mayHavePendingEdits() {
        return reader instanceof ChunkStreamer streamer && !streamer.stats().editsShown();
    }

    public boolean isLiquid(double x, double y, double z) {
        int id = reader.voxelAt(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
        return VoxelFilter.LIQUID.accepts(materials.palette(), id);
    }

    public void followFoci(List<Vector3dc> foci, double radius) {
        while (aroundFoci.size() < foci.size()) {
            aroundFoci.add(new GroundColliders.Lease());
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
    public boolean isBusy(Patch patch) {
        return patch.byChunk.keySet().stream().anyMatch(cells::isBeingEdited);
    }

    /** Returns whether one of a patch's blocks may have changed since it was worked out. */
    public boolean isOutdated(Patch patch) {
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
    public void apply(Patch patch) {
        cells.version();
        painting = true;
        try {
            patch.start(cells);
        } finally {
            painting = false;
        }
    }

    /** Returns a chunk as an edit left it, given the notes of the later edits. */
    private @Nullable VoxelVolume chunkAfter(LiveCells.Edit edit) {
        Box voxels = edit.change().voxels();
        var chunk = ChunkCoord.ofVoxel(voxels.minX(), voxels.minY(), voxels.minZ());
        Region whole = Region.ofChunk(chunk, cells.cells().finestLevel());
        for (Note later : notes) {
            VoxelVolume before = later.edit.chunkBefore();
            if (before != null && before.region().equals(whole)) {
                return before;
            }
        }
        return cells.resident(chunk);
    }
}
