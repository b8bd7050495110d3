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
        return new Box(
                        cells.minX() - 1,
                        cells.minY() - 1,
                        cells.minZ() - 1,
                        cells.maxX() + 1,
                        cells.maxY() + 1,
                        cells.maxZ() + 1)
                .touched(Integer.numberOfTrailingZeros(SectionKey.CELLS));
    }

    public boolean touches(SectionKey key) {
        return key.level() >= fromLevel
                && sections(key.level()).contains(key.x(), key.y(), key.z());
    }
}
