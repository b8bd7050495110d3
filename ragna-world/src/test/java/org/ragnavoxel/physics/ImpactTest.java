package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Yard.BRICK;
import static org.ragnavoxel.physics.Yard.GLASS;
import static org.ragnavoxel.physics.Yard.PLAIN;
import static org.ragnavoxel.physics.Yard.STEEL;
import static org.ragnavoxel.physics.Yard.WOOD;
import static org.ragnavoxel.physics.Yard.idAt;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** What collisions break, and the shapes that pieces collide with. */
class ImpactTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThrownBrickGoesThroughAWindowWholeAndKeepsGoing(boolean paneIsObject) {
        try (var lab = Yard.open()) {
            lab.fill(6, 2, 7.875, 10, 5, 8.125, BRICK);
            lab.fill(7, 2.75, 7.875, 9, 4.25, 8.125, AIR);
            if (paneIsObject) {
                ObjectModel pane = Yard.box(128, 96, 1, 0, GLASS);
                lab.world.create(
                        Transform.at(8, 3.5, 8),
                        VoxelObject.of(pane),
                        RigidBody.builder(Collider.of(pane)).kinematic(true).build(),
                        new Breakable());
            } else {
                lab.fill(7, 2.75, 8, 9, 4.25, 8.02, GLASS);
            }
            List<BreakEvent> events = Yard.events(lab);
            Entity brick = Yard.breakable(lab, Yard.box(14, 4, 7, 0, BRICK), at(8, 3.7, 6));
            lab.body(brick).setVelocity(at(0, 0, 12));
            long before = Yard.accounted(lab);

            lab.runUntil(0.5, () -> lab.position(brick).z > 9);
            assertTrue(lab.body(brick).velocity().z > 9);
            assertEquals(14 * 4 * 7, Yard.voxelsOf(lab, brick));
            events.forEach(event -> assertEquals("glass", event.material().name()));
            assertEquals(DestructionCauses.IMPACT, events.getFirst().cause());
            assertEquals(12, events.getFirst().speed(), 0.1);
            assertEquals(paneIsObject, events.getFirst().entity().isPresent());
            assertTrue(lab.debris().size() > 3);
            assertEquals(before, Yard.accounted(lab));
        }
    }

    @Test
    void aBallOfFourTonnesGoesThroughGlassAndBrickButNotSteelOrWhatHasNoStrength() {
        try (var lab = Yard.open()) {
            int[] walls = {GLASS, BRICK, STEEL, PLAIN};
            double[] speeds = {5, 15, 15, 15};
            Entity[] balls = new Entity[walls.length];
            for (int i = 0; i < walls.length; i++) {
                lab.fill(2 + 7 * i, 2, 8, 6 + 7 * i, 6, walls[i] == GLASS ? 8.03 : 8.125, walls[i]);
                RigidBody ball = RigidBody.builder(Collider.sphere(0.5)).massKg(4000).build();
                balls[i] =
                        lab.world.create(
                                Transform.at(4 + 7 * i, 4, 7),
                                ball.setVelocity(at(0, 0, speeds[i])));
            }
            lab.run(0.55);
            assertTrue(lab.position(balls[0]).z > 9 && lab.body(balls[0]).velocity().z > 4.5);
            assertTrue(lab.position(balls[1]).z > 11, () -> lab.position(balls[1]).toString());
            assertTrue(lab.position(balls[2]).z < 8 && lab.position(balls[3]).z < 8);
            assertEquals(STEEL, idAt(lab, 18, 4, 8.05));
        }
    }

    @Test
    void aHeavyBodyIsNotStoppedByAPaneOrAPostThatIsSmallerThanIt() {
        try (var lab = Yard.open()) {
            ObjectModel[] models = {Yard.box(48, 48, 1, 0, GLASS), Yard.box(6, 96, 6, 0, WOOD)};
            List<RigidBody> cars = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                if (i < models.length) {
                    lab.world.create(
                            Transform.at(4 + 6 * i, 2.8, 8),
                            VoxelObject.of(models[i]),
                            RigidBody.builder(Collider.of(models[i])).kinematic(true).build(),
                            new Breakable());
                }
                RigidBody car = RigidBody.builder(Collider.box(1.8, 0.8, 4)).massKg(1500).build();
                lab.world.create(Transform.at(4 + 6 * i, 3, 5.5), car.setVelocity(at(0, 0, 8)));
                cars.add(car);
            }
            lab.fill(15.95, 2, 7.95, 16.05, 3.5, 8.05, WOOD);
            long soil = lab.inTerrain()[Yard.SOIL];
            lab.run(0.25);
            cars.forEach(car -> assertEquals(7.5, car.velocity().z, 0.5));
            assertEquals(soil, lab.inTerrain()[Yard.SOIL]);
        }
    }

    @Test
    void anImpactCutsNoShardsFromUnderGroundThatItLeavesWhole() {
        try (var lab = Yard.open()) {
            // The first post stands in soil over brick, and the second in paving over glass.
            lab.fill(2, 0.5, 6, 6, 1.75, 10, BRICK);
            lab.fill(3.95, 1.75, 7.95, 4.05, 3.5, 8.05, BRICK);
            lab.fill(12, 1.75, 6, 16, 2, 10, BRICK);
            lab.fill(13, 1.5, 7, 15, 1.75, 9, GLASS);
            lab.fill(13.95, 2, 7.95, 14.05, 3.5, 8.05, WOOD);
            List<RigidBody> cars = new ArrayList<>();
            for (double x : new double[] {4, 14}) {
                RigidBody car = RigidBody.builder(Collider.box(1.8, 0.8, 4)).massKg(1500).build();
                lab.world.create(Transform.at(x, 3, 5.5), car.setVelocity(at(0, 0, 10)));
                cars.add(car);
            }
            long before = Yard.accounted(lab);
            lab.run(0.15);
            cars.forEach(car -> assertEquals(9, car.velocity().z, 1));
            assertEquals(AIR, idAt(lab, 4, 3, 8));
            assertEquals(AIR, idAt(lab, 14, 3, 8));
            assertEquals(BRICK, idAt(lab, 4.3, 1.6, 8));
            assertEquals(BRICK, idAt(lab, 4, 1.6, 8));
            assertEquals(GLASS, idAt(lab, 14.3, 1.6, 8));
            lab.debris().forEach(piece -> assertTrue(lab.position(piece).y > 1.75));
            assertEquals(before, Yard.accounted(lab));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ground", "cliff", "floor"})
    void aPostBreaksWithoutTheGroundCliffOrFloorOfItsOwnMaterial(String beside) {
        try (var lab = Yard.open()) {
            switch (beside) {
                case "ground" -> lab.fill(4, 0, 4, 12, 2.03, 12, BRICK);
                case "cliff" -> lab.fill(9.23, 2, 4, 13, 7, 12, BRICK);
                default -> lab.fill(4, 2, 4, 12, 2.1, 12, BRICK);
            }
            lab.fill(7.9, 2, 7.9, 8.1, 3.5, 8.1, BRICK);
            long before = lab.inTerrain()[BRICK];
            RigidBody lorry = RigidBody.builder(Collider.box(1.8, 0.8, 4)).massKg(8000).build();
            lab.world.create(Transform.at(8, 2.7, 5.5), lorry.setVelocity(at(0, 0, 12)));
            lab.run(0.25);
            assertEquals(AIR, idAt(lab, 8, 2.7, 8));
            assertTrue(lorry.velocity().z > 8, () -> lorry.velocity().toString());
            double cubicMetres = (before - lab.inTerrain()[BRICK]) / Math.pow(64, 3);
            // The post has 0.06.
            assertTrue(
                    cubicMetres > 0.04 && cubicMetres < 0.07,
                    () -> cubicMetres + " m³ have broken");
        }
    }

    @Test
    void aLowFenceBreaksThoughItHasACapOfSoil() {
        try (var lab = Yard.open()) {
            lab.fill(6, 2, 8, 10, 2.75, 8.05, WOOD);
            lab.fill(6, 2.75, 8, 10, 2.8, 8.05, Yard.SOIL);
            // Its middle is over the cap, and it leans back, so that its lower edge hits first.
            RigidBody car = RigidBody.builder(Collider.box(1.8, 2, 0.5)).massKg(4000).build();
            lab.world.create(
                    Transform.at(8, 3.3, 6.8).withRotation(new Quaterniond().rotateX(-0.3)),
                    car.setVelocity(at(0, 0, 10)));
            lab.run(0.15);
            assertEquals(AIR, idAt(lab, 8, 2.4, 8.02));
        }
    }

    @Test
    void aBallWaitsForItsHoleInAThickWallWhenStepsDoNotWaitForTheWorkers() {
        try (var lab = Yard.open()) {
            lab.fill(6, 2, 8, 10, 6, 8.25, BRICK);
            RigidBody ball = RigidBody.builder(Collider.sphere(0.5)).massKg(4000).build();
            Entity thrown =
                    lab.world.create(Transform.at(8, 4.2, 5), ball.setVelocity(at(0, 0, 13)));
            for (int step = 0; lab.position(thrown).z < 10; step++) {
                assertTrue(step < 1000, () -> "It is at " + lab.position(thrown));
                lab.physics.awaitWork();
                lab.physics.step(Lab.STEP);
            }
            // The wall takes a quarter of its energy, and the shards some momentum.
            assertEquals(10.5, ball.velocity().z, 1.5);
        }
    }

    @Test
    void ordinaryLandingsCarsCharactersAndRestingThingsBreakNothing() {
        try (var lab = Yard.open()) {
            lab.fill(4, 2, 4, 12, 2.5, 4.25, BRICK);
            lab.fill(4, 2.5, 4, 8, 2.6, 8, WOOD);
            lab.fill(8, 2.5, 4, 12, 2.53, 8, GLASS);
            ObjectModel crate = Yard.box(48, 48, 48, 3, WOOD);
            Yard.breakable(lab, crate, at(5, 4.5, 5));
            Yard.breakable(lab, crate, at(14, 4, 5));
            Yard.breakable(lab, crate, at(11, 2.92, 5));
            lab.crate(7, 4.8, 7);
            lab.world.create(Transform.at(9, 4, 6), CharacterController.builder().build());
            RigidBody car = RigidBody.builder(Collider.box(1.8, 0.8, 4)).massKg(1500).build();
            lab.world.create(Transform.at(20, 5, 4), car.setVelocity(at(0, 0, 15)));
            lab.run(1.5);
            Yard.assertNothingBroke(lab);
        }
    }

    @Test
    void aToppledTowerBurstsTheSameOnAnyNumberOfThreadsAndAnUndoRebuildsIt() {
        assertEquals(topple(1), topple(3));
    }

    private static List<String> topple(int workers) {
        try (var jobs = new JobSystem(workers);
                var lab = new Lab(jobs, Yard.PALETTE)) {
            lab.fill(8, 2, 15, 9, 8, 16, BRICK);
            lab.fill(8.25, 2, 15.25, 8.75, 8, 15.75, AIR);
            lab.settle();
            long[] standing = lab.inTerrain();
            lab.terrain.checkpoint();
            List<BreakEvent> events = Yard.events(lab);
            lab.fill(7, 2, 14, 10, 2.125, 17, AIR);
            lab.settle();
            long before = Yard.accounted(lab);
            Entity tower = lab.onlyPiece();
            lab.body(tower).setSpin(at(0, 0, -0.8)).setVelocity(at(2.2, 0.4, 0));
            lab.runUntil(4, () -> !lab.world.alive(tower));
            lab.run(0.4);

            assertTrue(lab.debris().size() > 20, lab.physics.stats()::toString);
            assertTrue(
                    events.stream()
                            .anyMatch(
                                    event ->
                                            event.cause().equals(DestructionCauses.IMPACT)
                                                    && event.point().x() > 11));
            assertEquals(before, Yard.accounted(lab));
            List<String> places =
                    lab.debris().stream()
                            .map(lab::position)
                            .sorted(Comparator.comparingDouble(Vector3d::x))
                            .map(at -> at.x + " " + at.y + " " + at.z)
                            .toList();

            assertTrue(lab.terrain.undo());
            lab.run(0.1);
            assertEquals(List.of(), lab.debris());
            assertArrayEquals(standing, lab.inTerrain());
            return places;
        }
    }

    @Test
    void aHardFallBreaksBothSidesUnlessImpactsAreOff() {
        for (boolean on : new boolean[] {true, false}) {
            try (var lab = Yard.open()) {
                lab.physics.configure(lab.physics.config().withImpacts(on));
                List<BreakEvent> events = Yard.events(lab);
                Entity block = Yard.breakable(lab, Yard.box(40, 40, 40, 0, BRICK), at(8, 4, 8));
                lab.body(block).setVelocity(at(0, -35, 0));
                // As from 15 m, which soil takes.
                RigidBody heavy = RigidBody.builder(Collider.box(1, 1, 1)).massKg(2000).build();
                lab.world.create(Transform.at(20, 4, 8), heavy.setVelocity(at(0, -17, 0)));
                lab.run(0.2);
                assertEquals(
                        on ? List.of("brick", "soil") : List.of(),
                        events.stream()
                                .map(event -> event.material().name())
                                .distinct()
                                .sorted()
                                .toList());
                events.forEach(event -> assertTrue(event.point().x() < 14, event::toString));
            }
        }
    }

    @Test
    void aBlockSlidesAsFarAsTheFrictionOfBothMaterialsLetsIt() {
        try (var lab = Yard.open()) {
            Entity onSoil = Yard.breakable(lab, Yard.box(32, 16, 32, 0, Yard.ICE), at(2, 2.125, 2));
            Entity onIce = Yard.breakable(lab, Yard.box(32, 16, 32, 0, Yard.ICE), at(2, 2.125, 6));
            lab.run(0.1);
            lab.fill(0, 1.9, 4, 12, 2, 8, Yard.ICE);
            lab.run(0.1);
            lab.body(onSoil).setVelocity(at(2, 0, 0));
            lab.body(onIce).setVelocity(at(2, 0, 0));
            lab.run(1);
            assertEquals(2 + 2 / (9.81 * 0.375), lab.position(onSoil).x, 0.1);
            assertEquals(2 - 9.81 * 0.054, lab.body(onIce).velocity().x, 0.1);
        }
    }

    @Test
    void aLooseHouseKeepsItsRoomsAndItsDoorAndACupItsHollow() {
        try (var lab = new Lab()) {
            lab.fill(10, 2.25, 10, 16, 7.5, 15, Lab.WOOD);
            for (double floor : new double[] {2.4, 5}) {
                lab.fill(10.15, floor, 10.15, 13, floor + 2.4, 14.85, AIR);
                lab.fill(13.1, floor, 10.15, 15.85, floor + 2.4, 14.85, AIR);
                lab.fill(11, floor, 10, 11.9, floor + 2, 10.2, AIR);
            }
            lab.fill(12, 2, 12, 12.25, 2.25, 12.25, Lab.WOOD);
            lab.fill(12, 2, 12, 12.25, 2.25, 12.25, AIR);
            lab.fill(20, 2, 20, 20.3, 2.5, 20.3, Lab.ROCK);
            lab.fill(20.03, 2.28, 20.03, 20.27, 2.5, 20.27, AIR);
            lab.fill(20, 2, 20, 20.3, 2.25, 20.3, AIR);
            lab.settle();
            assertEquals(2, lab.debris().size());
            lab.debris()
                    .forEach(
                            piece -> lab.body(piece).setSpin(at(0, 0, 0)).setVelocity(at(0, 0, 0)));
            lab.rest();

            Entity upstairs =
                    lab.world.create(
                            Transform.at(15.5, 6.5, 14.5), RigidBody.of(Collider.sphere(0.2)));
            Entity visitor =
                    lab.world.create(
                            Transform.at(11.45, 2.9, 9.5),
                            RigidBody.of(Collider.sphere(0.3)).setVelocity(at(0, 0, 3)));
            Entity inCup =
                    lab.world.create(
                            Transform.at(20.15, 2.5, 20.15), RigidBody.of(Collider.sphere(0.05)));
            lab.run(1);
            assertEquals(0, lab.position(upstairs).distance(15.5, 4.95, 14.5), 0.1);
            assertTrue(lab.position(visitor).z > 11);
            assertEquals(2.08, lab.position(inCup).y, 0.02);
        }
    }

    @Test
    void aFelledTreeLiesDownThoughItsCrownIsWideAndHasBranches() {
        try (var lab = new Lab()) {
            var tree = PrimitiveSet.builder();
            tree.add(Primitive.sphere(at(12, 8, 16), 2.8, Lab.LEAVES).withGrain(Grain.BRICK));
            tree.add(Primitive.capsule(at(12, 1.5, 16), at(12, 7, 16), 0.2, Lab.WOOD));
            for (int i = 0; i < 5; i++) {
                Vector3d tip = at(2.4, 8, 0).rotateY(1.257 * i).add(12, 0, 16);
                tree.add(Primitive.capsule(at(12, 5.5, 16), tip, 0.08, Lab.WOOD));
            }
            lab.scene.stamp(tree.build());
            lab.fill(11, 2.3, 15, 13, 2.6, 17, AIR);
            lab.settle();
            Entity felled = lab.onlyPiece();
            lab.rest();
            Vector3d up = lab.world.get(felled, Transform.class).rotation().transform(at(0, 1, 0));
            assertEquals(0, up.y, 0.15);
        }
    }
}
