package org.ragnavoxel.cells.internal;

import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A box of voxels whose cells may be different now.
 *
 * @param fromLevel the finest level that it shows at
 */
public record Change(Box voxels, int fromLevel) {
    public static Change ofChunk(ChunkCoord coord, int fromLevel) {
        return new Change(VoxelBoxes.voxelsOf(coord), fromLevel);
    }

    /** Returns a change that holds both. */
    public Change and(Change other) {
        return new Change(voxels.union(other.voxels), Math.min(fromLevel, other.fromLevel));
    }

    /** Returns the sections of a level whose meshes depend on the changed cells, and a few more. */
    public Box sections(int level) {
        Box cells = voxels.touched(level);
        // A face depends on the next cell, and where DetailFilter runs, that on the one after.
        int reach = level < PatchedChunk.FIRST_WHOLE_LEVEL ? 1 : 2;
        return new Box(
                        cells.minX() - reach,
                        cells.minY() - reach,
                        cells.minZ() - reach,
                        cells.maxX() + reach,
                        cells.maxY() + reach,
                        cells.maxZ() + reach)
                .touched(Integer.numberOfTrailingZeros(SectionKey.CELLS));
    }

    public boolean touches(SectionKey key) {
        return key.level() >= fromLevel
                && sections(key.level()).contains(key.x(), key.y(), key.z());
    }
}
