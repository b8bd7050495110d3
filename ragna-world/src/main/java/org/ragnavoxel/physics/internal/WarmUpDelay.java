package org.ragnavoxel.physics.internal;

import java.time.Duration;
import org.ragnavoxel.world.VoxelWorld;

/** Keeps a warm-up from taking the cores and the JIT while the first terrain comes in. */
public final class WarmUpDelay {
    /** A player who keeps moving may never let the terrain settle. */
    private static final Duration LONGEST = Duration.ofSeconds(8);

    private final long deadline = System.nanoTime() + LONGEST.toNanos();
    private boolean over;

    /** Returns true once: when the terrain has settled, or has taken too long over it. */
    public boolean ends(VoxelWorld terrain) {
        if (over || terrain.isClosed()) {
            return false;
        }
        over = System.nanoTime() - deadline > 0 || terrain.settled();
        return over;
    }
}
