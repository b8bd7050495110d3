package org.ragnavoxel.cells.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * A box of voxels whose cells may be different now.
 *
 * @param fromLevel the finest level that it shows at
 */
public record Change(Box voxels, int fromLevel) {
    public static Change ofChunk(ChunkCoord coord, int fromLevel) {
        return new Change(
                Box.cube(coord.x(), coord.y(), coord.z(), 1).scaled(1 << Units.CHUNK_LEVEL),
                fromLevel);
    }

    /** Returns the box around the blocks in which two versions differ, if they differ at all. */
    public static @Nullable Change between(VoxelVolume before, VoxelVolume after) {
        Grid old = before.grid();
        Grid now = after.grid();
        Box blocks = old.bricks().touched(3);
        Box changed = null;
        for (int y = blocks.minY(); y < blocks.maxY(); y++) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z++) {
                for (int x = blocks.minX(); x < blocks.maxX(); x++) {
                    if (differ(old.block(x, y, z), now.block(x, y, z))) {
                        Box bricks = old.bricks().inBlock(x, y, z);
                        changed = changed == null ? bricks : changed.union(bricks);
                    }
                }
            }
        }
        Region region = before.region();
        return changed == null
                ? null
                : new Change(changed.scaled(Bricks.EDGE << region.level()), 0);
    }

    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    private static boolean differ(Block old, Block now) {
        return old != now
                && (old.uniformId() == Bricks.MIXED || old.uniformId() != now.uniformId());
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
