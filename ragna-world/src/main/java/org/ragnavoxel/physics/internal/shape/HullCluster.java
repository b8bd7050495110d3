package org.ragnavoxel.physics.internal.shape;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** Cells that one convex hull stands for. Lengths are in cells. */
final class HullCluster {
    /** A change of this share in the area of its slices is the face of a wall or a floor. */
    private static final double LEAST_STEP = 0.2;

    private static final int RUN = 32;
    private static final int MOST_PROBED = 256;
    private static final double SLACK = 1e-9;

    final Vector3d mean;
    final Box bounds;
    final long count;

    /** How many cells of air the tighter of two boxes around it holds. */
    final double waste;

    /** Whether a worker has looked at it ahead of its turn. */
    boolean prepared;

    private final List<Vector3d> corners = new ArrayList<>();
    private @Nullable HullCluster exact;
    private @Nullable List<HullCluster> halves;

    /** Of the tighter box. */
    private final Matrix3d boxAxes;

    private final Vector3dc boxSize;
    private final List<BrickCells> bricks;

    private final SliceAreas areas;
    private final double largeCells;

    /** The bricks that its corners are sought in. */
    private final List<BrickCells> probed = new ArrayList<>();

    /** The bounds of each {@link #RUN} of those in a row, which lie together. */
    private final Box[] runs;

    /**
     * Takes from how many cells on it gets more corners. One of many bricks is likely to be halved,
     * and is measured by a sample of them.
     */
    HullCluster(List<BrickCells> bricks, double largeCells) {
        this(bricks, SliceAreas.of(bricks), largeCells, MOST_PROBED);
    }

