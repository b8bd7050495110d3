package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3dc;

/** Finds members by their bounds. It does no work for what moves until it is asked something. */
public final class MemberIndex {
    private final BoundsTree<SimulationMember> tree = new BoundsTree<>();
    private final List<SimulationMember> stale = new ArrayList<>();

    /** Visits at least every open member whose bounds touch a box. The visitor may not ask too. */
    public void forEachIn(
            Vector3dc min, Vector3dc max, Consumer<? super SimulationMember> visitor) {
        refresh();
        tree.forEachIn(
                min,
                max,
                member -> {
                    if (!member.closed) {
                        visitor.accept(member);
                    }
                });
    }

    void cast(
            Vector3dc min,
            Vector3dc max,
            Vector3dc direction,
            double maxMetres,
            BoundsTree.CastVisitor<SimulationMember> visitor) {
        refresh();
        tree.cast(min, max, direction, maxMetres, visitor);
    }

    /** Notes that a member is new, or that its bounds have changed. */
    void moved(SimulationMember member) {
        if (member.staleAt < 0) {
            member.staleAt = stale.size();
            stale.add(member);
        }
    }

    void remove(SimulationMember member) {
        if (member.staleAt >= 0) {
            stale.getLast().staleAt = member.staleAt;
            stale.set(member.staleAt, stale.getLast());
            stale.removeLast();
            member.staleAt = -1;
        }
        if (member.leaf != null) {
            tree.remove(member.leaf);
            member.leaf = null;
        }
    }

    private void refresh() {
        while (!stale.isEmpty()) {
            SimulationMember member = stale.removeLast();
            member.staleAt = -1;
            if (member.leaf == null) {
                member.leaf = tree.add(member, member.min, member.max);
            } else {
                tree.move(member.leaf, member.min, member.max);
            }
        }
    }
}
