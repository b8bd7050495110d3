package org.ragnavoxel.destruction.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.world.Author;

/** The public components of a piece, which lie in a package above this one. */
public interface PieceComponents {
    /** What a piece is made of, and whose edit or blast set it free. */
    record Contents(VoxelShape shape, Author author) {}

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
}
