package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Yard.STEEL;
import static org.ragnavoxel.physics.Yard.WOOD;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Breakable objects together with joints, children, animation, unloading and undo. */
class BreakableTest {
    private static final ObjectModel DOOR = Yard.box(64, 128, 4, 0, WOOD);

    record Knob(Entity door) {}

    /** The smaller ball takes the hinge's voxels, and the larger the door and its post. */
    @ParameterizedTest
    @CsvSource({"0.4, 0", "0.4, 0.6", "2, 0", "2, 0.1"})
    void anUndoHangsADoorOnItsHingeAgain(double radius, double seconds) {
        try (var lab = Yard.open()) {
            Entity door = hang(lab, 1);
            long whole = Yard.voxelsOf(lab, door);
            lab.terrain.checkpoint();
            double strength = radius < 1 ? Damage.HAMMER : Damage.IRRESISTIBLE;
            damage(lab, Damage.sphere(at(8.1, 4, 8), radius, strength).withRimMetres(0));
            for (int round = 0; round < 2; round++) {
                lab.run(seconds);
                assertTrue(lab.terrain.undo());
                lab.run(0.4);
                door = lab.world.query(Breakable.class).entities().getFirst();
                assertEquals(whole, Yard.voxelsOf(lab, door));
                assertEquals(0, lab.position(door).distance(8.55, 3.25, 8), 0.05);
                List<Entity> hinges = Joints.of(lab.physics).attachedTo(door);
                assertEquals(1, hinges.size());
                assertTrue(lab.world.has(hinges.getFirst(), JointMotor.class));
                assertTrue(lab.terrain.redo());
            }
            lab.step();
            assertEquals(0, lab.world.query(Joint.class).count());
        }
    }

    @Test
    void aHingeComesBackThoughItsPostWentAStepBeforeItsDoor() {
        try (var lab = Yard.open()) {
            Entity door = hang(lab, 1);
            lab.terrain.checkpoint();
            lab.fill(7.75, 2, 7.875, 8, 5, 8.125, Palette.AIR);
            lab.step();
            assertEquals(0, lab.world.query(Joint.class).count());
            damage(lab, Damage.sphere(at(8.8, 2.7, 8), 0.2, Damage.HAMMER));
            lab.run(0.3);
            assertTrue(lab.terrain.undo());
            lab.run(0.3);
            assertEquals(1, Joints.of(lab.physics).attachedTo(door).size());
            assertEquals(0, lab.position(door).distance(8.55, 3.25, 8), 0.05);
        }
    }

    @Test
    void theHingeOfAScaledDoorGoesWithItsVoxels() {
        try (var lab = Yard.open()) {
            Entity door = hang(lab, 2);
            damage(
                    lab,
                    Damage.along(at(7, 3.6, 8), at(10, 3.6, 8), 0.1, Damage.HAMMER)
                            .from(at(8.5, 3.6, 7))
                            .withRimMetres(0)
                            .withSpeed(0));
            Entity top = lab.onlyPiece();
            lab.run(0.4);
            assertEquals(1, Joints.of(lab.physics).attachedTo(top).size());
            assertEquals(0, lab.position(top).distance(8.55, 3.975, 8), 0.05);
            assertTrue(lab.position(door).y < 3.1);
        }
    }

    @Test
    void aDestroyedObjectSparesItsRiderAndComesBackWithItsParentAndChildren() {
        try (var lab = Yard.open()) {
            ComponentRegistry.of(lab.world).register("test:knob", Knob.class);
            Entity house = lab.world.create(Transform.at(8, 2, 8));
            Entity door =
                    lab.world.create(Transform.at(8, 3, 8), VoxelObject.of(DOOR), new Breakable());
            LocalTransform.attach(lab.world, door, house);
            RigidBody solid = RigidBody.builder(Collider.sphere(0.1)).kinematic(true).build();
            Entity knob = lab.world.create(Transform.at(8.4, 3, 8), solid, new Knob(door));
            Entity rider = lab.world.create(Transform.at(8, 4, 8), new GlobalName("player"));
            LocalTransform.attach(lab.world, knob, door);
            LocalTransform.attach(lab.world, rider, door);
            lab.step();
            lab.terrain.checkpoint();
            damage(lab, Damage.sphere(at(8, 3, 8), 1.2, Damage.HAMMER));
            lab.step();
            assertFalse(lab.world.alive(door) || lab.world.alive(knob));
            assertTrue(lab.world.alive(rider));

            assertTrue(lab.terrain.undo());
            lab.step();
            door = lab.world.query(Breakable.class).entities().getFirst();
            assertEquals(Optional.of(house), lab.world.parent(door));
            assertEquals(1, lab.world.children(door).size());
            knob = lab.world.children(door).getFirst();
            assertEquals(new Knob(door), lab.world.get(knob, Knob.class));
            assertFalse(lab.body(knob).isClosed());
        }
    }

