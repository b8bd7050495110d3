package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Forces, mass properties, and what is slow. */
class ForceTest {
    @AutoClose private final Lab lab = new Lab();

    @Test
    void forcesAndTorquesLastOneStepAndFollowNewton() {
        weightless();
        RigidBody body = RigidBody.builder(Collider.box(1, 2, 3)).massKg(12).spinDrag(0).build();
        lab.world.create(Transform.at(16, 16, 16), body);
        assertTrue(body.inertia().equals(new Matrix3d().scaling(13, 10, 5), 1e-9));
        assertEquals(new BodyBounds(at(15.5, 15, 14.5), at(16.5, 17, 17.5)), body.bounds());
        lab.rest();
        for (int step = 0; step < 60; step++) {
            body.applyForce(at(12, 0, 0)).applyForce(at(12, 0, 0)).applyTorque(at(0, 5, 0));
            body.applyForce(at(0, 0, 5), body.centreOfMass().sub(1, 0, 0)).applyForce(at(0, 0, -5));
            lab.step();
        }
        lab.run(0.5);
        assertEquals(0, body.velocity().distance(2, 0, 0), 1e-3);
        assertEquals(0, body.spin().distance(0, 1, 0), 1e-3);
        assertEquals(0, body.velocityAt(body.centreOfMass().add(0, 0, 1)).distance(3, 0, 0), 2e-3);
        assertEquals(3, body.applyAngularImpulse(at(0, 20, 0)).spin().y, 1e-3);

        body.applyForce(at(1e11, 0, 0), at(0, 3e7, 0));
        lab.run(0.05);
        assertTrue(body.centreOfMass().isFinite());
        assertThrows(IllegalArgumentException.class, () -> body.applyTorque(at(Double.NaN, 0, 0)));
        assertThrows(IllegalStateException.class, RigidBody.of(Collider.sphere(1))::bounds);
    }

    @Test
    void anImpulseAtAPointCountsFromWhereTheGameHasJustPutTheBody() {
        RigidBody.Builder ball = RigidBody.builder(Collider.sphere(1)).massKg(5);
        RigidBody early = ball.build().applyImpulse(at(2, 0, 0), at(8, 9, 8));
        Entity entity = lab.world.create(Transform.at(8, 8, 8), early);
        assertEquals(0, early.velocityAt(at(8, 9, 8)).distance(1.4, 0, 0), 1e-9);
        lab.run(0.1);
        lab.world.set(entity, Transform.at(20, 20, 20));
        early.setSpin(at(0, 0, 0)).applyImpulse(at(2, 0, 0), at(20, 19, 20));
        assertEquals(0, early.spin().distance(0, 0, 1), 1e-9);
    }

    @Test
    void aModelAndACompoundOfTheSameBlocksHaveTheSameMassProperties() {
        var cells = new VolumeBuilder(Lab.PALETTE, Region.cube(0, 0, 0, 0, 128));
        cells.fillBox(3, 0, 1, 67, 13, 33, Lab.WOOD).fillBox(67, 0, 1, 80, 77, 65, Lab.WOOD);
        Collider model = Collider.of(ObjectModel.of(cells.build(), at(0, 0, 0)));
        Collider leg =
                Collider.compound()
                        .add(
                                Collider.box(1, 77 / 64.0, 13 / 64.0),
                                Transform.at(0, 0, 0).withYaw(Math.PI / 2))
                        .build();
        Collider parts =
                Collider.compound()
                        .add(
                                Collider.box(0.5, 13 / 128.0, 0.25),
                                Transform.at(at(35, 6.5, 17).div(64)).withScale(2))
                        .add(leg, Transform.at(at(73.5, 38.5, 33).div(64)))
                        .build();
        Transform place = Transform.at(8, 8, 8).withForward(at(1, 2, 3));
        RigidBody voxels = lab.body(lab.world.create(place, RigidBody.of(model)));
        RigidBody compound = lab.body(lab.world.create(place, RigidBody.of(parts)));
        assertEquals(0.6 * compound.massKg(), voxels.massKg(), 1e-6);
        assertEquals(0, voxels.centreOfMass().distance(compound.centreOfMass()), 1e-6);
        assertTrue(compound.inertia().scale(0.6).equals(voxels.inertia(), 1e-3));
        assertThrows(IllegalArgumentException.class, Collider.compound()::build);
    }

    @Test
    void physxTurnsABodyAsItsInertiaSays() {
        weightless();
        Collider slanted =
                Collider.compound()
                        .add(
                                Collider.box(0.2, 1, 2),
                                Transform.at(0.3, 0, 0).withForward(at(1, 2, 3)))
                        .add(Collider.capsule(0.2, 1.5), Transform.at(0, 1, 1))
                        .build();
        RigidBody body = RigidBody.builder(slanted).friction(0).bounce(0).spinDrag(0).build();
        lab.world.create(Transform.at(16, 16, 16), body);
        RigidBody.Builder putty = RigidBody.builder(Collider.sphere(0.1)).massKg(50).bounce(0);
        RigidBody shot = putty.build().setVelocity(at(-1, 0, 0));
        lab.world.create(Transform.at(16.6, 17.4, 17), shot);
        Vector3d centre = body.centreOfMass();
        Vector3d momentum = shot.centreOfMass().sub(centre).cross(at(-50, 0, 0));
        lab.runUntil(1, () -> body.spin().length() > 0.01);
        Vector3d after = body.inertia().transform(body.spin());
        after.add(shot.centreOfMass().sub(centre).cross(shot.velocity().mul(50)));
        assertEquals(0, after.distance(momentum), 0.03 * momentum.length());
    }

