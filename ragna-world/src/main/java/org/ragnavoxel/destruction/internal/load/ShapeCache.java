package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Keeps the shapes of cells for as long as their blocks live. Blocks never change, so after a cut
 * only the cells near it are worked out again. Any thread may ask.
 */
final class ShapeCache {
    /** About 20 MB. */
    private static final int MOST_SHAPES = 20_000;

    /** With one lock, a server's many solves would wait for each other. */
    private static final int STRIPES = 16;

    private static final class Stripe {
        private final Map<Block, Map<Integer, CellShape>> byBlock = new WeakHashMap<>();
        private int kept;

        synchronized @Nullable CellShape find(Block block, int index) {
            return byBlock.getOrDefault(block, Map.of()).get(index);
        }

        synchronized void trim() {
            var _ = byBlock.size();
        }

        synchronized void keep(Block block, int index, CellShape shape) {
            if (++kept > MOST_SHAPES / STRIPES) {
                byBlock.clear();
                kept = 0;
            }
            byBlock.computeIfAbsent(block, _ -> new HashMap<>()).put(index, shape);
        }
    }

    final Grades grades;

    private final Map<Integer, CellShape> uniform = new ConcurrentHashMap<>();
    private final List<Stripe> stripes = Stream.generate(Stripe::new).limit(STRIPES).toList();

    ShapeCache(Grades grades) {
        this.grades = grades;
    }

    CellShape shapeOf(Block block, GridPoint cell) {
        Box voxels = voxelsOf(cell);
        int id =
                block.uniformId() == MIXED
                        ? block.uniformIdIn(voxels.touched(3))
                        : block.uniformId();
        if (id != MIXED) {
            int grade = grades.of(id);
            return grade == Grades.NONE
                    ? CellShape.EMPTY
                    : uniform.computeIfAbsent(
                            grade, _ -> CellShape.of(read(Block.uniform(id), cell), grades));
        }
        int span = 6 - grades.cellShift;
        int index =
                (voxels.minX() | voxels.minY() << span | voxels.minZ() << (2 * span))
                        >> grades.cellShift;
        Stripe stripe = stripes.get(Math.floorMod(block.hashCode(), STRIPES));
        CellShape shape = stripe.find(block, index);
        if (shape == null) {
            shape = CellShape.of(read(block, cell), grades);
            stripe.keep(block, index, shape);
        }
        return shape;
    }

    CellVoxels read(Block block, GridPoint cell) {
        Box voxels = voxelsOf(cell);
        return new CellVoxels(block, voxels.minX(), voxels.minY(), voxels.minZ(), grades);
    }

    /** Returns where a cell lies within its block. */
    Box voxelsOf(GridPoint cell) {
        int shift = grades.cellShift;
        return Box.cube(
                cell.x() << shift & 63, cell.y() << shift & 63, cell.z() << shift & 63, 1 << shift);
    }

    /** Frees the shapes of the blocks that have died, which otherwise waits for the next use. */
    void trim() {
        stripes.forEach(Stripe::trim);
    }
}
