package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.HashSet;
import java.util.Set;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** An off-screen renderer under validation. Closing it fails the test on any message. */
final class Stage implements AutoCloseable {
    static final int WIDTH = 161;
    static final int HEIGHT = 121;

    final VulkanBackend renderer;
    final SectionStore sink;
    final Camera camera = new Camera();
    private final Set<Integer> placed = new HashSet<>();

    private final RendererConfig config;

    /** Opens a stage with every effect off that changes a pixel. */
    Stage(Quality quality, Tuning tuning) {
        this(quality, tuning, plain());
    }

    Stage(Quality quality, Tuning tuning, RendererConfig config) {
        this(request(WIDTH, HEIGHT, quality), tuning, config);
    }

    Stage(BackendProvider.Request request, Tuning tuning, RendererConfig config) {
        this.config = config;
        renderer = VulkanBackend.open(request, tuning);
        sink = renderer.sections();
        reset();
    }

    Stage(Quality quality) {
        this(quality, Tuning.DEFAULT);
    }

    /** Opens a stage with the quality's own effects, in a sun that no cloud dims. */
    static Stage lit(Quality quality) {
        return new Stage(
                quality,
                Tuning.DEFAULT,
                RendererConfig.defaults().withEffect(Effect.CLOUD_SHADOWS, false));
    }

    static RendererConfig plain() {
        RendererConfig config = RendererConfig.defaults().withExposureStops(0.5f);
        for (Effect effect : Effect.values()) {
            config = config.withEffect(effect, effect == Effect.OCCLUSION_CULLING);
        }
        return config;
    }

    static BackendProvider.Request request(int width, int height, Quality quality) {
        return request(width, height, quality, Long.MAX_VALUE);
    }

    static BackendProvider.Request request(
            int width, int height, Quality quality, long memoryBytes) {
        return new BackendProvider.Request(
                "Test", width, height, true, false, true, quality, false, memoryBytes);
    }

    /** Empties the stage, so that tests can share one renderer and its compiled shaders. */
    void reset() {
        placed.forEach(sink::release);
        placed.clear();
        renderer.actors().clear();
        sink.setImmersion(0, 0);
        sink.setPalette(Meshes.PALETTE);
        sink.setViewDistance(16_000);
        renderer.configure(config);
        renderer.setSunDirection(0.5f, 0.8f, 0.3f);
        camera.setFieldOfView(Math.toRadians(70));
    }

    /** Uploads and shows a section that {@link #reset} releases. */
    int place(SectionKey key, SectionMesh mesh) {
        int handle = sink.upload(key, mesh);
        assertNotEquals(SectionSink.NO_ROOM, handle);
        sink.show(handle, 0);
        placed.add(handle);
        return handle;
    }

    int place(int level, int x, int y, int z, SectionMesh mesh) {
        return place(new SectionKey(level, x, y, z), mesh);
    }

    /** Adds a point light of the default radius. */
    void lamp(double x, double y, double z, float red, float green, float blue, float range) {
        var light = new ActorSink.Light();
        light.position.set(x, y, z);
        light.colour.set(red, green, blue);
        light.range = range;
        light.radius = 0.0625f;
        renderer.actors().light(light);
    }

    Picture look(double x, double y, double z, double atX, double atY, double atZ) {
        camera.setPosition(x, y, z).setRotation(0, 0).lookAt(atX, atY, atZ);
        return draw();
    }

    /** Draws a frame that owes nothing to those before it. */
    Picture draw() {
        renderer.cut();
        return drawOn(1);
    }

    /** Draws more frames, which build on the last. */
    Picture drawOn(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            renderer.drawFrame(camera);
        }
        Picture picture = renderer.capture();
        assertEquals(0, renderer.stats().validationMessages(), "validation messages");
        return picture;
    }

    /** Returns the colour of the pixel that shows a point. */
    int colourAt(Picture picture, double x, double y, double z) {
        return Pixels.at(picture, camera, x, y, z);
    }

    int brightnessAt(Picture picture, double x, double y, double z) {
        return Pixels.brightness(colourAt(picture, x, y, z));
    }

    long quadsDrawn() {
        return renderer.stats().quadsDrawn();
    }

    @Override
    public void close() {
        renderer.close();
        assertEquals(0, renderer.stats().validationMessages(), "validation messages");
    }
}
