package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.fill.SampledFill;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.worldgen.internal.field.ArrayPool;
import org.ragnavoxel.worldgen.internal.field.Domain;
import org.ragnavoxel.worldgen.internal.field.Interval;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Planner;
import org.ragnavoxel.worldgen.internal.field.PointPlane;

/**
 * A shape that is solid where a field is positive. The field is sampled at the corners of cubes and
 * is linear between them. All levels with smaller cells share those samples, so they agree; coarser
 * ones sample their own cells, without the octaves that are too fine for them. Thread-safe.
 */
final class DensityLayer {
    /** What a box holds. */
    enum Fill {
        EMPTY,
        SOLID,
        MIXED
    }

    private static final int SAMPLES_A_WAVELENGTH = 6;
    private static final int COARSEST_SAMPLES = 8;

    /** A field with no noise in it is sampled 25 cm apart. */
    private static final int PLAIN_SAMPLES = 4;

    // The work is cut into shafts, and those into boxes, of so many cubes across.
    private static final int TILE = 48;
    private static final int BOX = 8;

    /** A box of more cubes is judged by its bounds alone. */
    private static final int MOST_TESTED = 17 * 17 * 17;

    final Node field;
    final int body;
    private final int top;
    private final double topMetres;
    private final int sampleLevel;

    /** No cube from this one up holds any of it, if it {@link #ends}. */
    private final int ceiling;

    private final Memo<Integer, Node> plans = Memo.byLevel(this::plan);

    private final ArrayPool.Shared planes = new ArrayPool.Shared();
    private final ArrayPool.Shared boxes = new ArrayPool.Shared();

    /**
     * With a body of air it carves where the field is not positive, and leaves the rest.
     *
     * @param detail the size in metres of the finest features that the samples must show
     * @param top the id of the faces that look up, down to a depth
     */
    DensityLayer(Node field, double detail, int body, int top, double topMetres) {
        this.field = field;
        this.body = body;
        this.top = top;
        this.topMetres = topMetres;
        sampleLevel = sampleLevelFor(detail);
        var anywhere = new Interval(-1e8, 1e8);
        var world = new Domain(anywhere, anywhere, anywhere, 0);
        double cube = Units.cellMetres(sampleLevel);
        double metres = 4 * cube;
        while (metres < 2 * HeightLayer.LIMIT_METRES
                && world.atHeights(new Interval(metres, 1e8)).bound(field).max() > 0) {
            metres *= 2;
        }
        ceiling = (int) (metres / cube);
    }

    /** Returns the level of the cubes that show features of a size in metres. */
    static int sampleLevelFor(double detail) {
        return Double.isInfinite(detail)
                ? PLAIN_SAMPLES
                : Math.clamp(
                        Math.getExponent(detail / SAMPLES_A_WAVELENGTH * Units.VOXELS_PER_METRE),
                        1,
                        COARSEST_SAMPLES);
    }

    /** Returns whether it has nothing above about 8 km. */
    boolean ends() {
        return ceiling * Units.cellMetres(sampleLevel) < 2 * HeightLayer.LIMIT_METRES;
    }

    private Node plan(int level) {
        return Planner.withoutFinerThan(field, Units.cellMetres(level));
    }

    /** Returns what a region holds at its level and all finer. Solid is all body, with no top. */
    Fill classify(Region region) {
        int level = levelFor(region);
        Box cubes = cubesOf(region);
        Box lifted = withHeights(cubes, cubes.minY(), cubes.maxY() + lift(region));
        Interval bound = bound(domain(cubes, level), level, lifted.minY(), lifted.maxY());
        if (fillOf(bound) != Fill.MIXED || level > sampleLevel || volume(lifted) > MOST_TESTED) {
            return fillOf(bound);
        }
        float[] values = sample(lifted, level);
        boolean positive = values[0] > 0;
        for (float value : values) {
            if (value > 0 != positive) {
                return Fill.MIXED;
            }
        }
        return positive ? Fill.SOLID : Fill.EMPTY;
    }

