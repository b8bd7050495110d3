package org.ragnavoxel.liquidview.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.Side;
import org.ragnavoxel.liquid.internal.Span;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;

/**
 * Gives each wet cell a quad. A corner is worked out from the cells that the surface joins around
 * it, so the quads form one smooth sheet, and a wall keeps two levels apart.
 */
final class SurfaceMesher {
    /** Anticlockwise from above: each corner's side along X, and along Z. */
    private static final Side[] ALONG_X = {Side.WEST, Side.WEST, Side.EAST, Side.EAST};

    private static final Side[] ALONG_Z = {Side.NORTH, Side.SOUTH, Side.SOUTH, Side.NORTH};

    /** Next to still liquid, a surface this close to that is drawn at its level. */
    private static final double SEAM_VOXELS = 3;

    /** A cell is its tile's place in `around`, above this many bits of its index. */
    private static final int INDEX_BITS = 24;

    private static final int NONE = -1;
    private static final int MIDDLE = 4;

    private final QuadWriter.Corner[] corners = QuadWriter.corners(4);

    // For each of a tile's 17 × 17 corners, the last that was worked out there, and its four cells.
    private final QuadWriter.Corner[] known = QuadWriter.corners(17 * 17);
    private final int[] sharers = new int[4 * known.length];

    private final int[] members = new int[4];
    private final double[] heights = new double[4];
    private @Nullable TileState[] around = new TileState[0];

    /** Takes the 3 × 3 tiles around a tile, in rows along X. */
    void mesh(TileState tile, @Nullable TileState[] tiles, QuadWriter out) {
        around = tiles;
        Arrays.fill(sharers, NONE);
        for (int cell = 0; cell < tile.cellCount(); cell++) {
            if (tile.hasSurface(cell)) {
                for (int i = 0; i < corners.length; i++) {
                    corners[i] = cornerOf(tile, cell, ALONG_X[i], ALONG_Z[i]);
                }
                out.add(tile.id, corners);
            }
        }
    }

    /** Works a corner out once for all the cells that share it. */
    private QuadWriter.Corner cornerOf(TileState tile, int cell, Side alongX, Side alongZ) {
        int column = tile.span(cell).column;
        int at = 17 * ((column >> 4) + (alongZ.z + 1) / 2) + (column & 15) + (alongX.x + 1) / 2;
        QuadWriter.Corner corner = known[at];
        boolean shared = false;
        for (int i = 0; i < members.length; i++) {
            shared |= sharers[4 * at + i] == ((MIDDLE << INDEX_BITS) | cell);
        }
        if (!shared) {
            findCorner(tile, cell, alongX, alongZ, corner);
            System.arraycopy(members, 0, sharers, 4 * at, members.length);
        }
        corner.place.x = tile.key.voxelX(column) + reach(tile, cell, alongX);
        corner.place.z = tile.key.voxelZ(column) + reach(tile, cell, alongZ);
        return corner;
    }

    private void findCorner(
            TileState own, int cell, Side alongX, Side alongZ, QuadWriter.Corner out) {
        gather((MIDDLE << INDEX_BITS) | cell, alongX, alongZ);
        int wet = 0;
        double sum = 0;
        double highest = Double.NEGATIVE_INFINITY;
        double lowest = Double.POSITIVE_INFINITY;
        double bed = 0;
        double dry = Double.POSITIVE_INFINITY;
        out.velocityX = 0;
        out.velocityZ = 0;
        out.foam = 0;
        for (int i = 0; i < members.length; i++) {
            TileState tile = members[i] == NONE ? null : around[members[i] >> INDEX_BITS];
            int index = indexOf(members[i]);
            heights[i] = Double.NaN;
            if (tile != null && tile.hasSurface(index)) {
                double level = tile.level(index);
                heights[i] = level;
                wet++;
                sum += level;
                bed = level > highest ? tile.bed(index) : bed;
                highest = Math.max(highest, level);
                lowest = Math.min(lowest, level);
                out.velocityX += tile.velocityX(index);
                out.velocityZ += tile.velocityZ(index);
                out.foam += tile.churn(index);
            } else if (tile != null && tile.looksDry(index)) {
                dry = Math.min(dry, tile.level(index));
            }
        }
        // On a slope the mean would lie under the ground, so a shallow cell holds the corner up.
        double mean = sum / wet;
        double height =
                mean + (highest - mean) * Math.min((highest - lowest) / (highest - bed + 1e-6), 1);
        if (dry < height - 2) {
            height = Math.min(height, Math.max(dry, bed) + 1);
        }
        Span span = own.span(cell);
        if (meetsStillLiquid(span.column, alongX, alongZ)
                && own.restLevel(cell) > span.floor
                && Math.abs(own.restLevel(cell) - height) < SEAM_VOXELS) {
            height = own.restLevel(cell);
        }
        out.place.y = height;
        out.normal
                .set(
                        -alongX.x * slope(0, 1, 2, 3),
                        TileKey.COLUMN_VOXELS,
                        -alongZ.z * slope(0, 2, 1, 3))
                .normalize();
        out.velocityX /= wet;
        out.velocityZ /= wet;
        out.foam /= wet;
    }

    /** Finds the cells at a corner: the own, the next along X and along Z, and the one across. */
    private void gather(int own, Side alongX, Side alongZ) {
        members[0] = own;
        members[1] = beside(own, alongX);
        members[2] = beside(own, alongZ);
        int across = beside(members[1], alongZ);
        members[3] = across != NONE ? across : beside(members[2], alongX);
        members[1] = members[1] != NONE ? members[1] : beside(members[3], alongZ.opposite());
        members[2] = members[2] != NONE ? members[2] : beside(members[3], alongX.opposite());
    }

    private int beside(int member, Side side) {
        TileState tile = member == NONE ? null : around[member >> INDEX_BITS];
        if (tile == null || !tile.goesOn(indexOf(member), side)) {
            return NONE;
        }
        int column = tile.span(indexOf(member)).column;
        int place =
                (member >> INDEX_BITS)
                        + (TileKey.isAtBorder(column, side) ? side.x + 3 * side.z : 0);
        TileState other = around[place];
        int next = other == null ? TileState.NO_CELL : tile.beside(indexOf(member), side, other);
        return next == TileState.NO_CELL ? NONE : (place << INDEX_BITS) | next;
    }

    private boolean meetsStillLiquid(int column, Side alongX, Side alongZ) {
        int x = TileKey.isAtBorder(column, alongX) ? alongX.x : 0;
        int z = TileKey.isAtBorder(column, alongZ) ? 3 * alongZ.z : 0;
        return around[MIDDLE + x] == null
                || around[MIDDLE + z] == null
                || around[MIDDLE + x + z] == null;
    }

    /** Returns the mean rise within two pairs of members. */
    private double slope(int from, int to, int otherFrom, int otherTo) {
        double one = heights[to] - heights[from];
        double other = heights[otherTo] - heights[otherFrom];
        if (Double.isNaN(one) || Double.isNaN(other)) {
            return !Double.isNaN(one) ? one : !Double.isNaN(other) ? other : 0;
        }
        return (one + other) / 2;
    }

    /** A quad fills its column, except towards a wall, which it must not come out of. */
    private static int reach(TileState tile, int cell, Side side) {
        int far = side.x + side.z > 0 ? 1 : 0;
        return tile.goesOn(cell, side) ? far * TileKey.COLUMN_VOXELS : tile.reach(cell, side) + far;
    }

    private static int indexOf(int member) {
        return member & ((1 << INDEX_BITS) - 1);
    }
}
