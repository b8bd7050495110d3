package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.shape.PlacedGrid;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.GridProbe;

/**
 * Fills a placed grid, halving space until a cube lies over one id. A coarse cell searches its
 * samples from the top down, so it shows what lies uppermost.
 */
public final class GridFill {
    private static final int NONE = -1;

    private final PlacedGrid shape;
    private final GridProbe probe;
    private final Sampling sampling;
    private final IntPredicate wanted;
    private final Canvas inWorld;
    private final IdMasks masks = new IdMasks();
    private @Nullable BrickSampler sampler;

    /**
     * Prepares a fill.
     *
     * @param worldIds what each of the grid's ids is painted as
     * @param wanted which of the grid's ids count as the shape
     */
    public GridFill(
            PlacedGrid shape,
            Sampling sampling,
            int[] worldIds,
            IntPredicate wanted,
            Canvas canvas) {
        this.shape = shape;
        this.sampling = sampling;
        this.wanted = wanted;
        inWorld = new Translated(canvas, worldIds, wanted);
        probe = new GridProbe(shape.grid());
    }

    /** Paints at least the shape's cells within a box, which may be empty. */
    public void fill(Box cells) {
        if (!cells.isEmpty()) {
            cells.touched(6).forEach((x, y, z) -> fillCube(6, x, y, z, cells));
        }
    }

    /** Fills a cube of {@code 1 << shift} cells, from a block down to a brick. */
    private void fillCube(int shift, int x, int y, int z, Box within) {
        Box cube = Box.cube(x, y, z, 1).scaled(1 << shift);
        if (!cube.overlaps(within)) {
            return;
        }
        Box under = under(sampling.level() + shift, x, y, z);
        int id = probe.uniformId(under);
        if (id != MIXED) {
            inWorld.fill(cube.touched(3), id);
        } else if (1 << shift == EDGE) {
            if (!sampleAll(x, y, z, under)) {
                cube.intersect(within).forEach(this::addCell);
            }
            masks.paint(inWorld, x, y, z);
        } else {
            Box.cube(2 * x, 2 * y, 2 * z, 2)
                    .forEach((i, j, k) -> fillCube(shift - 1, i, j, k, within));
        }
    }

    /** Reads a whole brick at once where a cell is one sample, and returns whether it has. */
    private boolean sampleAll(int x, int y, int z, Box under) {
        if (sampling.level() != sampling.sampleLevel()) {
            return false;
        }
        if (sampler == null) {
            sampler = new BrickSampler(shape, sampling.level());
        }
        return sampler.sample(x, y, z, under, masks);
    }

    private void addCell(int x, int y, int z) {
        int level = sampling.level();
        if (sampling.needsAll() && find(level, x, y, z, wanted.negate()) != NONE) {
            return;
        }
        int id = find(level, x, y, z, wanted);
        if (id != NONE) {
            masks.add(y & 7, 1L << (((z & 7) << 3) | (x & 7)), id);
        }
    }

    /** Returns the grid's id at the first sample in a cell that passes a test. */
    private int find(int level, int x, int y, int z, IntPredicate test) {
        // Inside the shape the first sample decides, and is far cheaper than a look at the box.
        double size = 1 << level;
        double inset = 0.5 * (1 << sampling.sampleLevel());
        int first = shape.idAt(probe, x * size + inset, (y + 1.0) * size - inset, z * size + inset);
        if (test.test(first)) {
            return first;
        }
        if (level == sampling.sampleLevel() || !probe.any(under(level, x, y, z), test)) {
            return NONE;
        }
        for (int o = 0; o < 8; o++) {
            int id =
                    find(
                            level - 1,
                            2 * x + (o & 1),
                            2 * y + 1 - (o >> 2),
                            2 * z + ((o >> 1) & 1),
                            test);
            if (id != NONE) {
                return id;
            }
        }
        return NONE;
    }

    private Box under(int level, int x, int y, int z) {
        double size = 1 << level;
        return shape.cellsUnder(
                (x + 0.5) * size, (y + 0.5) * size, (z + 0.5) * size, sampling.reach(level));
    }

    /** Takes the grid's ids, and paints the wanted ones as the world's. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Translated(Canvas canvas, int[] worldIds, IntPredicate wanted)
            implements Canvas {
        @Override
        public void fill(Box bricks, int id) {
            if (wanted.test(id)) {
                canvas.fill(bricks, worldIds[id]);
            }
        }

        @Override
        public void paint(int x, int y, int z, long[] mask, int id) {
            if (wanted.test(id)) {
                canvas.paint(x, y, z, mask, worldIds[id]);
            }
        }
    }
}
