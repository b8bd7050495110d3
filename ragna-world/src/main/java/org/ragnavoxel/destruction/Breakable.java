package org.ragnavoxel.destruction;

/**
 * The component that lets damage and impacts break an entity's voxel object, by the strength of its
 * materials. The entity keeps what is left as its model and its collider, and what comes off is
 * debris. It is destroyed once nothing is left. An entity with this component is saved.
 */
public record Breakable() {}
