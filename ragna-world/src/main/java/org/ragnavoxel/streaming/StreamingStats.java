package org.ragnavoxel.streaming;

/** Figures that a streamer keeps up to date. Games do not implement this interface. */
public interface StreamingStats {
    /** Returns how many chunks are in memory, each an entity. */
    int residentChunks();

    /** Returns how many sections the renderer is given to cull and draw. */
    int sectionsDrawn();

    /** Returns how many jobs are wanted and not yet taken in. */
    int jobsPending();

    /** Returns the time that workers have spent on all jobs so far, in milliseconds. */
    double workerMs();

    /** Returns how long the last update took, in milliseconds. */
    double updateMs();
}
