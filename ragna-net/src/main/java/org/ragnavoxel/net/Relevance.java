package org.ragnavoxel.net;

/**
 * The component that says which players a server sends its entity to. It is saved if its entity is.
 * Without one, an entity that has a replicated component is {@link #NEARBY}.
 */
public enum Relevance {
    /** Those near the root of its tree, or all if that has no {@code Transform}. */
    NEARBY,
    /** All, wherever they are, and the rest of its tree too. */
    ALWAYS,
    /** Its {@link Owner} alone, and so its descendants. A root is sent wherever it is. */
    OWNER,
    /** Nobody, and nor its descendants. */
    NEVER
}
