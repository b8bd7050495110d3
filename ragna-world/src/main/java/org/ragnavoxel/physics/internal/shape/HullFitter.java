package org.ragnavoxel.physics.internal.shape;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Covers a volume's cells with convex hulls (convex decomposition). It halves a hull for as long as
 * that spans a hollow, so a shard is one hull and a house keeps its rooms.
 */
final class HullFitter {
    private static final int USUAL_HULLS = 32;

    /** Past the usual number, only a hollow of this radius is worth another hull. */
    private static final double ROOM_METRES = 0.22;

    static final int MOST_HULLS = 128;
    static final int ROUGH_HULLS = 6;
    private static final int MOST_SOFT_HULLS = 12;

    // A hollow counts from a share of the whole's size on, within these radii.
    private static final double HOLLOW_SHARE = 0.12;
    private static final double LEAST_HOLLOW_METRES = 0.02;
    private static final double MOST_HOLLOW_METRES = 0.1;

    /** Smaller hulls come in hundreds, and get fewer corners to collide with. */
    private static final double LARGE_CUBIC_METRES = 0.15;

    /** Foliage gives way, so its hulls are this share of its size. */
    private static final double SOFT_SHARE = 0.7;

    /** A tree's crown gives way down to this share of its width. */
    private static final double SPINE_SHARE = 0.15;

    private static final int SOFT_BRICKS_WANTED = 4000;

    /** Smaller pieces come in dozens, each on a worker of its own. */
    private static final long FEWEST_CELLS_SHARED = 500_000;

    /** For each, the X, Y and Z of the points that span it, in metres from the pivot. */
    final List<float[]> hulls = new ArrayList<>();

    /**
     * A point well inside, in the same metres, which tells whether it is buried. It lies in the
     * foliage if that is nearer to the centre of mass, or a bough would hang in the ground by a
     * twig.
     */
    final Vector3d core = new Vector3d(Double.POSITIVE_INFINITY);

    private final Grid grid;
    private final PhysicsMaterials materials;
    private final double cell;
    private final int mostHulls;
    private final Vector3dc pivot;
    private final Vector3dc centreOfMass;
    private final @Nullable JobSystem jobs;

    HullFitter(
            VoxelVolume cells,
            PhysicsMaterials materials,
            MassProperties counts,
            Vector3dc pivot,
            int mostHulls,
            @Nullable JobSystem jobs) {
        this.jobs = counts.hardCells < FEWEST_CELLS_SHARED ? null : jobs;
        this.mostHulls = mostHulls;
        this.materials = materials;
        this.pivot = pivot;
        centreOfMass = counts.centre.sub(pivot, new Vector3d());
        grid = cells.grid();
        cell = cells.region().cellMetres();
        List<BrickCells> hard = BrickCells.of(grid, materials, PhysicsMaterials.HARD, 1);
        List<BrickCells> soft = List.of();
        // A few blades of grass on a clod of earth need no hull.
        if (4 * counts.softCells > counts.hardCells) {
            int stride =
                    (int) Math.cbrt((double) counts.softCells / Block.BRICKS / SOFT_BRICKS_WANTED);
            soft =
                    BrickCells.of(
                            grid,
                            materials,
                            PhysicsMaterials.SOFT,
                            Math.clamp(Integer.highestOneBit(stride), 1, 4));
        }
        boolean isTree =
                counts.softCells > counts.hardCells
                        && !hard.isEmpty()
                        && !soft.isEmpty()
                        && addSpine(hard, soft);
        if (!soft.isEmpty() && !isTree) {
            add(cover(soft, PhysicsMaterials.SOFT), SOFT_SHARE);
        }
        if (!hard.isEmpty()) {
            add(cover(hard, PhysicsMaterials.HARD), 1);
        }
    }

