package org.ragnavoxel.streaming;

/**
 * Figures that a streamer keeps up to date, for the streamer's thread. Games do not implement this
 * interface.
 */
public interface StreamingStats {
    /** A part of the work whose time is measured. Later versions may add more. */
    enum Phase {
        /** Workers in the terrain source. */
        GENERATING,
        /** Workers bringing changed chunks to the level that is needed. */
        COARSENING,
        /** Workers in the mesher. */
        MESHING,
        /** The main thread staging meshes. */
        UPLOADING,
        /** Workers writing to the chunk store. */
        STORING
    }

    /** Returns how many chunks are in memory, each an entity. */
    int residentChunks();

    /** Returns how many resident chunks are coarser than their ring. */
    int laggingChunks();

    /** Returns how many jobs that bring in chunks are wanted and not yet taken in. */
    int generatingJobs();

    /** Returns how many jobs that mesh sections or make edits are wanted and not yet taken in. */
    int meshingJobs();

    /** Returns how many sections the renderer is given to cull and draw. */
    int sectionsDrawn();

    /** Returns whether every edit asked for so far has been made, and is in the next frame. */
    boolean editsShown();

    /**
     * Returns about how much heap the world takes: its chunks, those in a store in memory, its
     * columns, its pending edits and its undo history.
     */
    long memoryBytes();

    /** Returns the share of their radii that the memory budget leaves the rings, up to 1. */
    double ringScale();

    /** Returns the time spent in a phase so far, over all threads, in milliseconds. */
    double totalMs(Phase phase);

    /** Returns the time that workers have spent on all jobs so far, in milliseconds. */
    double workerMs();

    /** Returns how long the last update took, in milliseconds. */
    double updateMs();
}
