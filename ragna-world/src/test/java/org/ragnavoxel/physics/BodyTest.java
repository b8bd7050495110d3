package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.SceneQueries;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

class BodyTest {
    @AutoClose private final Lab lab = new Lab();

    @Test
    void eachShapeFallsAndRestsOnTheFloor() {
        Entity box = lab.crate(16, 4, 16);
        Entity ball = lab.world.create(Transform.at(8, 4, 8), RigidBody.of(Collider.sphere(0.2)));
        Entity large =
                lab.world.create(
                        Transform.at(4, 4, 8).withScale(3), RigidBody.of(Collider.box(1, 0.5, 1)));
        Entity capsule =
                lab.world.create(
                        Transform.at(12.5, 3, 8.5), RigidBody.of(Collider.capsule(0.2, 1)));
        lab.rest();
        assertEquals(0, lab.position(box).distance(16, 2.25, 16), 0.02);
        assertEquals(2.2, lab.position(ball).y, 0.01);
        assertEquals(2.75, lab.position(large).y, 0.01);
        assertEquals(13_500, lab.body(large).massKg(), 1e-6);
        double upOrLying = lab.position(capsule).y;
        assertTrue(Math.abs(upOrLying - 2.5) < 0.01 || Math.abs(upOrLying - 2.2) < 0.01);
    }

    @Test
    void aModelWeighsWhatItsMaterialsDoAndKeepsItsHollow() {
        var table = new VolumeBuilder(Lab.PALETTE, Region.cube(0, 0, 0, 0, 128));
        table.fillBox(0, 56, 0, 128, 64, 64, Lab.WOOD)
                .fillBox(0, 0, 0, 8, 56, 64, Lab.ROCK)
                .fillBox(120, 0, 0, 128, 56, 64, Lab.ROCK);
        Collider collider = Collider.of(ObjectModel.of(table.build(), at(1, 0, 0.5)));
        Entity crate = lab.crate(10, 2.25, 10);
        Entity entity = lab.world.create(Transform.at(10, 2.2, 10), RigidBody.of(collider));
        lab.rest();
        assertEquals(0.25 * 600 + 2 * 0.125 * 0.875 * 2500, lab.body(entity).massKg(), 1e-6);
        assertEquals(0, lab.position(entity).distance(10, 2, 10), 0.05);
        assertEquals(0, lab.position(crate).distance(10, 2.25, 10), 0.02);

        RayHit top = lab.physics.raycast(at(10.5, 5, 10), at(0, -2, 0), 10).orElseThrow();
        assertEquals(Optional.of(entity), top.entity());
        assertEquals(Lab.WOOD, top.id());
        assertEquals(3, top.point().y(), 0.05);
        assertEquals(1, top.normal().y(), 0.01);
        assertTrue(lab.physics.raycast(at(10.5, 2.7, 5), at(0, 0, 1), 10).isEmpty());
    }

    @Test
    void raysFindTheNearestOfTerrainAndShapes() {
        lab.physics.configure(lab.physics.config().withGravity(0));
        Entity box = lab.crate(10, 5, 10);
        Entity capsule =
                lab.world.create(Transform.at(14, 5, 10), RigidBody.of(Collider.capsule(0.5, 3)));
        lab.step();
        RayHit hit =
                lab.physics
                        .raycast(at(0, 5, 10), at(1, 0, 0), Double.POSITIVE_INFINITY)
                        .orElseThrow();
        assertEquals(
                new RayHit(
                        new SceneQueries.Hit(
                                box, at(9.75, 5, 10), at(-1, 0, 0), 9.75, Palette.AIR)),
                hit);
        hit = lab.physics.raycast(at(10, 5, 10), at(1, 0, 0), 10).orElseThrow();
        assertEquals(Optional.of(capsule), hit.entity());
        assertEquals(3.5, hit.distance(), 1e-9);
        assertEquals(
                3.5,
                lab.physics.raycast(at(14, 10, 10), at(0, -1, 0), 10).orElseThrow().distance(),
                1e-9);
        hit = lab.physics.raycast(at(14, 5, 10), at(0, -1, 0), 10).orElseThrow();
        assertEquals(
                new RayHit(new SceneQueries.Hit(null, at(14, 2, 10), at(0, 1, 0), 3, Lab.ROCK)),
                hit);
        assertTrue(lab.physics.raycast(at(0, 5, 10), at(1, 0, 0), 9).isEmpty());
        hit = lab.physics.raycast(at(0, 5, 10), at(1, 0, 0), 20, capsule::equals).orElseThrow();
        assertEquals(13.5, hit.distance(), 1e-9);
    }

