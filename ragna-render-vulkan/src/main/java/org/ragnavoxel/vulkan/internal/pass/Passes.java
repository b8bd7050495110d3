package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdUpdateBuffer;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.HullMask;
import org.ragnavoxel.render.internal.LiquidMesh;
import org.ragnavoxel.render.internal.ParticleSink;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Patience;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.ShaderNeeds;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.overlay.OverlayBuffers;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** The passes of a frame, in order. They end in one image, for a window or a capture to copy. */
public final class Passes {
    public static final int FRAMES_IN_FLIGHT = 2;

    /** The image of the finished picture, whose values are sRGB-encoded already. */
    static final String PICTURE = "PICTURE";

    /** A pass, and the index of the name under which it is timed. */
    private record Step(Pass pass, int timer) {}

    private final Gpu gpu;
    private final Submissions submissions;
    private final SectionStore store;
    private final Atmosphere atmosphere = new Atmosphere();
    private final Continuity continuity = new Continuity();
    private final FrameConstants constants = new FrameConstants();
    private final List<Step> steps = new ArrayList<>();
    private final List<String> timers = new ArrayList<>();
    private final Targets targets;
    private final Pipelines pipelines;
    private final Frame frame;
    private final GpuBuffer constantBuffer;
    private final FrameMeter meter;
    private final Uploader uploader;
    private final AsyncCapture captures;
    private final GeometryPass geometry;
    private final LiquidPass liquids;
    private final HolePass holes;
    private final ParticlePass particles;
    private Quality quality;
    private Quality allocatedQuality;
    private @Nullable Resolution allocated;
    private @Nullable Resolution drawn;
    private @Nullable Resolution plannedSize;
    private @Nullable Quality plannedQuality;
    private long plannedBytes;
    private long targetBytes;

    /** With {@code wideAtomics} false it does without 64-bit atomics. */
    public Passes(
            Scope scope,
            Gpu gpu,
            Submissions submissions,
            Patience patience,
            SectionStore store,
            Actors actors,
            OverlayBuffers overlayBuffers,
            Quality quality,
            boolean wideAtomics) {
        this.gpu = gpu;
        this.submissions = submissions;
        this.store = store;
        this.quality = quality;
        allocatedQuality = quality;
        targets = scope.own(new Targets(gpu));
        pipelines = new Pipelines(scope, gpu, patience);
        frame = new Frame(pipelines, targets, constants, continuity);
        var setup =
                new PassSetup(
                        scope, gpu, submissions, store, actors, atmosphere, targets, pipelines);
        int uniform = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
        constantBuffer = scope.own(GpuBuffer.onDevice(gpu, constants.size(), uniform));
        setup.bind("FRAME", () -> constantBuffer);
        uploader = new Uploader(setup);
        captures = new AsyncCapture(setup, patience);

        add("upload", new ViewPass(setup, continuity));
        add("upload", new ScenePass(setup));
        add("upload", new SkyPass(setup));
        geometry = add("geometry", new GeometryPass(setup, wideAtomics));
        liquids = add("geometry", new LiquidPass(setup, wideAtomics));
        add("occlusion", geometry::recordNewlySeen);
        add("occlusion", liquids::recordLowerWords);
        var lamps = new LampPass(setup);
        var ambient = new AmbientPass(setup, continuity);
        var outlooks = new OutlookPass(setup);
        add(
                "relief",
                new SideBySide(new SunBoundsPass(setup), new ReliefPass(setup), lamps, outlooks));
        add("daylight", ambient);
        add(
                "daylight",
                new SideBySide(new ShadowPass(setup), outlooks::recordRays, ambient::recordRays));
        add(
                "lamps",
                new SideBySide(ambient::recordCacheRays, lamps::recordRays, new CloudPass(setup)));
        add("denoise", new SideBySide(ambient::recordCommit, lamps::recordFilter));
        add("denoise", ambient::recordMean);
        add("denoise", new DenoisePass(setup));
        add("light", new LightPass(setup));
        particles = add("particles", new ParticlePass(setup));
        add("translucent", new TranslucentPass(setup, particles));
        add("resolve", new ResolvePass(setup));
        add("tone", new TonePass(setup));
        holes = add("overlay", new HolePass(setup, geometry));
        add("overlay", new OverlayPass(setup, overlayBuffers));

        meter = new FrameMeter(scope, gpu, submissions, timers);
        pipelines.choose(atmosphere.config(), quality);
    }

    /** Appends a pass. Neighbours of one name are timed together. */
    private <T extends Pass> T add(String timer, T pass) {
        if (timers.isEmpty() || !timers.getLast().equals(timer)) {
            timers.add(timer);
        }
        steps.add(new Step(pass, timers.size() - 1));
        return pass;
    }

    /** Returns what a device must allow a shader. */
    public static ShaderNeeds needs() {
        return Shader.needs();
    }

