package org.ragnavoxel.physics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.PieceExchange;
import org.ragnavoxel.destruction.internal.PieceExchange.Part;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.shape.NearestVoxel;

/** Hands the anchors of joints on to whatever has their voxels after one exchange of pieces. */
final class AnchorTransfer {
    private static final Transform TERRAIN = Transform.at(0, 0, 0);

    // A joint itself makes up for less than these.
    private static final double JUMP_METRES = 0.15;
    private static final double JUMP_RADIANS = 0.15;

    /** Merging puts a voxel this near its true place, to which an undo takes it back. */
    private static final double MERGE_ERROR_METRES = 0.05;

    /** An end of a joint. */
    private record End(LiveJoint joint, int index) {
        JointAnchor anchor() {
            return joint.joint.end(index);
        }

        End other() {
            return new End(joint, 1 - index);
        }
    }

    /** An end is suddenly somewhere else. */
    private record Jump(End end, Transform from, Transform to) {}

    private final World world;
    private final Collection<LiveJoint> joints;
    private final AnchorVoxels voxels;
    private final PieceExchange exchange;
    private final Map<Entity, Part> left = new HashMap<>();
    private final List<Jump> jumps = new ArrayList<>();

    AnchorTransfer(
            World world,
            Collection<LiveJoint> joints,
            AnchorVoxels voxels,
            PieceExchange exchange) {
        this.voxels = voxels;
        this.world = world;
        this.joints = joints;
        this.exchange = exchange;
        exchange.left().forEach(part -> left.put(part.entity(), part));
    }

    void apply() {
        for (LiveJoint joint : joints) {
            follow(new End(joint, 0));
            follow(new End(joint, 1));
        }
        if (!jumps.isEmpty()) {
            bringBodiesAlong();
        }
    }

    private void follow(End end) {
        JointAnchor anchor = end.anchor();
        Part from = left.get(anchor.entity());
        if (from != null && anchor.onVoxels()) {
            leavePiece(end, from);
        } else if (exchange.withTerrain() && AnchorVoxels.isOnTerrain(anchor)) {
            Vector3d voxel = end.joint.end(end.index).voxel;
            Transform at = anchor.frame().toTransform();
            Part to =
                    voxel == null
                            ? nearest(at.position(), AnchorVoxels.REACH_METRES)
                            : nearest(voxel, MERGE_ERROR_METRES);
            if (to != null && (voxel == null || !voxels.isHard(voxel))) {
                move(end, at, at, to);
            }
        }
    }

    /** If nothing takes it, it keeps the old entity, and breaks. */
    private void leavePiece(End end, Part from) {
        LocalTransform frame = end.anchor().frame();
        Transform fit = frame.in(from.fitted());
        Part to = nearest(fit.position(), AnchorVoxels.REACH_METRES);
        boolean hadVoxels =
                NearestVoxel.in(
                                from.shape(),
                                frame.toTransform().position(),
                                AnchorVoxels.REACH_METRES)
                        != null;
        if (!hadVoxels) {
            to =
                    exchange.came().stream()
                            .max(Comparator.comparingDouble(part -> part.shape().mass()))
                            .orElse(null);
        }
        if (to != null || exchange.withTerrain()) {
            move(end, fit, frame.in(from.placed()), to);
        } else {
            end.joint.lostVoxels = true;
        }
    }

    /** Returns the new piece that has the voxel nearest to a point, among the fitted poses. */
    private @Nullable Part nearest(Vector3dc point, double reach) {
        Part best = null;
        double least = Double.POSITIVE_INFINITY;
        for (Part part : exchange.came()) {
            Vector3d local = part.fit().toLocal(point, new Vector3d()).div(part.scale());
            Vector3d voxel = NearestVoxel.in(part.shape(), local, reach);
            if (voxel != null && voxel.distance(local) < least) {
                least = voxel.distance(local);
                best = part;
            }
        }
        return best;
    }

    /**
     * Fixes an end to a piece, or with null to the terrain.
     *
     * @param fit its place among the fitted poses
     * @param was its place until now
     */
    private void move(End end, Transform fit, Transform was, @Nullable Part to) {
        var frame = LocalTransform.between(to == null ? TERRAIN : to.fitted(), fit);
        var anchor = new JointAnchor(to == null ? Entity.NONE : to.entity(), frame, true);
        Joint next = end.joint.joint.withEnd(end.index, anchor);
        world.set(end.joint.entity, next);
        end.joint.set(next, end.joint.motor);
        Transform now = frame.in(to == null ? TERRAIN : to.placed());
        if (now.position().distance(was.position()) > JUMP_METRES
                || Math.abs(now.rotation().dot(was.rotation())) < Math.cos(JUMP_RADIANS / 2)) {
            jumps.add(new Jump(end, was, now));
        }
    }

    /** An undo puts a fallen post back at once, and its joint would fling the door after it. */
    private void bringBodiesAlong() {
        Map<Entity, List<End>> ends = new HashMap<>();
        Set<End> jumped = new HashSet<>();
        jumps.forEach(jump -> jumped.add(jump.end));
        for (LiveJoint joint : joints) {
            for (int i = 0; i < 2 && joint.joint.type() != JointType.GRAB; i++) {
                var end = new End(joint, i);
                ends.computeIfAbsent(end.anchor().entity(), _ -> new ArrayList<>()).add(end);
            }
        }
        Set<Entity> done = new HashSet<>();
        exchange.came().forEach(part -> done.add(part.entity()));
        for (Jump jump : jumps) {
            for (Entity entity : hangingFrom(jump.end, ends, jumped, done)) {
                done.add(entity);
                Transform at = world.get(entity, Transform.class);
                world.set(
                        entity,
                        LocalTransform.between(jump.from, at).in(jump.to).withScale(at.scale()));
                world.get(entity, RigidBody.class)
                        .setVelocity(new Vector3d())
                        .setSpin(new Vector3d());
            }
        }
    }

    /** Returns the bodies beyond an end, or none if something that stays put holds one of them. */
    private Set<Entity> hangingFrom(
            End start, Map<Entity, List<End>> ends, Set<End> jumped, Set<Entity> done) {
        Set<Entity> bodies = new LinkedHashSet<>();
        var open = new ArrayDeque<>(List.of(start.other()));
        while (!open.isEmpty()) {
            End end = open.pop();
            Entity entity = end.anchor().entity();
            if (jumped.contains(end) || bodies.contains(entity)) {
                continue;
            }
            if (done.contains(entity) || !isFreeBody(world, entity)) {
                return Set.of();
            }
            bodies.add(entity);
            ends.getOrDefault(entity, List.of()).forEach(own -> open.add(own.other()));
        }
        return bodies;
    }

    static boolean isFreeBody(World world, Entity entity) {
        if (!world.alive(entity)
                || !world.has(entity, RigidBody.class)
                || !world.has(entity, Transform.class)) {
            return false;
        }
        RigidBody body = world.get(entity, RigidBody.class);
        return !body.isClosed() && !body.isKinematic();
    }
}
