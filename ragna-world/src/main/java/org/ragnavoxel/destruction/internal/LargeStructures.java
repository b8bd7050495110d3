package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.load.DamageLog;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The places whose last solve was long and broke nothing, such as the roof of a cave. While damage
 * keeps coming they take turns, so that a few players who dig there cannot take all the workers.
 */
final class LargeStructures {
    private static final int MOST = 256;

    /** After a turn there is none for as long as it took, but for at most this many steps. */
    private static final int LONGEST_REST = 60;

    private final Deque<Box> places = new ArrayDeque<>();
    private DamageLog.@Nullable Site solving;
    private long steps;
    private long startedIn;
    private long restsUntil;

    void step() {
        steps++;
    }

    /** Returns the one that some damage touches, if any. */
    @Nullable Box around(DamageLog.Site site) {
        for (Box place : places) {
            if (place.overlaps(site.voxels())) {
                return place;
            }
        }
        return null;
    }

    boolean holdsBack(DamageLog.Site site) {
        return (solving != null || steps < restsUntil) && around(site) != null;
    }

    void started(DamageLog.Site site) {
        if (solving == null && around(site) != null) {
            solving = site;
            startedIn = steps;
        }
    }

    /** Takes the voxels of what was solved if that is large, or else null. */
    void ended(DamageLog.Site site, @Nullable Box large, boolean broke) {
        if (site.equals(solving)) {
            solving = null;
            restsUntil = steps + Math.min(steps - startedIn, LONGEST_REST);
        }
        if (broke) {
            places.removeIf(site.voxels()::overlaps);
        } else if (large != null && places.stream().noneMatch(place -> place.contains(large))) {
            places.removeIf(large::contains);
            places.addFirst(large);
            if (places.size() > MOST) {
                places.removeLast();
            }
        }
    }
}
