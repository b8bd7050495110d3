package org.ragnavoxel.ecs.data;

import org.ragnavoxel.ecs.Entity;

/**
 * What an entity is called outside its world, in a save or a message. Immutable.
 *
 * @param origin a random number that stands for the run of the program in which it was created
 * @param serial tells it from the others of that origin
 * @see EntityIds
 */
public record EntityId(long origin, long serial) {
    /** The id of {@link Entity#NONE}. */
    public static final EntityId NONE = new EntityId(0, -1);
}
