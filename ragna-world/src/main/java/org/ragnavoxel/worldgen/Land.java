package org.ragnavoxel.worldgen;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.worldgen.internal.field.Points;

/**
 * The shapes of a world, and what they are like at single places. Thread-safe.
 *
 * @param height the ground, if there is any under the solids
 * @param sea the level of the water, or negative infinity
 */
record Land(
        @Nullable HeightLayer height,
        List<DensityLayer> solids,
        List<CaveLayer> caves,
        double sea) {
    /**
     * A density that carves, how far under the ground it ends, and the largest cells that show it.
     */
    record CaveLayer(DensityLayer shape, double depth, double largestCell) {
        boolean showsIn(double cellMetres) {
            return cellMetres <= largestCell;
        }
    }

    /** The height of a place with nothing under it. */
    static final double VOID = -HeightLayer.LIMIT_METRES;

    private static final double[][] UNDER_A_FOOT = {
        {0, -0.3, 0}, {0, -2, 0}, {1.2, -0.6, 0}, {-1.2, -0.6, 0}, {0, -0.6, 1.2}, {0, -0.6, -1.2}
    };

    double heightAt(double x, double z) {
        return heightsAt(new double[] {x}, new double[] {z})[0];
    }

    /** Returns the heights of the highest surface, be it the ground's or a solid's. */
    float[] heightsAt(double[] x, double[] z) {
        float[] heights = height == null ? new float[x.length] : height.at(x, z).clone();
        if (height == null) {
            Arrays.fill(heights, (float) VOID);
        }
        for (DensityLayer solid : solids) {
            for (int i = 0; i < heights.length; i++) {
                heights[i] = (float) solid.topAt(x[i], z[i], heights[i]);
            }
        }
        return heights;
    }

    /** Returns the slopes of that surface, from heights 1 m to each side. */
    float[] slopesAt(double[] x, double[] z) {
        double[] aroundX = new double[4 * x.length];
        double[] aroundZ = new double[aroundX.length];
        for (int i = 0; i < aroundX.length; i++) {
            int side = (i & 1) * 2 - 1;
            aroundX[i] = x[i >> 2] + ((i & 2) == 0 ? side : 0);
            aroundZ[i] = z[i >> 2] + ((i & 2) == 0 ? 0 : side);
        }
        float[] around = heightsAt(aroundX, aroundZ);
        float[] slopes = new float[x.length];
        for (int i = 0; i < slopes.length; i++) {
            float alongX = around[4 * i + 1] - around[4 * i];
            float alongZ = around[4 * i + 3] - around[4 * i + 2];
            slopes[i] = 0.5f * (float) Math.sqrt(alongX * alongX + alongZ * alongZ);
        }
        return slopes;
    }

    /**
     * Returns for places on the surface whether there is ground under them, and no cave close by.
     */
    boolean[] areFirm(double[] x, float[] y, double[] z) {
        boolean[] firm = new boolean[x.length];
        double[][] probes = new double[3][x.length * UNDER_A_FOOT.length];
        for (int i = 0, at = 0; i < firm.length; i++) {
            firm[i] = height != null || y[i] > VOID;
            for (double[] offset : UNDER_A_FOOT) {
                probes[0][at] = x[i] + offset[0];
                probes[1][at] = y[i] + offset[1];
                probes[2][at++] = z[i] + offset[2];
            }
        }
        Points points = Points.of(probes[0], probes[1], probes[2]);
        for (CaveLayer cave : caves) {
            float[] rock = points.values(cave.shape.field);
            for (int at = 0; at < rock.length; at++) {
                firm[at / UNDER_A_FOOT.length] &= rock[at] > 0;
            }
        }
        return firm;
    }
}