    private HullCluster(
            List<BrickCells> bricks, SliceAreas areas, double largeCells, int mostProbed) {
        this.bricks = bricks;
        this.largeCells = largeCells;
        this.areas = areas;
        bounds = areas.bounds();
        count = areas.count();
        mean = areas.mean();
        int stride = Math.ceilDiv(bricks.size(), mostProbed);
        for (int i = 0; i < bricks.size(); i += stride) {
            probed.add(
                    bricks.get(
                            i + Math.floorMod(Hash.of(0, i), Math.min(stride, bricks.size() - i))));
        }
        runs = new Box[Math.ceilDiv(probed.size(), RUN)];
        for (int i = 0; i < probed.size(); i++) {
            Box brick = probed.get(i).bounds();
            runs[i / RUN] = i % RUN == 0 ? brick : runs[i / RUN].union(brick);
        }
        var at = new Vector3d();

        Vector3d size = size();
        Matrix3d axes = new Matrix3d();
        if (count < 0.8 * volumeOf(size)) {
            Matrix3d main = mainAxes();
            var turned = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
                Vector3d way = main.getColumn(axis, new Vector3d());
                turned.setComponent(
                        axis, cornerTowards(way).sub(cornerTowards(way.negate(at))).dot(way));
            }
            if (volumeOf(turned) < volumeOf(size)) {
                size = turned;
                axes = main;
            }
        }
        waste = volumeOf(size) - count;
        boxAxes = axes;
        boxSize = size;
    }

    /** Returns its outermost corners in 14 or 34 directions, each once. */
    List<Vector3d> corners() {
        if (corners.isEmpty()) {
            findCorners(boxAxes, boxSize, count >= largeCells);
        }
        return corners;
    }

    /** Returns it with the corners of all its cells. */
    HullCluster exact() {
        if (exact == null) {
            exact =
                    probed.size() == bricks.size()
                            ? this
                            : new HullCluster(bricks, areas, largeCells, bricks.size());
        }
        return exact;
    }

    Vector3d size() {
        return new Vector3d(
                bounds.maxX() - bounds.minX(),
                bounds.maxY() - bounds.minY(),
                bounds.maxZ() - bounds.minZ());
    }

    /** Returns a point among its cells, near its middle. */
    Vector3d core() {
        int fullest = bricks.stream().mapToInt(BrickCells::count).max().orElseThrow();
        var core = new Vector3d(Double.POSITIVE_INFINITY);
        var at = new Vector3d();
        for (BrickCells brick : bricks) {
            if (2 * brick.count() > fullest
                    && brick.centre(at).distanceSquared(mean) < core.distanceSquared(mean)) {
                core.set(at);
            }
        }
        return core;
    }

    /**
     * Parts it along the largest flat face inside it, or else across the middle of its longest
     * side. It must have more than one cell.
     */
    List<HullCluster> halves() {
        if (halves == null) {
            halves = findHalves();
        }
        return halves;
    }

    private List<HullCluster> findHalves() {
        Vector3d size = size();
        int bestAxis = size.maxComponent();
        int bestPlane = areas.first(bestAxis) + (int) size.get(bestAxis) / 2;
        long largest = 0;
        for (int axis = 0; axis < 3; axis++) {
            int first = areas.first(axis);
            int end = areas.end(axis);
            long widest = 0;
            for (int slice = first; slice < end; slice++) {
                widest = Math.max(widest, areas.at(axis, slice));
            }
            for (int plane = first + 1; plane < end; plane++) {
                long step = Math.abs(areas.at(axis, plane) - areas.at(axis, plane - 1));
                if (step > largest && step >= LEAST_STEP * widest) {
                    largest = step;
                    bestAxis = axis;
                    bestPlane = plane;
                }
            }
        }
        return partAt(bestAxis, bestPlane);
    }

    private List<HullCluster> partAt(int axis, int plane) {
        List<BrickCells> below = new ArrayList<>(bricks.size());
        List<BrickCells> above = new ArrayList<>(bricks.size());
        for (BrickCells brick : bricks) {
            int at = plane - brick.corner(axis);
            if (at <= 0 || at >= Bricks.EDGE) {
                (at <= 0 ? above : below).add(brick);
                continue;
            }
            BrickCells lower = brick.beside(axis, at, false);
            BrickCells upper = brick.beside(axis, at, true);
            if (lower != null) {
                below.add(lower);
            }
            if (upper != null) {
                above.add(upper);
            }
        }
        boolean fewerBelow = below.size() < above.size();
        SliceAreas fewer = areas.ofPart(fewerBelow ? below : above);
        SliceAreas rest = areas.without(fewer);
        return List.of(
                new HullCluster(below, fewerBelow ? fewer : rest, largeCells, MOST_PROBED),
                new HullCluster(above, fewerBelow ? rest : fewer, largeCells, MOST_PROBED));
    }

    private void findCorners(Matrix3d axes, Vector3dc size, boolean large) {
        boolean isBox = waste == 0;
        for (int n = 0; n < 27; n++) {
            var signs = new Vector3d(n % 3 - 1, n / 3 % 3 - 1, Math.floorDiv(n, 9) - 1);
            double slant = signs.lengthSquared();
            if (slant == 3 || (!isBox && (slant == 1 || (slant == 2 && large)))) {
                addCorner(axes.transform(signs.div(size, new Vector3d())));
            }
            if (slant == 3 && large && !isBox) {
                addCorner(signs);
            }
        }
    }

    private void addCorner(Vector3dc way) {
        Vector3d corner = cornerTowards(way);
        if (!corners.contains(corner)) {
            corners.add(corner);
        }
    }

    /** Looks into the run of bricks that may reach furthest, and then into those that could win. */
    private Vector3d cornerTowards(Vector3dc way) {
        int best = 0;
        for (int run = 1; run < runs.length; run++) {
            best = bound(runs[run], way) > bound(runs[best], way) ? run : best;
        }
        var corner = new Vector3d();
        double furthest = reach(best, way, Double.NEGATIVE_INFINITY, corner);
        for (int run = 0; run < runs.length; run++) {
            if (run != best && bound(runs[run], way) - SLACK > furthest) {
                furthest = reach(run, way, furthest, corner);
            }
        }
        return corner;
    }

    private double reach(int run, Vector3dc way, double beyond, Vector3d corner) {
        List<BrickCells> some = probed.subList(RUN * run, Math.min(RUN * (run + 1), probed.size()));
        BrickCells best = some.getFirst();
        for (BrickCells brick : some) {
            best = bound(brick.bounds(), way) > bound(best.bounds(), way) ? brick : best;
        }
        double furthest = best.reach(way, beyond, corner);
        for (BrickCells brick : some) {
            if (bound(brick.bounds(), way) - SLACK > furthest) {
                furthest = brick.reach(way, furthest, corner);
            }
        }
        return furthest;
    }

    private static double bound(Box box, Vector3dc way) {
        return way.x() * (way.x() > 0 ? box.maxX() : box.minX())
                + way.y() * (way.y() > 0 ? box.maxY() : box.minY())
                + way.z() * (way.z() > 0 ? box.maxZ() : box.minZ());
    }

    /** Finds the eigenvectors of the cells' spread by applying it again and again. */
    private Matrix3d mainAxes() {
        var spread = new Matrix3d().zero();
        var at = new Vector3d();
        for (BrickCells brick : probed) {
            brick.centre(at).sub(mean);
            spread.m00 += brick.count() * at.x * at.x;
            spread.m11 += brick.count() * at.y * at.y;
            spread.m22 += brick.count() * at.z * at.z;
            spread.m01 += brick.count() * at.x * at.y;
            spread.m02 += brick.count() * at.x * at.z;
            spread.m12 += brick.count() * at.y * at.z;
        }
        spread.m10 = spread.m01;
        spread.m20 = spread.m02;
        spread.m21 = spread.m12;
        var widths = new Vector3d(spread.m00, spread.m11, spread.m22);
        int widest = widths.maxComponent();
        Vector3d first = new Vector3d().setComponent(widest, 1);
        int next = widths.get((widest + 1) % 3) >= widths.get((widest + 2) % 3) ? 1 : 2;
        Vector3d second = new Vector3d().setComponent((widest + next) % 3, 1);
        // Adding a little of each vector to itself keeps it alive where the cells lie flat.
        double keep = 1e-3 * widths.get(widest) + 1e-12;
        for (int round = 0; round < 16; round++) {
            spread.transform(at.set(first), first).fma(keep, at).normalize();
            spread.transform(at.set(second), second).fma(keep, at);
            second.fma(-second.dot(first), first).normalize();
        }
        return new Matrix3d(first, second, first.cross(second, at));
    }

    private static double volumeOf(Vector3dc size) {
        return size.x() * size.y() * size.z();
    }
}
