package org.ragnavoxel.vulkan.internal.pass;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Patience;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Uploads;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.overlay.OverlayBuffers;
import org.ragnavoxel.vulkan.internal.section.Actors;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** The passes of a frame, in order. They end in one image, for a window or a capture to copy. */
public final class Passes {
    public static final int FRAMES_IN_FLIGHT = 2;

    // As visibility.glsl numbers them.
    private static final int OPAQUE_LAYER = 0;
    private static final int TRANSLUCENT_LAYER = 1;

    private final Gpu gpu;
    private final Submissions submissions;
    private final SectionStore store;
    private final Actors actors;
    private final Atmosphere atmosphere = new Atmosphere();
    private final Continuity continuity = new Continuity();
    private final Descriptors descriptors;
    private final FrameConstants constants;
    private final FrameMeter meter;
    private final Pipelines pipelines;
    private final Dispatcher dispatcher;
    private final UploadPass upload;
    private final SkyPass sky;
    private final GeometryPass geometry;
    private final OverlayPass overlay;
    private final HolePass holes;
    private Quality quality;
    private @Nullable Targets targets;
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
        this.actors = actors;
        this.quality = quality;
        descriptors = new Descriptors(scope, gpu);
        Shader raster = wideAtomics ? Shader.RASTER : Shader.RASTER_NARROW;
        // A software driver generates a shader's code at its first run in any case.
        Set<Shader> ahead = gpu.info().isSoftware() ? Set.of() : Shader.usualWith(raster);
        pipelines = new Pipelines(scope, gpu, patience, descriptors.pipelineLayout(), ahead);
        pipelines.choose(atmosphere.config(), quality);
        dispatcher = new Dispatcher(pipelines, descriptors.pipelineLayout());
        constants = new FrameConstants(scope, gpu, atmosphere, continuity, store, actors);
        meter = new FrameMeter(scope, gpu, submissions);
        upload = new UploadPass(dispatcher, new Uploads(scope, gpu, submissions));
        sky = new SkyPass(scope, gpu, dispatcher, atmosphere);
        geometry = new GeometryPass(scope, gpu, submissions, dispatcher, raster);
        overlay = new OverlayPass(dispatcher, overlayBuffers);
        holes = new HolePass(scope, gpu, submissions, dispatcher, store);
        scope.onClose(
                () -> {
                    if (targets != null) {
                        targets.close();
                    }
                });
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

    /** Returns the memory that the render targets have taken. */
    public long targetBytes() {
        return targetBytes;
    }

    /**
     * Has the next frames drawn at a resolution. If that is a change, it waits for the frames in
     * flight, so that the old render targets are gone before the new ones are made.
     */
    public void resize(Resolution resolution) {
        if (targets == null
                || targets.quality != quality
                || !targets.resolution.equals(resolution)) {
            dropTargets();
            long before = gpu.memory().usedBytes();
            targets = new Targets(gpu, resolution, quality);
            targetBytes = gpu.memory().usedBytes() - before;
            continuity.cut();
        }
    }

    /** Frees the render targets, and the last picture with them. */
    public void dropTargets() {
        if (targets != null) {
            submissions.await(Long.MAX_VALUE);
            targets.close();
            targets = null;
            targetBytes = 0;
        }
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
        Targets sized = Objects.requireNonNull(targets, "The resolution has not been set");
        continuity.beginFrame(camera, atmosphere.sun(), atmosphere.seconds());
        meter.begin(commands, slot);
        prepare(commands, slot, camera, sized);
        sky.record(commands, camera);
        meter.passed(commands, Pass.UPLOAD);
        geometry.recordSeenBefore(commands, sized);
        meter.passed(commands, Pass.GEOMETRY);
        geometry.recordNewlySeen(commands, sized);
        meter.passed(commands, Pass.OCCLUSION);
        recordLight(commands, sized);
        recordDisplay(commands, sized);
        if (atmosphere.config().holeCounting()) {
            holes.record(commands, slot, sized, geometry);
        }
        overlay.record(commands);
        sized.picture.read(commands, Use.COPY_FROM);
        meter.passed(commands, Pass.OVERLAY);
        meter.end(commands, geometry.counts());
        continuity.endFrame(camera);
        return sized.picture;
    }

    /** Records the copies of staged meshes alone, which changes nothing that is drawn. */
    public void recordMeshes(Commands commands) {
        store.listMeshes(upload.copies);
        upload.record(commands);
    }

    /** Waits for the last frame and returns its pixels. */
    public Picture capture() {
        if (targets == null) {
            throw new IllegalStateException("There is no picture yet: no frame has been drawn");
        }
        return Capture.of(gpu, submissions, targets);
    }

