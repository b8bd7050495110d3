package org.ragnavoxel.work.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Region;

/** Work that a worker does and the main thread then takes in. */
public abstract class Task {
    /** What a task is for. Earlier ones go first, however far away they are. */
    public enum Need {
        /** Nothing is drawn there yet. */
        FIRST_PICTURE,
        /** A player's change has to be made or shown. */
        EDIT,
        /** What is drawn there is too coarse. */
        DETAIL,
        /** The voxels in memory are missing or too coarse. */
        DATA,
        /** There is more detail than is needed. */
        THINNING,
        /** It may save time later. Nothing waits for it, unless it has failed. */
        PREFETCH
    }

    /** How far a task has come. */
    public enum Stage {
        WAITING,
        WITH_A_WORKER,
        WORKED,
        /** Its work threw, and will be tried again. */
        FAILED
    }

    final Need need;
    final Cost cost;

    // The queue's bookkeeping.
    double rank;
    double expectedMs;
    long workNanos;
    long heldBytes;
    boolean putOff;
    int failures;
    double retryAt;
    volatile Stage stage = Stage.WAITING;
    volatile boolean cancelled;
    @Nullable Throwable failure;

    /** Tasks that share a {@code cost} are expected to take about as long as each other. */
    protected Task(Need need, Cost cost) {
        this.need = need;
        this.cost = cost;
    }

    public final Need need() {
        return need;
    }

    public final Stage stage() {
        return stage;
    }

    /** Returns the place that the task is about, for reports. */
    public abstract Region region();

    /** Returns how far away that place is, in metres. */
    protected abstract double distance();

    /** Orders the tasks of one need, lowest first. */
    protected double order() {
        return distance();
    }

    /** Returns whether the picture lacks something in the camera's view until it is done. */
    protected boolean isMissedInView() {
        return need.compareTo(Need.DETAIL) < 0;
    }

    /** Runs on a worker, and touches nothing that the main thread changes. */
    protected abstract void work();

    /** Runs on the main thread after the work. Returns false to be called again next frame. */
    protected abstract boolean takeIn();

    /** Returns how much heap the result takes until it is taken in. It is asked on the worker. */
    protected long resultBytes() {
        return 0;
    }

    /**
     * Runs on the main thread in place of takeIn if the work threw, before that is thrown on.
     * Returns whether the work is to run again after a while.
     */
    protected boolean retryAfterFailure() {
        return true;
    }

    /** Runs on the main thread when the task is cancelled, to give back what takeIn took. */
    protected void abandon() {}
}
