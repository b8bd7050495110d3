package org.ragnavoxel.physics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.PieceExchange;
import org.ragnavoxel.destruction.internal.PieceExchange.Part;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;

/** Gives a piece or an object that an undo has brought back the joints that broke with it. */
final class JointHistory {
    /** One blow can reach the terrain under a joint this many steps before it does the object. */
    private static final int STEPS_APART = 60;

    /**
     * An end as it was when its piece left.
     *
     * @param far where the other end was, if it was loaded
     */
    private record Held(LiveJoint joint, int index, JointAnchor anchor, @Nullable Transform far) {}

    private record Broken(LiveJoint joint, long step) {}

    private final World world;
    private final Function<Entity, LiveJoint> takeIn;

    /** By the state of a part, for as long as the undo history keeps that. */
    private final Map<Object, List<Held>> held = new WeakHashMap<>();

    private final Deque<Broken> justBroken = new ArrayDeque<>();
    private long steps;

    /** Takes what makes a new entity's joint a live one. */
    JointHistory(World world, Function<Entity, LiveJoint> takeIn) {
        this.world = world;
        this.takeIn = takeIn;
    }

    /** Notes a joint that is about to be removed, as what it was fixed to has gone. */
    void broke(LiveJoint joint, boolean hasOwnEntity) {
        List<Object> all = new ArrayList<>(world.components(joint.entity));
        all.removeIf(
                each -> each instanceof Joint || !(hasOwnEntity || each instanceof JointMotor));
        joint.remains = all;
        if (!joint.lostVoxels) {
            justBroken.add(new Broken(joint, steps));
        }
    }

    void step() {
        steps++;
        while (!justBroken.isEmpty() && steps - justBroken.peek().step > STEPS_APART) {
            justBroken.remove();
        }
    }

    /** Takes an exchange before any anchor has followed it. */
    void follow(PieceExchange exchange, Collection<LiveJoint> present) {
        if (present.isEmpty() && justBroken.isEmpty() && held.isEmpty()) {
            return;
        }
        Map<Entity, Part> left = new HashMap<>();
        for (Part part : exchange.left()) {
            left.put(part.entity(), part);
            held.remove(part.state());
        }
        present.forEach(joint -> note(joint, left));
        justBroken.forEach(broken -> note(broken.joint, left));
        for (Part part : exchange.came()) {
            List<Held> ends = held.remove(part.state());
            if (ends != null) {
                exchange.afterwards().add(() -> ends.forEach(end -> restore(end, part)));
            }
        }
    }

    /** Gives a broken joint a new entity, and returns false if it has one. */
    boolean revive(LiveJoint joint, Joint next) {
        List<Object> remains = joint.remains;
        if (remains != null) {
            remains.add(next);
            joint.successor = takeIn.apply(world.create(remains.toArray()));
            joint.remains = null;
        }
        return remains != null;
    }

    /** Stops a free body at a place. A door that has fallen would be flung at its hinge. */
    void putBack(Entity entity, Transform place) {
        if (AnchorTransfer.isFreeBody(world, entity)) {
            world.set(entity, place);
            world.get(entity, RigidBody.class).setVelocity(new Vector3d()).setSpin(new Vector3d());
        }
    }

    private void note(LiveJoint joint, Map<Entity, Part> left) {
        for (int i = 0; i < 2 && !joint.lostVoxels && joint.joint.type() != JointType.GRAB; i++) {
            JointAnchor anchor = joint.joint.end(i);
            Part part = left.get(anchor.entity());
            if (part != null) {
                Transform far = JointEnd.placeOf(world, joint.joint.end(1 - i));
                held.computeIfAbsent(part.state(), _ -> new ArrayList<>())
                        .add(new Held(joint, i, anchor, far));
            }
        }
    }

    private void restore(Held end, Part part) {
        LiveJoint joint = end.joint;
        while (joint.successor != null) {
            joint = joint.successor;
        }
        var anchor = new JointAnchor(part.entity(), end.anchor.frame(), end.anchor.onVoxels());
        Joint next = joint.joint.withEnd(end.index, anchor);
        if (!revive(joint, next)) {
            if (!hasLetGo(joint, end.index)) {
                return;
            }
            joint.lostVoxels = false;
            world.set(joint.entity, next);
            joint.set(next, joint.motor);
        }
        putBack(part, end.far, JointEnd.placeOf(world, next.end(1 - end.index)));
    }

    /** Returns whether the next step would break a joint for want of an end. */
    private boolean hasLetGo(LiveJoint joint, int index) {
        JointAnchor anchor = joint.joint.end(index);
        boolean gone =
                !anchor.isInWorld()
                        && !world.alive(anchor.entity())
                        && !world.isReserved(anchor.entity());
        return (joint.lostVoxels || gone)
                && world.alive(joint.entity)
                && world.has(joint.entity, Joint.class);
    }

    private void putBack(Part part, @Nullable Transform farThen, @Nullable Transform farNow) {
        if (farThen != null && farNow != null) {
            Transform place = LocalTransform.between(farThen, part.fitted()).in(farNow);
            putBack(part.entity(), place.withScale(part.scale()));
        }
    }
}
