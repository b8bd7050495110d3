package org.ragnavoxel.physics;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.body.SimulationMember;

/** Where the transform of a body or a character is to be had, once a physics knows of it. */
final class EntityLink {
    private @Nullable BodySync sync;
    private Entity entity = Entity.NONE;

    /** Notes where it has been put. Of two entities that were given it, the first keeps it. */
    void set(BodySync by, Entity holder) {
        if (sync == null) {
            sync = by;
            entity = holder;
        }
    }

    /** Gives a member the transform that its entity has now, and returns it. */
    <T extends SimulationMember> T current(T member) {
        if (sync != null) {
            sync.catchUp(entity, member);
        }
        return member;
    }

    /** Does the same for every member of its physics. */
    void catchUpAll() {
        if (sync != null) {
            sync.catchUp();
        }
    }
}
