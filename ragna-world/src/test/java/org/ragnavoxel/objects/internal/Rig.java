package org.ragnavoxel.objects.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Proxy;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.internal.RecordingActors.Instance;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.streaming.RecordingRenderer;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.work.ThreadGuard;

/** Object drawing with 900 rows at medium quality, into sinks that record. */
final class Rig implements AutoCloseable {
    static final Palette PALETTE =
            Palette.of(Material.of("red", 0xFF0000), Material.of("blue", 0x0000FF));
    static final double STEP = 1.0 / 60;

    final World world = new World();
    final Camera camera = new Camera();
    final RecordingRenderer sections = new RecordingRenderer();
    final RecordingActors actors = new RecordingActors();
    final ObjectDrawing drawing =
            new ObjectDrawing(world, backend(), actors, JobSystem.global(), new ThreadGuard());

    /** Returns a cube of 16 voxels from zero. */
    static VoxelVolume cube(int id) {
        return new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 16)).fill(id).build();
    }

    static ObjectModel crate() {
        return ObjectModel.of(cube(1), new Vector3d());
    }

    void step(Runnable systems) {
        drawing.beforeStep();
        systems.run();
        drawing.afterStep(STEP);
    }

    List<Instance> frame(double seconds, double interpolation) {
        drawing.beginFrame();
        drawing.animate(seconds);
        drawing.draw(camera, interpolation);
        drawing.endFrame(seconds);
        return List.copyOf(actors.instances);
    }

    List<Instance> settled() {
        new PendingWork().add("models", drawing.pendingModels()).awaitSettled();
        return frame(0, 0);
    }

    Instance only(double interpolation) {
        List<Instance> all = frame(0, interpolation);
        assertEquals(1, all.size());
        return all.getFirst();
    }

    RecordingRenderer.Entry sectionOf(Instance instance) {
        return sections.resident.get(instance.section());
    }

    @Override
    public void close() {
        drawing.close();
        world.close();
    }

    private RenderBackend backend() {
        return (RenderBackend)
                Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        new Class<?>[] {RenderBackend.class},
                        (_, method, _) ->
                                switch (method.getName()) {
                                    case "sections" -> sections;
                                    case "quality" -> Quality.MEDIUM;
                                    case "height" -> 900;
                                    case "renderScale" -> 1.0;
                                    case "submitUploads", "flush" -> null;
                                    default -> throw new AssertionError(method);
                                });
    }
}
