package org.ragnavoxel.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;

import java.util.List;
import java.util.Objects;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.lwjgl.vulkan.VkInstance;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Instances;
import org.ragnavoxel.vulkan.internal.device.Loader;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Validation;
import org.ragnavoxel.vulkan.internal.overlay.OverlayBuffers;
import org.ragnavoxel.vulkan.internal.pass.Passes;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;
import org.ragnavoxel.vulkan.internal.window.GlfwWindow;
import org.ragnavoxel.vulkan.internal.window.OffScreen;
import org.ragnavoxel.vulkan.internal.window.Output;
import org.ragnavoxel.vulkan.internal.window.Presenter;

/** Puts the device, the sections, the passes and the output together, and hands each call on. */
final class VulkanBackend implements RenderBackend {
    /** Meshes may take this share of the device's memory. */
    private static final double MESH_SHARE = 0.6;

    private final Guard guard = new Guard();
    private final Scope scope;
    private final Validation validation = new Validation();
    private final Vector3i origin = new Vector3i();
    private final Gpu gpu;
    private final Quality quality;
    private final Submissions submissions;
    private final SectionStore store;
    private final Actors actors;
    private final Passes passes;
    private final OverlayBuffers overlay;
    private final Window window;
    private final Output output;
    private final FrameLoop frames;
    private final RenderStats stats;
    private boolean claimed;

    static VulkanBackend open(BackendProvider.Request request, Tuning tuning) {
        Loader.load();
        Scope scope = new Scope();
        try {
            return new VulkanBackend(scope, request, tuning);
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    private VulkanBackend(Scope scope, BackendProvider.Request request, Tuning tuning) {
        this.scope = scope;
        List<String> extensions = request.headless() ? List.of() : GlfwWindow.connect(scope);
        GlfwWindow desktop =
                request.headless() ? null : new GlfwWindow(scope, request, guard::requireUsable);
        VkInstance instance =
                Instances.create(scope, extensions, request.validate() ? validation : null);
        long surface = desktop == null ? VK_NULL_HANDLE : desktop.createSurface(scope, instance);
        gpu = Gpu.open(scope, instance, surface);
        gpu.requireSize(request.width(), request.height());
        quality =
                Objects.requireNonNullElse(
                        request.quality(), gpu.info().isSoftware() ? Quality.LOW : Quality.MEDIUM);
        submissions = new Submissions(scope, gpu);
        try {
            store =
                    new SectionStore(
                            scope,
                            gpu,
                            submissions,
                            tuning.stagingBytes(),
                            tuning.pageBytes(),
                            Math.min(
                                    tuning.maxMeshBytes(),
                                    (long) (MESH_SHARE * gpu.info().memoryBytes())),
                            guard::requireUsable);
            actors = new Actors(scope, gpu, submissions, store, guard::requireUsable);
            boolean wideAtomics = tuning.wideAtomics() && gpu.info().wideAtomics();
            overlay = new OverlayBuffers(scope, gpu, submissions);
            passes =
                    new Passes(
                            scope, gpu, submissions, store, actors, overlay, quality, wideAtomics);
            if (desktop == null) {
                OffScreen offScreen = new OffScreen(submissions, request);
                window = offScreen;
                output = offScreen;
            } else {
                window = desktop;
                output = new Presenter(scope, gpu, submissions, desktop, surface);
                desktop.show(request.width(), request.height());
            }
        } finally {
            // Added last, so that it runs first, also when the lines above fail.
            scope.onClose(submissions::drain);
        }
        frames = new FrameLoop(submissions, store, passes, output);
        stats = new LiveStats(passes, store, frames, validation);
    }

    @Override
    public void drawFrame(Camera camera) {
        guard.requireUsable();
        Objects.requireNonNull(camera, "camera");
        try {
            frames.draw(camera);
        } catch (RuntimeException e) {
            // Half a frame has been recorded, so what the GPU holds is no longer known.
            guard.fail(e);
            throw e;
        }
    }

    @Override
    public void submitUploads() {
        guard.requireUsable();
        try {
            frames.submitUploads();
        } catch (RuntimeException e) {
            // The copies have left their queue, and may never run.
            guard.fail(e);
            throw e;
        }
    }

    @Override
    public OverlayList overlay() {
        guard.requireUsable();
        return overlay.list();
    }

    @Override
    public void flush() {
        guard.requireUsable();
        submissions.await(Long.MAX_VALUE);
    }

    @Override
    public Picture capture() {
        guard.requireUsable();
        return passes.capture();
    }

    @Override
    public Window window() {
        guard.requireUsable();
        return window;
    }

    @Override
    public SectionStore sections() {
        guard.requireUsable();
        return store;
    }

    @Override
    public Actors actors() {
        guard.requireUsable();
        return actors;
    }

    @Override
    public void setTime(double seconds) {
        passes.atmosphere().setSeconds(seconds);
    }

    @Override
    public boolean isUsable() {
        return guard.isUsable();
    }

    @Override
    public void claim() {
        guard.requireUsable();
        if (claimed) {
            throw new IllegalStateException(
                    "The renderer already draws a scene or a streamed world; close that one first");
        }
        claimed = true;
    }

    @Override
    public void unclaim() {
        claimed = false;
    }

    @Override
    public String deviceName() {
        return gpu.info().name();
    }

    @Override
    public String driverName() {
        return gpu.info().driver();
    }

    @Override
    public double renderScale() {
        return frames.renderScale();
    }

    @Override
    public Quality quality() {
        return quality;
    }

    @Override
    public int width() {
        guard.requireOpen();
        return output.width();
    }

    @Override
    public int height() {
        guard.requireOpen();
        return output.height();
    }

    @Override
    public Vector3dc sunDirection() {
        return passes.atmosphere().sun();
    }

    @Override
    public void setSunDirection(double x, double y, double z) {
        guard.requireOpen();
        passes.atmosphere().setSun(x, y, z);
    }

    @Override
    public RendererConfig config() {
        return passes.atmosphere().config();
    }

    @Override
    public void configure(RendererConfig config) {
        guard.requireOpen();
        passes.configure(Objects.requireNonNull(config, "config"));
    }

    @Override
    public Vector3ic origin() {
        return origin;
    }

    /** Terrain is placed by whole voxels from the camera, so no pass reads the origin. */
    @Override
    public void setOrigin(int blockX, int blockY, int blockZ) {
        guard.requireOpen();
        origin.set(blockX, blockY, blockZ);
    }

    @Override
    public RenderStats stats() {
        return stats;
    }

    @Override
    public void close() {
        if (guard.close()) {
            scope.close();
        }
    }

    /** Makes the next frame owe nothing to those before it. */
    void cut() {
        passes.cut();
    }

    Gpu gpu() {
        return gpu;
    }
}
