package org.ragnavoxel.vulkan.internal.pass;

/** The side from which faces are drawn. */
enum Side {
    /** From outside the solid, for the picture. */
    FRONT,
    /** From inside it, for the count of holes. */
    BACK
}
