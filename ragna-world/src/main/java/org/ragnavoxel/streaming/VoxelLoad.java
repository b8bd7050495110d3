package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Generates one chunk in full detail. That is a million columns, so it goes in upright parts of a
 * few milliseconds each, which workers share and more urgent jobs can pass.
 */
final class VoxelLoad {
    private static final int PART_CELLS = 256;

    private final CheckedTerrain terrain;
    private final ChunkCoord coord;
    private final Consumer<VoxelVolume> receiver;
    private final List<Task> parts = new ArrayList<>();
    private final VolumeBuilder whole;
    private int partsLeft;

    VoxelLoad(Cost cost, CheckedTerrain terrain, ChunkCoord coord, Consumer<VoxelVolume> receiver) {
        this.terrain = terrain;
        this.coord = coord;
        this.receiver = receiver;
        Region chunk = Region.ofChunk(coord, terrain.finestLevel());
        whole = new VolumeBuilder(terrain.palette(), chunk);
        for (int z = chunk.minZ(); z < chunk.maxZ(); z += PART_CELLS) {
            for (int x = chunk.minX(); x < chunk.maxX(); x += PART_CELLS) {
                var part =
                        new Region(
                                chunk.level(),
                                x,
                                chunk.minY(),
                                z,
                                x + PART_CELLS,
                                chunk.maxY(),
                                z + PART_CELLS);
                parts.add(new Part(cost, part));
            }
        }
        partsLeft = parts.size();
    }

    void start(WorkQueue queue) {
        parts.forEach(queue::add);
    }

    void cancel(WorkQueue queue) {
        parts.forEach(queue::cancel);
    }

    private final class Part extends Task {
        private final Region region;
        private @Nullable VoxelVolume cells;

        Part(Cost cost, Region region) {
            super(Need.DATA, cost);
            this.region = region;
        }

        @Override
        protected double distance(Viewpoint viewpoint) {
            return viewpoint.distanceTo(
                    coord.x() * CHUNK_METRES,
                    coord.y() * CHUNK_METRES,
                    coord.z() * CHUNK_METRES,
                    CHUNK_METRES);
        }

        @Override
        protected void work() {
            cells = terrain.generate(region);
        }

        @Override
        protected boolean takeIn() {
            if (cells != null) {
                whole.paste(cells);
            }
            if (--partsLeft == 0) {
                receiver.accept(whole.build());
            }
            return true;
        }
    }
}
