import org.jspecify.annotations.NullMarked;

/** An archetype ECS on off-heap chunks. */
@NullMarked
module org.ragnavoxel.ecs {
    requires static transitive org.jspecify;
}