    @Test
    void impulsesMoveAndSpin() {
        lab.physics.configure(lab.physics.config().withGravity(0));
        Entity crate = lab.crate(10, 8, 10);
        lab.run(0.1);
        RigidBody body = lab.body(crate).applyImpulse(at(250, 0, 0), at(10, 8.1, 10));
        assertEquals(at(2, 0, 0), body.velocity());
        lab.run(1);
        assertEquals(12, lab.position(crate).x, 0.08);
        assertTrue(body.spin().z < -3, body.spin().toString());
    }

    @Test
    void contactsAreReportedOnceWithTheirSpeed() {
        List<Contact> contacts = new ArrayList<>();
        var subscription = lab.physics.onContact(contacts::add);
        RigidBody.Builder dead = RigidBody.builder(Collider.sphere(0.25)).bounce(0);
        Entity lower = lab.world.create(Transform.at(10, 4.25, 10), dead.build());
        lab.rest();
        assertEquals(1, contacts.size());
        Contact landing = contacts.removeFirst();
        assertEquals(lower, landing.entity());
        assertTrue(landing.other().isEmpty());
        assertEquals(Math.sqrt(2 * 9.81 * 2), landing.speed(), 0.3);
        assertEquals(1, landing.normal().y(), 0.01);
        assertEquals(0, landing.point().distance(10, 2, 10), 0.11);

        Entity upper = lab.world.create(Transform.at(10, 3.5, 10), dead.build());
        lab.runUntil(2, () -> !contacts.isEmpty());
        Contact meeting = contacts.getFirst();
        assertEquals(meeting.entity().equals(upper) ? lower : upper, meeting.other().orElseThrow());
        assertEquals(meeting.entity().equals(upper) ? 1 : -1, meeting.normal().y(), 0.01);
        subscription.close();
        contacts.clear();
        lab.crate(20, 3, 20);
        lab.run(1);
        assertEquals(List.of(), contacts);
    }

    @Test
    void anImpactWhereFourTilesMeetIsOneContactWithTheGroundsId() {
        lab.fill(7, 1.5, 7, 9, 2, 9, Lab.WOOD);
        List<Contact> contacts = new ArrayList<>();
        lab.physics.onContact(contacts::add);
        lab.world.create(
                Transform.at(8, 3, 8), RigidBody.builder(Collider.sphere(0.25)).bounce(0).build());
        lab.rest();
        assertEquals(List.of(Lab.WOOD), contacts.stream().map(Contact::id).toList());
    }

    @Test
    void aBodyKeepsItsSpeedUnlessItHasDrag() {
        lab.physics.configure(lab.physics.config().withGravity(0));
        RigidBody.Builder ball = RigidBody.builder(Collider.sphere(0.25));
        RigidBody free = ball.spinDrag(0).build();
        RigidBody slowed = ball.drag(1).spinDrag(0.5).build();
        lab.world.create(Transform.at(2, 9, 4), free.setVelocity(at(5, 0, 0)).setSpin(at(0, 5, 0)));
        lab.world.create(
                Transform.at(2, 9, 8), slowed.setVelocity(at(5, 0, 0)).setSpin(at(0, 5, 0)));
        lab.run(1);
        assertEquals(5, free.velocity().x, 1e-4);
        assertEquals(5, free.spin().y, 1e-4);
        assertEquals(5 * Math.exp(-1), slowed.velocity().x, 0.15);
        assertEquals(5 * Math.exp(-0.5), slowed.spin().y, 0.15);
    }

