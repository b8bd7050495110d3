package org.ragnavoxel.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkInstance;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.HullMask;
import org.ragnavoxel.render.internal.LiquidMesh;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.ParticleSink;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.render.internal.terrain.TerrainTarget;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Instances;
import org.ragnavoxel.vulkan.internal.device.Loader;
import org.ragnavoxel.vulkan.internal.device.Log;
import org.ragnavoxel.vulkan.internal.device.Patience;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Validation;
import org.ragnavoxel.vulkan.internal.fit.AutoQuality;
import org.ragnavoxel.vulkan.internal.fit.Fitter;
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
    private final Guard guard = new Guard();
    private final Scope outer;
    private final Validation validation = new Validation();
    private final Vector3i origin = new Vector3i();
    private final Gpu gpu;
    private final Submissions submissions;
    private final SectionStore store;
    private final Actors actors;
    private final Passes passes;
    private final OverlayBuffers overlay;
    private final @Nullable GlfwWindow desktop;
    private final Window window;
    private final Output output;
    private final Fitter fitter;
    private final FrameLoop frames;
    private final RenderStats stats;
    private boolean claimed;

    static VulkanBackend open(BackendProvider.Request request, Tuning tuning) {
        Loader.load(request.validate());
        Scope scope = new Scope();
        try {
            return new VulkanBackend(scope, request, tuning);
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    private VulkanBackend(Scope outer, BackendProvider.Request request, Tuning wanted) {
        this.outer = outer;
        outer.own(new UnclosedExit());
        List<String> extensions = request.headless() ? List.of() : GlfwWindow.connect(outer);
        desktop = request.headless() ? null : new GlfwWindow(outer, request);
        // Apart from the window, which closes even if the driver has to be left as it is.
        Scope scope = outer.own(new Scope());
        VkInstance instance =
                Instances.create(scope, extensions, request.validate() ? validation : null);
        long surface = desktop == null ? VK_NULL_HANDLE : desktop.createSurface(scope, instance);
        gpu = Gpu.open(scope, instance, surface, Passes.needs(), request.memoryLimitBytes());
        gpu.requireSize(request.width(), request.height());
        Tuning tuning = wanted.fittedTo(gpu.info(), gpu.memory().budgetBytes());
        var patience = new Patience(gpu.info(), tuning.patience());
        var auto = new AutoQuality(outer, gpu, patience, request);
        submissions = new Submissions(scope, gpu, patience);
        try {
            store =
                    new SectionStore(
                            scope,
                            gpu,
                            submissions,
                            tuning.stagingBytes(),
                            tuning.pageBytes(),
                            guard::requireUsable);
            actors = new Actors(scope, gpu, submissions, store, guard::requireUsable);
            overlay = new OverlayBuffers(scope, gpu, submissions);
            passes =
                    new Passes(
                            scope,
                            gpu,
                            submissions,
                            patience,
                            store,
                            actors,
                            overlay,
                            auto.quality(),
                            tuning.wideAtomics());
            if (desktop == null) {
                OffScreen offScreen = new OffScreen(submissions, request);
                window = new GuardedWindow(guard, offScreen);
                output = offScreen;
            } else {
                window = new GuardedWindow(guard, desktop);
                output =
                        new Presenter(
                                scope, gpu, submissions, desktop, surface, passes::dropTargets);
                desktop.show(request.width(), request.height());
            }
        } finally {
            // Added last, so that it runs first, also when the lines above fail.
            scope.onClose(() -> drainOrAbandon(scope));
        }
        fitter = new Fitter(gpu.memory(), auto, passes, store, tuning.maxMeshBytes());
        fitter.fitMeshes(
                Math.max(request.width(), output.width()),
                Math.max(request.height(), output.height()));
        frames = new FrameLoop(submissions, store, passes, fitter, output);
        stats = new LiveStats(guard, gpu.memory(), passes, store, frames, validation);
    }

    private void drainOrAbandon(Scope scope) {
        if (!submissions.drain()) {
            Log.VULKAN.log(Level.WARNING, "The GPU does not answer, so its memory is not freed");
            scope.abandon();
        }
    }

    @Override
    public void drawFrame(Camera camera) {
        guard.requireUsable();
        Objects.requireNonNull(camera, "camera");
        orFail(() -> frames.draw(camera));
    }

    @Override
    public void submitUploads() {
        guard.requireUsable();
        orFail(frames::submitUploads);
    }

    @Override
    public OverlayList overlay() {
        guard.requireUsable();
        return overlay.list();
    }

    @Override
    public void flush() {
        guard.requireUsable();
        orFail(() -> submissions.await(Long.MAX_VALUE));
    }

    @Override
    public Picture capture() {
        flush();
        return passes.capture();
    }

    @Override
    public CompletableFuture<Picture> captureAsync(int maxWidth) {
        guard.requireUsable();
        if (maxWidth < 1) {
            throw new IllegalArgumentException("A picture is at least 1 wide, not " + maxWidth);
        }
        return passes.captureAsync(maxWidth);
    }

    @Override
    public TerrainTarget terrainTarget() {
        guard.requireOwner();
        return this;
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
    public ParticleSink particles() {
        guard.requireUsable();
        return passes.particles();
    }

    @Override
    public void showLiquids(LiquidMesh mesh) {
        guard.requireUsable();
        passes.showLiquids(mesh);
    }

    @Override
    public void showHulls(List<HullMask> hulls) {
        guard.requireUsable();
        passes.showHulls(hulls);
    }

    @Override
    public void setTime(double seconds) {
        guard.requireOwner();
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
        guard.requireOwner();
        claimed = false;
    }

    @Override
    public String deviceName() {
        guard.requireOwner();
        return gpu.info().name();
    }

    @Override
    public String driverName() {
        guard.requireOwner();
        return gpu.info().driver();
    }

    @Override
    public double renderScale() {
        guard.requireOpen();
        return fitter.renderScale(output.width(), output.height());
    }

    @Override
    public Quality quality() {
        guard.requireOwner();
        return passes.quality();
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
        guard.requireOwner();
        return passes.atmosphere().sun();
    }

    @Override
    public void setSunDirection(double x, double y, double z) {
        guard.requireOpen();
        passes.atmosphere().setSun(x, y, z);
    }

    @Override
    public RendererConfig config() {
        guard.requireOwner();
        return passes.atmosphere().config();
    }

    @Override
    public void configure(RendererConfig config) {
        guard.requireOpen();
        passes.configure(Objects.requireNonNull(config, "config"));
        // Meshes that come before the next frame must leave room for a larger render scale.
        if (guard.isUsable() && output.width() > 0 && output.height() > 0) {
            fitter.fitMeshes(output.width(), output.height());
        }
    }

    @Override
    public Vector3ic origin() {
        guard.requireOwner();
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
        guard.requireOwner();
        return stats;
    }

    @Override
    public void close() {
        if (guard.close()) {
            outer.close();
        }
    }

    /** After a failure half way, what the GPU holds is no longer known. */
    private void orFail(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            guard.fail(e);
            throw e;
        }
    }

    /** Makes the next frame owe nothing to those before it. */
    void cut() {
        passes.cut();
    }

    @Nullable GlfwWindow desktop() {
        return desktop;
    }

    Gpu gpu() {
        return gpu;
    }
}
