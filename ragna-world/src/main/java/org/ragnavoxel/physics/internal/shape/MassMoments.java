package org.ragnavoxel.physics.internal.shape;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.CellMasks;

/** The mass of some cells with its first and second moments, in cells from the first one added. */
final class MassMoments {
    // The cells of a word whose X or Z has bit 0, 1 or 2.
    private static final long[] X_BITS = {
        0xAAAAAAAAAAAAAAAAL, 0xCCCCCCCCCCCCCCCCL, 0xF0F0F0F0F0F0F0F0L
    };
    private static final long[] Z_BITS = {
        0xFF00FF00FF00FF00L, 0xFFFF0000FFFF0000L, 0xFFFFFFFF00000000L
    };

    double mass;

    // Squares of world coordinates would leave no digits for a small shape.
    private final Vector3d zero = new Vector3d();
    private final Vector3d first = new Vector3d();
    private double xx;
    private double yy;
    private double zz;
    private double xy;
    private double xz;
    private double yz;

    void addBrick(int brickX, int brickY, int brickZ, double density) {
        double weight = density * EDGE * EDGE * EDGE;
        add(weight, EDGE * (brickX + 0.5), EDGE * (brickY + 0.5), EDGE * (brickZ + 0.5));
        double spread = weight * (EDGE * EDGE - 1) / 12;
        xx += spread;
        yy += spread;
        zz += spread;
    }

    /** Adds one word of a brick's mask. */
    void addLayer(long word, int brickX, int cellY, int brickZ, double density) {
        double cells = Long.bitCount(word);
        if (cells > 0) {
            double x = CellMasks.sumOfX(word) / cells;
            double z = CellMasks.sumOfZ(word) / cells;
            add(
                    density * cells,
                    EDGE * (double) brickX + 0.5 + x,
                    cellY + 0.5,
                    EDGE * (double) brickZ + 0.5 + z);
            xx += density * (sumOfProducts(word, X_BITS, X_BITS) - cells * x * x);
            zz += density * (sumOfProducts(word, Z_BITS, Z_BITS) - cells * z * z);
            xz += density * (sumOfProducts(word, X_BITS, Z_BITS) - cells * x * z);
        }
    }

    Vector3d centre() {
        return first.div(mass, new Vector3d()).add(zero);
    }

    /** Returns the inertia tensor about the centre, for a mass of one. */
    Matrix3d inertia() {
        Vector3d mean = first.div(mass, new Vector3d());
        double ofCell = 1.0 / 12;
        return Inertia.ofMoments(
                xx / mass - mean.x * mean.x + ofCell,
                yy / mass - mean.y * mean.y + ofCell,
                zz / mass - mean.z * mean.z + ofCell,
                xy / mass - mean.x * mean.y,
                xz / mass - mean.x * mean.z,
                yz / mass - mean.y * mean.z);
    }

    private void add(double weight, double atX, double atY, double atZ) {
        if (mass == 0) {
            zero.set(atX, atY, atZ);
        }
        double x = atX - zero.x;
        double y = atY - zero.y;
        double z = atZ - zero.z;
        mass += weight;
        first.add(weight * x, weight * y, weight * z);
        xx += weight * x * x;
        yy += weight * y * y;
        zz += weight * z * z;
        xy += weight * x * y;
        xz += weight * x * z;
        yz += weight * y * z;
    }

    private static int sumOfProducts(long word, long[] one, long[] other) {
        int sum = 0;
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < 3; j++) {
                sum += Long.bitCount(word & one[i] & other[j]) << (i + j);
            }
        }
        return sum;
    }
}
