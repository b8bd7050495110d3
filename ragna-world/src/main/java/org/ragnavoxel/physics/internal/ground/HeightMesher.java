package org.ragnavoxel.physics.internal.ground;

import static org.ragnavoxel.physics.internal.ground.TileHeights.CELLS;
import static org.ragnavoxel.physics.internal.ground.TileHeights.CORNERS;
import static org.ragnavoxel.physics.internal.ground.TileHeights.index;

import java.util.Arrays;
import org.joml.Vector3f;

/**
 * Covers the cells whose four corners have {@link TileHeights} with right triangles, each halved
 * until it fits (a right-triangulated irregular network, RTIN). That spares making and then
 * collapsing a vertex for each cell. Beside the other cells the triangles are as fine as those of
 * the {@link SurfaceNet}, with which they share their vertices.
 */
final class HeightMesher {
    /** How far a corner that is left out may be from the middle of its edge, in metres. */
    private static final float TOLERANCE = 0.008f;

    /** How far the tile's border is moved to make it straight. */
    private static final float BORDER_TOLERANCE = 0.008f;

    /** What rounding leaves of a straight line. */
    private static final float STRAIGHT = 1e-5f;

    /**
     * Within a triangle, the errors of several corners add up to about this many times the worst.
     */
    private static final float WORST_OVER_MIDDLE = 2;

    private static final float KEPT = Float.POSITIVE_INFINITY;
    private static final int SNAPPED_ON_Y = 2;

    private final TileHeights heights;

    /** For each corner, the worst error of leaving it out, and with it all that depend on it. */
    private final float[] errors = new float[CORNERS * CORNERS];

    private final int[] vertices = new int[CORNERS * CORNERS];

    /** For each row along X, a bit for each cell that it covers. */
    private final long[] covered = new long[CELLS];

    private final Vector3f point = new Vector3f();
    private float cellMetres;

    HeightMesher(TileHeights heights) {
        this.heights = heights;
    }

    /** Covers nothing. */
    void clear() {
        heights.clear();
        Arrays.fill(covered, 0);
    }

    void span(float voxelMetres, MeshSimplifier out) {
        Arrays.fill(covered, 0);
        if (!heights.read(voxelMetres)) {
            return;
        }
        cellMetres = TileVoxels.CELL * voxelMetres;
        Arrays.fill(vertices, -1);
        for (int side = 0; side <= CELLS; side += CELLS) {
            straighten(index(0, side), 1, CELLS);
            straighten(index(side, 0), CORNERS, CELLS);
        }
        findCovered();
        findErrors();
        cover(0, 0, CELLS, CELLS, CELLS, 0, out);
        cover(CELLS, CELLS, 0, 0, 0, CELLS, out);
    }

    /** Returns a bit for each cell that it covers in a row along X. */
    long coveredIn(int z) {
        return covered[z];
    }

    /** Returns the vertex at a corner, or -1 if that has no height. */
    int vertexAt(int x, int z, MeshSimplifier out) {
        int at = index(x, z);
        if (!heights.has(at)) {
            return -1;
        }
        if (vertices[at] < 0) {
            vertices[at] =
                    out.addVertex(
                            point.set(x * cellMetres, heights.metres[at], z * cellMetres),
                            heights.exact[at] ? SNAPPED_ON_Y : 0,
                            x % CELLS == 0 || z % CELLS == 0);
        }
        return vertices[at];
    }

    /**
     * Moves the corners of a border onto straight lines, as the next tile does too. Otherwise both
     * would have to keep nearly all of them, to stay close to each other.
     */
    private void straighten(int first, int stride, int cells) {
        float[] metres = heights.metres;
        float rise = (metres[first + cells * stride] - metres[first]) / cells;
        boolean fits = true;
        for (int i = 1; i < cells && fits; i++) {
            int at = first + i * stride;
            float error = Math.abs(metres[first] + i * rise - metres[at]);
            fits = error <= (heights.exact[at] ? 0 : BORDER_TOLERANCE);
        }
        if (fits) {
            for (int i = 1; i < cells; i++) {
                metres[first + i * stride] = metres[first] + i * rise;
            }
        } else {
            straighten(first, stride, cells / 2);
            straighten(first + cells / 2 * stride, stride, cells / 2);
        }
    }

    /** Also keeps the corners of all other cells. */
    private void findCovered() {
        Arrays.fill(errors, 0);
        for (int z = 0; z < CELLS; z++) {
            for (int x = 0; x < CELLS; x++) {
                int near = index(x, z);
                int far = near + CORNERS;
                if (heights.has(near)
                        && heights.has(near + 1)
                        && heights.has(far)
                        && heights.has(far + 1)) {
                    covered[z] |= 1L << x;
                } else {
                    errors[near] = errors[near + 1] = errors[far] = errors[far + 1] = KEPT;
                }
            }
        }
    }

    /** Goes from the smallest squares up: first the middles of their sides, then their centres. */
    private void findErrors() {
        for (int half = 1; half < CELLS; half *= 2) {
            for (int along = half; along < CELLS; along += 2 * half) {
                for (int across = 0; across <= CELLS; across += 2 * half) {
                    measureSide(index(along, across), half, half * CORNERS, across);
                    measureSide(index(across, along), half * CORNERS, half, across);
                }
            }
            int row = half * CORNERS;
            for (int z = half; z < CELLS; z += 2 * half) {
                for (int x = half; x < CELLS; x += 2 * half) {
                    int at = index(x, z);
                    measure(at, ((x ^ z) & 2 * half) == 0 ? row + half : row - half, false);
                    inherit(at, at - half, at + half);
                    inherit(at, at - row, at + row);
                }
            }
        }
    }

    private void measureSide(int at, int toEnd, int toCentre, int across) {
        measure(at, toEnd, across % CELLS == 0);
        if (toEnd % 2 == 0 && across > 0) {
            inherit(at, at - (toCentre + toEnd) / 2, at - (toCentre - toEnd) / 2);
        }
        if (toEnd % 2 == 0 && across < CELLS) {
            inherit(at, at + (toCentre + toEnd) / 2, at + (toCentre - toEnd) / 2);
        }
    }

    private void measure(int at, int toEnd, boolean atBorder) {
        float[] metres = heights.metres;
        float error = Math.abs((metres[at - toEnd] + metres[at + toEnd]) / 2 - metres[at]);
        if (!(error <= (atBorder || heights.exact[at] ? STRAIGHT : TOLERANCE))) {
            errors[at] = KEPT;
        } else if (error > errors[at]) {
            errors[at] = error;
        }
    }

    private void inherit(int at, int child, int otherChild) {
        errors[at] = Math.max(errors[at], Math.max(errors[child], errors[otherChild]));
    }

    /** Covers the triangle whose longest side runs from A to B. */
    private void cover(int ax, int az, int bx, int bz, int cx, int cz, MeshSimplifier out) {
        int x = (ax + bx) >> 1;
        int z = (az + bz) >> 1;
        boolean finest = Math.abs(ax - bx) == 1;
        float error = finest ? 0 : errors[index(x, z)];
        if (error == KEPT) {
            cover(cx, cz, ax, az, x, z, out);
            cover(bx, bz, cx, cz, x, z, out);
        } else if (!finest || (covered[z] >>> x & 1) != 0) {
            out.addTriangle(
                    vertexAt(ax, az, out),
                    vertexAt(bx, bz, out),
                    vertexAt(cx, cz, out),
                    WORST_OVER_MIDDLE * error);
        }
    }
}
