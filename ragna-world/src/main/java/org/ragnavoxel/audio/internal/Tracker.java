package org.ragnavoxel.audio.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds a velocity from positions. They may change in fewer steps than there are frames. A lone
 * change, or a very fast one, is a jump and counts for nothing.
 */
final class Tracker {
    private static final double LONGEST_STEP_SECONDS = 0.12;
    private static final double MAX_METRES_A_SECOND = 300;
    private static final double SMOOTHING_SECONDS = 0.1;

    final Vector3d velocity = new Vector3d();

    private final Vector3d last = new Vector3d();
    private double sinceChange = Double.POSITIVE_INFINITY;

    // Recent movement and the time that it took, the older counting for less.
    private final Vector3d way = new Vector3d();
    private double time;

    void follow(Vector3dc position, double seconds) {
        sinceChange += seconds;
        if (sinceChange > LONGEST_STEP_SECONDS) {
            way.zero();
            velocity.zero();
            time = 0;
        }
        double distance = position.distance(last);
        if (distance > 0) {
            if (sinceChange <= LONGEST_STEP_SECONDS
                    && distance < MAX_METRES_A_SECOND * sinceChange) {
                double kept = Math.exp(-sinceChange / SMOOTHING_SECONDS);
                way.mul(kept)
                        .add(position.x() - last.x, position.y() - last.y, position.z() - last.z);
                time = time * kept + sinceChange;
                way.div(time, velocity);
            }
            last.set(position);
            sinceChange = 0;
        }
    }
}
