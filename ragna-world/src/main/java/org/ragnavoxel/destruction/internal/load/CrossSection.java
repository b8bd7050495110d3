package org.ragnavoxel.destruction.internal.load;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The voxel faces by which two parts touch in one plane. Lengths are in voxels; U runs along the
 * bits of a slice and V along its rows.
 */
final class CrossSection {
    /** How many points of its outline are kept: the furthest in eight directions. */
    static final int CORNERS = 8;

    private static final int[] TOWARDS_U = {5, 2, -2, -5, -5, -2, 2, 5};
    private static final int[] TOWARDS_V = {2, 5, 5, 2, -2, -5, -5, -2};

    int area;

    /** Its centroid, from the cell's corner. */
    float u;

    float v;

    /** Its second moments of area about the centroid. */
    float uu;

    float vv;
    float uv;

    /** The mean strengths of its faces, each as weak as the weaker side, in pascals. */
    float tension;

    float compression;
    float shear;

    private final byte[] corners = new byte[2 * CORNERS];

    private CrossSection() {}

    /** Returns where two slices overlap, or null if they do not. */
    static @Nullable CrossSection between(
            @Nullable Slice one, @Nullable Slice other, Grades table) {
        if (one == null || other == null) {
            return null;
        }
        var section = new CrossSection();
        int[] shared = new int[table.cellEdge];
        for (int i = 0; i < one.grades().length; i++) {
            for (int j = 0; j < other.grades().length; j++) {
                int faces = 0;
                for (int row = 0; row < shared.length; row++) {
                    int bits = one.rows()[i][row] & other.rows()[j][row];
                    shared[row] |= bits;
                    faces += Integer.bitCount(bits);
                }
                if (faces > 0) {
                    section.add(
                            faces, table.grade(one.grades()[i]), table.grade(other.grades()[j]));
                }
            }
        }
        if (section.area == 0) {
            return null;
        }
        section.measure(shared);
        return section;
    }

    /** Returns a support that takes forces, no moments, and never fails. */
    static CrossSection pin(int area) {
        var section = new CrossSection();
        section.add(area, Grades.UNBREAKABLE, Grades.UNBREAKABLE);
        return section;
    }

    boolean canBreak() {
        return Float.isFinite(Math.min(tension, Math.min(compression, shear)));
    }

    /** Returns how far a point of the outline lies from the centroid. */
    double cornerU(int corner) {
        return corners[2 * corner] - u;
    }

    double cornerV(int corner) {
        return corners[2 * corner + 1] - v;
    }

    private void add(int faces, Grades.Grade one, Grades.Grade other) {
        area += faces;
        tension += faces * Math.min(one.tension(), other.tension());
        compression += faces * Math.min(one.compression(), other.compression());
        shear += faces * Math.min(one.shear(), other.shear());
    }

    private void measure(int[] rows) {
        double sumU = 0;
        double sumV = 0;
        double sumUu = 0;
        double sumVv = 0;
        double sumUv = 0;
        int[] furthest = new int[CORNERS];
        Arrays.fill(furthest, Integer.MIN_VALUE);
        // Rows that are alike, as those of a wall are, are taken together.
        for (int row = 0, end = 1; row < rows.length; row = end++) {
            while (end < rows.length && rows[end] == rows[row]) {
                end++;
            }
            long bits = Integer.toUnsignedLong(rows[row]);
            if (bits != 0) {
                reach(furthest, row, end, rows[row]);
            }
            double height = end - row;
            double firstMoment = (end * end - row * row) / 2.0;
            double secondMoment = (end * end * end - row * row * row) / 3.0;
            for (long ends = bits ^ bits << 1; ends != 0; ends &= ends - 1) {
                double from = Long.numberOfTrailingZeros(ends);
                ends &= ends - 1;
                double to = Long.numberOfTrailingZeros(ends);
                sumU += (to * to - from * from) / 2 * height;
                sumV += (to - from) * firstMoment;
                sumUu += (to * to * to - from * from * from) / 3 * height;
                sumVv += (to - from) * secondMoment;
                sumUv += (to * to - from * from) / 2 * firstMoment;
            }
        }
        u = (float) (sumU / area);
        v = (float) (sumV / area);
        uu = (float) (sumUu - sumU * sumU / area);
        vv = (float) (sumVv - sumV * sumV / area);
        uv = (float) (sumUv - sumU * sumV / area);
        tension /= area;
        compression /= area;
        shear /= area;
    }

    private void reach(int[] furthest, int row, int end, int bits) {
        for (int corner = 0; corner < CORNERS; corner++) {
            int atU =
                    TOWARDS_U[corner] > 0
                            ? Integer.SIZE - Integer.numberOfLeadingZeros(bits)
                            : Integer.numberOfTrailingZeros(bits);
            int atV = TOWARDS_V[corner] > 0 ? end : row;
            int distance = TOWARDS_U[corner] * atU + TOWARDS_V[corner] * atV;
            if (distance > furthest[corner]) {
                furthest[corner] = distance;
                corners[2 * corner] = (byte) atU;
                corners[2 * corner + 1] = (byte) atV;
            }
        }
    }
}