    private void prepare(Commands commands, int slot, Camera camera, Targets sized) {
        store.listChanges(upload.copies);
        actors.list(upload.copies, camera.position());
        upload.record(commands);
        descriptors.select(slot);
        geometry.prepare(
                commands,
                descriptors,
                store.table().slots() + actors.instanceCount(),
                store.table().shownClusters() + actors.clusters());
        constants.record(commands, camera, sized, geometry.clusterCapacity());
        descriptors.set(Binding.FRAME, constants.buffer());
        descriptors.set(Binding.SECTIONS, store.table().buffer());
        descriptors.set(Binding.MATERIALS, store.materials().buffer());
        descriptors.set(Binding.VOLUMES, store.volumes().buffer());
        descriptors.set(Binding.INSTANCES, actors.instanceBuffer());
        descriptors.set(Binding.BOXES, actors.boxBuffer());
        descriptors.set(Binding.LIGHTS, actors.lightBuffer());
        sized.prepare(commands, descriptors);
        sky.prepare(commands, descriptors);
        overlay.prepare(commands, descriptors, camera, sized);
        if (atmosphere.config().holeCounting()) {
            holes.prepare(commands, descriptors, camera);
        }
        descriptors.bind(commands);
    }

    /** From the visibility layers to the radiance that reaches the camera. */
    private void recordLight(Commands commands, Targets sized) {
        everyPixel(commands, Pass.RELIEF, Shader.RELIEF, sized, true);
        everyPixel(commands, Pass.SHADOW, Shader.SHADOW, sized, dispatcher.isOn(Effect.SHADOWS));
        boolean ambient =
                dispatcher.isOn(Effect.SKY_VISIBILITY) || dispatcher.isOn(Effect.LIGHT_SHAFTS);
        if (ambient) {
            dispatcher.pixels(commands, Shader.AMBIENT, sized.ambientWidth, sized.ambientHeight);
        }
        meter.passed(commands, Pass.AMBIENT);
        for (int stage = 0; ambient && stage < 2; stage++) {
            dispatcher
                    .with(stage, 0, 0)
                    .pixels(commands, Shader.DENOISE, sized.ambientWidth, sized.ambientHeight);
        }
        meter.passed(commands, Pass.DENOISE);
        lamps(commands, sized, OPAQUE_LAYER);
        meter.passed(commands, Pass.LAMPS);
        everyPixel(commands, Pass.LIGHT, Shader.LIGHT, sized, true);
        lamps(commands, sized, TRANSLUCENT_LAYER);
        everyPixel(commands, Pass.TRANSLUCENT, Shader.TRANSLUCENT, sized, true);
    }

    /** The layers take turns in one image. */
    private void lamps(Commands commands, Targets sized, int layer) {
        if (actors.lightCount() > 0) {
            dispatcher.with(layer, 0, 0).pixels(commands, Shader.LAMPS, sized);
        }
    }

    /** From that radiance to the picture. */
    private void recordDisplay(Commands commands, Targets sized) {
        everyPixel(commands, Pass.RESOLVE, Shader.RESOLVE, sized, true);
        if (dispatcher.isOn(Effect.BLOOM)) {
            for (int level = 0; level < Targets.BLOOM_LEVELS; level++) {
                bloom(commands, sized, 0, level);
            }
            for (int level = Targets.BLOOM_LEVELS - 2; level >= 0; level--) {
                bloom(commands, sized, 1, level);
            }
        }
        if (dispatcher.isOn(Effect.AUTO_EXPOSURE)) {
            dispatcher.groups(commands, Shader.EXPOSURE, 1, 1);
        }
        Resolution resolution = sized.resolution;
        dispatcher.with(resolution.isScaled() ? 1 : 0, 0, 0).pixels(commands, Shader.TONE, sized);
        if (resolution.isScaled()) {
            dispatcher.pixels(
                    commands,
                    Shader.UPSCALE,
                    resolution.pictureWidth(),
                    resolution.pictureHeight());
        }
        meter.passed(commands, Pass.TONE);
    }

    private void bloom(Commands commands, Targets sized, int stage, int level) {
        dispatcher
                .with(stage, level, 0)
                .pixels(
                        commands,
                        Shader.BLOOM,
                        Math.ceilDiv(sized.width, 2 << level),
                        Math.ceilDiv(sized.height, 2 << level));
    }

    private void everyPixel(
            Commands commands, Pass pass, Shader shader, Targets sized, boolean wanted) {
        if (wanted) {
            dispatcher.pixels(commands, shader, sized);
        }
        meter.passed(commands, pass);
    }
}
