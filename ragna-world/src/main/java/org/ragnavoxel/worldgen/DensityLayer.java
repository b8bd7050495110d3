package org.ragnavoxel.worldgen;

import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.fill.SampledFill;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.worldgen.internal.field.Domain;
import org.ragnavoxel.worldgen.internal.field.Interval;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Planner;
import org.ragnavoxel.worldgen.internal.field.Points;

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

    // The work is cut into slabs of so many cubes.
    private static final int TILE = 32;
    private static final int SLAB = 12;

    /** A box of more cubes is judged by its bounds alone. */
    private static final int MOST_TESTED = 17 * 17 * 17;

    final Node field;
    final int body;
    private final int top;
    private final double topMetres;
    private final int sampleLevel;
    private final Memo<Integer, Node> plans = Memo.byLevel(this::plan);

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
        sampleLevel =
                Double.isInfinite(detail)
                        ? PLAIN_SAMPLES
                        : Math.clamp(
                                Math.getExponent(
                                        detail / SAMPLES_A_WAVELENGTH * Units.VOXELS_PER_METRE),
                                1,
                                COARSEST_SAMPLES);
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
                        planeOf(one, sampleLevel),
                        x / cube - one.minX(),
                        z / cube - one.minZ());
        return Math.max(
                floor,
                cube
                        * topIn(
                                column,
                                (int) Math.floor(floor / cube),
                                (int) (HeightLayer.LIMIT_METRES / cube) + 1));
    }

    /** A place within a column of cubes. */
    private record Column(Domain shaft, Points.Plane corners, double across, double along) {}

    private double topIn(Column column, int min, int max) {
        if (bound(column.shaft, sampleLevel, min, max).max() <= 0) {
            return Double.NEGATIVE_INFINITY;
        }
        if (max - min > SLAB) {
            int middle = (min + max) >> 1;
            double upper = topIn(column, middle, max);
            return upper > Double.NEGATIVE_INFINITY ? upper : topIn(column, min, middle);
        }
        float[] v = column.corners.stacked(min, max).values(plans.get(sampleLevel));
        double above = 0;
        for (int y = max; y >= min; y--) {
            int at = 4 * (y - min);
            double near = v[at] + (v[at + 1] - v[at]) * column.across;
            double value =
                    near
                            + (v[at + 2] + (v[at + 3] - v[at + 2]) * column.across - near)
                                    * column.along;
            if (value > 0) {
                return y == max ? y : y + value / (value - above);
            }
            above = value;
        }
        return Double.NEGATIVE_INFINITY;
    }

    /** Says of cells of a region whether their whole cube is solid. */
    interface Probe {
        boolean isSolid(int x, int y, int z);
    }

    /** Returns a probe for the columns of a region from one height up to another, in its cells. */
    Probe probe(Region region, int minY, int maxY) {
        int level = levelFor(region);
        int shift = level - region.level();
        Box cubes = withHeights(cubesOf(region), minY >> shift, (maxY >> shift) + 1);
        if (bound(domain(cubes, level), level, cubes.minY(), cubes.maxY()).min() > 0) {
            return (_, _, _) -> true;
        }
        float[] v = sample(cubes, level);
        int row = cubes.maxX() - cubes.minX() + 1;
        int layer = row * (cubes.maxZ() - cubes.minZ() + 1);
        return (x, y, z) -> {
            int at =
                    ((y >> shift) - cubes.minY()) * layer
                            + ((z >> shift) - cubes.minZ()) * row
                            + (x >> shift)
                            - cubes.minX();
            for (int corner = 0; corner < 8; corner++) {
                if (v[at + (corner & 1) + (corner >> 1 & 1) * row + (corner >> 2) * layer] <= 0) {
                    return false;
                }
            }
            return true;
        };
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
                    paint(out, domain(tile, level), planeOf(tile, level), tile);
                }
            }
        }
    }

    private void paint(VolumeBuilder out, Domain shaft, Points.Plane plane, Box cubes) {
        Region region = out.region();
        int level = levelFor(region);
        int shift = level - region.level();
        int lift = lift(region);
        Fill fill = fillOf(bound(shaft, level, cubes.minY(), cubes.maxY() + lift));
        if (fill != Fill.MIXED) {
            if ((fill == Fill.EMPTY) == (body == Palette.AIR)) {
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
        } else if (cubes.maxY() - cubes.minY() > SLAB) {
            // Cut between blocks where it can, so that whole ones are filled at once.
            int middle = (cubes.minY() + cubes.maxY()) >> 1;
            middle = (middle & -8) > cubes.minY() ? middle & -8 : middle;
            paint(out, shaft, plane, withHeights(cubes, cubes.minY(), middle));
            paint(out, shaft, plane, withHeights(cubes, middle, cubes.maxY()));
        } else {
            float[] values =
                    plane.stacked(cubes.minY(), cubes.maxY() + lift).values(plans.get(level));
            SampledFill.fill(out.grid(), values, cubes, shift, top);
            if (top != body) {
                SampledFill.fill(
                        out.grid(), buried(values, cubes, topCubes(region)), cubes, shift, body);
            }
        }
    }

    /** Returns a field that is positive where this one is, and also some cubes higher up. */
    private static float[] buried(float[] values, Box cubes, double rise) {
        int layer = (cubes.maxX() - cubes.minX() + 1) * (cubes.maxZ() - cubes.minZ() + 1);
        int whole = (int) Math.ceil(rise) - 1;
        float share = (float) (rise - whole);
        float[] out = new float[layer * (cubes.maxY() - cubes.minY() + 1)];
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
        return planeOf(cubes, level).stacked(cubes.minY(), cubes.maxY()).values(plans.get(level));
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

    private static Points.Plane planeOf(Box cubes, int level) {
        return new Points.Plane(level, cubes.minX(), cubes.minZ(), cubes.maxX(), cubes.maxZ());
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
