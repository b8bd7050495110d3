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

    private static final int STRIDE = 8;

    /**
     * Here a triangle's record has the bits of how far it may be from the first mesh, or -1 once it
     * has collapsed. The bits of floats that are not negative are in the same order as they.
     */
    private static final int ERROR = 3;

    /** This far after a corner is the next corner of the same vertex, or -1. */
    private static final int NEXT = 4;

    private float[] points = new float[3 << 12];

    /** For each vertex, the axes that it has snapped to, and {@link #AT_BORDER}. */
    private byte[] flags = new byte[1 << 12];

    /** For each vertex, the first of a list of its corners, or -1. */
    private int[] firstCorner = new int[1 << 12];

    /** For each vertex, an error that removing it would at least have, as last found. */
    private float[] costs = new float[0];

    private float[] borderErrors = new float[0];
    private int[] grownInPass = new int[0];

    /** For each neighbour of the vertex in hand, a bit for each triangle of the fan that has it. */
    private int[] sharing = new int[0];

    /**
     * A record of {@link #STRIDE} numbers for each triangle, so that one read from memory serves
     * it. The first three are its corners, and hold their vertices. The first record is spare.
     */
    private int[] triangles = new int[STRIDE << 13];

    private int vertexCount;
    private int end = STRIDE;

    // The triangles around one vertex: its corner, and the next two vertices.
    private final int[] fan = new int[MOST_IN_FAN + 1];
    private final int[] seconds = new int[MOST_IN_FAN + 1];
    private final int[] thirds = new int[MOST_IN_FAN + 1];
    private int fanSize;
    private float fanError;

    private final FanTriangle[] measured = new FanTriangle[MOST_IN_FAN];

    // The sum of the fan's cross products.
    private float meanX;
    private float meanY;
    private float meanZ;
    private float meanLength;

    private final long[] targets = new long[MOST_IN_FAN];

    MeshSimplifier() {
        Arrays.setAll(measured, _ -> new FanTriangle());
    }

    void clear() {
        vertexCount = 0;
        end = STRIDE;
    }

    /** Adds a vertex, with a bit for each axis on which it has snapped to a plane. */
    int addVertex(Vector3fc point, int snapped, boolean atBorder) {
        if (vertexCount == flags.length) {
            points = Arrays.copyOf(points, 6 * vertexCount);
            flags = Arrays.copyOf(flags, 2 * vertexCount);
            firstCorner = Arrays.copyOf(firstCorner, 2 * vertexCount);
        }
        points[3 * vertexCount] = point.x();
        points[3 * vertexCount + 1] = point.y();
        points[3 * vertexCount + 2] = point.z();
        flags[vertexCount] = (byte) (snapped | (atBorder ? AT_BORDER : 0));
        firstCorner[vertexCount] = -1;
        return vertexCount++;
    }

    /** Adds four vertices in anticlockwise order, split along the shorter diagonal. */
    void addQuad(int a, int b, int c, int d) {
        if (distanceSquared(a, c) <= distanceSquared(b, d)) {
            addTriangle(a, b, c, 0);
            addTriangle(a, c, d, 0);
        } else {
            addTriangle(a, b, d, 0);
            addTriangle(b, c, d, 0);
        }
    }

    void simplify() {
        costs = new float[vertexCount];
        borderErrors = new float[vertexCount];
        grownInPass = new int[vertexCount];
        sharing = new int[vertexCount];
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
        for (int at = STRIDE; at < end; at += STRIDE) {
            if (triangles[at + ERROR] >= 0
                    && cross(triangles[at], triangles[at + 1], triangles[at + 2]) > NO_AREA) {
                for (int i = at; i < at + 3; i++) {
                    int vertex = triangles[i];
                    numbers[vertex] = numbers[vertex] == 0 ? ++count : numbers[vertex];
                    triangles[used++] = numbers[vertex] - 1;
                }
            }
        }
        float[] kept = new float[3 * count];
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            if (numbers[vertex] > 0) {
                System.arraycopy(points, 3 * vertex, kept, 3 * numbers[vertex] - 3, 3);
            }
        }
        return new TriangleMesh(kept, Arrays.copyOf(triangles, used));
    }

    /** Adds a triangle that is so many metres off already, unless it has a vertex twice. */
    void addTriangle(int a, int b, int c, float error) {
        if (a == b || b == c || c == a) {
            return;
        }
        if (end == triangles.length) {
            triangles = Arrays.copyOf(triangles, 2 * end);
        }
        link(end, a);
        link(end + 1, b);
        link(end + 2, c);
        triangles[end + ERROR] = bits(error);
        end += STRIDE;
    }

    private void link(int corner, int vertex) {
        triangles[corner] = vertex;
        triangles[corner + NEXT] = firstCorner[vertex];
        firstCorner[vertex] = corner;
    }

    /** Collapses a vertex into the nearest neighbour that it can, and returns whether it has. */
    private boolean remove(int vertex, float tolerance, int pass) {
        costs[vertex] = NEVER;
        if (!gatherFan(vertex)) {
            return false;
        }
        if (fanError > tolerance) {
            costs[vertex] = fanError;
            return false;
        }
        int before = -1;
        int after = -1;
        for (int i = 0; (flags[vertex] & AT_BORDER) != 0 && i < fanSize; i++) {
            if (!fanHas(thirds, seconds[i])) {
                if (after >= 0) {
                    return false;
                }
                after = seconds[i];
            }
            before = fanHas(seconds, thirds[i]) ? before : thirds[i];
        }
        if (after < 0 || before < 0) {
            return after == before
                    && collapseIntoNearest(vertex, seconds, fanSize, tolerance, pass);
        }
        float borderError = borderErrors[vertex] + distanceToSegment(vertex, before, after);
        if (borderError > BORDER_TOLERANCE
                || !collapseIntoNearest(vertex, new int[] {before, after}, 2, tolerance, pass)) {
            return false;
        }
        borderErrors[before] = Math.max(borderErrors[before], borderError);
        borderErrors[after] = Math.max(borderErrors[after], borderError);
        return true;
    }

    private boolean collapseIntoNearest(
            int vertex, int[] neighbours, int count, float tolerance, int pass) {
        // The nearest goes first: it mostly serves, and then no other needs to be tried.
        long nearest = byDistance(vertex, neighbours[0]);
        for (int i = 1; i < count; i++) {
            long other = byDistance(vertex, neighbours[i]);
            // This swaps without a branch, which the processor would often guess wrong.
            long gain = (other - nearest) & (other - nearest) >> 63;
            targets[i] = other - gain;
            nearest += gain;
        }
        targets[0] = nearest;
        // An error is at least half of the distance from any one plane.
        float hopeless = 4 * (1.001f * tolerance * tolerance - fanError * fanError);
        long best = Long.MAX_VALUE;
        float bestError = 0;
        int cost = bits(NEVER);
        for (int i = 0; i < count && best != nearest; i++) {
            if (targets[i] < best) {
                int target = (int) targets[i];
                boolean samePlace = isSamePlace(targets[i]);
                float added = samePlace ? 0 : errorOfCollapse(vertex, target, hopeless);
                float error = withFanError(added);
                if (error <= tolerance && !samePlace && isFolded()) {
                    error = withFanError(Math.max(added, distanceToNewEdges(vertex, target)));
                }
                if (error <= tolerance) {
                    best = targets[i];
                    bestError = error;
                }
                cost = Math.min(cost, bits(error));
            }
        }
        if (best == Long.MAX_VALUE) {
            costs[vertex] = Float.intBitsToFloat(cost);
            return false;
        }
        flags[(int) best] |= isSamePlace(best) ? flags[vertex] : 0;
        collapse(vertex, (int) best, bestError);
        grownInPass[(int) best] = pass;
        return true;
    }

    private float withFanError(float added) {
        return (float) Math.sqrt(fanError * fanError + added * added);
    }

    /** Finds a vertex's triangles, and drops those that have collapsed from its list. */
    private boolean gatherFan(int vertex) {
        int[] records = triangles;
        int size = 0;
        int worst = 0;
        // The spare record stands before the first of the list.
        int last = 0;
        for (int corner = firstCorner[vertex]; corner >= 0; corner = records[corner + NEXT]) {
            int triangle = corner & -STRIDE;
            int turn = corner - triangle;
            // Two bits for each turn hold the one after it, and the one after that.
            int second = records[triangle + ((0b00_10_01 >> (2 * turn)) & 3)];
            int third = records[triangle + ((0b01_00_10 >> (2 * turn)) & 3)];
            int error = records[triangle + ERROR];
            fan[size] = corner;
            seconds[size] = second;
            thirds[size] = third;
            sharing[second] = 0;
            sharing[third] = 0;
            worst = Math.max(worst, error);
            // Without a branch, the next triangle overwrites one that has collapsed.
            int kept = ~error >> 31;
            records[last + NEXT] = corner;
            last += (corner - last) & kept;
            size -= kept;
            if (size > MOST_IN_FAN) {
                return false;
            }
        }
        records[last + NEXT] = -1;
        firstCorner[vertex] = records[NEXT];
        fanSize = size;
        fanError = Float.intBitsToFloat(worst);
        meanLength = -1;
        return size > 0;
    }

    /** Works out the fan's normals, which a vertex that lies on a neighbour never needs. */
    private void measureFan(int vertex) {
        float x = points[3 * vertex];
        float y = points[3 * vertex + 1];
        float z = points[3 * vertex + 2];
        float sumX = 0;
        float sumY = 0;
        float sumZ = 0;
        for (int left = -1 >>> -fanSize; left != 0; left &= left - 1) {
            int i = Integer.numberOfTrailingZeros(left);
            FanTriangle each = measured[i];
            int second = seconds[i];
            int third = thirds[i];
            sharing[second] |= 1 << i;
            sharing[third] |= 1 << i;
            each.secondX = points[3 * second];
            each.secondY = points[3 * second + 1];
            each.secondZ = points[3 * second + 2];
            each.thirdX = points[3 * third];
            each.thirdY = points[3 * third + 1];
            each.thirdZ = points[3 * third + 2];
            float crossX = each.crossX(y, z);
            float crossY = each.crossY(x, z);
            float crossZ = each.crossZ(x, y);
            float length = length(crossX, crossY, crossZ);
            float divisor = length > NO_AREA ? length : NEVER;
            each.normalX = crossX / divisor;
            each.normalY = crossY / divisor;
            each.normalZ = crossZ / divisor;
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

    /**
     * Returns how far the vertex would be from the planes that replace it. If it is hopelessly far
     * from one, this returns only half of that distance.
     *
     * @param hopeless the square of such a distance
     */
    private float errorOfCollapse(int vertex, int target, float hopeless) {
        float[] at = points;
        float x = at[3 * target];
        float y = at[3 * target + 1];
        float z = at[3 * target + 2];
        float dx = at[3 * vertex] - x;
        float dy = at[3 * vertex + 1] - y;
        float dz = at[3 * vertex + 2] - z;
        int snapped = flags[vertex] & ~AT_BORDER;
        if (snapped != 0
                && (snapped & ((dx == 0 ? 0 : 1) | (dy == 0 ? 0 : 2) | (dz == 0 ? 0 : 4))) != 0) {
            return NEVER;
        }
        if (meanLength < 0) {
            measureFan(vertex);
        }
        int least = bits(NEVER);
        int most = 0;
        for (int left = ~sharing[target] & -1 >>> -fanSize; left != 0; left &= left - 1) {
            FanTriangle each = measured[Integer.numberOfTrailingZeros(left)];
            float crossX = each.crossX(y, z);
            float crossY = each.crossY(x, z);
            float crossZ = each.crossZ(x, y);
            float squared = crossX * crossX + crossY * crossY + crossZ * crossZ;
            float length = (float) Math.sqrt(squared);
            if (length <= NO_AREA) {
                if (each.alongNormal(meanX, meanY, meanZ) > 0) {
                    return NEVER;
                }
                continue;
            }
            float volume = dx * crossX + dy * crossY + dz * crossZ;
            float distance = Math.abs(volume) / length;
            // In squares, the branch need not wait for the root and the division.
            if (volume * volume > hopeless * squared) {
                return distance / 2;
            }
            // A triangle keeps its direction, or a stray one takes that of the others.
            if (each.alongNormal(crossX, crossY, crossZ) < 0.85f * length
                    && meanX * crossX + meanY * crossY + meanZ * crossZ
                            <= 0.9f * length * meanLength) {
                return NEVER;
            }
            least = Math.min(least, bits(distance));
            most = Math.max(most, bits(distance));
        }
        return (Float.intBitsToFloat(least) + Float.intBitsToFloat(most)) / 2;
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
            spread = measured[i].alongNormal(meanX, meanY, meanZ) <= 0.6f * meanLength;
        }
        for (int i = 1; spread && i < fanSize; i++) {
            FanTriangle each = measured[i];
            for (int j = 0; j < i; j++) {
                if (measured[j].alongNormal(each.normalX, each.normalY, each.normalZ) < -0.3f) {
                    return true;
                }
            }
        }
        return false;
    }

    private void collapse(int vertex, int target, float error) {
        for (int i = 0; i < fanSize; i++) {
            int triangle = fan[i] & -STRIDE;
            if (seconds[i] == target || thirds[i] == target) {
                triangles[triangle + ERROR] = -1;
            } else {
                link(fan[i], target);
                triangles[triangle + ERROR] = bits(error);
            }
            costs[seconds[i]] = 0;
            costs[thirds[i]] = 0;
        }
        firstCorner[vertex] = -1;
    }

    /** Returns a neighbour in the low half of a number that sorts the nearest first. */
    private long byDistance(int vertex, int neighbour) {
        return (long) bits(distanceSquared(vertex, neighbour)) << 32 | neighbour;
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

    private static boolean isSamePlace(long byDistance) {
        return byDistance >> 32 < bits(SAME_PLACE * SAME_PLACE);
    }

    private static int bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    private static float length(float x, float y, float z) {
        return (float) Math.sqrt(x * x + y * y + z * z);
    }
}