    @Test
    void damageIsNotLostWhenAnAnimationGoesOnMeanwhile() {
        try (var lab = Yard.open()) {
            ObjectModel narrow = Yard.box(32, 128, 4, 0, WOOD);
            var model = ObjectModel.of(List.of(DOOR.frame(0), narrow.frame(0)), DOOR.pivot());
            Entity flag =
                    lab.world.create(Transform.at(8, 4, 8), VoxelObject.of(model), new Breakable());
            damage(lab, Damage.sphere(at(8, 4, 9), 0.1, Damage.HAMMER));
            lab.world.set(flag, new VoxelObject(model, 1));
            Destruction.of(lab.physics).damage(Damage.sphere(at(7.7, 4.8, 8), 0.1, Damage.HAMMER));
            lab.physics.update();
            lab.world.set(flag, new VoxelObject(model, 0));
            lab.settle();
            assertEquals(1, lab.world.get(flag, VoxelObject.class).model().frameCount());
            assertTrue(Yard.voxelsOf(lab, flag) < 32 * 128 * 4);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDamagedObjectIsUnloadedAndLoadedWithItsHoleAndCanStillBeUndone(boolean fromAfar) {
        try (var lab = Yard.streamed(ChunkStore.inMemory())) {
            Focus focus = lab.streamer.addFocus(at(8, 3, 8));
            lab.settle();
            Entity door = hang(lab, 1);
            lab.terrain.checkpoint();
            damage(lab, Damage.sphere(at(8.8, 2.7, 8), 0.2, Damage.HAMMER).withSpeed(0));
            long left = Yard.voxelsOf(lab, door);
            double kg = lab.body(door).massKg();
            focus.setPosition(at(200, 3, 8));
            lab.runUntil(1, () -> !lab.world.alive(door));
            focus.setPosition(at(8, 3, 8));
            lab.runUntil(1, () -> lab.world.alive(door));
            assertEquals(left, Yard.voxelsOf(lab, door));
            assertEquals(kg, lab.body(door).massKg(), 1e-6);

            if (fromAfar) {
                focus.setPosition(at(200, 3, 8));
                lab.runUntil(1, () -> !lab.world.alive(door));
                lab.streamer.saver().flush();
            }
            assertTrue(lab.terrain.undo());
            lab.step();
            focus.setPosition(at(8, 3, 8));
            lab.runUntil(1, () -> lab.world.alive(door));
            lab.run(0.3);
            assertEquals(64 * 128 * 4, Yard.voxelsOf(lab, door));
            assertEquals(List.of(), lab.debris());
            assertEquals(3.25, lab.position(door).y, 0.03);
        }
    }

    @Test
    void shardsOfATinyObjectComeBackFromASave() {
        ChunkStore store = ChunkStore.inMemory();
        for (int run = 0; run < 2; run++) {
            try (var lab = Yard.streamed(store)) {
                var _ = lab.streamer.addFocus(at(8, 3, 8));
                lab.settle();
                if (run == 0) {
                    Entity toy = Yard.breakable(lab, Yard.box(64, 64, 64, 1, WOOD), at(8, 3, 8));
                    lab.world.set(toy, Transform.at(8, 3, 8).withScale(0.02f));
                    lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
                    damage(lab, Damage.sphere(at(8, 3, 8), 0.015, Damage.HAMMER).withRimMetres(0));
                }
                lab.step();
                assertEquals(8, lab.world.query(RigidBody.class).count());
            }
        }
    }

    @Test
    void shardsDoNotPileUpWhereThereIsNoTerrain() {
        try (var world = new World();
                var physics = new Physics(world)) {
            physics.configure(physics.config().withMaxDebris(2).withGravity(0));
            for (int i = 0; i < 5; i++) {
                world.create(
                        Transform.at(4 * i, 0, 0),
                        VoxelObject.of(Yard.box(8, 64, 8, 0, WOOD)),
                        new Breakable());
                physics.carve(at(4 * i, 0, 0), 0.2);
            }
            physics.awaitSettled();
            assertEquals(5, world.query(Debris.class).count());
            for (int step = 0; step < 180; step++) {
                physics.awaitSettled();
                physics.step(Lab.STEP);
            }
            assertEquals(2, world.query(Debris.class).count());
            assertTrue(physics.stats().dustVoxels() > 0);
        }
    }

    private static Entity hang(Lab lab, int scale) {
        lab.fill(7.75, 2, 7.875, 8, 5, 8.125, STEEL);
        ObjectModel model = Yard.box(64 / scale, 128 / scale, 4 / scale, 0, WOOD);
        Entity door = Yard.breakable(lab, model, at(8.55, 3.25, 8));
        lab.world.set(door, Transform.at(8.55, 3.25, 8).withScale(scale));
        lab.world.create(
                Joint.toTerrain(lab.world, door).hinge(at(8.03, 4, 8), at(0, 1, 0)),
                JointMotor.atSpeed(0, 50));
        lab.run(0.1);
        return door;
    }

    private static void damage(Lab lab, Damage damage) {
        Destruction.of(lab.physics).damage(damage);
        lab.settle();
    }
}
