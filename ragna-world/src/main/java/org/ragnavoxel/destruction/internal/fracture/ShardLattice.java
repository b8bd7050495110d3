package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Voronoi cells: sites are scattered on a lattice around zero, and each voxel goes to the nearest.
 * Lengths are in cells, and the lattice may be stretched along one axis.
 */
final class ShardLattice {
    /**
     * A site, and the cells of one brick that are nearest to it.
     *
     * @param number its place on the lattice, nine bits an axis
     * @param luck random bits that belong to it
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Site(int number, int luck, double x, double y, double z, long[] mask) {}

    /** The most by which a brick's cells differ in which of two sites is nearer. */
    private static final double SLACK = 10.5;

    private final int seed;
    private final double pitch;
    private final Vector3dc stretch;

    ShardLattice(int seed, double pitch, Vector3dc stretch) {
        this.seed = seed;
        this.pitch = pitch;
        this.stretch = stretch;
    }

    /** Shares out the cells of a brick, given its lowest corner. */
    List<Site> sitesOf(double x, double y, double z) {
        List<Site> near = near(new Vector3d(x + 4, y + 4, z + 4).div(stretch));
        if (near.size() == 1) {
            System.arraycopy(SearchNode.FULL, 0, near.getFirst().mask, 0, EDGE);
            return near;
        }
        // Cells go in cubes of eight, which is quicker to find and to draw.
        double[] nearest = new double[64];
        byte[] owners = new byte[64];
        double[] squares = new double[12];
        for (int n = 0; n < near.size(); n++) {
            Site site = near.get(n);
            for (int i = 0; i < 4; i++) {
                squares[i] = square((site.x - (x + 2 * i + 1)) / stretch.x());
                squares[4 + i] = square((site.y - (y + 2 * i + 1)) / stretch.y());
                squares[8 + i] = square((site.z - (z + 2 * i + 1)) / stretch.z());
            }
            for (int cube = 0; cube < 64; cube++) {
                double squared =
                        squares[cube & 3] + squares[4 + (cube >> 4)] + squares[8 + (cube >> 2 & 3)];
                if (n == 0 || squared < nearest[cube]) {
                    nearest[cube] = squared;
                    owners[cube] = (byte) n;
                }
            }
        }
        for (int cube = 0; cube < 64; cube++) {
            int i = 2 * (cube & 3);
            int k = 2 * (cube >> 2 & 3);
            long[] mask = near.get(owners[cube] & 255).mask;
            mask[2 * (cube >> 4)] |= Bricks.rectangle(i, k, i + 2, k + 2);
            mask[2 * (cube >> 4) + 1] = mask[2 * (cube >> 4)];
        }
        return near;
    }

    /** Returns the sites that may be the nearest to a cell of the brick around a point. */
    private List<Site> near(Vector3dc point) {
        int span = 1 + (int) (4 / pitch);
        int edge = 2 * span + 1;
        int firstX = (int) Math.floor(point.x() / pitch) - span;
        int firstY = (int) Math.floor(point.y() / pitch) - span;
        int firstZ = (int) Math.floor(point.z() / pitch) - span;
        double[] squares = new double[edge * edge * edge];
        double least = Double.POSITIVE_INFINITY;
        int at = 0;
        for (int j = firstY; j < firstY + edge; j++) {
            for (int k = firstZ; k < firstZ + edge; k++) {
                for (int i = firstX; i < firstX + edge; i++) {
                    int bits = Hash.of(seed, i, j, k);
                    squares[at] =
                            point.distanceSquared(
                                    place(i, bits), place(j, bits >> 10), place(k, bits >> 20));
                    least = Math.min(least, squares[at++]);
                }
            }
        }
        double furthest = square(Math.sqrt(least) + SLACK);
        List<Site> sites = new ArrayList<>(4);
        for (at = 0; at < squares.length && sites.size() < 256; at++) {
            if (squares[at] <= furthest) {
                int i = firstX + at % edge;
                int k = firstZ + at / edge % edge;
                int j = firstY + at / edge / edge;
                int bits = Hash.of(seed, i, j, k);
                sites.add(
                        new Site(
                                (i & 511) | (j & 511) << 9 | (k & 511) << 18,
                                bits >>> 30,
                                stretch.x() * place(i, bits),
                                stretch.y() * place(j, bits >> 10),
                                stretch.z() * place(k, bits >> 20),
                                new long[EDGE]));
            }
        }
        return sites;
    }

    private double place(int index, int bits) {
        return pitch * (index + (bits & 1023) / 1024.0);
    }

    private static double square(double value) {
        return value * value;
    }
}
