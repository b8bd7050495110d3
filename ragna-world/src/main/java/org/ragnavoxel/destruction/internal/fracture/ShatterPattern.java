package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Destroys a ball and cracks what lies around it. Points are scattered on a lattice, each cell goes
 * to the nearest, and those of a point within the rim are a shard. Lengths are in cells.
 */
public final class ShatterPattern {
    /** A brick's cells are within this distance of its middle. */
    private static final double BRICK_RADIUS = 7;

    private final double x;
    private final double y;
    private final double z;
    private final double radius;
    private final double rimRadius;
    private final double pitch;
    private final double reach;
    private final Box lattice;
    private final float[] points;

    /** Makes a charge from lengths in metres, for cells of a size. With no rim it only destroys. */
    public ShatterPattern(
            Vector3dc centre, double radius, double rim, double shard, double cellMetres) {
        x = centre.x() / cellMetres;
        y = centre.y() / cellMetres;
        z = centre.z() / cellMetres;
        this.radius = radius / cellMetres;
        rimRadius = rim > 0 ? (radius + rim) / cellMetres : 0;
        pitch = Math.max(shard / cellMetres, Math.max(2, rimRadius / 24));
        reach = rim > 0 ? rimRadius + pitch : this.radius;
        int half = rim > 0 ? (int) ((reach + 2 * BRICK_RADIUS) / pitch) + 3 : 0;
        lattice = Box.cube(-half, -half, -half, 2 * half);
        points = new float[3 * lattice.count()];
        int seed = Double.hashCode(x + 31 * y + 961 * z);
        lattice.forEach(
                (i, j, k) -> {
                    int at = 3 * lattice.indexOf(i, j, k);
                    int bits = Hash.of(seed, i, j, k);
                    points[at] = (float) (pitch * (i + (bits & 1023) / 1024.0));
                    points[at + 1] = (float) (pitch * (j + ((bits >> 10) & 1023) / 1024.0));
                    points[at + 2] = (float) (pitch * (k + ((bits >> 20) & 1023) / 1024.0));
                });
    }

    /** Returns the blocks that it may change. */
    Box blocks() {
        double r = reach + 2 * BRICK_RADIUS;
        return new Box(
                        (int) Math.floor(x - r),
                        (int) Math.floor(y - r),
                        (int) Math.floor(z - r),
                        (int) Math.ceil(x + r),
                        (int) Math.ceil(y + r),
                        (int) Math.ceil(z + r))
                .touched(6);
    }

    /** Blasts one node, whose block is read already. Returns the cells that each brick loses. */
    long[][] apply(SearchNode node, PhysicsMaterials materials) {
        Block block = node.block();
        long[][] lost = new long[block.uniformId() == Palette.AIR ? 0 : Block.BRICKS][];
        for (int brick = 0; brick < lost.length; brick++) {
            double dx = EDGE * (double) node.brickX(brick) - x;
            double dy = EDGE * (double) node.brickY(brick) - y;
            double dz = EDGE * (double) node.brickZ(brick) - z;
            if (length(dx + 4, dy + 4, dz + 4) < reach + BRICK_RADIUS
                    && materials.has(block, brick, PhysicsMaterials.SOLID)) {
                lost[brick] = apply(node, brick, materials, dx, dy, dz);
            }
        }
        return lost;
    }

