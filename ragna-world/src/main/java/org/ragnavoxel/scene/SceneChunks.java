package org.ragnavoxel.scene;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.Changes;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.cells.internal.ChunkHandle;
import org.ragnavoxel.cells.internal.ChunkIndex;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.Phases;

/**
 * A scene's chunks, and what has changed in them. A chunk that is being written stays open until
 * something reads all of it, so that many small edits in a row make one snapshot.
 */
final class SceneChunks {
    final Changes changes = new Changes();
    LiveCells.@Nullable Listener listener;

    private final Palette palette;
    private final Map<ChunkCoord, VolumeBuilder> open = new HashMap<>();
    private volatile boolean anyOpen;
    private ChunkIndex index = ChunkIndex.EMPTY;
    private long version;
    private final CheckedTerrain air;
    private final Phases phases = new Phases();

    SceneChunks(Palette palette) {
        this.palette = palette;
        air = new CheckedTerrain(new SceneDrawing.Air(palette));
    }

    /** Returns the chunks as they are now. Several threads may ask while none writes. */
    ChunkIndex index() {
        if (anyOpen) {
            closeAll();
        }
        return index;
    }

    Cells cells() {
        return new Cells(air, index(), phases);
    }

    /** Returns a number that rises with every change. */
    long version() {
        index();
        return version;
    }

    /** Edits one chunk, and notes just what has changed. */
    void paint(ChunkCoord coord, Consumer<VolumeBuilder> brush) {
        VoxelVolume before = orAir(voxels(coord), coord);
        VolumeBuilder builder = before.toBuilder();
        brush.accept(builder);
        VoxelVolume after = builder.build();
        Change change = Change.between(before, after);
        if (change != null) {
            write(coord, change.voxels()).paste(after);
        }
    }

    @Nullable VoxelVolume voxels(ChunkCoord coord) {
        return voxelsIn(index(), coord);
    }

    /** Reads one voxel, leaving its chunk open, so that reads between small edits stay cheap. */
    int voxelAt(int x, int y, int z) {
        var coord = ChunkCoord.ofVoxel(x, y, z);
        if (!anyOpen) {
            return closedVoxelAt(coord, x, y, z);
        }
        synchronized (this) {
            VolumeBuilder builder = open.get(coord);
            return builder == null ? closedVoxelAt(coord, x, y, z) : builder.grid().cellId(x, y, z);
        }
    }

    private int closedVoxelAt(ChunkCoord coord, int x, int y, int z) {
        VoxelVolume voxels = voxelsIn(index, coord);
        return voxels == null ? Palette.AIR : voxels.get(x, y, z);
    }

    /** Returns a builder that holds what a region of voxels does now. */
    VolumeBuilder read(Region region) {
        var out = new VolumeBuilder(palette, region);
        for (ChunkHandle chunk : index().in(region)) {
            out.paste(chunk.atLevel(0).voxels());
        }
        return out;
    }

    /** Returns the builder of a chunk, in which the caller is about to change a box of voxels. */
    VolumeBuilder write(ChunkCoord coord, Box voxels) {
        changes.add(new Change(voxels.intersect(Change.ofChunk(coord, 0).voxels()), 0));
        anyOpen = true;
        return open.computeIfAbsent(coord, _ -> orAir(voxelsIn(index, coord), coord).toBuilder());
    }

    /** Copies in a volume that differs from the chunks only inside a box of voxels. */
    void write(VoxelVolume cells, Box voxels) {
        voxels.touched(Units.CHUNK_LEVEL)
                .forEach((x, y, z) -> write(new ChunkCoord(x, y, z), voxels).paste(cells));
    }

    /** Goes back or forward to another version. */
    void restore(ChunkIndex other) {
        Set<ChunkCoord> coords = new HashSet<>();
        index().all().forEach(chunk -> coords.add(chunk.coord()));
        other.all().forEach(chunk -> coords.add(chunk.coord()));
        for (ChunkCoord coord : coords) {
            VoxelVolume before = orAir(voxelsIn(index, coord), coord);
            VoxelVolume after = orAir(voxelsIn(other, coord), coord);
            Change change = before.equals(after) ? null : Change.between(before, after);
            if (change != null) {
                changes.add(change);
                if (listener != null) {
                    listener.changed(new LiveCells.Edit(change, before, null, version + 1));
                }
            }
        }
        version++;
        index = other;
    }

    private synchronized void closeAll() {
        List<ChunkHandle> changed = new ArrayList<>();
        List<ChunkCoord> emptied = new ArrayList<>();
        open.forEach(
                (coord, builder) -> {
                    VoxelVolume voxels = builder.build();
                    ChunkHandle before = index.get(coord);
                    tell(coord, voxels);
                    if (voxels.uniformId() == Palette.AIR) {
                        if (before != null) {
                            emptied.add(coord);
                        }
                    } else if (before == null) {
                        changed.add(new ChunkHandle.Held(Chunk.of(voxels)));
                    } else if (Change.between(before.atLevel(0).voxels(), voxels) != null) {
                        changed.add(new ChunkHandle.Held(before.atLevel(0).with(voxels)));
                    }
                });
        if (!changed.isEmpty() || !emptied.isEmpty()) {
            index = index.changed(changed, emptied);
            version++;
        }
        open.clear();
        anyOpen = false;
    }

    private void tell(ChunkCoord coord, VoxelVolume after) {
        if (listener != null) {
            VoxelVolume before = orAir(voxelsIn(index, coord), coord);
            Change change = Change.between(before, after);
            if (change != null) {
                var cells = new Cells(air, index, phases);
                listener.changed(new LiveCells.Edit(change, before, cells, version + 1));
            }
        }
    }

    private static @Nullable VoxelVolume voxelsIn(ChunkIndex index, ChunkCoord coord) {
        ChunkHandle chunk = index.get(coord);
        return chunk == null ? null : chunk.atLevel(0).voxels();
    }

    private VoxelVolume orAir(@Nullable VoxelVolume voxels, ChunkCoord coord) {
        return voxels != null
                ? voxels
                : new VolumeBuilder(palette, Region.ofChunk(coord, 0)).build();
    }
}