    @Test
    void settingsChooseWhatIsFoliage() {
        lab.physics.configure(lab.physics.config().withFoliageDensity(0).withFocusRadiusMetres(0));
        lab.fill(7, 2, 7, 9, 3, 9, Lab.LEAVES);
        Entity crate = lab.crate(8, 3.5, 8);
        lab.rest();
        assertEquals(3.25, lab.position(crate).y, 0.03);
    }

    @Test
    void smallFastBodiesStopAtAFloorOneVoxelThickAndAtSeams() {
        lab.fill(8, 16, 8, 24, 16 + 1 / 64.0, 24, Lab.ROCK);
        List<Entity> bullets = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            RigidBody body =
                    RigidBody.builder(Collider.box(0.05, 0.05, 0.05))
                            .bounce(0)
                            .build()
                            .setVelocity(at(0, -120, 0));
            bullets.add(
                    lab.world.create(
                            Transform.at(
                                    14 + i % 10 * 0.5,
                                    24 + i * 0.03,
                                    14 + Math.floorDiv(i, 10) * 0.5),
                            body));
        }
        lab.run(1);
        bullets.forEach(
                bullet ->
                        assertTrue(
                                lab.position(bullet).y > 16,
                                () -> lab.position(bullet).toString()));
    }

    @Test
    void aBodySlidesOverSeamsWithoutCatching() {
        RigidBody puck = RigidBody.builder(Collider.box(0.5, 0.2, 0.5)).friction(0).build();
        Entity entity = lab.world.create(Transform.at(3, 2.1, 16), puck);
        lab.run(0.2);
        for (int step = 0; step < 120; step++) {
            puck.setVelocity(at(10, puck.velocity().y, 0));
            lab.step();
            assertEquals(2.1, lab.position(entity).y, 0.02);
        }
        assertTrue(lab.position(entity).x > 22);
    }

    @Test
    void aBodyThatIsDraggedSlowlyDoesNotTripOverASeam() {
        for (var way : List.of(at(1, 0, 0), at(-1, 0, 0), at(0, 0, 1), at(0, 0, -1))) {
            Entity crate = lab.crate(16 - 2 * way.x + way.z, 2.25, 16 - 2 * way.z + way.x);
            for (int step = 0; step < 150; step++) {
                lab.body(crate)
                        .setVelocity(at(1.5 * way.x, lab.body(crate).velocity().y, 1.5 * way.z));
                lab.step();
                assertEquals(2.25, lab.position(crate).y, 0.015);
            }
            assertTrue(lab.position(crate).sub(16, 0, 16).dot(way) > 1);
            lab.world.destroy(crate);
        }
    }

    @Test
    void diggingWakesABodyAndRaisedGroundLiftsIt() {
        Entity crate = lab.crate(10, 2.3, 10);
        lab.rest();
        lab.fill(9, 1, 9, 11, 2, 11, Palette.AIR);
        lab.run(1);
        assertEquals(1.25, lab.position(crate).y, 0.02);
        lab.rest();
        lab.fill(2, 0, 2, 18, 13, 18, Lab.ROCK);
        lab.run(2);
        assertEquals(0, lab.position(crate).distance(10, 13.25, 10), 0.1);
    }

    @Test
    void anEditThatChangesNoColliderWakesNothing() {
        Entity crate = lab.crate(10, 2.3, 10);
        lab.rest();
        lab.fill(9, 1.5, 9, 11, 2, 11, Lab.WOOD);
        lab.run(0.1);
        assertTrue(lab.body(crate).isResting());
    }

    @Test
    void aTransformTeleportsABodyAndMovesAKinematicOne() {
        Entity crate = lab.crate(10, 2.3, 10);
        lab.rest();
        Entity lift =
                lab.world.create(
                        Transform.at(20, 2.1, 20),
                        RigidBody.builder(Collider.box(2, 0.2, 2)).kinematic(true).build());
        lab.world.set(crate, Transform.at(20, 2.5, 20));
        lab.run(3);
        for (int step = 1; step <= 120; step++) {
            lab.world.set(lift, Transform.at(20, 2.1 + step / 60.0, 20));
            lab.step();
        }
        lab.run(1);
        assertEquals(0, lab.position(crate).distance(20, 4.45, 20), 0.05);
    }

    @Test
    void whatSleepsOnAKinematicBodyFallsOnceTheirLayersPart() {
        var open = new CollisionLayer(9);
        lab.physics.configure(
                lab.physics.config().withCollision(open, CollisionLayer.DEFAULT, false));
        RigidBody hatch = RigidBody.builder(Collider.box(2, 0.2, 2)).kinematic(true).build();
        Entity entity = lab.world.create(Transform.at(8, 4, 8), hatch);
        Entity crate = lab.crate(8, 4.4, 8);
        hatch.setVelocity(at(3, 0, 0)).setSpin(at(0, 1, 0));
        lab.runUntil(3, lab.body(crate)::isResting);
        lab.run(0.2);
        assertEquals(at(0, 0, 0), hatch.velocityAt(at(9, 4, 8)));
        lab.world.add(entity, open);
        lab.run(1.5);
        assertEquals(2.25, lab.position(crate).y, 0.02);
    }

    @Test
    void misuseThrowsInJava() {
        Entity crate = lab.crate(10, 3, 10);
        RigidBody body = lab.body(crate);
        lab.run(0.1);
        var nan = at(Double.NaN, 0, 0);
        assertThrows(IllegalArgumentException.class, () -> body.applyImpulse(nan));
        assertThrows(IllegalArgumentException.class, () -> body.applyImpulse(at(1, 0, 0), nan));
        assertThrows(IllegalArgumentException.class, () -> body.setVelocity(at(1e300, 0, 0)));
        assertThrows(IllegalArgumentException.class, () -> body.setSpin(nan));
        assertThrows(IllegalArgumentException.class, () -> Collider.sphere(Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> Collider.box(1, 0, 1));
        assertThrows(IllegalArgumentException.class, () -> lab.physics.blast(nan, 1));
        assertThrows(IllegalArgumentException.class, () -> lab.physics.blast(at(0, 0, 0), 9));
        assertThrows(
                IllegalArgumentException.class,
                () -> lab.physics.raycast(at(0, 0, 0), at(0, 0, 0), 1));
        assertThrows(IllegalArgumentException.class, () -> lab.physics.step(Double.NaN));
        assertThrows(IllegalStateException.class, () -> new Physics(lab.world));
        lab.physics.attach(lab.scene);
        try (var other = new VoxelScene(Lab.PALETTE, 1, 1, 1)) {
            assertThrows(IllegalStateException.class, () -> lab.physics.attach(other));
        }
        for (Runnable call :
                List.<Runnable>of(body::velocity, lab.physics::update, lab.physics::close)) {
            var failure =
                    assertThrows(
                            CompletionException.class,
                            CompletableFuture.runAsync(call, job -> new Thread(job).start())::join);
            assertTrue(
                    assertInstanceOf(IllegalStateException.class, failure.getCause())
                            .getMessage()
                            .contains("thread"));
        }

        Entity twin = lab.world.create(Transform.at(5, 5, 5), body);
        assertTrue(
                assertThrows(IllegalStateException.class, lab::step)
                        .getMessage()
                        .contains("its own"));
        assertFalse(lab.world.has(twin, RigidBody.class));
        body.applyImpulse(at(1e11, 1e11, 0), at(3e7, 0, 0));
        lab.run(0.2);
        assertTrue(lab.position(crate).isFinite());
        lab.world.destroy(crate);
        assertTrue(body.isClosed());
        assertThrows(IllegalStateException.class, () -> body.applyImpulse(at(1, 0, 0)));
        RigidBody last = lab.body(lab.crate(10, 3, 10));
        lab.step();
        lab.physics.close();
        assertThrows(IllegalStateException.class, last::velocity);
        assertThrows(IllegalStateException.class, lab::step);
    }
}
