package org.ragnavoxel.physics.internal.ground;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.query.VoxelFilter;

/**
 * The cells of a tile that holds liquid, so that things float far from any focus too.
 *
 * @param topMetres a height that no liquid in it is above
 */
public record TileLiquid(VoxelVolume cells, double topMetres) {
    /** Takes cells of any level that cover a tile, and returns null if that is dry. */
    static @Nullable TileLiquid of(SectionKey key, VoxelVolume around) {
        boolean[] liquid = new boolean[around.palette().size()];
        boolean any = false;
        for (int id = 0; id < liquid.length; id++) {
            liquid[id] = isLiquid(around.palette(), id);
            any |= liquid[id];
        }
        return any ? ifWet(around.slice(regionOf(key, around.region().level())), liquid) : null;
    }

    static Region regionOf(SectionKey key, int level) {
        int cells = SectionKey.CELLS << (key.level() - level);
        return Region.cube(level, key.x() * cells, key.y() * cells, key.z() * cells, cells);
    }

    /** Returns the id at a point of the tile if it is a liquid's, and else air. */
    public int idAt(double x, double y, double z) {
        double perMetre = 1 / cells.region().cellMetres();
        int id =
                cells.get(
                        (int) Math.floor(x * perMetre),
                        (int) Math.floor(y * perMetre),
                        (int) Math.floor(z * perMetre));
        return isLiquid(cells.palette(), id) ? id : Palette.AIR;
    }

    private static @Nullable TileLiquid ifWet(VoxelVolume cells, boolean[] liquid) {
        Grid grid = cells.grid();
        int[] top = {Integer.MIN_VALUE};
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            int layers = wetLayers(grid.block(x, y, z), liquid);
                            top[0] = layers == 0 ? top[0] : Math.max(top[0], 8 * y + layers);
                        });
        return top[0] == Integer.MIN_VALUE
                ? null
                : new TileLiquid(cells, top[0] * (Bricks.EDGE * cells.region().cellMetres()));
    }

    /** Returns how many layers of a block's bricks reach up to its highest liquid. */
    private static int wetLayers(Block block, boolean[] liquid) {
        if (block.uniformId() != Bricks.MIXED) {
            return liquid[block.uniformId()] ? 8 : 0;
        }
        for (int y = 7; y >= 0; y--) {
            for (int i = 0; i < 64; i++) {
                int brick = Block.brickIndex(i & 7, y, i >> 3);
                int id = block.brickId(brick);
                boolean wet = id != Bricks.MIXED && liquid[id];
                for (int listed = 0;
                        id == Bricks.MIXED && listed < block.idCount(brick);
                        listed++) {
                    wet |= liquid[block.id(brick, listed)];
                }
                if (wet) {
                    return y + 1;
                }
            }
        }
        return 0;
    }

    private static boolean isLiquid(Palette palette, int id) {
        return VoxelFilter.LIQUID.accepts(palette, id);
    }
}
