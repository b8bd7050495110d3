package org.ragnavoxel.work.internal;

import org.jspecify.annotations.Nullable;

/** Work that a worker does and the main thread then takes in. */
public abstract class Task {
    /** What a task is for. Earlier ones go first, however far away they are. */
    public enum Need {
        /** Nothing is drawn there yet. */
        FIRST_PICTURE,
        /** What is drawn there is too coarse. */
        DETAIL,
        /** The voxels in memory are missing or too coarse. */
        DATA,
        /** The voxels in memory are finer than they need be. */
        THINNING
    }

    final Need need;
    final Cost cost;

    // The queue's bookkeeping.
    double rank;
    double expectedMs;
    long workNanos;
    volatile boolean cancelled;
    @Nullable Throwable failure;

    /** Tasks that share a {@code cost} are expected to take about as long as each other. */
    protected Task(Need need, Cost cost) {
        this.need = need;
        this.cost = cost;
    }

    /** Returns how far away the place of the task is, in metres. */
    protected abstract double distance(Viewpoint viewpoint);

    /** Orders the tasks of one need, lowest first. */
    protected double order(Viewpoint viewpoint) {
        return distance(viewpoint);
    }

    /** Runs on a worker, and touches nothing that the main thread changes. */
    protected abstract void work();

    /** Runs on the main thread after the work. Returns false to be called again next frame. */
    protected abstract boolean takeIn();

    /** Runs on the main thread when the task is cancelled, to give back what takeIn took. */
    protected void abandon() {}
}
