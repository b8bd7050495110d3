package org.ragnavoxel.physics;

/**
 * The component that marks an entity as simulated somewhere else, such as on a server.
 *
 * <p>Its {@link RigidBody} is kinematic, whatever its settings: it follows the transform, shows in
 * queries, carries characters and shoves other bodies. Its {@link CharacterController} takes no
 * steps, and bars the way of others where its transform is. Its {@link Joint} never breaks, and is
 * never moved to another piece. Adding or removing it takes effect in the next step.
 */
public record Remote() {}
