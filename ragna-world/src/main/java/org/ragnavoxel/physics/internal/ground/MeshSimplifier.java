package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;
import org.joml.Vector3fc;

/**
 * Takes a mesh and removes the vertices that add little to its form, by collapsing each into a
 * neighbour. No vertex moves, and one that has snapped to a plane goes only along that plane, so
 * what is exact stays so. One worker uses it again for each tile.
 */
final class MeshSimplifier {
    /** How far the surface may stray, in metres. It is reached in stages, cheapest first. */
    private static final float[] TOLERANCES = {0.006f, 0.016f};

    /** The next tile simplifies the same border in its own way, and the two must stay close. */
    private static final float BORDER_TOLERANCE = 0.003f;

    private static final float SAME_PLACE = 1e-4f;

    /** Twice the area of a triangle, in square metres, below which it has no direction. */
    private static final float NO_AREA = 1e-6f;

    private static final int MOST_IN_FAN = 32;
    private static final int AT_BORDER = 8;
    private static final float NEVER = Float.POSITIVE_INFINITY;

    private float[] points = new float[3 << 12];

    /** For each vertex, the axes that it has snapped to, and {@link #AT_BORDER}. */
    private byte[] flags = new byte[1 << 12];

    /** For each vertex, the first of a list of its corners, or -1. */
    private int[] firstCorner = new int[1 << 12];

    /** For each vertex, the least error of removing it, as last found. */
    private float[] costs = new float[0];

    private float[] borderErrors = new float[0];
    private int[] grownInPass = new int[0];

    /** Three vertices for each triangle. One that has collapsed has -1 for all. */
    private int[] corners = new int[3 << 13];

    private int[] nextCorner = new int[3 << 13];

    /** For each triangle, how far it may be from the first mesh. */
    private float[] errors = new float[0];

    private int vertexCount;
    private int cornerCount;

    // The triangles around one vertex: its corner, the next two vertices, and their cross product.
    private final int[] fan = new int[MOST_IN_FAN];
    private final int[] seconds = new int[MOST_IN_FAN];
    private final int[] thirds = new int[MOST_IN_FAN];
    private final float[] crosses = new float[3 * MOST_IN_FAN];
    private final float[] mean = new float[3];
    private final float[] cross = new float[3];
    private final long[] targets = new long[MOST_IN_FAN];
    private int fanSize;

    void clear() {
        vertexCount = 0;
        cornerCount = 0;
    }

    int vertexCount() {
        return vertexCount;
    }

    /** Adds a vertex, with a bit for each axis on which it has snapped to a plane. */
    int addVertex(Vector3fc point, int snapped, boolean atBorder) {
        if (vertexCount == flags.length) {
            points = Arrays.copyOf(points, 6 * vertexCount);
            flags = Arrays.copyOf(flags, 2 * vertexCount);
            firstCorner = Arrays.copyOf(firstCorner, 2 * vertexCount);
        }
        for (int axis = 0; axis < 3; axis++) {
            points[3 * vertexCount + axis] = point.get(axis);
        }
        flags[vertexCount] = (byte) (snapped | (atBorder ? AT_BORDER : 0));
        firstCorner[vertexCount] = -1;
        return vertexCount++;
    }

    /** Adds four vertices in anticlockwise order, split along the shorter diagonal. */
    void addQuad(int a, int b, int c, int d) {
        if (distanceSquared(a, c) <= distanceSquared(b, d)) {
            addTriangle(a, b, c);
            addTriangle(a, c, d);
        } else {
            addTriangle(a, b, d);
            addTriangle(b, c, d);
        }
    }

    void simplify() {
        costs = new float[vertexCount];
        borderErrors = new float[vertexCount];
        grownInPass = new int[vertexCount];
        errors = new float[cornerCount / 3];
        int pass = 0;
        for (float tolerance : TOLERANCES) {
            for (boolean again = true; again; ) {
                again = false;
                pass++;
                // A vertex that has taken another in waits a pass, so triangles grow evenly.
                for (int vertex = 0; vertex < vertexCount; vertex++) {
                    if (costs[vertex] <= tolerance && grownInPass[vertex] != pass) {
                        again |= remove(vertex, tolerance, pass);
                    }
                }
            }
        }
    }

