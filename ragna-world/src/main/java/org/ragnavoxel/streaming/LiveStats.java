package org.ragnavoxel.streaming;

import org.ragnavoxel.work.internal.Task.Need;

/** Reads a streamer's figures from its parts. */
final class LiveStats implements StreamingStats {
    private final Pipeline pipeline;

    LiveStats(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    public int residentChunks() {
        pipeline.guard.requireOwner();
        return pipeline.entities.count();
    }

    @Override
    public int laggingChunks() {
        pipeline.guard.requireOwner();
        return pipeline.rings.laggingChunks();
    }

    @Override
    public int generatingJobs() {
        pipeline.guard.requireOwner();
        return pipeline.queue.pendingCount(Need.DATA);
    }

    @Override
    public int meshingJobs() {
        pipeline.guard.requireOwner();
        return pipeline.queue.pendingCount(Need.FIRST_PICTURE)
                + pipeline.queue.pendingCount(Need.EDIT)
                + pipeline.queue.pendingCount(Need.DETAIL);
    }

    @Override
    public int sectionsDrawn() {
        pipeline.guard.requireOwner();
        return pipeline.view == null ? 0 : pipeline.view.sections().drawn();
    }

    @Override
    public boolean editsShown() {
        pipeline.guard.requireOwner();
        return pipeline.core.isPublished()
                && (pipeline.view == null
                        || pipeline.view.shownVersion() == pipeline.core.changed.version());
    }

    @Override
    public long memoryBytes() {
        pipeline.guard.requireOwner();
        return pipeline.core.memory.bytes();
    }

    @Override
    public double ringScale() {
        pipeline.guard.requireOwner();
        return pipeline.budget.scale();
    }

    @Override
    public double totalMs(Phase phase) {
        pipeline.guard.requireOwner();
        return switch (phase) {
            case GENERATING -> pipeline.core.phases.generating.ms();
            case COARSENING -> pipeline.core.phases.coarsening.ms();
            case MESHING -> pipeline.core.phases.meshing.ms();
            case UPLOADING -> pipeline.core.phases.uploading.ms();
            case STORING -> pipeline.core.phases.storing.ms();
        };
    }

    @Override
    public double workerMs() {
        pipeline.guard.requireOwner();
        return pipeline.queue.workerMs();
    }

    @Override
    public double updateMs() {
        pipeline.guard.requireOwner();
        return pipeline.clock.updateMs();
    }
}
