package org.ragnavoxel.destruction.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Jobs that run side by side because the voxels that they can reach lie apart, so that players in
 * different places do not wait for each other.
 */
final class SeparateJobs<T> {
    private static final int MOST = 64;

    /** A game that settles before each step never has a job under way for this many. */
    private static final int STEPS_IN_ORDER = 2;

    private record Place(Box reach, long sinceStep) {}

    private final Map<T, Place> places = new LinkedHashMap<>();
    private long steps;

    /** Counts a step of the physics. */
    void step() {
        steps++;
    }

    void add(T job, Box reach) {
        places.put(job, new Place(reach, steps));
    }

    void remove(T job) {
        places.remove(job);
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    int size() {
        return places.size();
    }

    boolean isFull() {
        return places.size() >= MOST;
    }

    /** Returns whether the steps have gone on while a job is under way. */
    boolean isOld() {
        return !isEmpty() && isOld(places.values().iterator().next());
    }

    /** Returns a copy, the oldest first. */
    List<T> all() {
        return places.isEmpty() ? List.of() : List.copyOf(places.keySet());
    }

    /** Returns whether any job can reach some voxels. */
    boolean reaches(Box voxels) {
        for (Place place : places.values()) {
            if (place.reach.overlaps(voxels)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns whether a job's result may take effect. Results keep the order of their jobs, which
     * makes a run repeatable, but a slow job holds the others up for no more than a few steps.
     */
    boolean mayFinish(T job) {
        Place place = places.get(job);
        return place != null && (isOld(place) || job.equals(places.keySet().iterator().next()));
    }

    private boolean isOld(Place place) {
        return steps - place.sinceStep >= STEPS_IN_ORDER;
    }
}