    @Test
    void aCompoundStandsOnItsLegsAndIsOpenBetweenThem() {
        Collider.Builder table =
                Collider.compound().add(Collider.box(2, 0.1, 2), Transform.at(0, 1, 0));
        for (int leg = 0; leg < 4; leg++) {
            table.add(
                    Collider.capsule(0.05, 1),
                    Transform.at(leg % 2 * 1.8 - 0.9, 0.5, (leg & 2) * 0.9 - 0.9));
        }
        Entity crate = lab.crate(10, 2.25, 10);
        Entity entity = lab.world.create(Transform.at(10, 2.2, 10), RigidBody.of(table.build()));
        lab.rest();
        assertEquals(0, lab.position(entity).distance(10, 2, 10), 0.02);
        assertEquals(
                Optional.of(crate),
                lab.physics.raycast(at(5, 2.3, 10), at(1, 0, 0), 9).orElseThrow().entity());
        assertEquals(
                3.05,
                lab.physics.raycast(at(10, 5, 10), at(0, -1, 0), 9).orElseThrow().point().y(),
                0.01);
    }

    @Test
    void steadyPushesDoNotPileUpWhileABodyWaitsAndAThrowIsKept() {
        var gate = new CompletableFuture<Void>();
        var slow =
                new Plain() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        gate.join();
                        super.generate(out);
                    }
                };
        try (var far = new Lab(new ChunkStreamer(slow, Plain.SMALL))) {
            RigidBody byImpulse = far.body(far.crate(0, 3, 0)).applyImpulse(at(250, 125, 0));
            RigidBody byForce = far.body(far.crate(0, 3, 2));
            for (int step = 0; step < 160; step++) {
                if (step == 100) {
                    assertTrue(byImpulse.isWaiting() && byForce.isWaiting());
                    gate.complete(null);
                }
                if (step >= 100) {
                    far.settle();
                }
                if (step == 50) {
                    byImpulse.applyImpulse(at(0, 0, -125));
                }
                byImpulse.applyImpulse(at(0, 125 * 9.81 * Lab.STEP, 0));
                byForce.applyForce(at(0, 125 * 9.81, 0));
                far.physics.step(Lab.STEP);
            }
            far.settle();
            assertEquals(0, byImpulse.velocity().distance(2, 1, -1), 0.01);
            assertEquals(0, byForce.velocity().length(), 0.01);
        } finally {
            gate.complete(null);
        }
    }

    @Test
    void whatDriftsSpinsOrSinksSlowlyGoesOn() {
        weightless();
        Entity drifter = lab.crate(4, 9, 4);
        lab.body(drifter).setVelocity(at(0.002, 0, 0));
        RigidBody top = RigidBody.builder(Collider.sphere(0.1)).spinDrag(0).build();
        lab.world.create(Transform.at(4, 9, 8), top.setSpin(at(0, 0.05, 0)));
        RigidBody slowed = RigidBody.builder(Collider.sphere(0.1)).drag(2).build();
        lab.world.create(Transform.at(4, 9, 12), slowed.setVelocity(at(1, 0, 0)));
        lab.run(10);
        assertEquals(4.02, lab.position(drifter).x, 1e-3);
        assertEquals(0.05, top.spin().y, 1e-4);
        assertTrue(slowed.isResting());

        lab.physics.configure(lab.physics.config().withGravity(0.01));
        lab.run(10);
        assertEquals(8.5, lab.position(drifter).y, 0.01);
    }

    @Test
    void aPuckOnIceAndACrateOnASlowLiftGoOn() {
        RigidBody.Builder ice = RigidBody.builder(Collider.box(6, 0.2, 2)).friction(0);
        lab.world.create(Transform.at(8, 3, 8), ice.kinematic(true).build());
        RigidBody puck = RigidBody.builder(Collider.box(0.3, 0.1, 0.3)).friction(0).build();
        Entity slider =
                lab.world.create(Transform.at(8, 3.15, 8), puck.setVelocity(at(0.04, 0, 0)));
        Entity lift = lab.world.create(Transform.at(8, 3, 16), ice.build());
        Entity crate = lab.crate(8, 3.35, 16);
        for (int step = 0; step < 600; step++) {
            lab.world.set(lift, Transform.at(8, 3 - 0.02 * step * Lab.STEP, 16));
            lab.step();
        }
        assertEquals(8.4, lab.position(slider).x, 0.02);
        assertEquals(3.15, lab.position(crate).y, 0.01);
        assertEquals(-0.02, lab.body(lift).velocity().y, 1e-6);
    }

    private void weightless() {
        lab.physics.configure(lab.physics.config().withGravity(0));
    }
}