    public Atmosphere atmosphere() {
        return atmosphere;
    }

    public Quality quality() {
        return quality;
    }

    /** Moves to another quality if its shaders are ready, and else has them compiled. */
    public void approach(Quality wanted) {
        if (wanted != quality && pipelines.prepare(atmosphere.config(), wanted)) {
            quality = wanted;
            pipelines.choose(atmosphere.config(), quality);
        }
    }

    /** Returns no less than the memory that the render targets would take at a resolution. */
    public long bytesOf(Resolution resolution) {
        // Each frame asks several times, nearly always for the same.
        if (!resolution.equals(plannedSize) || quality != plannedQuality) {
            plannedSize = resolution;
            plannedQuality = quality;
            plannedBytes = targets.bytesOf(resolution, quality);
        }
        return plannedBytes;
    }

    /** Returns the memory that the render targets have taken. */
    public long targetBytes() {
        return targetBytes;
    }

    /**
     * Has the next frames drawn at {@code next}, in render targets that have room for {@code
     * resolution}. If those must be made anew, it waits for the frames in flight, so that the old
     * ones are gone first. A change of {@code next} alone costs nothing and keeps the history.
     */
    public void resize(Resolution resolution, Resolution next) {
        drawn = next;
        if (allocatedQuality != quality || !resolution.equals(allocated)) {
            dropTargets();
            long before = gpu.memory().usedBytes();
            targets.allocate(resolution, quality);
            allocated = resolution;
            allocatedQuality = quality;
            targetBytes = gpu.memory().usedBytes() - before;
            continuity.cut();
        }
    }

    /** Frees the render targets, and the last picture with them. */
    public void dropTargets() {
        if (allocated != null) {
            submissions.await(Long.MAX_VALUE);
            targets.close();
            allocated = null;
            targetBytes = 0;
        }
    }

    public ParticleSink particles() {
        return particles.pages();
    }

    public void showLiquids(LiquidMesh mesh) {
        liquids.show(mesh);
    }

    public void showHulls(List<HullMask> hulls) {
        liquids.hulls.show(hulls);
    }

    public FrameMeter meter() {
        return meter;
    }

    public int holePixels() {
        return holes.newest().holePixels();
    }

    public double coarseShare() {
        return holes.newest().coarseShare();
    }

    public void configure(RendererConfig config) {
        for (Effect effect : Effect.values()) {
            // A pass that was off has left no history.
            if (config.isOn(effect, quality) != pipelines.isOn(effect)) {
                continuity.cut();
            }
        }
        atmosphere.configure(config);
        pipelines.choose(config, quality);
    }

    /** Makes the next frame owe nothing to those before it. */
    public void cut() {
        continuity.cut();
    }

    /**
     * Records a frame, and returns its picture, ready to be copied from.
     *
     * @param slot which of the frames in flight it is; the last to use the slot has finished
     */
    public GpuImage record(Commands commands, int slot, Camera camera) {
        Resolution size = Objects.requireNonNull(drawn, "The resolution has not been set");
        continuity.beginFrame(camera, atmosphere.sun(), atmosphere.seconds());
        meter.begin(commands, slot, size.scale());
        frame.recordInto(commands);
        frame.begin(slot, camera, size, quality);
        prepare(commands);
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            step.pass.record(frame);
            if (i == steps.size() - 1 || steps.get(i + 1).timer != step.timer) {
                meter.passed(commands, step.timer);
            }
        }
        GpuImage picture = targets.image(PICTURE);
        picture.read(commands, Use.COPY_FROM);
        meter.end(commands, geometry.counts());
        continuity.endFrame(camera, size);
        return picture;
    }

    /** Records the copies of staged meshes alone, which changes nothing that is drawn. */
    public void recordMeshes(Commands commands) {
        store.listMeshes(uploader.copies);
        frame.recordInto(commands);
        uploader.record(frame);
    }

    /** Waits for the last frame and returns its pixels. */
    public Picture capture() {
        Resolution size = pictureSize();
        return Capture.of(gpu, submissions, targets.image(PICTURE), size);
    }

    /** Starts to bring the last frame's pixels back, at no more than a width. */
    public CompletableFuture<Picture> captureAsync(int maxWidth) {
        return captures.start(frame, pictureSize(), maxWidth);
    }

    private Resolution pictureSize() {
        if (allocated == null) {
            throw new IllegalStateException("There is no picture yet: no frame has been drawn");
        }
        return allocated;
    }

    private void prepare(Commands commands) {
        captures.freeFinished();
        targets.beginFrame(commands);
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).pass.listUploads(frame, uploader.copies);
        }
        uploader.record(frame);
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).pass.prepare(frame);
        }
        vkCmdUpdateBuffer(
                frame.commands().buffer(), constantBuffer.handle(), 0, constants.finish());
        targets.makeReadable(commands);
    }
}
