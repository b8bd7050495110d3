package org.ragnavoxel.streaming;

import org.ragnavoxel.voxel.Units;

/** Says which level belongs at which distance, in metres. */
final class Rings {
    static final int HALF_BLOCK_LEVEL = Units.BLOCK_LEVEL - 1;

    /** The level of a column that has no data yet: coarser than any ring. */
    static final int NO_LEVEL = Integer.MAX_VALUE;

    private final StreamingConfig config;
    private final int finestLevel;
    private final double keepFactor;

    Rings(StreamingConfig config, int finestLevel) {
        this.config = config;
        this.finestLevel = finestLevel;
        keepFactor = 1 + config.hysteresis();
    }

    /** Returns how far out a level belongs. */
    double reachOf(int level) {
        if (level < Units.BRICK_LEVEL) {
            return config.voxelRadius();
        }
        if (level < HALF_BLOCK_LEVEL) {
            return config.brickRadius();
        }
        if (level == HALF_BLOCK_LEVEL) {
            return config.halfBlockRadius();
        }
        return level == Units.BLOCK_LEVEL ? config.blockRadius() : Double.POSITIVE_INFINITY;
    }

    /** Returns the level of a column's chunks outside the first ring, given the one that it has. */
    int columnLevel(double distance, int current) {
        int wanted = levelAt(distance);
        return wanted <= current ? wanted : Math.max(current, levelAt(distance / keepFactor));
    }

    /** Returns whether a chunk belongs to the first ring, given whether it does so far. */
    boolean isInFirstRing(double levelDistance, double heightDistance, boolean soFar) {
        double factor = soFar ? keepFactor : 1;
        return finestLevel < Units.BRICK_LEVEL
                && levelDistance < config.voxelRadius() * factor
                && heightDistance <= config.voxelHeight() * factor;
    }

    private int levelAt(double distance) {
        int level =
                distance < config.brickRadius()
                        ? Units.BRICK_LEVEL
                        : distance < config.halfBlockRadius()
                                ? HALF_BLOCK_LEVEL
                                : Units.BLOCK_LEVEL;
        return Math.max(level, finestLevel);
    }
}
