package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;

/** Joints against known answers. */
class JointTest {
    private static final double G = 9.81;
    private static final Vector3d UP = at(0, 1, 0);

    @AutoClose private final Lab lab = new Lab();
    private final World world = lab.world;
    private final List<JointBreak> breaks = new ArrayList<>();

    JointTest() {
        var _ = Joints.of(lab.physics).onBreak(breaks::add);
    }

    @Test
    void aPendulumHasItsPeriodOnEveryKindOfJoint() {
        Vector3d pivot = at(16, 8, 16);
        Vector3d start = at(0, -2, 0).rotateZ(0.1).add(pivot);
        for (JointType type :
                List.of(JointType.HINGE, JointType.BALL, JointType.DISTANCE, JointType.ROPE)) {
            Entity bob = ball(start, 5);
            Joint.Ends ends = Joint.toPoint(world, bob);
            world.create(
                    switch (type) {
                        case HINGE -> ends.hinge(pivot, at(0, 0, 1));
                        case BALL -> ends.ball(pivot);
                        case DISTANCE -> ends.distance(start, pivot);
                        default -> ends.rope(start, pivot);
                    });
            double period = period(() -> lab.position(bob).x - pivot.x);
            assertEquals(2 * Math.PI * Math.sqrt(2 / G), period, 0.01, type.name());
            assertEquals(2, lab.position(bob).distance(pivot), 0.002, type.name());
            world.destroy(bob);
        }
    }

    @Test
    void aSpringHasItsPeriodAndSagsByTheWeight() {
        Entity bob = ball(at(16, 6, 16), 10);
        Entity spring =
                world.create(
                        Joint.toPoint(world, bob).spring(at(16, 6, 16), at(16, 8, 16), 400, 0));
        double sag = 10 * G / 400;
        assertEquals(
                2 * Math.PI * Math.sqrt(10.0 / 400),
                period(() -> lab.position(bob).y - 6 + sag),
                0.02);
        change(spring, joint(spring).withSpring(400, 60));
        lab.rest();
        assertEquals(2 + sag, state(spring).position(), 0.005);
        assertEquals(10 * G, state(spring).force(), 2);

        lab.physics.configure(lab.physics.config().withGravity(0));
        change(spring, joint(spring).withRest(3));
        lab.rest();
        assertEquals(3, state(spring).position(), 0.01);
        change(spring, joint(spring).withLimits(1, 2.5));
        lab.run(1);
        assertEquals(2.5, state(spring).position(), 0.005);
    }

    @Test
    void aRopeIsSlackWhereARodPushes() {
        Entity roped = ball(at(12, 8, 16), 1);
        Entity propped = ball(at(20, 8, 16), 1);
        world.create(Joint.toPoint(world, roped).rope(at(12, 8, 16), at(12, 7, 16)));
        world.create(Joint.toPoint(world, propped).distance(at(20, 8, 16), at(20, 7, 16)));
        lab.run(1.5);
        assertEquals(6, lab.position(roped).y, 0.02);
        assertEquals(8, lab.position(propped).y, 0.01);
    }

