package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Paints into a grid, over the ids that a rule allows. */
public final class Brush implements Canvas {
    /** Says what may be painted over. */
    public interface Rule {
        boolean replaces(int id, int current);
    }

    private final GridBuilder grid;
    private final @Nullable Rule rule;
    private final long[] whole = new long[EDGE];

    /** With no rule it paints over everything. */
    public Brush(GridBuilder grid, @Nullable Rule rule) {
        this.grid = grid;
        this.rule = rule;
    }

    @Override
    public void fill(Box bricks, int id) {
        Rule allowed = rule;
        if (allowed == null) {
            grid.fillBricks(bricks, id);
            return;
        }
        Box clipped = bricks.intersect(grid.bricks());
        if (clipped.isEmpty()) {
            return;
        }
        Box blocks = clipped.touched(3);
        for (int y = blocks.minY(); y < blocks.maxY(); y++) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z++) {
                for (int x = blocks.minX(); x < blocks.maxX(); x++) {
                    int current = grid.blockId(x, y, z);
                    if (current == MIXED) {
                        fillEach(clipped.inBlock(x, y, z), id, allowed);
                    } else if (allowed.replaces(id, current)) {
                        grid.fillBricks(clipped.inBlock(x, y, z), id);
                    }
                }
            }
        }
    }

    private void fillEach(Box bricks, int id, Rule allowed) {
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    int current = grid.brickId(x, y, z);
                    if (current == MIXED) {
                        Arrays.fill(whole, -1L);
                        paint(x, y, z, whole, id);
                    } else if (allowed.replaces(id, current)) {
                        grid.fillBrick(x, y, z, id);
                    }
                }
            }
        }
    }

    @Override
    public void paint(int x, int y, int z, long[] mask, int id) {
        if (!grid.bricks().contains(x, y, z)) {
            return;
        }
        Rule allowed = rule;
        if (allowed != null) {
            int current = grid.brickId(x, y, z);
            if (current == MIXED) {
                grid.keepWhere(x, y, z, each -> allowed.replaces(id, each), mask);
            } else if (!allowed.replaces(id, current)) {
                return;
            }
        }
        grid.paintBrick(x, y, z, mask, id);
    }
}
