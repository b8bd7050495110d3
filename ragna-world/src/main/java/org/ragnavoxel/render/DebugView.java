package org.ragnavoxel.render;

/**
 * What the picture shows of the engine's own structures. Later releases may add constants, so give
 * a {@code switch} a default.
 */
public enum DebugView {
    /** Nothing. */
    NONE,
    /** Each level of detail in a colour of its own. */
    LEVELS,
    /** Lines where chunks meet. */
    CHUNKS
}