    /**
     * Returns the heights, within some limits, outside which the shape has no surface over a
     * region. They are inverted if it has none.
     */
    Interval band(Region region, Interval limits) {
        int level = levelFor(region);
        double cube = Units.cellMetres(level);
        Domain shaft = domain(cubesOf(region), level);
        int min = (int) Math.floor(limits.min() / cube);
        int max = (int) Math.ceil(limits.max() / cube);
        int highest = endOfMixed(shaft, level, min, max, true);
        return highest == Integer.MIN_VALUE
                ? new Interval(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
                : new Interval(endOfMixed(shaft, level, min, max, false) * cube, highest * cube);
    }

    private int endOfMixed(Domain shaft, int level, int min, int max, boolean upper) {
        if (min >= max || fillOf(bound(shaft, level, min, max)) != Fill.MIXED) {
            return Integer.MIN_VALUE;
        }
        if (max - min == 1) {
            return upper ? max : min;
        }
        int middle = (min + max) >> 1;
        int end = endOfMixed(shaft, level, upper ? middle : min, upper ? max : middle, upper);
        return end != Integer.MIN_VALUE
                ? end
                : endOfMixed(shaft, level, upper ? min : middle, upper ? middle : max, upper);
    }

    /**
     * Returns the height of the shape's highest point over a place, or the floor if that is higher.
     */
    double topAt(double x, double z, double floor) {
        double cube = Units.cellMetres(sampleLevel);
        Box one = Box.cube((int) Math.floor(x / cube), 0, (int) Math.floor(z / cube), 1);
        var column =
                new Column(
                        domain(one, sampleLevel),
                        one,
                        planeOf(one, sampleLevel, null),
                        x / cube - one.minX(),
                        z / cube - one.minZ());
        return Math.max(floor, cube * topIn(column, (int) Math.floor(floor / cube), ceiling));
    }

    /** A place within a column of cubes. */
    private record Column(Domain shaft, Box cube, PointPlane plane, double across, double along) {}

    private double topIn(Column column, int min, int max) {
        if (min >= max || bound(column.shaft, sampleLevel, min, max).max() <= 0) {
            return Double.NEGATIVE_INFINITY;
        }
        if (max - min > 2 * BOX) {
            int middle = (min + max) >> 1;
            double upper = topIn(column, middle, max);
            return upper > Double.NEGATIVE_INFINITY ? upper : topIn(column, min, middle);
        }
        float[] v =
                column.plane
                        .corners(withHeights(column.cube, min, max), null)
                        .values(plans.get(sampleLevel));
        double above = 0;
        for (int y = max; y >= min; y--) {
            double value = bilinear(v, 4 * (y - min), 2, column.across, column.along);
            if (value > 0) {
                return y == max ? y : y + value / (value - above);
            }
            above = value;
        }
        return Double.NEGATIVE_INFINITY;
    }

    /** Says whether the shape holds a point, which is given in cells. */
    interface Probe {
        boolean holds(double x, double y, double z);
    }

    /** Returns a probe for the columns of a region from one height up to another, in its cells. */
    Probe probe(Region region, int minY, int maxY) {
        int level = levelFor(region);
        int shift = level - region.level();
        Box cubes = withHeights(cubesOf(region), minY >> shift, (maxY >> shift) + 1);
        Fill fill = fillOf(bound(domain(cubes, level), level, cubes.minY(), cubes.maxY()));
        if (fill != Fill.MIXED) {
            return (_, _, _) -> fill == Fill.SOLID;
        }
        float[] v = sample(cubes, level);
        int row = cubes.maxX() - cubes.minX() + 1;
        int along = cubes.maxZ() - cubes.minZ() + 1;
        double perCell = 1.0 / (1 << shift);
        return (x, y, z) -> {
            double u = x * perCell - cubes.minX();
            double h = y * perCell - cubes.minY();
            double w = z * perCell - cubes.minZ();
            int i = (int) u;
            int j = (int) h;
            int k = (int) w;
            int at = (j * along + k) * row + i;
            double below = bilinear(v, at, row, u - i, w - k);
            return mix(below, bilinear(v, at + row * along, row, u - i, w - k), h - j) > 0;
        };
    }

    private static double bilinear(float[] v, int at, int row, double across, double along) {
        return mix(mix(v[at], v[at + 1], across), mix(v[at + row], v[at + row + 1], across), along);
    }

    private static double mix(double from, double to, double share) {
        return from * (1 - share) + to * share;
    }

    /** Paints the shape, leaving out what lies under a height that something else will fill. */
    void paint(VolumeBuilder out, double floorMetres) {
        int level = levelFor(out.region());
        Box cubes = cubesOf(out.region());
        int minY = (int) Math.max(cubes.minY(), Math.floor(floorMetres / Units.cellMetres(level)));
        for (int z = cubes.minZ(); z < cubes.maxZ(); z += TILE) {
            for (int x = cubes.minX(); x < cubes.maxX(); x += TILE) {
                Box tile = new Box(x, minY, z, x + TILE, cubes.maxY(), z + TILE).intersect(cubes);
                if (!tile.isEmpty()) {
                    planes.use(
                            flat ->
                                    boxes.use(
                                            solid -> new Tile(out, tile, flat, solid).paint(tile)));
                }
            }
        }
    }

    /** A shaft of cubes, whose fields over X and Z are computed once. */
    private final class Tile {
        private final VolumeBuilder out;
        private final ArrayPool pool;
        private final int level;
        private final int shift;
        private final int lift;
        private final Node plan;
        private final Domain shaft;
        private final PointPlane plane;

        /** The narrower shafts of the boxes, row by row. */
        private final List<Domain> narrow = new ArrayList<>();

        Tile(VolumeBuilder out, Box cubes, ArrayPool flat, ArrayPool solid) {
            this.out = out;
            pool = solid;
            level = levelFor(out.region());
            shift = level - out.region().level();
            lift = lift(out.region());
            plan = plans.get(level);
            shaft = domain(cubes, level);
            plane = planeOf(cubes, level, flat);
        }

        /** Halves the heights until a part is uniform or one layer of boxes. */
        void paint(Box cubes) {
            if (settle(cubes, bound(shaft, level, cubes.minY(), cubes.maxY() + lift))) {
                return;
            }
            int middle = Math.max((cubes.minY() + cubes.maxY()) >> 1, cubes.minY() + BOX) & -BOX;
            if (middle < cubes.maxY()) {
                paint(withHeights(cubes, cubes.minY(), middle));
                paint(withHeights(cubes, middle, cubes.maxY()));
            } else {
                paintLayer(cubes);
            }
        }

        /** Samples each run along X of the boxes that may hold a surface. */
        private void paintLayer(Box cubes) {
            var heights =
                    new Interval(cubes.minY(), cubes.maxY() + lift).times(Units.cellMetres(level));
            for (int z = cubes.minZ(), index = 0; z < cubes.maxZ(); z += BOX) {
                Box run = null;
                for (int x = cubes.minX(); x < cubes.maxX(); x += BOX, index++) {
                    Box box =
                            new Box(x, cubes.minY(), z, x + BOX, cubes.maxY(), z + BOX)
                                    .intersect(cubes);
                    if (index == narrow.size()) {
                        narrow.add(domain(box, level).atSamples(flat -> plane.range(flat, box)));
                    }
                    boolean uniform = settle(box, narrow.get(index).atHeights(heights).bound(plan));
                    run = uniform ? run : run == null ? box : run.union(box);
                    if (run != null && (uniform || box.maxX() == cubes.maxX())) {
                        sample(run);
                        run = null;
                    }
                }
            }
        }

        /** Paints cubes in which the field keeps one sign, and returns whether it does. */
        private boolean settle(Box cubes, Interval bound) {
            Fill fill = fillOf(bound);
            if (fill == (body == Palette.AIR ? Fill.EMPTY : Fill.SOLID)) {
                Box cells = cubes.scaled(1 << shift);
                out.fillBox(
                        cells.minX(),
                        cells.minY(),
                        cells.minZ(),
                        cells.maxX(),
                        cells.maxY(),
                        cells.maxZ(),
                        body);
            }
            return fill != Fill.MIXED;
        }

        private void sample(Box cubes) {
            float[] values =
                    plane.corners(withHeights(cubes, cubes.minY(), cubes.maxY() + lift), pool)
                            .values(plan);
            SampledFill.fill(out.grid(), values, cubes, shift, top);
            if (top != body) {
                SampledFill.fill(
                        out.grid(),
                        buried(values, cubes, topCubes(out.region()), pool),
                        cubes,
                        shift,
                        body);
            }
            pool.takeBack();
        }
    }

    /** Returns a field that is positive where this one is, and also some cubes higher up. */
    private static float[] buried(float[] values, Box cubes, double rise, ArrayPool pool) {
        int layer = (cubes.maxX() - cubes.minX() + 1) * (cubes.maxZ() - cubes.minZ() + 1);
        int whole = (int) Math.ceil(rise) - 1;
        float share = (float) (rise - whole);
        float[] out = pool.floats(layer * (cubes.maxY() - cubes.minY() + 1));
        for (int i = 0, above = whole * layer; i < out.length; i++, above++) {
            out[i] =
                    Math.min(
                            values[i], values[above] * (1 - share) + values[above + layer] * share);
        }
        return out;
    }

    private double topCubes(Region region) {
        return Math.max(topMetres, 2 * region.cellMetres()) / Units.cellMetres(levelFor(region));
    }

    /** Returns how many cubes above a region decide where its top ends. */
    private int lift(Region region) {
        return top == body ? 0 : (int) Math.ceil(topCubes(region));
    }

    private int levelFor(Region region) {
        return Math.max(region.level(), sampleLevel);
    }

    private Box cubesOf(Region at) {
        return new Box(at.minX(), at.minY(), at.minZ(), at.maxX(), at.maxY(), at.maxZ())
                .touched(levelFor(at) - at.level());
    }

    private float[] sample(Box cubes, int level) {
        return planeOf(cubes, level, null).corners(cubes, null).values(plans.get(level));
    }

    private Interval bound(Domain shaft, int level, int minY, int maxY) {
        return shaft.atHeights(new Interval(minY, maxY).times(Units.cellMetres(level)))
                .bound(field);
    }

    private static Fill fillOf(Interval bound) {
        return bound.min() > 0 ? Fill.SOLID : bound.max() <= 0 ? Fill.EMPTY : Fill.MIXED;
    }

    private static Domain domain(Box cubes, int level) {
        double cube = Units.cellMetres(level);
        return new Domain(
                new Interval(cubes.minX(), cubes.maxX()).times(cube),
                new Interval(0, 0),
                new Interval(cubes.minZ(), cubes.maxZ()).times(cube),
                cube);
    }

    private static PointPlane planeOf(Box cubes, int level, @Nullable ArrayPool pool) {
        return new PointPlane(level, cubes.minX(), cubes.minZ(), cubes.maxX(), cubes.maxZ(), pool);
    }

    private static Box withHeights(Box box, int minY, int maxY) {
        return new Box(box.minX(), minY, box.minZ(), box.maxX(), maxY, box.maxZ());
    }

    private static double volume(Box box) {
        return (double) (box.maxX() - box.minX())
                * (box.maxY() - box.minY())
                * (box.maxZ() - box.minZ());
    }
}
