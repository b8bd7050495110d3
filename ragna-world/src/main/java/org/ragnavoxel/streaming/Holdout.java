package org.ragnavoxel.streaming;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.work.internal.Task;

/**
 * A place that is not settled yet. Immutable.
 *
 * @param region where it is
 * @param need what it lacks
 * @param waitsFor what holds that up
 */
public record Holdout(Region region, Need need, Wait waitsFor) {
    /** What a place lacks, from the most urgent to the least. Later versions may add more. */
    public enum Need {
        /** Nothing is drawn there. */
        FIRST_MESH,
        /** An edit has yet to be made or shown. */
        EDIT,
        /** It is drawn too coarsely. */
        FINER_MESH,
        /** Its chunks are missing or too coarse. */
        DATA,
        /** It has detail to give up, or changed chunks to store. */
        THINNING
    }

    /** What a place waits for. Later versions may add more. */
    public enum Wait {
        /** More urgent work goes first. */
        ITS_TURN,
        /** Its job is with the workers. */
        A_WORKER,
        /** Its job is done, and an update has to have the budget to take it in. */
        BUDGET,
        /** Its source or its store threw, and it will be tried again. */
        A_RETRY
    }

    static Holdout of(Task task) {
        return new Holdout(
                task.region(),
                switch (task.need()) {
                    case FIRST_PICTURE -> Need.FIRST_MESH;
                    case EDIT -> Need.EDIT;
                    case DETAIL -> Need.FINER_MESH;
                    case DATA, PREFETCH -> Need.DATA;
                    case THINNING -> Need.THINNING;
                },
                switch (task.stage()) {
                    case WAITING -> Wait.ITS_TURN;
                    case WITH_A_WORKER -> Wait.A_WORKER;
                    case WORKED -> Wait.BUDGET;
                    case FAILED -> Wait.A_RETRY;
                });
    }
}
