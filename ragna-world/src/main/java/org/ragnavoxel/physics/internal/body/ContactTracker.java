package org.ragnavoxel.physics.internal.body;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongFunction;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.physx.ShapeTouch;

/**
 * Makes contacts between entities of what PhysX tells, which is of each hull of a model and each
 * tile of the ground.
 */
public final class ContactTracker {
    /** Slower meetings are the trembling of things at rest, and are no impacts. */
    public static final double LEAST_IMPACT_SPEED = 0.3;

    /** Contacts are lost for a moment as a tile is replaced, or as a body trembles. */
    private static final int STEPS_APART = 3;

    /** Is told of an impact while both sides still have their poses and velocities from before. */
    public interface HardHits {
        /** It need not hear of slower impacts, in metres a second. */
        double LEAST_SPEED = 1.5;

        /** Takes null for the ground. */
        void struck(Body body, @Nullable Body other, Impact impact);
    }

    private record Key(Body body, @Nullable SimulationMember other) {}

    private record Shapes(PhysxScene scene, long lower, long higher) {}

    /** A body, and a member or the ground that it touches. */
    static final class Pair {
        private final Key key;
        private final Set<Shapes> touching = new HashSet<>();
        private @Nullable Impact first;
        private @Nullable Impact hardest;
        private double impulse;
        private int stepsApart;

        private Pair(Key key) {
            this.key = key;
        }
    }

    /** Meetings at some speed, one for each pair in a step. Whoever tells of them takes them. */
    public final Queue<Impact> impacts = new ArrayDeque<>();

    public final Queue<Impact> begun = new ArrayDeque<>();

    /** The very objects that were once in {@link #begun}. */
    public final Queue<Impact> ended = new ArrayDeque<>();

    /** Hears of those between bodies and the ground, as soon as they are known. */
    public @Nullable HardHits hardHits;

    /** Whether PhysX tells when shapes part. If not, a pair is forgotten soon after it has met. */
    boolean followsPairs;

    private final LongFunction<@Nullable SimulationMember> members;
    private final Map<Key, Pair> pairs = new HashMap<>();
    private final Set<Pair> struck = new LinkedHashSet<>();
    private final Set<Pair> apart = new LinkedHashSet<>();

    ContactTracker(LongFunction<@Nullable SimulationMember> members) {
        this.members = members;
    }

    /** Takes a scene's reports, while the members still have their velocities from before. */
    void read(PhysxScene scene) {
        // A new shape may have the number of one that is gone.
        for (ShapeTouch touch : scene.touches()) {
            if (touch.removed()) {
                take(scene, touch);
            }
        }
        for (ShapeTouch touch : scene.touches()) {
            if (!touch.removed()) {
                take(scene, touch);
            }
        }
    }

    /** Takes a meeting with a character, which is told again in each step while it lasts. */
    void touched(Body body, CharacterBody character, Impact impact) {
        Pair pair = pairs.computeIfAbsent(new Key(body, character), ContactTracker::open);
        if (pair.first == null && pair.hardest == null) {
            pair.hardest = impact;
            struck.add(pair);
        }
        pair.stepsApart = 0;
        apart.add(pair);
    }

    /** Sums up a step, once every scene has been read. */
    void endStep() {
        struck.forEach(this::announce);
        struck.clear();
        apart.removeIf(this::hasEnded);
    }

    /** Notes that a body has left its scene, where it touches nothing any more. */
    void left(Body body) {
        for (Pair pair : body.contacts) {
            pair.touching.clear();
            apart.add(pair);
        }
    }

    void clear() {
        List.copyOf(pairs.values()).forEach(this::forget);
        apart.clear();
    }

