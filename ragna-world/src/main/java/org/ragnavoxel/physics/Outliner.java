package org.ragnavoxel.physics;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.PhysicsOutlines.LineSink;
import org.ragnavoxel.physics.PhysicsOutlines.Subject;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.body.SimulationMember;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.Compound;
import org.ragnavoxel.physics.internal.shape.HullEdges;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/** Makes the lines of {@link PhysicsOutlines}. It takes no part in a step. */
final class Outliner implements SimulationFeature {
    private static final int GROUND = 0x50FFFFFF;
    private static final int MOVING = 0xFF50FF50;
    private static final int RESTING = 0xFF5090FF;
    private static final int WAITING = 0xFFFF4040;
    private static final int KINEMATIC = 0xFFC0C0C0;
    private static final int CHARACTER = 0xFF40FFFF;
    private static final int TRIGGER = 0xFFFF50FF;
    private static final int JOINT = 0xFFFFE030;

    private static final int SEGMENTS_A_TURN = 24;
    private static final double GIZMO_METRES = 0.3;

    private final World world;
    private final Simulation simulation;

    @SuppressWarnings("UndefinedEquals") // A hull is known by its identity.
    private final Map<float[], List<Vector3dc>> edgesOfHulls = new WeakHashMap<>();

    Outliner(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
    }

    void draw(Set<Subject> subjects, Vector3dc around, double metres, LineSink lines) {
        Vector3d min = around.sub(metres, metres, metres, new Vector3d());
        Vector3d max = around.add(metres, metres, metres, new Vector3d());
        if (subjects.contains(Subject.GROUND) && simulation.terrain != null) {
            simulation.terrain.ground.tiles.forEachEdge(
                    around, metres, (from, to) -> lines.line(from, to, GROUND));
        }
        simulation.index.forEachIn(
                min,
                max,
                member -> {
                    if (!member.closed
                            && subjects.contains(
                                    member instanceof Body ? Subject.BODIES : Subject.CHARACTERS)) {
                        member(member, lines);
                    }
                });
        if (subjects.contains(Subject.TRIGGERS)) {
            for (Entity entity : world.query(Trigger.class).with(Transform.class).entities()) {
                PlacedShape placed =
                        world.get(entity, Trigger.class)
                                .collider()
                                .at(world.get(entity, Transform.class));
                double reach =
                        placed.scale()
                                * (placed.shape().middle().length()
                                        + placed.shape().half().length());
                if (placed.position().distance(around) < metres + reach) {
                    shape(placed, TRIGGER, lines);
                }
            }
        }
        if (subjects.contains(Subject.JOINTS)) {
            world.query(Joint.class)
                    .entities()
                    .forEach(entity -> joint(entity, around, metres, lines));
        }
    }

    private void member(SimulationMember member, LineSink lines) {
        if (!(member instanceof Body body)) {
            shape(member.placedShape(), CHARACTER, lines);
            return;
        }
        int colour =
                body.kinematic
                        ? KINEMATIC
                        : body.waiting ? WAITING : body.asleep ? RESTING : MOVING;
        shape(body.placedShape(), colour, lines);
        Entity entity = body.entity;
        if (entity != null && world.alive(entity) && world.has(entity, Vehicle.class)) {
            List<Wheel> wheels = world.get(entity, Vehicle.class).wheels();
            for (int i = 0; i < wheels.size(); i++) {
                Wheel wheel = wheels.get(i);
                WheelState state = VehicleState.of(world, entity).wheels().get(i);
                Quaterniond turn =
                        body.pose.rotation.rotateY(-state.steerAngle(), new Quaterniond());
                Vector3d hub = new Vector3d(wheel.x(), wheel.y() + state.lift(), wheel.z());
                var pen =
                        new Pen(
                                body.pose.toWorld(hub, hub),
                                turn.rotateX(-state.angle()),
                                1,
                                colour,
                                lines);
                for (double x : new double[] {-wheel.width() / 2, wheel.width() / 2}) {
                    pen.arc(x, wheel.radius(), 0, 2 * Math.PI);
                    pen.line(x, 0, 0, x, wheel.radius(), 0);
                }
            }
        }
    }

    private void shape(PlacedShape placed, int colour, LineSink lines) {
        var pen = new Pen(placed.position(), placed.rotation(), placed.scale(), colour, lines);
        switch (placed.shape()) {
            case Compound whole ->
                    whole.parts().forEach(part -> shape(placed.place(part), colour, lines));
            case CollisionShape.Cuboid(Vector3dc half) -> pen.box(half);
            case CollisionShape.Capsule(double radius, double reach) -> pen.capsule(radius, reach);
            case VoxelShape voxels -> {
                for (float[] hull : voxels.hulls()) {
                    List<Vector3dc> ends = edgesOfHulls.computeIfAbsent(hull, HullEdges::of);
                    for (int i = 0; i < ends.size(); i += 2) {
                        pen.line(ends.get(i), ends.get(i + 1));
                    }
                }
            }
        }
    }

