package org.ragnavoxel.physics.internal.body;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.ShapeCast;

/** Notices members that enter and leave shapes. Only what has moved is tested. */
public final class TriggerZones {
    /** A member has entered or left a zone. */
    public record Crossing(Entity zone, Entity member, boolean enters) {}

    /** The place of one trigger, and who is in it. */
    public static final class Zone {
        private final Entity entity;
        private final Map<SimulationMember, Entity> inside = new LinkedHashMap<>();

        /** From where it is to where it was at the last step, unless it has jumped. */
        private final Vector3d back = new Vector3d();

        private ShapeCast shape;
        private int mask;
        private BoundsTree.@Nullable Node<Zone> leaf;

        public Zone(Entity entity, ShapeCast shape) {
            this.entity = entity;
            this.shape = shape;
        }

        public List<Entity> inside() {
            return List.copyOf(inside.values());
        }
    }

    private record Pair(Zone zone, SimulationMember member, Entity entity) {}

    /** So that the shape of a tree, which any query changes, does not show in the order. */
    private static final Comparator<Pair> ORDER =
            Comparator.<Pair>comparingLong(pair -> pair.zone.entity.bits())
                    .thenComparingLong(pair -> pair.entity.bits())
                    .thenComparing(pair -> !pair.member.closed);

    /** Whoever tells of them takes them. */
    public final Queue<Crossing> crossings = new ArrayDeque<>();

    private final Simulation simulation;
    private final BoundsTree<Zone> tree = new BoundsTree<>();
    private final Set<Zone> changed = new LinkedHashSet<>();
    private final Set<Zone> occupied = new LinkedHashSet<>();
    private final Set<Pair> doubtful = new HashSet<>();
    private final Vector3d back = new Vector3d();
    private final Vector3d min = new Vector3d();
    private final Vector3d max = new Vector3d();
    private int zones;

    /** Whether the members' last places are those of the step before. */
    private boolean followed;

    public TriggerZones(Simulation simulation) {
        this.simulation = simulation;
    }

    /**
     * Adds a zone, or gives it another shape or place.
     *
     * @param back to where it has come from, or zero if it has passed through nothing
     */
    public void put(Zone zone, ShapeCast shape, Vector3dc back) {
        zone.back.set(back);
        zone.shape = shape;
        if (zone.leaf == null) {
            zone.leaf = tree.add(zone, zone.shape.min, zone.shape.max);
            zones++;
        } else {
            tree.move(zone.leaf, zone.shape.min, zone.shape.max);
        }
        changed.add(zone);
    }

    /** Sets the bits of the layers that a zone notices. */
    public void setMask(Zone zone, int mask) {
        if (zone.mask != mask) {
            zone.mask = mask;
            changed.add(zone);
        }
    }

    /** Removes a zone, which all that are in it leave. */
    public void remove(Zone zone) {
        if (zone.leaf != null) {
            tree.remove(zone.leaf);
            zone.leaf = null;
            zones--;
        }
        zone.inside.values().forEach(each -> crossings.add(new Crossing(zone.entity, each, false)));
        changed.remove(zone);
        occupied.remove(zone);
    }

    /** Finds the crossings since the last call. */
    public void sense() {
        if (zones == 0) {
            followed = false;
            return;
        }
        for (Zone zone : occupied) {
            for (SimulationMember member : zone.inside.keySet()) {
                if (member.closed || member.unsensed || changed.contains(zone)) {
                    doubt(zone, member);
                }
            }
        }
        for (Zone zone : changed) {
            zone.shape.min.add(zone.back, min).min(zone.shape.min);
            zone.shape.max.add(zone.back, max).max(zone.shape.max);
            simulation.index.forEachIn(min, max, each -> doubt(zone, each));
        }
        simulation.forEachMember(this::findZones);
        List<Pair> pairs = new ArrayList<>(doubtful);
        doubtful.clear();
        pairs.sort(ORDER);
        pairs.forEach(this::test);
        changed.forEach(zone -> zone.back.zero());
        changed.clear();
        simulation.forEachMember(
                member -> {
                    member.sensedAt.set(member.pose.position);
                    member.unsensed = false;
                    member.jumped = false;
                });
        followed = true;
    }

    private void findZones(SimulationMember member) {
        if (member.unsensed && !member.closed) {
            findWayBack(member);
            member.min.add(back, min).min(member.min);
            member.max.add(back, max).max(member.max);
            tree.forEachIn(min, max, zone -> doubt(zone, member));
        }
    }

    /** What was teleported has not passed through anything. */
    private void findWayBack(SimulationMember member) {
        if (hasTravelled(member)) {
            member.sensedAt.sub(member.pose.position, back);
        } else {
            back.zero();
        }
    }

    private boolean hasTravelled(SimulationMember member) {
        boolean glided =
                member instanceof Body body && body.kinematic && body.velocity.lengthSquared() > 0;
        return followed && (glided || !member.jumped);
    }

    private void doubt(Zone zone, SimulationMember member) {
        if (zone.entity.equals(member.entity) && !hasTravelled(member)) {
            zone.back.zero();
        }
        if (member.entity != null && !member.entity.equals(zone.entity)) {
            doubtful.add(new Pair(zone, member, member.entity));
        }
    }

    private void test(Pair pair) {
        Zone zone = pair.zone;
        SimulationMember member = pair.member;
        boolean counts = !member.closed && (zone.mask >> member.layer() & 1) != 0;
        boolean was = zone.inside.containsKey(member);
        boolean is = counts && zone.shape.overlaps(member.placedShape());
        boolean passed = counts && !was && !is && hasPassed(zone, member);
        if (passed || (is && !was)) {
            zone.inside.put(member, pair.entity);
            occupied.add(zone);
            crossings.add(new Crossing(zone.entity, pair.entity, true));
        }
        if (passed || (was && !is)) {
            zone.inside.remove(member);
            if (zone.inside.isEmpty()) {
                occupied.remove(zone);
            }
            crossings.add(new Crossing(zone.entity, pair.entity, false));
        }
    }

    /** Returns whether a member went in and out again within the step. */
    private boolean hasPassed(Zone zone, SimulationMember member) {
        findWayBack(member);
        if (hasTravelled(member)) {
            back.sub(zone.back);
        }
        double metres = back.length();
        if (metres == 0) {
            return false;
        }
        // Seen from the member as it goes back, the zone goes forward. It must be clear at both
        // ends.
        PlacedShape now = member.placedShape();
        var before =
                new PlacedShape(
                        now.shape(),
                        now.position().add(back, new Vector3d()),
                        now.rotation(),
                        now.scale());
        return zone.shape.against(now, back.div(-metres), metres) != null
                && !zone.shape.overlaps(before);
    }
}
