package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.HashSet;
import java.util.Set;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.SectionSink;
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

    Stage(Quality quality, Tuning tuning) {
        renderer = VulkanBackend.open(request(WIDTH, HEIGHT, quality), tuning);
        sink = renderer.sections();
        reset();
    }

    Stage(Quality quality) {
        this(quality, Tuning.DEFAULT);
    }

    static BackendProvider.Request request(int width, int height, Quality quality) {
        return new BackendProvider.Request("Test", width, height, true, false, true, quality);
    }

    /** Empties the stage, so that tests can share one renderer and its compiled shaders. */
    void reset() {
        placed.forEach(sink::release);
        placed.clear();
        sink.setPalette(Meshes.PALETTE);
        sink.setViewDistance(16_000);
        renderer.configure(RendererConfig.defaults().withFogDistance(6000));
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

    Picture look(double x, double y, double z, double atX, double atY, double atZ) {
        camera.setPosition(x, y, z).setRotation(0, 0).lookAt(atX, atY, atZ);
        return draw();
    }

    Picture draw() {
        renderer.drawFrame(camera);
        Picture picture = renderer.capture();
        assertEquals(0, renderer.stats().validationMessages(), "validation messages");
        return picture;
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
