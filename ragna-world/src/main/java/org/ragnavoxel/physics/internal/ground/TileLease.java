package org.ragnavoxel.physics.internal.ground;

import java.util.Set;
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

    /** Whether it is a loose piece's, which may wait while a server's players go on. */
    public boolean forDebris;

    boolean knownReady;

    /** Makes the next check look at every tile again. */
    public void doubt() {
        knownReady = false;
    }

    public boolean isEmpty() {
        return held.isEmpty();
    }

    /** Takes at least one tile. */
    public boolean needsAny(Set<SectionKey> tiles) {
        SectionKey first = tiles.iterator().next();
        if (tiles.size() == 1) {
            return needed.contains(first.x(), first.y(), first.z());
        }
        boolean[] any = {false};
        needed.forEach(
                (x, y, z) -> any[0] |= tiles.contains(new SectionKey(first.level(), x, y, z)));
        return any[0];
    }
}
