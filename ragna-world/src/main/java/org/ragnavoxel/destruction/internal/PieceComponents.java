package org.ragnavoxel.destruction.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.world.Author;

/** The public components of a piece, which lie in a package above this one. */
public interface PieceComponents {
    /** What a piece is made of, whose edit or damage set it free, and whether from an object. */
    record Contents(VoxelShape shape, Author author, boolean ofObject) {}

    /** Returns the components that make an entity a piece with a body. */
    List<Object> create(Contents contents, Body body);

    /** Lists the entities that are pieces. */
    List<Entity> entities();

    /** Counts those. */
    int count();

    /** Returns null for a living entity that is no piece. */
    @Nullable Contents contentsOf(Entity entity);

    /** Returns null for a living entity that has no body in the simulation. */
    @Nullable Body bodyOf(Entity entity);

    /** Does the same, but also returns a body that the simulation has yet to take in. */
    @Nullable Body anyBodyOf(Entity entity);

    /** Has an entity's component stand for another body from now on. */
    void replaceBody(Entity entity, Body body);

    /** Returns the component of a body. */
    Object wrap(Body body);

    /** Returns whether a living entity is a character. */
    boolean isCharacter(Entity entity);
}
