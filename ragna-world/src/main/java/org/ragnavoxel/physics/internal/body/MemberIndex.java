package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.shape.BoxCast;

/**
 * Finds members by their bounds. It does no work for what moves until it is asked something. Each
 * query then files some of those anew and tests the rest one by one, which for a few queries in a
 * step is far quicker.
 */
public final class MemberIndex {
    private static final int FEWEST_FILED = 16;
    private static final int SHARE_FILED = 16;

    private final BoundsTree<SimulationMember> tree = new BoundsTree<>();
    private final List<SimulationMember> stale = new ArrayList<>();

    /** How many casts are under way. A filter of the game's may ask during one. */
    private int casts;

    /** Visits at least every open member whose bounds touch a box. The visitor may not ask too. */
    public void forEachIn(
            Vector3dc min, Vector3dc max, Consumer<? super SimulationMember> visitor) {
        refresh();
        tree.forEachIn(
                min,
                max,
                member -> {
                    if (!member.closed && member.staleAt < 0) {
                        visitor.accept(member);
                    }
                });
        for (SimulationMember member : stale) {
            if (!member.closed && touches(member, min, max)) {
                visitor.accept(member);
            }
        }
    }

    void cast(
            Vector3dc min,
            Vector3dc max,
            Vector3dc direction,
            double maxMetres,
            BoundsTree.CastVisitor<SimulationMember> visitor) {
        refresh();
        casts++;
        try {
            tree.cast(
                    min,
                    max,
                    direction,
                    castAtStale(new BoxCast(min, max, direction), maxMetres, visitor),
                    (member, left) -> member.staleAt < 0 ? visitor.visit(member, left) : left);
        } finally {
            casts--;
        }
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

    private double castAtStale(
            BoxCast cast, double maxMetres, BoundsTree.CastVisitor<SimulationMember> visitor) {
        double slack = BoundsTree.ROUNDING_METRES;
        double reach = maxMetres;
        for (int i = 0; i < stale.size(); i++) {
            SimulationMember member = stale.get(i);
            Vector3dc low = member.min;
            Vector3dc high = member.max;
            if (cast.entry(
                            low.x() - slack,
                            low.y() - slack,
                            low.z() - slack,
                            high.x() + slack,
                            high.y() + slack,
                            high.z() + slack)
                    <= reach) {
                reach = visitor.visit(member, reach);
            }
        }
        return reach;
    }

    private static boolean touches(SimulationMember member, Vector3dc min, Vector3dc max) {
        double slack = BoundsTree.ROUNDING_METRES;
        return member.min.x - slack <= max.x()
                && member.max.x + slack >= min.x()
                && member.min.z - slack <= max.z()
                && member.max.z + slack >= min.z()
                && member.min.y - slack <= max.y()
                && member.max.y + slack >= min.y();
    }

    private void refresh() {
        int left = Math.max(0, stale.size() - FEWEST_FILED - stale.size() / SHARE_FILED);
        while (casts == 0 && stale.size() > left) {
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
