import org.jspecify.annotations.NullMarked;

/** An archetype ECS on off-heap chunks. */
@NullMarked
module org.ragnavoxel.ecs {
    requires static transitive org.jspecify;
    requires static jdk.incubator.vector;
    requires transitive org.ragnavoxel.core;
    requires jdk.unsupported;

    exports org.ragnavoxel.ecs;
    exports org.ragnavoxel.ecs.data;
}
