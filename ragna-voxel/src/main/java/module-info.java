import org.jspecify.annotations.NullMarked;

/** Materials, sparse voxel data, coarsening and meshing. */
@NullMarked
@SuppressWarnings("module") // The qualified exports name modules that are built later.
module org.ragnavoxel.voxel {
    requires static transitive org.jspecify;
    requires static jdk.incubator.vector;
    requires transitive org.joml;
    requires transitive org.ragnavoxel.core;

    exports org.ragnavoxel.voxel;
    exports org.ragnavoxel.voxel.assets;
    exports org.ragnavoxel.voxel.chunks;
    exports org.ragnavoxel.voxel.models;
    exports org.ragnavoxel.voxel.primitives;
    exports org.ragnavoxel.voxel.query;
    exports org.ragnavoxel.voxel.vox;
    exports org.ragnavoxel.voxel.assets.internal to
            org.ragnavoxel.importer;
    exports org.ragnavoxel.voxel.internal.bytes to
            org.ragnavoxel.net,
            org.ragnavoxel.world;
    exports org.ragnavoxel.voxel.internal.checks to
            org.ragnavoxel.nav,
            org.ragnavoxel.net,
            org.ragnavoxel.world;
    exports org.ragnavoxel.voxel.internal.colour to
            org.ragnavoxel.importer,
            org.ragnavoxel.world,
            org.ragnavoxel.vulkan;
    exports org.ragnavoxel.voxel.internal.palette to
            org.ragnavoxel.storage,
            org.ragnavoxel.world;
    exports org.ragnavoxel.voxel.internal.fill to
            org.ragnavoxel.world;
    exports org.ragnavoxel.voxel.internal.storage to
            org.ragnavoxel.importer,
            org.ragnavoxel.nav,
            org.ragnavoxel.net,
            org.ragnavoxel.storage,
            org.ragnavoxel.world;
    exports org.ragnavoxel.voxel.internal.mesh to
            org.ragnavoxel.world,
            org.ragnavoxel.vulkan;

    uses org.ragnavoxel.voxel.assets.internal.ModelProvider;
}
