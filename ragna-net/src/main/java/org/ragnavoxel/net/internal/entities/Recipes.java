package org.ragnavoxel.net.internal.entities;

import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.net.internal.session.Peer;

/** Sends the shapes of some entities in a form of its own. */
public interface Recipes {
    /** Returns whether an entity's object, body and debris are left to this. */
    boolean claims(Entity entity);

    /** Returns what goes into the spawning of an entity that it claims. */
    byte[] recipe(Entity entity, Peer peer);
}
