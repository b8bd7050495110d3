package org.ragnavoxel.vulkan.internal.pass;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** The passes of a frame, in order. They end in one image, for a window or a capture to copy. */
public final class Passes {
    public static final int FRAMES_IN_FLIGHT = 2;

    private final Gpu gpu;
    private final Submissions submissions;
    private final SectionStore store;
    private final Atmosphere atmosphere;
    private final Descriptors descriptors;
    private final FrameConstants constants;
    private final FrameMeter meter;
    private final CullPass cull;
    private final GeometryPass geometry;
    private final ReliefPass relief;
    private final LightPass light;
    private final TranslucentPass translucent;
    private final TonePass tone;
    private final Scope holeScope;
    private @Nullable HolePass holes;
    private @Nullable Targets targets;

    /** With {@code countOnGpu} false it does without {@code drawIndirectCount}. */
    public Passes(
            Scope scope,
            Gpu gpu,
            Submissions submissions,
            SectionStore store,
            Atmosphere atmosphere,
            Quality quality,
            boolean countOnGpu) {
        this.gpu = gpu;
        this.submissions = submissions;
        this.store = store;
        this.atmosphere = atmosphere;
        descriptors = new Descriptors(scope, gpu);
        constants = new FrameConstants(scope, gpu, quality, atmosphere, store);
        meter = new FrameMeter(scope, gpu, submissions);
        Pipelines pipelines = new Pipelines(scope, gpu, descriptors.pipelineLayout());
        cull = new CullPass(scope, gpu, submissions, pipelines, store.table(), countOnGpu);
        geometry = new GeometryPass(scope, gpu, submissions, pipelines);
        relief = new ReliefPass(pipelines, quality);
        light = new LightPass(pipelines, quality);
        translucent = new TranslucentPass(pipelines, quality);
        tone = new TonePass(pipelines, quality);
        holeScope = scope.own(new Scope());
        scope.onClose(
                () -> {
                    if (targets != null) {
                        targets.close();
                    }
                });
    }

    public FrameMeter meter() {
        return meter;
    }

    public int holePixels() {
        return holeCount().holePixels();
    }

    public double coarseShare() {
        return holeCount().coarseShare();
    }

    /**
     * Records a frame, and returns its picture ready to be copied from.
     *
     * @param slot which of the frames in flight it is; the last to use the slot has finished
     */
    public GpuImage record(Commands commands, int slot, Camera camera, int width, int height) {
        Targets sized = targetsOf(width, height);
        HolePass search = atmosphere.config().countsHoles() ? holePass() : null;
        meter.begin(commands, slot);
        store.recordChanges(commands);
        constants.record(commands, camera, sized);
        descriptors.select(slot);
        descriptors.set(Binding.FRAME, constants.buffer());
        descriptors.set(Binding.MATERIALS, store.materials().buffer());
        sized.describe(descriptors);
        cull.prepare(commands, descriptors);
        if (search != null) {
            search.prepare(commands, descriptors, camera);
        }
        descriptors.bind(commands);
        commands.barrier(Use.COPY_TO, Use.ANY);

        cull.record(commands);
        geometry.record(commands, sized, cull);
        relief.record(commands, sized);
        light.record(commands, sized);
        translucent.record(commands, sized);
        tone.record(commands, sized);

        sized.picture.read(commands, Use.COPY_FROM);
        meter.end(commands, slot, cull);
        if (search != null) {
            search.record(commands, slot, sized, cull, geometry);
        }
        return sized.picture;
    }

    /** Waits for the last frame and returns its pixels. */
    public Picture capture() {
        if (targets == null) {
            throw new IllegalStateException("There is no picture yet: no frame has been drawn");
        }
        return Capture.of(gpu, submissions, targets);
    }

    private HolePass.Count holeCount() {
        return holes == null ? HolePass.Count.NONE : holes.newest();
    }

    /** Made on first use, so that a game that counts nothing compiles nothing for it. */
    private HolePass holePass() {
        if (holes == null) {
            var pipelines = new Pipelines(holeScope, gpu, descriptors.pipelineLayout());
            holes = new HolePass(holeScope, gpu, submissions, pipelines, store);
        }
        return holes;
    }

    private Targets targetsOf(int width, int height) {
        if (targets == null || targets.width != width || targets.height != height) {
            Targets resized = new Targets(gpu, width, height);
            if (targets != null) {
                submissions.retire(targets);
            }
            targets = resized;
        }
        return targets;
    }
}
