package org.ragnavoxel.cells.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Remembers what columns of changed chunks would coarsen to if they had never been edited, since
 * that takes generating their finest cells. Any thread may call it.
 */
final class UneditedColumns {
    /** The columns of 256 chunks, at a few kilobytes each. */
    private static final int MOST = 4096;

    private final Map<Region, VoxelVolume> recent =
            Collections.synchronizedMap(
                    new LinkedHashMap<>(16, 0.75f, true) {
                        @Override
                        protected boolean removeEldestEntry(Map.Entry<Region, VoxelVolume> entry) {
                            return size() > MOST;
                        }
                    });

    /** Takes a region of the finest level, and returns it at the first that is filtered. */
    VoxelVolume get(CheckedTerrain terrain, Region column) {
        VoxelVolume cells = recent.get(column);
        if (cells == null) {
            var out = new VolumeBuilder(terrain.palette(), column);
            int id = terrain.classify(column);
            if (id == VoxelVolume.MIXED) {
                terrain.generate(out);
            } else {
                out.fill(id);
            }
            cells = out.build().coarsen(Math.max(column.level(), PatchedChunk.FIRST_WHOLE_LEVEL));
            recent.put(column, cells);
        }
        return cells;
    }
}
