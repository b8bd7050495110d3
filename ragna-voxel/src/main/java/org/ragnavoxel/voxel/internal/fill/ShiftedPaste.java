package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;
import org.ragnavoxel.voxel.internal.storage.GridProbe;

/** Copies cells by any offset: uniform blocks at once, and the rest by shifting bricks' masks. */
public final class ShiftedPaste {
    private final GridBuilder grid;
    private final GridProbe source;
    private final Brush brush;
    private final IdMasks masks = new IdMasks();
    private final int dx;
    private final int dy;
    private final int dz;

    private ShiftedPaste(GridBuilder grid, Grid from, int dx, int dy, int dz) {
        this.grid = grid;
        this.dx = dx;
        this.dy = dy;
        this.dz = dz;
        source = new GridProbe(from);
        brush = new Brush(grid, null);
    }

    /** Copies a box of cells inside {@code from}, clipped to the grid. */
    public static void paste(GridBuilder grid, Grid from, Box cells, int dx, int dy, int dz) {
        Box target = moved(cells, dx, dy, dz).intersect(grid.bricks().scaled(EDGE));
        if (!target.isEmpty()) {
            var paste = new ShiftedPaste(grid, from, dx, dy, dz);
            target.touched(6).forEach((x, y, z) -> paste.pasteBlock(x, y, z, target));
        }
    }

    private void pasteBlock(int blockX, int blockY, int blockZ, Box target) {
        Box cells = target.intersect(Box.cube(blockX << 6, blockY << 6, blockZ << 6, Block.CELLS));
        int id = source.uniformId(sourceOf(cells));
        if (id == MIXED) {
            cells.touched(3).forEach((x, y, z) -> pasteBrick(x, y, z, cells));
        } else {
            BoxFill.fill(grid, cells, id);
        }
        grid.pack(blockX, blockY, blockZ);
    }

    private void pasteBrick(int brickX, int brickY, int brickZ, Box target) {
        Box from =
                sourceOf(target.intersect(Box.cube(brickX << 3, brickY << 3, brickZ << 3, EDGE)));
        from.touched(3)
                .forEach(
                        (x, y, z) -> {
                            int up = ((y - brickY) << 3) + dy;
                            int bits = EDGE * (((z - brickZ) << 3) + dz) + ((x - brickX) << 3) + dx;
                            source.forEachId(x, y, z, from, (mask, id) -> add(mask, up, bits, id));
                        });
        masks.paint(brush, brickX, brickY, brickZ);
    }

    /** Every cell of the mask lands inside the brick, so no bit wraps into another row. */
    private void add(long[] mask, int up, int bits, int id) {
        for (int layer = 0; layer < EDGE; layer++) {
            if (mask[layer] != 0) {
                masks.add(layer + up, Long.rotateLeft(mask[layer], bits), id);
            }
        }
    }

    private Box sourceOf(Box cells) {
        return moved(cells, -(long) dx, -(long) dy, -(long) dz);
    }

    private static Box moved(Box box, long x, long y, long z) {
        return new Box(
                clamp(box.minX() + x),
                clamp(box.minY() + y),
                clamp(box.minZ() + z),
                clamp(box.maxX() + x),
                clamp(box.maxY() + y),
                clamp(box.maxZ() + z));
    }

    private static int clamp(long value) {
        return Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
}