    private void joint(Entity entity, Vector3dc around, double metres, LineSink lines) {
        Joint joint = world.get(entity, Joint.class);
        Transform body = JointEnd.placeOf(world, joint.body());
        Transform base = JointEnd.placeOf(world, joint.base());
        if (body == null
                || base == null
                || Math.min(body.position().distance(around), base.position().distance(around))
                        > metres) {
            return;
        }
        JointState state = JointState.of(world, entity);
        boolean strained =
                state.force() > 0.8 * joint.breakForce()
                        || state.torque() > 0.8 * joint.breakTorque();
        int colour = strained ? WAITING : JOINT;
        lines.line(base.position(), body.position(), colour);
        var moved = new Pen(body.position(), body.rotation(), 1, colour, lines);
        var fixed = new Pen(base.position(), base.rotation(), 1, colour, lines);
        moved.box(new Vector3d(0.03));
        fixed.box(new Vector3d(0.05));
        if (joint.type() == JointType.SLIDER) {
            fixed.line(
                    Math.max(joint.lower(), -metres), 0, 0, Math.min(joint.upper(), metres), 0, 0);
        } else if (joint.type().turns()) {
            boolean limited = Double.isFinite(joint.lower());
            fixed.line(-GIZMO_METRES, 0, 0, GIZMO_METRES, 0, 0);
            fixed.arc(
                    0,
                    GIZMO_METRES,
                    limited ? joint.lower() : 0,
                    limited ? joint.upper() : 2 * Math.PI);
            moved.line(0, 0, 0, 0, GIZMO_METRES, 0);
        }
        if (joint.cone() < Math.PI) {
            fixed.arc(
                    GIZMO_METRES * Math.cos(joint.cone()),
                    GIZMO_METRES * Math.sin(joint.cone()),
                    0,
                    2 * Math.PI);
        }
    }

    /** Draws in the space of a shape. */
    private record Pen(
            Vector3dc origin, Quaterniondc rotation, double scale, int colour, LineSink lines) {
        void line(Vector3dc from, Vector3dc to) {
            lines.line(toWorld(from), toWorld(to), colour);
        }

        void line(double x0, double y0, double z0, double x1, double y1, double z1) {
            line(new Vector3d(x0, y0, z0), new Vector3d(x1, y1, z1));
        }

        void box(Vector3dc half) {
            for (int edge = 0; edge < 4; edge++) {
                int a = 2 * (edge & 1) - 1;
                int b = (edge & 2) - 1;
                line(new Vector3d(-1, a, b).mul(half), new Vector3d(1, a, b).mul(half));
                line(new Vector3d(a, -1, b).mul(half), new Vector3d(a, 1, b).mul(half));
                line(new Vector3d(a, b, -1).mul(half), new Vector3d(a, b, 1).mul(half));
            }
        }

        void capsule(double radius, double reach) {
            for (int end = -1; end <= 1; end += 2) {
                Vector3d centre = toWorld(new Vector3d(0, end * reach, 0));
                for (int plane = 0; plane < 2; plane++) {
                    Quaterniond turn = rotation.rotateY(plane * Math.PI / 2, new Quaterniond());
                    var upright = new Pen(centre, turn, scale, colour, lines);
                    upright.arc(0, end * radius, -Math.PI / 2, Math.PI / 2);
                    upright.line(0, 0, end * radius, 0, -2 * end * reach, end * radius);
                }
                Quaterniond flat = rotation.rotateZ(Math.PI / 2, new Quaterniond());
                new Pen(centre, flat, scale, colour, lines).arc(0, radius, 0, 2 * Math.PI);
            }
        }

        /** Draws part of a circle about the X axis, whose angles count from Y. */
        void arc(double x, double radius, double from, double to) {
            int segments = (int) Math.ceil((to - from) / (2 * Math.PI) * SEGMENTS_A_TURN);
            for (int i = 0; i < segments; i++) {
                line(
                        new Vector3d(x, radius, 0).rotateX(from + (to - from) * i / segments),
                        new Vector3d(x, radius, 0)
                                .rotateX(from + (to - from) * (i + 1) / segments));
            }
        }

        private Vector3d toWorld(Vector3dc local) {
            return rotation.transform(local.mul(scale, new Vector3d())).add(origin);
        }
    }
}