    private void take(PhysxScene scene, ShapeTouch touch) {
        SimulationMember one = members.apply(touch.firstActor());
        SimulationMember other = members.apply(touch.secondActor());
        boolean swap = !(one instanceof Body) || (other instanceof Body && bits(other) < bits(one));
        if (!((swap ? other : one) instanceof Body body)) {
            return;
        }
        var key = new Key(body, swap ? one : other);
        var shapes =
                new Shapes(
                        scene,
                        Math.min(touch.firstShape(), touch.secondShape()),
                        Math.max(touch.firstShape(), touch.secondShape()));
        ShapeTouch.Patch patch = touch.patch();
        if (patch == null) {
            Pair pair = pairs.get(key);
            if (pair != null && pair.touching.remove(shapes) && pair.touching.isEmpty()) {
                apart.add(pair);
            }
            return;
        }
        SimulationMember second = key.other;
        Entity entity = body.entity;
        if (entity == null || (second != null && second.entity == null)) {
            return;
        }
        Pair pair = pairs.computeIfAbsent(key, ContactTracker::open);
        if (followsPairs) {
            pair.touching.add(shapes);
        } else {
            apart.add(pair);
        }
        pair.stepsApart = 0;
        pair.impulse += patch.impulse();
        Vector3d point = patch.point();
        Vector3d normal = patch.normal().mul(swap ? -1 : 1);
        Vector3d closing = second == null ? new Vector3d() : second.velocityAt(point);
        double speed = Math.max(0, closing.sub(body.velocityAt(point)).dot(normal));
        if (pair.hardest == null || speed > pair.hardest.speed()) {
            pair.hardest =
                    new Impact(
                            entity,
                            second == null ? null : second.entity,
                            point,
                            normal,
                            speed,
                            impulseOf(key, point, normal, speed));
        }
        struck.add(pair);
    }

    /**
     * PhysX tells of a slow meeting a step before it acts on it, so this works out the impulse that
     * stops the two from closing.
     */
    private static double impulseOf(Key key, Vector3d point, Vector3d normal, double speed) {
        if (speed == 0) {
            return 0;
        }
        double give =
                key.body.inverseMassAt(point, normal)
                        + (key.other == null ? 0 : key.other.inverseMassAt(point, normal));
        return give > 0 ? speed / give : 0;
    }

    private void announce(Pair pair) {
        Impact hardest = pair.hardest;
        if (hardest != null) {
            var whole =
                    new Impact(
                            hardest.entity(),
                            hardest.other(),
                            hardest.point(),
                            hardest.normal(),
                            hardest.speed(),
                            Math.max(hardest.impulse(), pair.impulse));
            if (pair.first == null) {
                pair.first = whole;
                begun.add(whole);
            }
            if (whole.speed() >= LEAST_IMPACT_SPEED) {
                impacts.add(whole);
                if (hardHits != null && !(pair.key.other instanceof CharacterBody)) {
                    hardHits.struck(pair.key.body, (Body) pair.key.other, whole);
                }
            }
        }
        pair.hardest = null;
        pair.impulse = 0;
    }

    /** Returns whether a pair that has parted needs no more watching. */
    private boolean hasEnded(Pair pair) {
        if (!pair.touching.isEmpty()) {
            return true;
        }
        Body body = pair.key.body;
        SimulationMember other = pair.key.other;
        // PhysX drops the contacts of a body that is held still, and finds them again later.
        boolean held = body.waiting || body.pinned || (other != null && other.waiting);
        boolean gone = body.closed || (other != null && other.closed);
        if (!gone && (held || ++pair.stepsApart < STEPS_APART)) {
            return false;
        }
        forget(pair);
        if (pair.first != null) {
            ended.add(pair.first);
        }
        return true;
    }

    private static Pair open(Key key) {
        var pair = new Pair(key);
        key.body.contacts.add(pair);
        if (key.other != null) {
            key.other.contacts.add(pair);
        }
        return pair;
    }

    private void forget(Pair pair) {
        pairs.remove(pair.key);
        pair.key.body.contacts.remove(pair);
        if (pair.key.other != null) {
            pair.key.other.contacts.remove(pair);
        }
    }

    private static long bits(SimulationMember member) {
        return member.entity == null ? 0 : member.entity.bits();
    }
}