    private void add(List<HullCluster> clusters, double share) {
        prepare(clusters, cluster -> cluster.exact().corners());
        for (HullCluster cluster : clusters) {
            addHull(
                    (mostHulls == ROUGH_HULLS ? cluster : cluster.exact())
                            .corners().stream()
                                    .map(corner -> cluster.mean.lerp(corner, share, new Vector3d()))
                                    .toList());
        }
        HullCluster largest =
                Collections.max(clusters, Comparator.comparingLong(each -> each.count));
        offerCore(largest.core());
    }

    private void offerCore(Vector3d cells) {
        Vector3d point = cells.mul(cell).sub(pivot);
        if (point.distance(centreOfMass) < core.distance(centreOfMass)) {
            core.set(point);
        }
    }

    /** Has workers, if there are any, work out what the clusters then remember. */
    private void prepare(List<HullCluster> clusters, Consumer<HullCluster> work) {
        if (jobs != null) {
            jobs.parallelFor(clusters.size(), 1, i -> work.accept(clusters.get(i)));
        }
    }

    private void addHull(List<Vector3d> corners) {
        float[] points = new float[3 * corners.size()];
        for (int i = 0; i < points.length; i++) {
            points[i] = (float) (cell * corners.get(i / 3).get(i % 3) - pivot.get(i % 3));
        }
        hulls.add(points);
    }

    /**
     * Has a crown collide as a beam in line with its trunk, and takes out the branches beside that.
     * They would else prop a felled tree up. Returns false for a bush, which has no such line.
     */
    private boolean addSpine(List<BrickCells> hard, List<BrickCells> soft) {
        Vector3d foot = meanOf(hard);
        Vector3d axis = meanOf(soft).sub(foot);
        double apart = axis.length();
        axis.div(Math.max(apart, 1e-9));
        double from = Double.POSITIVE_INFINITY;
        double to = Double.NEGATIVE_INFINITY;
        double width = 0;
        var at = new Vector3d();
        for (BrickCells brick : soft) {
            double along = brick.centre(at).sub(foot).dot(axis);
            from = Math.min(from, along);
            to = Math.max(to, along);
            width = Math.max(width, at.fma(-along, axis).length());
        }
        if (apart < 0.2 * width + EDGE || to - from < 2 * EDGE) {
            return false;
        }
        double start = Math.max(from, 0);
        double half = Math.max(SPINE_SHARE * width, 2);
        hard.removeIf(
                brick -> {
                    var offset = brick.centre(new Vector3d()).sub(foot);
                    double along = offset.dot(axis);
                    return along > start && offset.fma(-along, axis).length() > half;
                });
        Vector3d side =
                new Vector3d().setComponent(axis.minComponent(), 1).cross(axis).normalize(half);
        Vector3d other = axis.cross(side, new Vector3d());
        List<Vector3d> corners = new ArrayList<>();
        for (int corner = 0; corner < 8; corner++) {
            corners.add(
                    foot.fma(
                                    corner < 4
                                            ? (start + apart) / 2
                                            : apart + SOFT_SHARE * (to - apart),
                                    axis,
                                    new Vector3d())
                            .fma((corner & 1) == 0 ? 1 : -1, side)
                            .fma((corner & 2) == 0 ? 1 : -1, other));
        }
        addHull(corners);
        offerCore(foot.fma(apart, axis, new Vector3d()));
        return true;
    }

