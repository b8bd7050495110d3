package org.ragnavoxel.ecs.data;

/**
 * The component that says how an entity is saved, where the default does not suit: with its chunk
 * if it has a registered component that is not passive. A tree is saved as one, with the chunk of
 * its root.
 */
public enum Saved {
    /**
     * Saved, loaded and unloaded with the chunk that it is in, such as a prop that a player placed.
     */
    WITH_CHUNK,

    /** Saved, and loaded wherever it is. So is the whole of any tree that it is part of. */
    ALWAYS_LOADED,

    /** Not saved, and nor are its descendants. This holds for a child too. */
    NEVER
}
