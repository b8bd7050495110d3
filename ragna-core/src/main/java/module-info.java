import org.jspecify.annotations.NullMarked;

/** Jobs, off-heap memory, hashing, random numbers and noise. */
@NullMarked
@SuppressWarnings("module") // The modules that share the internals are compiled later.
module org.ragnavoxel.core {
    requires static transitive org.jspecify;
    requires static jdk.incubator.vector;
    requires org.lwjgl;
    requires org.lwjgl.jemalloc;

    exports org.ragnavoxel.core.jobs;
    exports org.ragnavoxel.core.memory;
    exports org.ragnavoxel.core.noise;
    exports org.ragnavoxel.core.random;
    exports org.ragnavoxel.core.internal.graph to
            org.ragnavoxel.importer,
            org.ragnavoxel.world;
    exports org.ragnavoxel.core.internal.jobs to
            org.ragnavoxel.nav,
            org.ragnavoxel.world;
    exports org.ragnavoxel.core.internal.memory to
            org.ragnavoxel.ecs;
    exports org.ragnavoxel.core.internal.os to
            org.ragnavoxel.net,
            org.ragnavoxel.importer,
            org.ragnavoxel.voxel,
            org.ragnavoxel.storage,
            org.ragnavoxel.world,
            org.ragnavoxel.vulkan,
            org.ragnavoxel.launcher;
    exports org.ragnavoxel.core.internal.simd to
            org.ragnavoxel.ecs,
            org.ragnavoxel.voxel;
}
