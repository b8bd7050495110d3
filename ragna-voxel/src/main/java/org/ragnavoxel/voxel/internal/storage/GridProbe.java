package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.function.IntPredicate;

/** Reads boxes of a grid's cells, with air all around the grid. For one thread at a time. */
public final class GridProbe {
    /** Takes the cells of one id in a brick. */
    public interface MaskVisitor {
        void visit(long[] mask, int id);
    }

    private final Grid grid;
    private final Box cells;
    private final BrickBuilder brick = new BrickBuilder();
    private final long[] within = new long[EDGE];
    private final long[] mask = new long[EDGE];

    public GridProbe(Grid grid) {
        this.grid = grid;
        cells = grid.bricks().scaled(EDGE);
    }

    public int get(int x, int y, int z) {
        return cells.contains(x, y, z) ? grid.block(x >> 6, y >> 6, z >> 6).get(x, y, z) : 0;
    }

    /** Returns the id of every cell in a box that is not empty, or {@link Bricks#MIXED}. */
    public int uniformId(Box box) {
        int first = get(box.minX(), box.minY(), box.minZ());
        return any(box, id -> id != first) ? MIXED : first;
    }

    /** Returns whether the id of any cell in a box passes a test. */
    public boolean any(Box box, IntPredicate test) {
        if (!cells.contains(box) && test.test(0)) {
            return true;
        }
        Box inside = box.intersect(cells);
        if (inside.isEmpty()) {
            return false;
        }
        Box blocks = inside.touched(6);
        for (int y = blocks.minY(); y < blocks.maxY(); y++) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z++) {
                for (int x = blocks.minX(); x < blocks.maxX(); x++) {
                    Block block = grid.block(x, y, z);
                    if (block.uniformId() != MIXED
                            ? test.test(block.uniformId())
                            : any(block, inside.touched(3).inBlock(x, y, z), inside, test)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Visits each id of a brick of the grid, with its cells that lie in a box. */
    public void forEachId(int x, int y, int z, Box box, MaskVisitor visitor) {
        Block block = grid.block(x >> 3, y >> 3, z >> 3);
        int at = Block.brickIndex(x, y, z);
        box.maskInBrick(x, y, z, within);
        if (block.brickId(at) != MIXED) {
            visitor.visit(within, block.brickId(at));
            return;
        }
        brick.load(block, at);
        for (int index = 0; index < brick.idCount(); index++) {
            if (select(index)) {
                visitor.visit(mask, brick.id(index));
            }
        }
    }

    private boolean any(Block block, Box bricks, Box box, IntPredicate test) {
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    int at = Block.brickIndex(x, y, z);
                    int id = block.brickId(at);
                    if (id == MIXED) {
                        box.maskInBrick(x, y, z, within);
                    }
                    if (id == MIXED ? anyInBrick(block, at, test) : test.test(id)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private boolean anyInBrick(Block block, int at, IntPredicate test) {
        brick.load(block, at);
        for (int index = 0; index < brick.idCount(); index++) {
            if (test.test(brick.id(index)) && select(index)) {
                return true;
            }
        }
        return false;
    }

    /** Makes the mask of one id of the loaded brick, and returns whether it has any cell. */
    private boolean select(int index) {
        long any = 0;
        for (int layer = 0; layer < EDGE; layer++) {
            mask[layer] = within[layer] == 0 ? 0 : within[layer] & brick.cells(index, layer);
            any |= mask[layer];
        }
        return any != 0;
    }
}
