package org.ragnavoxel.vulkan.internal;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;

import java.util.List;
import java.util.Objects;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkInstance;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Instances;
import org.ragnavoxel.vulkan.internal.device.Loader;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Validation;
import org.ragnavoxel.vulkan.internal.overlay.OverlayPass;
import org.ragnavoxel.vulkan.internal.pass.FrameMeter;
import org.ragnavoxel.vulkan.internal.pass.Passes;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;
import org.ragnavoxel.vulkan.internal.window.GlfwWindow;
import org.ragnavoxel.vulkan.internal.window.OffScreen;
import org.ragnavoxel.vulkan.internal.window.Output;
import org.ragnavoxel.vulkan.internal.window.Presenter;

/** Puts the device, the sections, the passes and the output together, and paces the frames. */
final class VulkanBackend implements RenderBackend {
    /** Beyond this many unfinished submissions, staged uploads wait to go with a later one. */
    private static final int MAX_RUNNING = 16;

    /** Meshes may take this share of the device's memory. */
    private static final double MESH_SHARE = 0.6;

    private final Thread owner = Thread.currentThread();
    private final Scope scope;
    private final Validation validation = new Validation();
    private final Vector3i origin = new Vector3i();
    private final RenderStats stats = new Stats();
    private final long[] slotSerials = new long[Passes.FRAMES_IN_FLIGHT];
    private final Gpu gpu;
    private final Quality quality;
    private final Submissions submissions;
    private final SectionStore store;
    private final Actors actors;
    private final Passes passes;
    private final OverlayPass overlay;
    private final Window window;
    private final Output output;
    private int slot;
    private long waitNanos;
    private boolean claimed;
    private boolean closed;
    private @Nullable RuntimeException failure;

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
                request.headless() ? null : new GlfwWindow(scope, request, this::requireUsable);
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
                            this::requireUsable);
            actors = new Actors(scope, gpu, submissions, store, this::requireUsable);
            boolean wideAtomics = tuning.wideAtomics() && gpu.info().wideAtomics();
            passes = new Passes(scope, gpu, submissions, store, actors, quality, wideAtomics);
            overlay = new OverlayPass(scope, gpu, submissions, Passes.FRAMES_IN_FLIGHT);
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
    }

    @Override
    public void drawFrame(Camera camera) {
        requireUsable();
        Objects.requireNonNull(camera, "camera");
        try {
            long start = System.nanoTime();
            submissions.await(slotSerials[slot]);
            boolean visible = output.acquire(slot);
            waitNanos = System.nanoTime() - start;
            if (!visible) {
                submitUploads();
                return;
            }
            submissions.poll();
            Commands commands = submissions.begin();
            GpuImage picture =
                    passes.record(commands, slot, camera, output.width(), output.height());
            overlay.record(commands, slot, camera, picture, output.width(), output.height());
            passes.finish(commands, picture);
            slotSerials[slot] = output.submit(commands, picture, slot);
            slot = (slot + 1) % Passes.FRAMES_IN_FLIGHT;
            start = System.nanoTime();
            output.present();
            waitNanos += System.nanoTime() - start;
        } catch (RuntimeException e) {
            // Half a frame has been recorded, so what the GPU holds is no longer known.
            failure = e;
            throw e;
        }
    }

    @Override
    public void submitUploads() {
        requireUsable();
        submissions.poll();
        if (store.awaitsSubmission() && submissions.running() < MAX_RUNNING) {
            store.recordQuads(submissions.begin());
            submissions.submit();
        }
    }

    @Override
    public OverlayList overlay() {
        requireUsable();
        return overlay.list();
    }

    @Override
    public void flush() {
        requireUsable();
        submissions.await(Long.MAX_VALUE);
    }

    @Override
    public Picture capture() {
        requireUsable();
        return passes.capture();
    }

    @Override
    public Window window() {
        requireUsable();
        return window;
    }

    @Override
    public SectionStore sections() {
        requireUsable();
        return store;
    }

    @Override
    public Actors actors() {
        requireUsable();
        return actors;
    }

    @Override
    public void setTime(double seconds) {
        passes.atmosphere().setSeconds(seconds);
    }

    @Override
    public boolean isUsable() {
        return !closed && failure == null;
    }

    @Override
    public void claim() {
        requireUsable();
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
    public Quality quality() {
        return quality;
    }

    @Override
    public int width() {
        requireOpen();
        return output.width();
    }

    @Override
    public int height() {
        requireOpen();
        return output.height();
    }

    @Override
    public Vector3dc sunDirection() {
        return passes.atmosphere().sun();
    }

    @Override
    public void setSunDirection(double x, double y, double z) {
        requireOpen();
        passes.atmosphere().setSun(x, y, z);
    }

    @Override
    public RendererConfig config() {
        return passes.atmosphere().config();
    }

    @Override
    public void configure(RendererConfig config) {
        requireOpen();
        passes.configure(Objects.requireNonNull(config, "config"));
    }

    @Override
    public Vector3ic origin() {
        return origin;
    }

    /** Terrain is placed by whole voxels from the camera, so no pass reads the origin. */
    @Override
    public void setOrigin(int blockX, int blockY, int blockZ) {
        requireOpen();
        origin.set(blockX, blockY, blockZ);
    }

    @Override
    public RenderStats stats() {
        return stats;
    }

    @Override
    public void close() {
        if (!closed) {
            requireOpen();
            closed = true;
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

    private void requireOpen() {
        if (!owner.equals(Thread.currentThread())) {
            throw new IllegalStateException(
                    "The renderer belongs to the thread \"%s\", but was called from \"%s\""
                            .formatted(owner.getName(), Thread.currentThread().getName()));
        }
        if (closed) {
            throw new IllegalStateException("The renderer has been closed");
        }
    }

    private void requireUsable() {
        requireOpen();
        if (failure != null) {
            throw new GraphicsException(
                    "The renderer stopped after an earlier failure. " + failure.getMessage(),
                    failure);
        }
    }

    private final class Stats implements RenderStats {
        @Override
        public long framesFinished() {
            return passes.meter().framesFinished();
        }

        @Override
        public double gpuMs() {
            return passes.meter().gpuMs();
        }

        @Override
        public List<String> passNames() {
            return FrameMeter.PASSES;
        }

        @Override
        public double passMs(int index) {
            return passes.meter().passMs(index);
        }

        @Override
        public long quadsDrawn() {
            return passes.meter().quadsDrawn();
        }

        @Override
        public long quadsResident() {
            return store.quadsResident();
        }

        @Override
        public double waitMs() {
            return waitNanos * 1e-6;
        }

        @Override
        public int validationMessages() {
            return validation.messages();
        }

        @Override
        public int holePixels() {
            return passes.holePixels();
        }

        @Override
        public double coarseShare() {
            return passes.coarseShare();
        }
    }
}
