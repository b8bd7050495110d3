package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Viewpoint;

/**
 * Finds the sections whose distance from the camera has left a range. No distance changes faster
 * than the camera moves, so each is measured again only after the camera has travelled far enough.
 * All that this reads lies in arrays: a walk of the tree would miss the cache at every section.
 */
final class Watchlist {
    static final int UNWATCHED = -1;

    /** A section's numbers: its lowest corner, its edge, and the two ends of its range. */
    private static final int STRIDE = 6;

    private final Viewpoint eye;
    private final Vector3d lastPosition = new Vector3d();
    private final List<Section> sections = new ArrayList<>();
    private final List<Section> found = new ArrayList<>();
    private double[] numbers = new double[STRIDE * 64];
    private double[] due = new double[64];
    private double earliestDue;
    private double travelled;

    Watchlist(Viewpoint eye) {
        this.eye = eye;
    }

    /** Has a section found while its distance is outside {@code [nearest, furthest)}. */
    void watch(Section section, double nearest, double furthest) {
        if (section.watchIndex == UNWATCHED) {
            section.watchIndex = sections.size();
            sections.add(section);
            if (sections.size() > due.length) {
                due = Arrays.copyOf(due, 2 * due.length);
                numbers = Arrays.copyOf(numbers, STRIDE * due.length);
            }
        }
        SectionKey key = section.key;
        double edge = key.metres();
        int at = STRIDE * section.watchIndex;
        numbers[at] = key.x() * edge;
        numbers[at + 1] = key.y() * edge;
        numbers[at + 2] = key.z() * edge;
        numbers[at + 3] = edge;
        numbers[at + 4] = nearest;
        numbers[at + 5] = furthest;
        due[section.watchIndex] = 0;
        earliestDue = 0;
    }

    void unwatch(Section section) {
        int index = section.watchIndex;
        if (index != UNWATCHED) {
            Section last = sections.removeLast();
            if (index < sections.size()) {
                sections.set(index, last);
                due[index] = due[last.watchIndex];
                System.arraycopy(
                        numbers, STRIDE * last.watchIndex, numbers, STRIDE * index, STRIDE);
                last.watchIndex = index;
            }
            section.watchIndex = UNWATCHED;
        }
    }

    /** Returns the sections that are outside their ranges, in a list that the next call reuses. */
    List<Section> strayed() {
        travelled += lastPosition.distance(eye.position());
        lastPosition.set(eye.position());
        found.clear();
        if (travelled >= earliestDue) {
            double earliest = Double.POSITIVE_INFINITY;
            for (int i = 0; i < sections.size(); i++) {
                if (due[i] <= travelled) {
                    measure(i);
                }
                if (due[i] < earliest) {
                    earliest = due[i];
                }
            }
            earliestDue = earliest;
        }
        return found;
    }

    private void measure(int index) {
        int at = STRIDE * index;
        double distance =
                eye.distanceTo(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
        double nearest = numbers[at + 4];
        double furthest = numbers[at + 5];
        if (distance < nearest || distance >= furthest) {
            found.add(sections.get(index));
        } else {
            due[index] = travelled + Math.min(distance - nearest, furthest - distance);
        }
    }
}
