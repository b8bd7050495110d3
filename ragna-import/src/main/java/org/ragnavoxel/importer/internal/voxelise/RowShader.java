package org.ragnavoxel.importer.internal.voxelise;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Makes a layer of spans. Of the triangles in a voxel, the outermost that lies over its centre
 * gives the look, so a shirt wins over the skin and a decal over its wall.
 */
final class RowShader {
    /** A row's line runs a little off its centre, where no edge of a regular mesh lies. */
    private static final double LINE_Y = 0.50123;

    private static final double LINE_Z = 0.49731;

    private final Triangles triangles;
    private final BitSet taken = new BitSet();
    private final float[] scores;
    private final int[] winners;
    private final float[] us;
    private final float[] vs;
    private final byte[] crossings;
    private char[] outXs = new char[256];
    private int[] outLooks = new int[256];
    private byte[] outCrossings = new byte[256];
    private int count;

    // The triangle at hand: its first corner, its edges from there, their products, and its normal.
    private float ax, ay, az, ux, uy, uz, vx, vy, vz, uu, uv, vv, nx, ny, nz, area;

    // A point of it, as shares of those edges.
    private float u, v;

    RowShader(Triangles triangles, int sizeX) {
        this.triangles = triangles;
        scores = new float[sizeX];
        winners = new int[sizeX];
        us = new float[sizeX];
        vs = new float[sizeX];
        crossings = new byte[sizeX];
    }

    Layer shade(SpanList list, int y) {
        int[] rowStarts = new int[list.heads.length + 1];
        count = 0;
        for (int z = 0; z < list.heads.length; z++) {
            for (int span = list.heads[z]; span >= 0; span = list.spans[span + 3]) {
                contest(list.spans[span], list.spans[span + 1], list.spans[span + 2], y, z);
            }
            for (int x = taken.nextSetBit(0); x >= 0; x = taken.nextSetBit(x + 1)) {
                emit(x);
            }
            taken.clear();
            rowStarts[z + 1] = count;
        }
        return new Layer(
                rowStarts,
                Arrays.copyOf(outXs, count),
                Arrays.copyOf(outLooks, count),
                Arrays.copyOf(outCrossings, count));
    }

    private void contest(int triangle, int firstX, int lastX, int y, int z) {
        load(triangle);
        Shading shading = triangles.shadings[triangle];
        int crossing = crossing(9 * triangle, y + LINE_Y, z + LINE_Z);
        for (int x = firstX; x <= lastX; x++) {
            float score = approach(x + 0.5f - ax, y + 0.5f - ay, z + 0.5f - az);
            if (shading.hasHoles()
                    && shading.isHole(
                            texture(triangle, 0), texture(triangle, 1), share(triangle))) {
                continue;
            }
            boolean first = !taken.get(x);
            if (first || score > scores[x]) {
                scores[x] = score;
                winners[x] = triangle;
                us[x] = u;
                vs[x] = v;
            }
            taken.set(x);
            crossings[x] = (byte) ((first ? 0 : crossings[x]) + crossing);
            crossing = 0;
        }
    }

    private void emit(int x) {
        if (count == outXs.length) {
            outXs = Arrays.copyOf(outXs, 2 * count);
            outLooks = Arrays.copyOf(outLooks, 2 * count);
            outCrossings = Arrays.copyOf(outCrossings, 2 * count);
        }
        int triangle = winners[x];
        Shading shading = triangles.shadings[triangle];
        u = us[x];
        v = vs[x];
        if (shading.isTextured()) {
            load(triangle);
            outLooks[count] =
                    shading.look(
                            texture(triangle, 0),
                            texture(triangle, 1),
                            share(triangle),
                            colour(triangle));
        } else {
            outLooks[count] = shading.look(0, 0, 0, colour(triangle));
        }
        outXs[count] = (char) x;
        outCrossings[count++] = crossings[x];
    }

