package org.ragnavoxel.net.internal.terrain;

import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;

/** Decides the level at which a player gets a chunk, from its distance. */
record Levels(TerrainRange range, int finest) {
    /** Stands for no level: the player has the chunk as generated. */
    static final int NONE = Units.BLOCK_LEVEL + 1;

    static final int HALF_BLOCK = Units.BLOCK_LEVEL - 1;

    private static final int[] RINGS = {0, Units.BRICK_LEVEL, HALF_BLOCK, Units.BLOCK_LEVEL};

    /** Returns how far detail lasts that is sent within some distance. */
    static double kept(double metres) {
        return 1.15 * metres + 8;
    }

    /** Returns the distance from a point to the nearest of a chunk. */
    static double distance(Vector3dc point, ChunkCoord chunk) {
        return Vector3d.length(
                gap(point.x(), chunk.x(), Units.CHUNK_METRES),
                gap(point.y(), chunk.y(), Units.CHUNK_METRES),
                gap(point.z(), chunk.z(), Units.CHUNK_METRES));
    }

    /** Returns the distance along one axis to a cell of a grid. */
    static double gap(double metres, int cell, double edge) {
        return Math.max(0, Math.abs(metres - (cell + 0.5) * edge) - edge / 2);
    }

    boolean isSent(int level) {
        return IntStream.of(RINGS).anyMatch(ring -> Math.max(ring, finest) == level);
    }

    /** Takes the level that the player has, which lasts a little further than it is sent. */
    int wanted(double distance, int held) {
        for (int ring = 0; ring < RINGS.length; ring++) {
            int level = Math.max(RINGS[ring], finest);
            if (distance <= (held <= level ? kept(reach(ring)) : reach(ring))) {
                return level;
            }
        }
        return NONE;
    }

    /** Returns how far a player may move before a chunk at some distance wants another level. */
    double slack(double distance) {
        double slack = Double.POSITIVE_INFINITY;
        for (int ring = 0; ring < RINGS.length; ring++) {
            slack = Math.min(slack, Math.abs(distance - reach(ring)));
            slack = Math.min(slack, Math.abs(distance - kept(reach(ring))));
        }
        return slack;
    }

    /** Returns the distance within which chunks are sent in full detail. */
    double fullMetres() {
        int ring = 0;
        while (ring + 1 < RINGS.length && RINGS[ring + 1] <= finest) {
            ring++;
        }
        return reach(ring);
    }

    private double reach(int ring) {
        return switch (ring) {
            case 0 -> range.voxelMetres();
            case 1 -> range.brickMetres();
            case 2 -> range.halfBlockMetres();
            default -> range.viewMetres();
        };
    }
}
