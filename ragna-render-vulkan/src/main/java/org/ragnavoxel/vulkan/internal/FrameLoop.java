package org.ragnavoxel.vulkan.internal;

import org.ragnavoxel.render.Camera;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.fit.Fitter;
import org.ragnavoxel.vulkan.internal.pass.Passes;
import org.ragnavoxel.vulkan.internal.section.SectionStore;
import org.ragnavoxel.vulkan.internal.window.Output;

/** Submits frames and uploads, and keeps the CPU from running too far ahead of the GPU. */
final class FrameLoop {
    /** Beyond this many unfinished submissions, staged uploads wait to go with a later one. */
    private static final int MAX_RUNNING = 16;

    private final long[] slotSerials = new long[Passes.FRAMES_IN_FLIGHT];
    private final Submissions submissions;
    private final SectionStore store;
    private final Passes passes;
    private final Fitter fitter;
    private final Output output;
    private int slot;
    private long waitNanos;

    FrameLoop(
            Submissions submissions,
            SectionStore store,
            Passes passes,
            Fitter fitter,
            Output output) {
        this.submissions = submissions;
        this.store = store;
        this.passes = passes;
        this.fitter = fitter;
        this.output = output;
    }

    /** Returns how long the latest frame waited for the GPU and the display. */
    long waitNanos() {
        return waitNanos;
    }

    void draw(Camera camera) {
        long start = System.nanoTime();
        submissions.await(slotSerials[slot]);
        boolean visible = output.acquire(slot);
        if (visible) {
            submissions.poll();
            fitter.fitFrame(output.width(), output.height());
        }
        waitNanos = System.nanoTime() - start;
        if (!visible) {
            submitUploads();
            return;
        }
        Commands commands = submissions.begin();
        GpuImage picture = passes.record(commands, slot, camera);
        slotSerials[slot] = output.submit(commands, picture, slot);
        slot = (slot + 1) % Passes.FRAMES_IN_FLIGHT;
        start = System.nanoTime();
        output.present();
        waitNanos += System.nanoTime() - start;
    }

    void submitUploads() {
        submissions.poll();
        if (store.awaitsSubmission() && submissions.running() < MAX_RUNNING) {
            passes.recordMeshes(submissions.begin());
            submissions.submit();
        }
    }
}