    private void load(int triangle) {
        float[] p = triangles.positions;
        int at = 9 * triangle;
        ax = p[at];
        ay = p[at + 1];
        az = p[at + 2];
        ux = p[at + 3] - ax;
        uy = p[at + 4] - ay;
        uz = p[at + 5] - az;
        vx = p[at + 6] - ax;
        vy = p[at + 7] - ay;
        vz = p[at + 8] - az;
        uu = ux * ux + uy * uy + uz * uz;
        uv = ux * vx + uy * vy + uz * vz;
        vv = vx * vx + vy * vy + vz * vz;
        nx = uy * vz - uz * vy;
        ny = uz * vx - ux * vz;
        nz = ux * vy - uy * vx;
        area = (float) Math.sqrt(nx * nx + ny * ny + nz * nz);
        float factor = area > 1e-12f ? 1 / area : 0;
        nx *= factor;
        ny *= factor;
        nz *= factor;
    }

    /** Finds the nearest point to one given from the first corner, and returns the score. */
    private float approach(float x, float y, float z) {
        float height = x * nx + y * ny + z * nz;
        u = (nx * (y * vz - z * vy) + ny * (z * vx - x * vz) + nz * (x * vy - y * vx)) / area;
        v = (nx * (uy * z - uz * y) + ny * (uz * x - ux * z) + nz * (ux * y - uy * x)) / area;
        if (u >= 0 && v >= 0 && u + v <= 1 && area > 1e-12f) {
            return -height;
        }
        float alongU = x * ux + y * uy + z * uz;
        float alongV = x * vx + y * vy + z * vz;
        float onU = shareOf(alongU, uu);
        float onV = shareOf(alongV, vv);
        float onThird = shareOf(alongV - alongU + uu - uv, uu - 2 * uv + vv);
        float toU = distanceSquared(x, y, z, onU, 0);
        float toV = distanceSquared(x, y, z, 0, onV);
        float toThird = distanceSquared(x, y, z, 1 - onThird, onThird);
        float nearest = Math.min(toThird, Math.min(toU, toV));
        u = nearest == toU ? onU : nearest == toV ? 0 : 1 - onThird;
        v = nearest == toU ? 0 : nearest == toV ? onV : onThird;
        return -height - 2 * (float) Math.sqrt(Math.abs(nearest - height * height));
    }

    private static float shareOf(float along, float whole) {
        return along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    }

    private float distanceSquared(float x, float y, float z, float atU, float atV) {
        float dx = x - atU * ux - atV * vx;
        float dy = y - atU * uy - atV * vy;
        float dz = z - atU * uz - atV * vz;
        return dx * dx + dy * dy + dz * dz;
    }

    /** Returns 1 if a line along X enters the mesh through a triangle, and -1 if it leaves. */
    private int crossing(int at, double y, double z) {
        float[] p = triangles.positions;
        double a = (p[at + 1] - y) * (p[at + 5] - z) - (p[at + 2] - z) * (p[at + 4] - y);
        double b = (p[at + 4] - y) * (p[at + 8] - z) - (p[at + 5] - z) * (p[at + 7] - y);
        double c = (p[at + 7] - y) * (p[at + 2] - z) - (p[at + 8] - z) * (p[at + 1] - y);
        return (a < 0 && b < 0 && c < 0 ? 1 : 0) - (a > 0 && b > 0 && c > 0 ? 1 : 0);
    }

    private float texture(int triangle, int axis) {
        float[] uvs = triangles.uvs;
        int at = 6 * triangle + axis;
        return uvs[at] + u * (uvs[at + 2] - uvs[at]) + v * (uvs[at + 4] - uvs[at]);
    }

    /** Returns how much of the texture one voxel's face covers. */
    private float share(int triangle) {
        float[] t = triangles.uvs;
        int at = 6 * triangle;
        float twice =
                (t[at + 2] - t[at]) * (t[at + 5] - t[at + 1])
                        - (t[at + 4] - t[at]) * (t[at + 3] - t[at + 1]);
        return area > 1e-12f ? Math.abs(twice) / area : 0;
    }

    private int colour(int triangle) {
        int[] colours = triangles.colours;
        int at = 3 * triangle;
        if (colours.length == 0 || colours[at] == Shading.NO_COLOUR) {
            return Shading.NO_COLOUR;
        }
        int rgb = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            int a = (colours[at] >> shift) & 255;
            int b = (colours[at + 1] >> shift) & 255;
            int c = (colours[at + 2] >> shift) & 255;
            rgb = (rgb << 8) | (int) (a + u * (b - a) + v * (c - a) + 0.5f);
        }
        return rgb;
    }
}
