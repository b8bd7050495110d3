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

    /** For each vertex, an error that removing it would at least have, as last found. */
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

    /** For each neighbour of the vertex in hand, a bit for each triangle of the fan that has it. */
    private int[] sharing = new int[0];

    // The triangles around one vertex: its corner, the next two vertices, and the unit normal.
    private final int[] fan = new int[MOST_IN_FAN + 1];
    private final int[] seconds = new int[MOST_IN_FAN];
    private final int[] thirds = new int[MOST_IN_FAN];
    private final float[] normals = new float[3 * MOST_IN_FAN];

    private final long[] targets = new long[MOST_IN_FAN];
    private int fanSize;
    private float fanError;

    // The sum of the fan's cross products.
    private float meanX;
    private float meanY;
    private float meanZ;
    private float meanLength;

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
        sharing = new int[vertexCount];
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
        for (int left = count; left > 0; left--) {
            int target = takeNearest(left);
            boolean samePlace = distanceSquared(vertex, target) < SAME_PLACE * SAME_PLACE;
            float added = samePlace ? 0 : errorOfCollapse(vertex, target);
            float error = withFanError(added);
            if (error <= tolerance && !samePlace && isFolded()) {
                error = withFanError(Math.max(added, distanceToNewEdges(vertex, target)));
            }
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

    private float withFanError(float added) {
        return (float) Math.sqrt(fanError * fanError + added * added);
    }

    /** Takes the nearest neighbour out of the first so many targets. */
    private int takeNearest(int count) {
        long nearest = targets[count - 1];
        for (int i = 0; i < count - 1; i++) {
            // This swaps without a branch, which the processor would guess wrong half the time.
            long gain = targets[i] - nearest;
            gain &= gain >> 63;
            targets[i] -= gain;
            nearest += gain;
        }
        return (int) nearest;
    }

    /** Finds a vertex's triangles, and drops those that have collapsed from its list. */
    private boolean gatherFan(int vertex) {
        int size = 0;
        for (int corner = firstCorner[vertex]; corner >= 0; corner = nextCorner[corner]) {
            fan[size] = corner;
            size += ~corners[corner] >>> 31;
            if (size > MOST_IN_FAN) {
                return false;
            }
        }
        int next = -1;
        float worst = 0;
        for (int i = size - 1; i >= 0; i--) {
            int corner = fan[i];
            int triangle = corner / 3;
            int turn = corner - 3 * triangle;
            // Two bits for each turn hold the one after it, and the one after that.
            int second = corners[3 * triangle + ((0b00_10_01 >> 2 * turn) & 3)];
            int third = corners[3 * triangle + ((0b01_00_10 >> 2 * turn) & 3)];
            seconds[i] = second;
            thirds[i] = third;
            sharing[second] = 0;
            sharing[third] = 0;
            worst = Math.max(worst, errors[triangle]);
            nextCorner[corner] = next;
            next = corner;
        }
        firstCorner[vertex] = next;
        fanSize = size;
        fanError = worst;
        meanLength = -1;
        return size > 0;
    }

    /** Works out the fan's normals, which a vertex that lies on a neighbour never needs. */
    private void measureFan(int vertex) {
        float[] at = points;
        float x = at[3 * vertex];
        float y = at[3 * vertex + 1];
        float z = at[3 * vertex + 2];
        float sumX = 0;
        float sumY = 0;
        float sumZ = 0;
        for (int i = 0; i < fanSize; i++) {
            int b = seconds[i];
            int c = thirds[i];
            sharing[b] |= 1 << i;
            sharing[c] |= 1 << i;
            float ux = at[3 * b] - x;
            float uy = at[3 * b + 1] - y;
            float uz = at[3 * b + 2] - z;
            float vx = at[3 * c] - x;
            float vy = at[3 * c + 1] - y;
            float vz = at[3 * c + 2] - z;
            float crossX = uy * vz - uz * vy;
            float crossY = uz * vx - ux * vz;
            float crossZ = ux * vy - uy * vx;
            float length = length(crossX, crossY, crossZ);
            float divisor = length > NO_AREA ? length : NEVER;
            normals[3 * i] = crossX / divisor;
            normals[3 * i + 1] = crossY / divisor;
            normals[3 * i + 2] = crossZ / divisor;
            sumX += crossX;
            sumY += crossY;
            sumZ += crossZ;
        }
        meanX = sumX;
        meanY = sumY;
        meanZ = sumZ;
        meanLength = length(sumX, sumY, sumZ);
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
        float[] at = points;
        float x = at[3 * target];
        float y = at[3 * target + 1];
        float z = at[3 * target + 2];
        float dx = at[3 * vertex] - x;
        float dy = at[3 * vertex + 1] - y;
        float dz = at[3 * vertex + 2] - z;
        int snapped = flags[vertex] & ~AT_BORDER;
        if (snapped != 0 && (snapped & ((dx == 0 ? 0 : 1) | (dy == 0 ? 0 : 2) | (dz == 0 ? 0 : 4))) != 0) {
            return NEVER;
        }
        if (meanLength < 0) {
            measureFan(vertex);
        }
        float least = NEVER;
        float most = 0;
        for (int left = ~sharing[target] & -1 >>> -fanSize; left != 0; left &= left - 1) {
            int i = Integer.numberOfTrailingZeros(left);
            int b = seconds[i];
            int c = thirds[i];
            float ux = at[3 * b] - x;
            float uy = at[3 * b + 1] - y;
            float uz = at[3 * b + 2] - z;
            float vx = at[3 * c] - x;
            float vy = at[3 * c + 1] - y;
            float vz = at[3 * c + 2] - z;
            float crossX = uy * vz - uz * vy;
            float crossY = uz * vx - ux * vz;
            float crossZ = ux * vy - uy * vx;
            float length = length(crossX, crossY, crossZ);
            if (length <= NO_AREA) {
                if (alongNormal(i, meanX, meanY, meanZ) > 0) {
                    return NEVER;
                }
                continue;
            }
            // A triangle keeps its direction, or a stray one takes that of the others.
            if (alongNormal(i, crossX, crossY, crossZ) < 0.85f * length
                    && meanX * crossX + meanY * crossY + meanZ * crossZ <= 0.9f * length * meanLength) {
                return NEVER;
            }
            float distance = Math.abs(dx * crossX + dy * crossY + dz * crossZ) / length;
            least = Math.min(least, distance);
            most = Math.max(most, distance);
        }
        return (least + most) / 2;
    }

    private float distanceToNewEdges(int vertex, int target) {
        float least = NEVER;
        for (int i = 0; i < fanSize; i++) {
            least = Math.min(least, distanceToSegment(vertex, target, seconds[i]));
        }
        return least;
    }

    /** On the rim of a sheet, a vertex is near the planes however far the rim would recede. */
    private boolean isFolded() {
        boolean spread = false;
        for (int i = 0; i < fanSize && !spread; i++) {
            spread = alongNormal(i, meanX, meanY, meanZ) <= 0.6f * meanLength;
        }
        for (int i = 1; spread && i < fanSize; i++) {
            for (int j = 0; j < i; j++) {
                if (alongNormal(j, normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]) < -0.3f) {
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

    /** Returns twice the area of a triangle. */
    private float cross(int a, int b, int c) {
        float ux = points[3 * b] - points[3 * a];
        float uy = points[3 * b + 1] - points[3 * a + 1];
        float uz = points[3 * b + 2] - points[3 * a + 2];
        float vx = points[3 * c] - points[3 * a];
        float vy = points[3 * c + 1] - points[3 * a + 1];
        float vz = points[3 * c + 2] - points[3 * a + 2];
        return length(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
    }

    private float alongNormal(int triangle, float x, float y, float z) {
        return normals[3 * triangle] * x + normals[3 * triangle + 1] * y + normals[3 * triangle + 2] * z;
    }

    private static float length(float x, float y, float z) {
        return (float) Math.sqrt(x * x + y * y + z * z);
    }
}
