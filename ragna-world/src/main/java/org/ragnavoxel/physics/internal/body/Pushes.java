package org.ragnavoxel.physics.internal.body;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The impulses, linear or else angular, that a body has yet to take.
 *
 * <p>A push that comes step after step stands for a steady force, which must not pile up while the
 * body waits, and yet a throw must be kept. So of a run of steps in which a waiting body is pushed,
 * only the strongest push towards each side counts.
 */
final class Pushes {
    /** A run ends after this long without a push, so that one in each frame makes a run too. */
    private static final double PAUSE_SECONDS = 0.25;

    private final Vector3d fresh = new Vector3d();
    private final Vector3d highest = new Vector3d();
    private final Vector3d lowest = new Vector3d();
    private final Vector3d kept = new Vector3d();
    private double quietSeconds;

    /** Whether {@link #skip} would change nothing, as for nearly all bodies. */
    private boolean still = true;

    void add(Vector3dc impulse) {
        fresh.add(impulse);
        still = false;
    }

    Vector3d total(Vector3d out) {
        return out.set(highest)
                .max(fresh)
                .add(
                        Math.min(lowest.x, fresh.x),
                        Math.min(lowest.y, fresh.y),
                        Math.min(lowest.z, fresh.z))
                .add(kept);
    }

    boolean isStill() {
        return still;
    }

    /** Lets a step pass that the body does not take. */
    void skip(double seconds) {
        if (still) {
            return;
        }
        quietSeconds = fresh.lengthSquared() > 0 ? 0 : quietSeconds + seconds;
        highest.max(fresh);
        lowest.min(fresh);
        fresh.zero();
        if (quietSeconds > PAUSE_SECONDS) {
            kept.add(highest).add(lowest);
            highest.zero();
            lowest.zero();
            still = true;
        }
    }

    void clear() {
        fresh.zero();
        highest.zero();
        lowest.zero();
        kept.zero();
    }
}
