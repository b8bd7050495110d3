package org.ragnavoxel.vulkan.internal.section;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.render.internal.ActorSink.Light;

/**
 * Finds the lamps that were switched between two frames. One that flickers or is carried is not.
 * Lamps have no ids but keep their order, so each is looked for at its own place from the start and
 * from the end of the other frame's list.
 */
final class LampSwitches {
    /** The most that a lamp's colour, range and cone change in a frame, as a share. */
    private static final float MOST_CHANGE = 0.25f;

    private static final double MOST_MOVE_METRES = 0.5;

    private final Consumer<Light> switched;
    private final List<Light> before = new ArrayList<>();
    private int countBefore;

    /** Makes a search that tells {@code switched} of each lamp that has come or gone. */
    LampSwitches(Consumer<Light> switched) {
        this.switched = switched;
    }

    /** Compares the first {@code count} lamps with those of the last call. */
    void compare(List<Light> lamps, int count) {
        reportMissing(lamps, count, before, countBefore);
        reportMissing(before, countBefore, lamps, count);
        for (int i = 0; i < count; i++) {
            if (i == before.size()) {
                before.add(new Light());
            }
            before.get(i).set(lamps.get(i));
        }
        countBefore = count;
    }

    private void reportMissing(List<Light> lamps, int count, List<Light> others, int otherCount) {
        for (int i = 0; i < count; i++) {
            Light lamp = lamps.get(i);
            int fromEnd = i + otherCount - count;
            if (!(i < otherCount && isLike(lamp, others.get(i)))
                    && !(fromEnd >= 0 && isLike(lamp, others.get(fromEnd)))) {
                switched.accept(lamp);
            }
        }
    }

    private static boolean isLike(Light a, Light b) {
        return a.position.distance(b.position) <= MOST_MOVE_METRES
                && a.colour.distance(b.colour) <= MOST_CHANGE * a.colour.length()
                && Math.abs(a.range - b.range) <= MOST_CHANGE * a.range
                && Math.abs(a.outerRadians - b.outerRadians) <= MOST_CHANGE * a.outerRadians
                && (a.innerRadians >= Light.ALL_SIDES || a.axis.distance(b.axis) <= MOST_CHANGE);
    }
}
