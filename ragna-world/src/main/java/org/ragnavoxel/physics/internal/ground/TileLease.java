package org.ragnavoxel.physics.internal.ground;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** The tiles that one body, character or focus keeps in being. */
public final class TileLease {
    final TileCover held = new TileCover();

    /** Those of them that it may touch in the next step. */
    final TileCover needed = new TileCover();

    /** The scene that they are to be in, if any. */
    @Nullable PhysxScene scene;

    /** Whether its tiles are for bodies, as all but a character's are. */
    public boolean forBodies = true;

    boolean knownReady;

    /** Makes the next check look at every tile again. */
    public void doubt() {
        knownReady = false;
    }

    public boolean isEmpty() {
        return held.isEmpty();
    }

    public boolean needs(SectionKey tile) {
        return needed.contains(tile.x(), tile.y(), tile.z());
    }
}
