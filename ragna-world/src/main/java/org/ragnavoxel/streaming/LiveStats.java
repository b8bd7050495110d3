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
        return pipeline.entities.count();
    }

    @Override
    public int laggingChunks() {
        return pipeline.rings.laggingChunks();
    }

    @Override
    public int generatingJobs() {
        return pipeline.queue.pendingCount(Need.DATA);
    }

    @Override
    public int meshingJobs() {
        return pipeline.queue.pendingCount(Need.FIRST_PICTURE)
                + pipeline.queue.pendingCount(Need.EDIT)
                + pipeline.queue.pendingCount(Need.DETAIL);
    }

    @Override
    public int sectionsDrawn() {
        return pipeline.view == null ? 0 : pipeline.view.drawn();
    }

    @Override
    public boolean editsShown() {
        return pipeline.edits.isEmpty()
                && (pipeline.view == null
                        || pipeline.view.shownVersion() == pipeline.changed.version());
    }

    @Override
    public long memoryBytes() {
        return pipeline.memoryBytes();
    }

    @Override
    public double ringScale() {
        return pipeline.budget.scale();
    }

    @Override
    public double totalMs(Phase phase) {
        return switch (phase) {
            case GENERATING -> pipeline.phases.generating.ms();
            case COARSENING -> pipeline.phases.coarsening.ms();
            case MESHING -> pipeline.phases.meshing.ms();
            case UPLOADING -> pipeline.phases.uploading.ms();
            case STORING -> pipeline.phases.storing.ms();
        };
    }

    @Override
    public double workerMs() {
        return pipeline.queue.workerMs();
    }

    @Override
    public double updateMs() {
        return pipeline.clock.updateMs();
    }
}
