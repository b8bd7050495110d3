package org.ragnavoxel.destruction.internal;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Fragment;

/** Opens the cracks of sections one after another, outwards from where their piece was struck. */
final class CrackFront {
    private record Due(long step, Vector3dc place, Piece section) {}

    /** Which worker was quicker must not show in the order. */
    private final Queue<Due> waiting =
            new PriorityQueue<>(
                    Comparator.comparingLong(Due::step)
                            .thenComparingDouble(due -> due.place.y())
                            .thenComparingDouble(due -> due.place.x())
                            .thenComparingDouble(due -> due.place.z()));

    /**
     * Takes a piece's sections, one for each fragment. About one is due in each step from now on.
     */
    void add(PieceHit.Cracked hit, List<Fragment> fragments, List<Piece> sections, long step) {
        Vector3dc start = hit.cracks().start();
        List<Integer> order =
                IntStream.range(0, fragments.size())
                        .boxed()
                        .sorted(
                                Comparator.comparingDouble(
                                        i -> fragments.get(i).position().distance(start)))
                        .toList();
        long all = fragments.stream().mapToLong(each -> each.solid().count()).sum();
        long nearer = 0;
        for (int i : order) {
            Piece section = sections.get(i);
            section.closedCracks = new PieceHit.Sectioned(hit, fragments.get(i).origin());
            long due = step + hit.cracks().sections() * nearer / all;
            waiting.add(new Due(due, new Vector3d(section.pose.position), section));
            nearer += section.shape.count();
        }
    }

    /** Takes the next section that is due by a step. */
    @Nullable Piece poll(long step) {
        return waiting.isEmpty() || waiting.element().step > step ? null : waiting.remove().section;
    }
}