    private long[] apply(
            SearchNode node,
            int brick,
            PhysicsMaterials materials,
            double dx,
            double dy,
            double dz) {
        long[] gone = new long[EDGE];
        long[] hard = new long[EDGE];
        materials.select(node.block(), brick, PhysicsMaterials.SOLID, gone);
        materials.select(node.block(), brick, PhysicsMaterials.HARD, hard);
        double distance = length(dx + 4, dy + 4, dz + 4);
        for (int layer = 0; layer < EDGE; layer++) {
            gone[layer] &=
                    distance < radius - BRICK_RADIUS
                            ? -1
                            : distance > radius + BRICK_RADIUS ? 0 : inBall(dx, dy + layer, dz);
            hard[layer] &= ~gone[layer];
        }
        long[] lost = gone.clone();
        List<BrickPart> parts = new ArrayList<>(2);
        if (rimRadius > 0 && !CellMasks.isEmpty(hard)) {
            int[] near = nearPoints(dx + 4, dy + 4, dz + 4);
            long[][] owned = shareOut(near, dx, dy, dz);
            for (int i = 0; i < near.length; i++) {
                if (length(points[near[i]], points[near[i] + 1], points[near[i] + 2]) < rimRadius) {
                    for (int layer = 0; layer < EDGE; layer++) {
                        owned[i][layer] &= hard[layer];
                        hard[layer] &= ~owned[i][layer];
                        lost[layer] |= owned[i][layer];
                    }
                    node.split(brick, owned[i], near[i] + 1, parts);
                }
            }
        }
        node.split(brick, hard, BrickPart.UNBROKEN, parts);
        node.blast(brick, gone, parts);
        return lost;
    }

    /** Returns the cells of a layer whose centres lie in the ball, given its lowest corner. */
    private long inBall(double dx, double dy, double dz) {
        long cells = 0;
        for (int row = 0; row < EDGE; row++) {
            double across =
                    radius * radius - (dy + 0.5) * (dy + 0.5) - (dz + row + 0.5) * (dz + row + 0.5);
            if (across >= 0) {
                double half = Math.sqrt(across);
                int from = Math.clamp((long) Math.ceil(-half - dx - 0.5), 0, EDGE);
                int to = Math.clamp((long) Math.floor(half - dx - 0.5) + 1, from, EDGE);
                cells |= ((1L << to) - (1L << from)) << (EDGE * row);
            }
        }
        return cells;
    }

    /** Returns where the points begin that may be the nearest to a cell of a brick. */
    private int[] nearPoints(double px, double py, double pz) {
        int span = 1 + (int) (4 / pitch);
        Box around =
                Box.cube(
                                (int) Math.floor(px / pitch) - span,
                                (int) Math.floor(py / pitch) - span,
                                (int) Math.floor(pz / pitch) - span,
                                2 * span + 1)
                        .intersect(lattice);
        int[] found = new int[around.count()];
        double[] distances = new double[found.length];
        double nearest = Double.POSITIVE_INFINITY;
        int count = 0;
        for (int j = around.minY(); j < around.maxY(); j++) {
            for (int k = around.minZ(); k < around.maxZ(); k++) {
                for (int i = around.minX(); i < around.maxX(); i++) {
                    int at = 3 * lattice.indexOf(i, j, k);
                    distances[count] =
                            length(points[at] - px, points[at + 1] - py, points[at + 2] - pz);
                    nearest = Math.min(nearest, distances[count]);
                    found[count++] = at;
                }
            }
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (distances[i] <= nearest + 1.5 * BRICK_RADIUS) {
                found[kept++] = found[i];
            }
        }
        return Arrays.copyOf(found, kept);
    }

    /**
     * Returns each point's cells. They go in cubes of eight, which is quicker to find and to draw.
     */
    private long[][] shareOut(int[] near, double dx, double dy, double dz) {
        long[][] owned = new long[near.length][EDGE];
        for (int cube = 0; cube < 64; cube++) {
            int i = 2 * (cube & 3);
            int j = 2 * (cube >> 4);
            int k = 2 * ((cube >> 2) & 3);
            int best = 0;
            double nearest = Double.POSITIVE_INFINITY;
            for (int n = 0; n < near.length; n++) {
                double ex = points[near[n]] - (dx + i + 1);
                double ey = points[near[n] + 1] - (dy + j + 1);
                double ez = points[near[n] + 2] - (dz + k + 1);
                double squared = ex * ex + ey * ey + ez * ez;
                if (squared < nearest) {
                    nearest = squared;
                    best = n;
                }
            }
            long square = Bricks.rectangle(i, k, i + 2, k + 2);
            owned[best][j] |= square;
            owned[best][j + 1] |= square;
        }
        return owned;
    }

    private static double length(double x, double y, double z) {
        return Math.sqrt(x * x + y * y + z * z);
    }
}