    /**
     * Halves the hollow cluster whose box holds the most air, until all fit or there are enough.
     */
    private List<HullCluster> cover(List<BrickCells> bricks, int kind) {
        double large = LARGE_CUBIC_METRES / (cell * cell * cell);
        var whole = new HullCluster(bricks, large);
        double size = cell * whole.size().get(whole.size().maxComponent());
        boolean isHard = kind == PhysicsMaterials.HARD;
        List<HullCluster> done = new ArrayList<>();
        List<HullCluster> open = new ArrayList<>(List.of(whole));
        for (int count = 1; !open.isEmpty() && count < (isHard ? mostHulls : MOST_SOFT_HULLS); ) {
            HullCluster worst =
                    Collections.max(open, Comparator.comparingDouble(each -> each.waste));
            // What has proved hollow is followed more closely.
            double hollow =
                    !isHard || count >= USUAL_HULLS
                            ? ROOM_METRES
                            : Math.clamp(
                                    HOLLOW_SHARE * size / Math.min(count, 2),
                                    LEAST_HOLLOW_METRES,
                                    MOST_HOLLOW_METRES);
            double radius = Math.max(hollow / cell, 0.5);
            if (jobs != null && !worst.prepared) {
                halveAhead(open, Math.ceilDiv(mostHulls - count, 2), kind, radius);
            }
            open.remove(worst);
            if (spansHollow(worst, kind, radius)) {
                open.addAll(worst.halves());
                count++;
            } else {
                done.add(worst);
            }
        }
        done.addAll(open);
        return done;
    }

    /** Halves those whose turn is likely to come next. The result does not depend on it. */
    private void halveAhead(List<HullCluster> open, int most, int kind, double radius) {
        prepare(
                open.stream()
                        .filter(cluster -> !cluster.prepared)
                        .sorted(Comparator.comparingDouble(cluster -> -cluster.waste))
                        .limit(most)
                        .toList(),
                cluster -> {
                    cluster.prepared = true;
                    if (spansHollow(cluster, kind, radius)) {
                        var _ = cluster.halves();
                    }
                });
    }

    /** Tries points between a hull's corners, for one with no cell within a distance. */
    private boolean spansHollow(HullCluster cluster, int kind, double radius) {
        if (cluster.waste < radius * radius) {
            return false;
        }
        List<Vector3d> corners = cluster.corners();
        int tries =
                Math.clamp(
                        (long) (cluster.size().lengthSquared() / (8 * radius * radius)), 24, 600);
        var point = new Vector3d(cluster.mean);
        for (int i = 0; i < tries; i++) {
            if (!hasCellNear(point, kind, radius)) {
                return true;
            }
            double sum = 0;
            point.zero();
            for (int term = 0; term < 3; term++) {
                int luck = Hash.of(i, term);
                double weight = 1 + (luck & 255);
                point.fma(weight, corners.get((luck >>> 8) % corners.size()));
                sum += weight;
            }
            point.div(sum);
        }
        return false;
    }

    private boolean hasCellNear(Vector3dc point, int kind, double radius) {
        return hasCellIn(
                        Box.cube(
                                (int) Math.floor(point.x()),
                                (int) Math.floor(point.y()),
                                (int) Math.floor(point.z()),
                                1),
                        kind)
                || hasCellIn(
                        new Box(
                                (int) Math.floor(point.x() - radius),
                                (int) Math.floor(point.y() - radius),
                                (int) Math.floor(point.z() - radius),
                                (int) Math.ceil(point.x() + radius),
                                (int) Math.ceil(point.y() + radius),
                                (int) Math.ceil(point.z() + radius)),
                        kind);
    }

    private boolean hasCellIn(Box cells, int kind) {
        Box bricks = cells.touched(3).intersect(grid.bricks());
        long[] mask = new long[EDGE];
        long[] within = new long[EDGE];
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    Block block = grid.block(x >> 3, y >> 3, z >> 3);
                    if (materials.has(block, Block.brickIndex(x, y, z), kind)) {
                        materials.select(block, Block.brickIndex(x, y, z), kind, mask);
                        cells.maskInBrick(x, y, z, within);
                        for (int layer = 0; layer < EDGE; layer++) {
                            if ((mask[layer] & within[layer]) != 0) {
                                return true;
                            }
                        }
                    }
                }
            }
        }
        return false;
    }

    private static Vector3d meanOf(List<BrickCells> bricks) {
        var sum = new Vector3d();
        var at = new Vector3d();
        double count = 0;
        for (BrickCells brick : bricks) {
            sum.fma(brick.count(), brick.centre(at));
            count += brick.count();
        }
        return sum.div(count);
    }
}
