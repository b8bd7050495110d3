package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.GroundTiles;
import org.ragnavoxel.physics.internal.ground.GroundTriangles;

/**
 * A step of one character that met only dry terrain and changed nothing, with all that it depended
 * on. The same step need not be worked out again, so a character who stands about costs little.
 */
public final class Standstill {
    private final Motion motion = new Motion();
    private final Intent intent = new Intent();

    // The box in which the step has looked at the ground.
    private final Vector3d min = new Vector3d();
    private final Vector3d max = new Vector3d();

    /** Null if it knows of no such step. */
    private @Nullable GroundTiles tiles;

    private long version;
    private double seconds;
    private double gravity;
    private long skipped;

    /** Returns how many steps it has saved. */
    public long skipped() {
        return skipped;
    }

    /** Returns whether a step is the one that it knows. If not, it knows only how that begins. */
    boolean repeats(Motion from, Intent by, double stepSeconds, double pull, GroundTiles ground) {
        if (ground.equals(tiles)
                && stepSeconds == seconds
                && pull == gravity
                && from.isSameAs(motion)
                && by.isSameAs(intent)
                && GroundTriangles.isUnchanged(ground, min, max, version)) {
            version = ground.version();
            skipped++;
            return true;
        }
        tiles = null;
        motion.set(from);
        intent.set(by);
        seconds = stepSeconds;
        gravity = pull;
        return false;
    }

    /** Takes the end of a step that was not a repeat, and keeps it if it has changed nothing. */
    void ended(Motion to, Surroundings around, GroundTiles ground) {
        if (to.isSameAs(motion)) {
            tiles = ground;
            version = ground.version();
            min.set(around.gatheredMin);
            max.set(around.gatheredMax);
        }
    }
}
