package org.ragnavoxel.physics.internal.ground;

import java.util.Arrays;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The tiles that a box sweeps along a line, as a row of boxes that may overlap. It is reused. */
final class TileCover {
    /** For each box its least X, Y and Z in tiles, and then its greatest. */
    private int[] bounds = new int[6];

    private int length;

    // In metres, the box that a copy covers if that is only one; else one that holds nothing.
    private double minX = Double.NaN;
    private double minY;
    private double minZ;
    private double maxX;
    private double maxY;
    private double maxZ;

    void clear() {
        length = 0;
        minX = Double.NaN;
    }

    /** Covers a box, widened by a margin, that goes at a velocity for a time. */
    void set(
            Vector3dc min,
            Vector3dc max,
            double margin,
            Vector3dc velocity,
            double seconds,
            double tilesPerMetre) {
        double x = velocity.x() * seconds;
        double y = velocity.y() * seconds;
        double z = velocity.z() * seconds;
        // Along its longest axis a path is one row of tiles however it is cut.
        double sideways = Math.abs(x) + Math.abs(y) + Math.abs(z);
        sideways -= Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
        int pieces = 1 + (int) (sideways * tilesPerMetre);
        length = 6 * pieces;
        if (bounds.length < length) {
            bounds = new int[length];
        }
        for (int piece = 0; piece < pieces; piece++) {
            put(piece, 0, min.x() - margin, max.x() + margin, x / pieces, tilesPerMetre);
            put(piece, 1, min.y() - margin, max.y() + margin, y / pieces, tilesPerMetre);
            put(piece, 2, min.z() - margin, max.z() + margin, z / pieces, tilesPerMetre);
        }
    }

    void copy(TileCover other, double tilesPerMetre) {
        length = other.length;
        if (bounds.length < length) {
            bounds = new int[length];
        }
        System.arraycopy(other.bounds, 0, bounds, 0, length);
        minX = length == 6 ? bounds[0] / tilesPerMetre : Double.NaN;
        minY = bounds[1] / tilesPerMetre;
        minZ = bounds[2] / tilesPerMetre;
        maxX = (bounds[3] + 1) / tilesPerMetre;
        maxY = (bounds[4] + 1) / tilesPerMetre;
        maxZ = (bounds[5] + 1) / tilesPerMetre;
    }

    /** Returns whether a copy plainly has all that {@link #set} would cover, as in most steps. */
    boolean surrounds(
            Vector3dc min, Vector3dc max, double margin, Vector3dc velocity, double seconds) {
        return isWithin(minX, min.x() - margin, max.x() + margin, maxX, velocity.x() * seconds)
                && isWithin(minY, min.y() - margin, max.y() + margin, maxY, velocity.y() * seconds)
                && isWithin(minZ, min.z() - margin, max.z() + margin, maxZ, velocity.z() * seconds);
    }

    boolean isEmpty() {
        return length == 0;
    }

    boolean isSameAs(TileCover other) {
        return Arrays.equals(bounds, 0, length, other.bounds, 0, other.length);
    }

    boolean contains(int x, int y, int z) {
        for (int at = 0; at < length; at += 6) {
            if (x >= bounds[at]
                    && y >= bounds[at + 1]
                    && z >= bounds[at + 2]
                    && x <= bounds[at + 3]
                    && y <= bounds[at + 4]
                    && z <= bounds[at + 5]) {
                return true;
            }
        }
        return false;
    }

    /** Visits each tile, some more than once. */
    void forEach(Box.Visitor visitor) {
        for (int at = 0; at < length; at += 6) {
            new Box(
                            bounds[at],
                            bounds[at + 1],
                            bounds[at + 2],
                            bounds[at + 3] + 1,
                            bounds[at + 4] + 1,
                            bounds[at + 5] + 1)
                    .forEach(visitor);
        }
    }

    private void put(int piece, int axis, double min, double max, double way, double perMetre) {
        double gone = piece * way;
        bounds[6 * piece + axis] = (int) Math.floor((min + gone + Math.min(way, 0)) * perMetre);
        bounds[6 * piece + axis + 3] = (int) Math.floor((max + gone + Math.max(way, 0)) * perMetre);
    }

    private static boolean isWithin(double from, double min, double max, double to, double way) {
        return min >= from && min + way >= from && max < to && max + way < to;
    }
}
