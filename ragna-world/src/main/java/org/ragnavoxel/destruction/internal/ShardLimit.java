package org.ragnavoxel.destruction.internal;

import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/**
 * Makes shards larger while many players keep many bodies moving. Each costs the tick, the tiles
 * and the network, and a server that falls behind lets them move for longer still.
 */
final class ShardLimit {
    private static final int MANY_FOCI = 16;
    private static final int STEPS_BETWEEN_COUNTS = 8;

    /** Shards grow once this share of the most debris is awake. */
    private static final double AWAKE_SHARE = 0.125;

    private static final double MOST_SCALE = 3;

    private double scale = 1;
    private long steps;

    void step(Simulation simulation, int maxDebris) {
        if (steps++ % STEPS_BETWEEN_COUNTS != 0) {
            return;
        }
        AttachedTerrain terrain = simulation.terrain;
        int awake = 0;
        if (terrain != null && terrain.voxels.foci().size() >= MANY_FOCI) {
            for (Body body : simulation.bodies) {
                awake += body.asleep || body.kinematic ? 0 : 1;
            }
        }
        // A rim is a surface, so the number of its shards falls with the square of their size.
        scale = Math.clamp(Math.sqrt(awake / Math.max(AWAKE_SHARE * maxDebris, 1)), 1, MOST_SCALE);
    }

    Damage applyTo(Damage damage) {
        return scale == 1
                ? damage
                : damage.withShardMetres(
                        Math.min(scale * damage.shardMetres(), DamageShape.MAX_REACH_METRES));
    }
}
