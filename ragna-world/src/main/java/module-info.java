import org.jspecify.annotations.NullMarked;

/** The application loop, input, the camera, terrain and streaming. */
@NullMarked
// The qualified exports name modules that are built later, and metadata-extractor has only a name.
@SuppressWarnings({"module", "requires-automatic"})
module org.ragnavoxel.world {
    requires static transitive org.jspecify;
    requires static com.google.errorprone.annotations;
    requires com.drew.metadata;
    requires de.fabmax.physxjni;
    requires org.lwjgl;
    requires org.lwjgl.freetype;
    requires org.lwjgl.harfbuzz;
    requires org.lwjgl.openal;
    requires org.lwjgl.stb;
    requires transitive org.ragnavoxel.ecs;
    requires transitive org.ragnavoxel.voxel;

    exports org.ragnavoxel.animation;
    exports org.ragnavoxel.app;
    exports org.ragnavoxel.audio;
    exports org.ragnavoxel.destruction;
    exports org.ragnavoxel.engine;
    exports org.ragnavoxel.image;
    exports org.ragnavoxel.input;
    exports org.ragnavoxel.liquid;
    exports org.ragnavoxel.objects;
    exports org.ragnavoxel.occupancy;
    exports org.ragnavoxel.overlay;
    exports org.ragnavoxel.particles;
    exports org.ragnavoxel.physics;
    exports org.ragnavoxel.reload;
    exports org.ragnavoxel.render;
    exports org.ragnavoxel.saving;
    exports org.ragnavoxel.scene;
    exports org.ragnavoxel.streaming;
    exports org.ragnavoxel.terrain;
    exports org.ragnavoxel.world;
    exports org.ragnavoxel.worldgen;
    exports org.ragnavoxel.work;
    exports org.ragnavoxel.audio.internal.decode to
            org.ragnavoxel.importer;
    exports org.ragnavoxel.destruction.internal to
            org.ragnavoxel.net;
    exports org.ragnavoxel.destruction.internal.recipe to
            org.ragnavoxel.net;
    exports org.ragnavoxel.input.internal to
            org.ragnavoxel.vulkan;
    exports org.ragnavoxel.events.internal to
            org.ragnavoxel.net;
    exports org.ragnavoxel.files.internal to
            org.ragnavoxel.importer,
            org.ragnavoxel.ui;
    exports org.ragnavoxel.liquid.internal to
            org.ragnavoxel.net;
    exports org.ragnavoxel.occupancy.internal to
            org.ragnavoxel.vulkan;
    exports org.ragnavoxel.render.internal to
            org.ragnavoxel.vulkan;
    exports org.ragnavoxel.render.internal.terrain to
            org.ragnavoxel.vulkan;

    // The registry reads the saved forms of components.
    opens org.ragnavoxel.animation to
            org.ragnavoxel.ecs;
    opens org.ragnavoxel.destruction.internal.load to
            org.ragnavoxel.ecs;
    opens org.ragnavoxel.liquid to
            org.ragnavoxel.ecs;
    opens org.ragnavoxel.objects to
            org.ragnavoxel.ecs;
    opens org.ragnavoxel.particles to
            org.ragnavoxel.ecs;
    opens org.ragnavoxel.physics to
            org.ragnavoxel.ecs;

    uses org.ragnavoxel.audio.internal.decode.DecoderProvider;
    uses org.ragnavoxel.render.internal.BackendProvider;
}