    @Test
    void aHingeKeepsToItsLimitsAndItsMotorCountsTurns() {
        Entity door = box(at(16.5, 4, 16), 1, 2, 0.1, 20);
        Entity hinge =
                world.create(
                        Joint.toPoint(world, door).hinge(at(16, 4, 16), UP).withLimits(-0.5, 4));
        world.add(hinge, JointMotor.atSpeed(2, 500));
        lab.run(1);
        assertEquals(2, state(hinge).speed(), 0.01);
        assertEquals(2, lab.body(door).spin().y, 0.01);
        lab.rest();
        assertEquals(4, state(hinge).position(), 0.01);

        world.remove(hinge, JointMotor.class);
        lab.body(door).applyImpulse(at(0, 0, 200).rotateY(4), lab.position(door));
        double least = 4;
        for (int step = 0; step < 120; step++) {
            lab.step();
            least = Math.min(least, state(hinge).position());
        }
        assertEquals(-0.5, least, 0.03);

        change(hinge, joint(hinge).withLimits(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
        world.add(hinge, JointMotor.toPosition(-15, 6, 500));
        lab.rest();
        assertEquals(-15, state(hinge).position(), 0.01);
        assertEquals(
                0, lab.position(door).distance(at(0.5, 0, 0).rotateY(-15).add(16, 4, 16)), 0.01);
    }

    @Test
    void aSpringClosesADoorAndFrictionHoldsALid() {
        Entity door = box(at(16.5, 4, 16), 1, 2, 0.1, 20);
        Entity hinge =
                world.create(
                        Joint.toPoint(world, door)
                                .hinge(at(16, 4, 16), UP)
                                .withLimits(0, 2)
                                .withSpring(40, 20)
                                .withRest(1.5));
        Entity held = box(at(8.5, 6, 8), 1, 0.1, 1, 10);
        Entity weak = box(at(8.5, 6, 12), 1, 0.1, 1, 10);
        Entity firm =
                world.create(
                        Joint.toPoint(world, held)
                                .hinge(at(8, 6, 8), at(0, 0, 1))
                                .withFriction(1.1 * 5 * G));
        Entity loose =
                world.create(
                        Joint.toPoint(world, weak)
                                .hinge(at(8, 6, 12), at(0, 0, 1))
                                .withFriction(0.8 * 5 * G));
        lab.rest();
        assertEquals(1.5, state(hinge).position(), 0.02);
        assertEquals(0, state(firm).position(), 0.01);
        assertTrue(state(loose).position() < -0.6, state(loose)::toString);
    }

    @Test
    void aSliderLiftsNoMoreThanItsMotorsForce() {
        Entity lift = box(at(16, 4, 16), 1, 0.2, 1, 100);
        Entity slider =
                world.create(
                        Joint.toPoint(world, lift).slider(at(16, 4, 16), UP).withLimits(-1, 3));
        world.add(slider, JointMotor.atSpeed(1, 0.9 * 100 * G));
        lab.run(2);
        assertEquals(-1, state(slider).position(), 0.01);
        world.set(slider, JointMotor.toPosition(2, 0.05, 2 * 100 * G));
        lab.run(4);
        assertEquals(-0.8, state(slider).position(), 0.01, "A slow motor must not fall asleep");
        world.set(slider, JointMotor.toPosition(2, 2, 2 * 100 * G));
        lab.rest();
        assertEquals(0, lab.position(lift).distance(16, 6, 16), 0.01);
    }

    @Test
    void aBallJointKeepsToItsCone() {
        Entity bob = ball(at(16, 7, 16), 5);
        world.create(Joint.toPoint(world, bob).ball(at(16, 8, 16)).withCone(0.5));
        lab.body(bob).setVelocity(at(3, 0, 2));
        double most = 0;
        for (int step = 0; step < 60; step++) {
            lab.step();
            most = Math.max(most, lab.position(bob).sub(16, 8, 16).angle(at(0, -1, 0)));
        }
        assertEquals(0.5, most, 0.03);
    }

    @Test
    void aWinchLiftsALoadUnlessThatIsTooHeavy() {
        Entity crate = box(at(16, 2.25, 16), 0.5, 0.5, 0.5, 200);
        Entity rope =
                world.create(Joint.toPoint(world, crate).rope(at(16, 2.5, 16), at(16, 8.5, 16)));
        world.add(rope, JointMotor.toPosition(3, 1, 0.8 * 200 * G));
        lab.run(2);
        assertEquals(2.25, lab.position(crate).y, 0.05);
        world.set(rope, JointMotor.toPosition(3, 1, 1.5 * 200 * G));
        lab.run(3.5);
        assertEquals(5.25, lab.position(crate).y, 0.02);
        assertEquals(3, joint(rope).rest(), 0.003);
    }

    @Test
    void aWeldBreaksAtItsForceOrTorqueAndSaysSo() {
        Entity post =
                world.create(
                        Transform.at(16, 6, 16),
                        RigidBody.builder(Collider.box(1, 1, 1)).kinematic(true).build());
        Entity beam = box(at(17.5, 6, 16), 2, 0.2, 0.2, 50);
        Joint weld = Joint.between(world, beam, post).fixed(at(16.5, 6, 16));
        Entity joint =
                world.create(weld.withBreakForce(1.1 * 50 * G).withBreakTorque(1.1 * 50 * G));
        lab.run(1);
        assertEquals(50 * G, state(joint).force(), 5);
        assertEquals(50 * G, state(joint).torque(), 5);
        assertEquals(6, lab.position(beam).y, 0.002);
        assertEquals(List.of(joint), Joints.of(lab.physics).attachedTo(post));

        change(joint, weld.withBreakTorque(0.9 * 50 * G));
        lab.run(1.5);
        assertEquals(1, breaks.size());
        assertEquals(
                new JointBreak(
                        joint,
                        weld.withBreakTorque(0.9 * 50 * G),
                        JointBreak.Why.OVERLOADED,
                        at(16.5, 6, 16)),
                breaks.getFirst());
        assertFalse(world.alive(joint));
        assertTrue(lab.position(beam).y < 3);
    }

    @Test
    void aChainBearsAHundredTimesTheWeightOfALink() {
        Entity above = null;
        for (int i = 0; i < 10; i++) {
            Entity link = box(at(16, 9.85 - 0.3 * i, 16), 0.1, 0.3, 0.1, i == 9 ? 100 : 1);
            Joint.Ends ends =
                    above == null ? Joint.toPoint(world, link) : Joint.between(world, link, above);
            world.create(ends.ball(at(16, 10 - 0.3 * i, 16)));
            above = link;
        }
        lab.body(above).setVelocity(at(2, 0, 0));
        double longest = 0;
        for (int step = 0; step < 240; step++) {
            lab.step();
            longest = Math.max(longest, lab.position(above).distance(16, 10, 16));
        }
        assertEquals(2.85, longest, 0.15);
    }

    @Test
    void whatHangsFallsWhenItsJointOrItsOtherEndGoes() {
        Entity hook = world.create(Transform.at(12, 8, 16));
        Entity first = ball(at(12, 7, 16), 1);
        Entity second = ball(at(20, 7, 16), 1);
        world.create(Joint.between(world, first, hook).rope(at(12, 7, 16), at(12, 8, 16)));
        Entity joint = world.create(Joint.toPoint(world, second).fixed(at(20, 7, 16)));
        lab.rest();
        for (int step = 1; step <= 60; step++) {
            world.set(hook, Transform.at(12, 8 + step / 60.0, 16));
            lab.step();
        }
        lab.run(1);
        assertEquals(8, lab.position(first).y, 0.01);

        world.destroy(hook);
        world.destroy(joint);
        lab.run(2);
        assertTrue(lab.position(first).y < 2.3 && lab.position(second).y < 2.3);
        assertEquals(
                List.of(JointBreak.Why.ENTITY_GONE), breaks.stream().map(JointBreak::why).toList());
    }

    @Test
    void jointedBodiesStayTogetherThroughManyScenes() {
        try (var space = new World();
                var physics = new Physics(space)) {
            physics.configure(physics.config().withGravity(0));
            Entity[] ends = new Entity[2];
            for (int i = 0; i < 2; i++) {
                RigidBody body = RigidBody.builder(Collider.sphere(0.5)).spinDrag(0).build();
                ends[i] =
                        space.create(
                                Transform.at(5e6 + 100 * i, 0, 0),
                                body.setVelocity(at(200, 20 * i - 10, 0)));
            }
            Entity rod =
                    space.create(
                            Joint.between(space, ends[0], ends[1])
                                    .distance(at(5e6, 0, 0), at(5e6 + 100, 0, 0)));
            for (int step = 0; step < 1500; step++) {
                physics.awaitSettled();
                physics.step(Lab.STEP);
                assertEquals(100, JointState.of(space, rod).position(), 0.01);
            }
            assertTrue(space.get(ends[0], Transform.class).x() > 5e6 + 4900);
        }
    }

    @Test
    void aHandCarriesAndTurnsWhatItCanLift() {
        Entity hand = world.create(Transform.at(16, 3.5, 18));
        Entity light = box(at(16, 2.25, 16), 0.5, 0.5, 0.5, 30);
        Entity heavy = box(at(14, 2.25, 16), 0.5, 0.5, 0.5, 80);
        world.create(Joint.between(world, light, hand).grab(at(16.2, 2.5, 16.2), 600));
        world.create(Joint.between(world, heavy, hand).grab(at(14, 2.5, 16), 600));
        lab.step();
        world.set(hand, Transform.at(16, 5, 18));
        lab.run(2);
        assertEquals(0, lab.position(light).distance(16, 3.75, 16), 0.02);
        assertEquals(2.25, lab.position(heavy).y, 0.02);
        assertEquals(
                List.of(JointBreak.Why.SLIPPED), breaks.stream().map(JointBreak::why).toList());

        world.set(hand, Transform.at(16, 5, 18).withYaw(-1));
        lab.run(2);
        assertEquals(
                0, lab.position(light).distance(at(0, -1.25, -2).rotateY(-1).add(16, 5, 18)), 0.02);
        assertEquals(
                1,
                Math.abs(
                        world.get(light, Transform.class)
                                .rotation()
                                .dot(new Quaterniond().rotateY(-1))),
                1e-3);
    }

    @Test
    void aCharacterCannotLiftWhatItStandsOn() {
        Entity plank = box(at(16, 2.1, 16), 1, 0.2, 1, 30);
        Entity person = world.create(Transform.at(16, 2.25, 16), CharacterController.person());
        Entity hand = world.create(Transform.at(16, 3.5, 16));
        world.setParent(hand, person);
        lab.run(0.5);
        world.create(Joint.between(world, plank, hand).grab(at(16, 2.2, 16), 5000));
        world.set(hand, Transform.at(16, 4.4, 16));
        lab.run(0.5);
        assertEquals(
                List.of(JointBreak.Why.SLIPPED), breaks.stream().map(JointBreak::why).toList());
        assertEquals(2.2, lab.position(person).y, 0.03);
    }

    @Test
    void nothingIsCarriedThroughAWallOneVoxelThick() {
        lab.fill(18, 2, 4, 18 + 1 / 64.0, 10, 28, Lab.ROCK);
        for (double size : new double[] {0.05, 0.3, 1}) {
            for (double pull : new double[] {0.9, 10}) {
                Entity hand = world.create(Transform.at(17.3, 4, 16));
                Entity thing = box(at(17.3, 4, 16), size, size, size, 300 * size * size * size);
                world.create(
                        Joint.between(world, thing, hand).grab(at(17.3, 4 + size / 2, 16), 1e5));
                lab.step();
                for (int step = 0; step < 90; step++) {
                    world.set(
                            hand, Transform.at(17.9 - size / 2 + pull, 4, 16).withYaw(step * 0.05));
                    lab.step();
                    assertTrue(lab.position(thing).x < 18, size + " m, pulled by " + pull);
                }
                world.destroy(thing);
            }
        }
    }

    @Test
    void aJointThatReplacesAnotherHasNoneOfItsTurnsOrLoad() {
        for (boolean removedFirst : new boolean[] {false, true}) {
            Vector3d hub = at(16, 6, 16);
            Entity wheel = box(hub, 1, 0.2, 1, 100);
            Entity axle =
                    world.create(
                            Joint.toPoint(world, wheel).hinge(hub, UP),
                            JointMotor.toPosition(13, 20, 5000));
            lab.run(2);
            assertEquals(13, state(axle).position(), 0.01);
            world.remove(axle, JointMotor.class);
            if (removedFirst) {
                world.remove(axle, Joint.class);
                lab.step();
                assertFalse(world.has(axle, JointState.class));
            }
            world.destroy(wheel);
            world.add(axle, Joint.toPoint(world, ball(hub, 1)).hinge(hub, UP).withBreakForce(100));
            lab.run(0.2);
            assertEquals(List.of(), breaks);
            assertEquals(0, state(axle).position(), 0.01);
            world.destroy(joint(axle).body().entity());
            world.destroy(axle);
        }
    }

    @Test
    void whatIsLeftBehindByATeleportIsSnappedAfterIt() {
        for (double metres : new double[] {12, 3000}) {
            Entity hook = world.create(Transform.at(8, 8, 8));
            Entity load = ball(at(8, 6, 8), 5);
            world.create(Joint.between(world, load, hook).rope(at(8, 6, 8), at(8, 8, 8)));
            lab.rest();
            world.set(hook, Transform.at(8 + metres, 8, 8));
            lab.run(0.2);
            assertEquals(2, lab.position(load).distance(lab.position(hook)), 0.05);
            assertTrue(lab.body(load).velocity().length() < 3);
            world.destroy(load);
        }
    }

    @Test
    void whatMakesNoSenseIsRefused() {
        Entity bob = ball(at(16, 7, 16), 1);
        Joint.Ends ends = Joint.toPoint(world, bob);
        Vector3d point = at(16, 8, 16);
        List<Runnable> calls =
                List.of(
                        () -> Joint.between(world, bob, bob),
                        () -> ends.hinge(point, at(0, 0, 0)),
                        () -> ends.ball(at(Double.NaN, 0, 0)),
                        () -> ends.hinge(point, UP).withLimits(1, 0),
                        () -> ends.hinge(point, UP).withLimits(0, 7),
                        () -> ends.hinge(point, UP).withCone(1),
                        () -> ends.fixed(point).withSpring(1, 1),
                        () -> new JointState(Double.NaN, 0, 0, 0),
                        () -> ends.rope(point, point).withRest(-1),
                        () -> ends.fixed(point).withBreakForce(Double.NaN),
                        () -> JointMotor.atSpeed(Double.NaN, 1));
        calls.forEach(call -> assertThrows(IllegalArgumentException.class, call::run));
    }

    /** Times two whole swings of a value about zero. */
    private double period(DoubleSupplier value) {
        List<Double> crossings = new ArrayList<>();
        double before = value.getAsDouble();
        for (int step = 0; crossings.size() < 5; step++) {
            assertTrue(step < 1000, "It has stopped swinging");
            lab.step();
            double now = value.getAsDouble();
            if (now * before < 0) {
                crossings.add((step + before / (before - now)) * Lab.STEP);
            }
            before = now;
        }
        return (crossings.getLast() - crossings.getFirst()) / 2;
    }

    private Entity ball(Vector3d at, double kg) {
        return world.create(
                Transform.at(at), RigidBody.builder(Collider.sphere(0.1)).massKg(kg).build());
    }

    private Entity box(Vector3d at, double x, double y, double z, double kg) {
        return world.create(
                Transform.at(at), RigidBody.builder(Collider.box(x, y, z)).massKg(kg).build());
    }

    private Joint joint(Entity entity) {
        return world.get(entity, Joint.class);
    }

    private void change(Entity entity, Joint joint) {
        world.set(entity, joint);
    }

    private JointState state(Entity entity) {
        return JointState.of(world, entity);
    }
}