    /** Returns what is left, without the triangles that have no area. */
    TriangleMesh result() {
        int[] numbers = new int[vertexCount];
        int count = 0;
        int used = 0;
        for (int at = 0; at < cornerCount; at += 3) {
            if (corners[at] >= 0
                    && cross(corners[at], corners[at + 1], corners[at + 2]) > NO_AREA) {
                for (int i = at; i < at + 3; i++) {
                    numbers[corners[i]] = numbers[corners[i]] == 0 ? ++count : numbers[corners[i]];
                    corners[used++] = numbers[corners[i]] - 1;
                }
            }
        }
        float[] kept = new float[3 * count];
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            if (numbers[vertex] > 0) {
                System.arraycopy(points, 3 * vertex, kept, 3 * numbers[vertex] - 3, 3);
            }
        }
        return new TriangleMesh(kept, Arrays.copyOf(corners, used));
    }

    private void addTriangle(int a, int b, int c) {
        if (cornerCount == corners.length) {
            corners = Arrays.copyOf(corners, 2 * cornerCount);
            nextCorner = Arrays.copyOf(nextCorner, 2 * cornerCount);
        }
        link(cornerCount++, a);
        link(cornerCount++, b);
        link(cornerCount++, c);
    }

    private void link(int corner, int vertex) {
        corners[corner] = vertex;
        nextCorner[corner] = firstCorner[vertex];
        firstCorner[vertex] = corner;
    }

    /** Collapses a vertex into the nearest neighbour that it can, and returns whether it has. */
    private boolean remove(int vertex, float tolerance, int pass) {
        costs[vertex] = NEVER;
        if (!gatherFan(vertex)) {
            return false;
        }
        int before = -1;
        int after = -1;
        for (int i = 0; i < fanSize && (flags[vertex] & AT_BORDER) != 0; i++) {
            if (!fanHas(thirds, seconds[i])) {
                if (after >= 0) {
                    return false;
                }
                after = seconds[i];
            }
            before = fanHas(seconds, thirds[i]) ? before : thirds[i];
        }
        int count = 0;
        float borderError = 0;
        if (after >= 0 && before >= 0) {
            borderError = borderErrors[vertex] + distanceToSegment(vertex, before, after);
            if (borderError > BORDER_TOLERANCE) {
                return false;
            }
            targets[count++] = byDistance(vertex, before);
            targets[count++] = byDistance(vertex, after);
        } else if (after < 0 && before < 0) {
            for (; count < fanSize; count++) {
                targets[count] = byDistance(vertex, seconds[count]);
            }
        }
        Arrays.sort(targets, 0, count);
        float soFar = 0;
        for (int i = 0; i < fanSize; i++) {
            soFar = Math.max(soFar, errors[fan[i] / 3]);
        }
        for (int i = 0; i < count; i++) {
            int target = (int) targets[i];
            boolean samePlace = distanceSquared(vertex, target) < SAME_PLACE * SAME_PLACE;
            float added = samePlace ? 0 : errorOfCollapse(vertex, target);
            float error = (float) Math.sqrt(soFar * soFar + added * added);
            if (error <= tolerance) {
                if (after >= 0) {
                    borderErrors[before] = Math.max(borderErrors[before], borderError);
                    borderErrors[after] = Math.max(borderErrors[after], borderError);
                }
                flags[target] |= samePlace ? flags[vertex] : 0;
                collapse(vertex, target, error);
                grownInPass[target] = pass;
                return true;
            }
            costs[vertex] = Math.min(costs[vertex], error);
        }
        return false;
    }

    private boolean gatherFan(int vertex) {
        fanSize = 0;
        Arrays.fill(mean, 0);
        for (int corner = firstCorner[vertex], last = -1;
                corner >= 0;
                corner = nextCorner[corner]) {
            if (corners[corner] >= 0) {
                if (fanSize == MOST_IN_FAN) {
                    return false;
                }
                int turn = corner % 3;
                fan[fanSize] = corner;
                seconds[fanSize] = corners[turn == 2 ? corner - 2 : corner + 1];
                thirds[fanSize] = corners[turn == 0 ? corner + 2 : corner - 1];
                float length = cross(vertex, seconds[fanSize], thirds[fanSize]);
                for (int axis = 0; axis < 3; axis++) {
                    crosses[3 * fanSize + axis] = length > NO_AREA ? cross[axis] / length : 0;
                    mean[axis] += cross[axis];
                }
                fanSize++;
                last = corner;
            } else if (last < 0) {
                firstCorner[vertex] = nextCorner[corner];
            } else {
                nextCorner[last] = nextCorner[corner];
            }
        }
        return fanSize > 0;
    }

    private boolean fanHas(int[] vertices, int vertex) {
        for (int i = 0; i < fanSize; i++) {
            if (vertices[i] == vertex) {
                return true;
            }
        }
        return false;
    }

    /** Returns how far the vertex would be from the planes that replace it. */
    private float errorOfCollapse(int vertex, int target) {
        float dx = points[3 * vertex] - points[3 * target];
        float dy = points[3 * vertex + 1] - points[3 * target + 1];
        float dz = points[3 * vertex + 2] - points[3 * target + 2];
        if ((flags[vertex] & ((dx == 0 ? 0 : 1) | (dy == 0 ? 0 : 2) | (dz == 0 ? 0 : 4))) != 0) {
            return NEVER;
        }
        float meanLength = (float) Math.sqrt(dot(mean, 0, mean));
        float least = NEVER;
        float most = 0;
        for (int i = 0; i < fanSize; i++) {
            if (seconds[i] == target || thirds[i] == target) {
                continue;
            }
            float length = cross(target, seconds[i], thirds[i]);
            if (length <= NO_AREA) {
                if (dot(crosses, 3 * i, mean) > 0) {
                    return NEVER;
                }
                continue;
            }
            // A triangle keeps its direction, or a stray one takes that of the others.
            if (dot(crosses, 3 * i, cross) < 0.85f * length
                    && dot(mean, 0, cross) <= 0.9f * length * meanLength) {
                return NEVER;
            }
            float distance = Math.abs(dx * cross[0] + dy * cross[1] + dz * cross[2]) / length;
            least = Math.min(least, distance);
            most = Math.max(most, distance);
        }
        float error = (least + most) / 2;
        return error <= TOLERANCES[TOLERANCES.length - 1] && isFolded(meanLength)
                ? Math.max(error, distanceToNewEdges(vertex, target))
                : error;
    }

    private float distanceToNewEdges(int vertex, int target) {
        float least = NEVER;
        for (int i = 0; i < fanSize; i++) {
            least = Math.min(least, distanceToSegment(vertex, target, seconds[i]));
        }
        return least;
    }

    /** On the rim of a sheet, a vertex is near the planes however far the rim would recede. */
    private boolean isFolded(float meanLength) {
        boolean spread = false;
        for (int i = 0; i < fanSize; i++) {
            spread |= dot(crosses, 3 * i, mean) <= 0.6f * meanLength;
        }
        for (int i = 3; spread && i < 3 * fanSize; i += 3) {
            for (int j = 0; j < i; j += 3) {
                if (crosses[i] * crosses[j]
                                + crosses[i + 1] * crosses[j + 1]
                                + crosses[i + 2] * crosses[j + 2]
                        < -0.3f) {
                    return true;
                }
            }
        }
        return false;
    }

    private void collapse(int vertex, int target, float error) {
        for (int i = 0; i < fanSize; i++) {
            int first = fan[i] - fan[i] % 3;
            if (seconds[i] == target || thirds[i] == target) {
                corners[first] = -1;
                corners[first + 1] = -1;
                corners[first + 2] = -1;
            } else {
                link(fan[i], target);
                errors[first / 3] = error;
            }
            costs[seconds[i]] = 0;
            costs[thirds[i]] = 0;
        }
        firstCorner[vertex] = -1;
    }

    /** Returns a neighbour in the low half of a number that sorts the nearest first. */
    private long byDistance(int vertex, int neighbour) {
        return (long) Float.floatToRawIntBits(distanceSquared(vertex, neighbour)) << 32 | neighbour;
    }

    private float distanceSquared(int a, int b) {
        float x = points[3 * a] - points[3 * b];
        float y = points[3 * a + 1] - points[3 * b + 1];
        float z = points[3 * a + 2] - points[3 * b + 2];
        return x * x + y * y + z * z;
    }

    private float distanceToSegment(int vertex, int a, int b) {
        float across = distanceSquared(a, b);
        float toA = distanceSquared(vertex, a);
        float toB = distanceSquared(vertex, b);
        return Math.abs(toA - toB) >= across
                ? (float) Math.sqrt(Math.min(toA, toB))
                : cross(vertex, a, b) / (float) Math.sqrt(across);
    }

    /** Sets {@link #cross} for a triangle, and returns its length. */
    private float cross(int a, int b, int c) {
        float ux = points[3 * b] - points[3 * a];
        float uy = points[3 * b + 1] - points[3 * a + 1];
        float uz = points[3 * b + 2] - points[3 * a + 2];
        float vx = points[3 * c] - points[3 * a];
        float vy = points[3 * c + 1] - points[3 * a + 1];
        float vz = points[3 * c + 2] - points[3 * a + 2];
        cross[0] = uy * vz - uz * vy;
        cross[1] = uz * vx - ux * vz;
        cross[2] = ux * vy - uy * vx;
        return (float) Math.sqrt(dot(cross, 0, cross));
    }

    private static float dot(float[] a, int at, float[] b) {
        return a[at] * b[0] + a[at + 1] * b[1] + a[at + 2] * b[2];
    }
}
