package org.ragnavoxel.physics;

import java.util.Objects;
import java.util.function.Predicate;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.voxel.query.VoxelFilter;

/** What a ray, a sweep or an overlap test sees. Each call narrows it. Immutable. */
public final class QueryFilter {
    /** Sees the terrain, and every body and character. */
    public static final QueryFilter ALL = new QueryFilter(-1, _ -> true, VoxelFilter.SOLID);

    final int layers;
    final Predicate<Entity> entities;
    final VoxelFilter voxels;

    private QueryFilter(int layers, Predicate<Entity> entities, VoxelFilter voxels) {
        this.layers = layers;
        this.entities = entities;
        this.voxels = voxels;
    }

    /** Returns one that sees no layer but these. The terrain is {@link CollisionLayer#TERRAIN}. */
    public QueryFilter only(CollisionLayer... seen) {
        return new QueryFilter(layers & CollisionLayer.bitsOf(seen), entities, voxels);
    }

    /** Returns one that passes through some layers. */
    public QueryFilter without(CollisionLayer... unseen) {
        return new QueryFilter(layers & ~CollisionLayer.bitsOf(unseen), entities, voxels);
    }

    /** Returns one that passes through an entity. */
    public QueryFilter ignoring(Entity entity) {
        Objects.requireNonNull(entity, "entity");
        return matching(other -> !other.equals(entity));
    }

    /** Returns one that passes through each entity that a test refuses. */
    public QueryFilter matching(Predicate<? super Entity> test) {
        return new QueryFilter(
                layers, entities.and(Objects.requireNonNull(test, "filter")), voxels);
    }

    /**
     * Returns one for a line of sight: its rays pass through translucent voxels, such as glass, in
     * the terrain and in models. Sweeps and overlap tests still meet them.
     */
    public QueryFilter opaqueOnly() {
        return new QueryFilter(layers, entities, VoxelFilter.OPAQUE);
    }
}
