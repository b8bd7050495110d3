package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.nav.Level.AIR;
import static org.ragnavoxel.nav.Level.FLOOR;
import static org.ragnavoxel.nav.Level.PERSON;
import static org.ragnavoxel.nav.Level.PLODDER;
import static org.ragnavoxel.nav.Level.STONE;
import static org.ragnavoxel.nav.Level.WATER;
import static org.ragnavoxel.nav.Level.at;
import static org.ragnavoxel.nav.Level.movesOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.nav.NavPath.Move;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.Ladder;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Agents that drive the real character controller. */
class GuardTest {
    @AutoClose private final Level level = Level.flat(1, 1);
    private final Navigation navigation = level.navigation;

    @Test
    void climbsTheStairsToTheFloorOverItsHead() {
        level.box(2, FLOOR + 2.8, 2, 8, FLOOR + 3, 10, STONE);
        for (int step = 0; step < 15; step++) {
            level.box(
                    8 + 0.28 * step,
                    FLOOR,
                    3,
                    8.28 + 0.28 * step,
                    FLOOR + 3 - 0.2 * step,
                    4.2,
                    STONE);
        }
        Entity guard = level.spawn(PLODDER, at(4, 8), new Vector3d(4, FLOOR + 3, 8));
        assertEquals(NavStatus.PLANNING, navigation.statusOf(guard));
        level.assertArrives(guard, 10);
    }

    @Test
    void comesThroughABreachAndOverItsRubble() {
        level.box(7.75, FLOOR, 0, 8.25, FLOOR + 4, 16, STONE);
        level.physics.configure(level.physics.config().withFracture(true));
        Entity guard = level.spawn(PLODDER, at(6, 2), at(11, 2));
        level.run(1);
        assertEquals(NavStatus.UNREACHABLE, navigation.statusOf(guard));
        assertEquals(7.45, level.feet(guard).x, 0.15);

        level.physics.blast(new Vector3d(8, FLOOR + 1.5, 13), 1.6);
        level.run(0.1);
        assertEquals(NavStatus.MOVING, navigation.statusOf(guard));
        CharacterController legs = level.world.get(guard, CharacterController.class);
        assertTrue(
                level.runUntil(
                        15,
                        () ->
                                legs.platform()
                                        .filter(under -> level.world.has(under, Debris.class))
                                        .isPresent()));
        level.assertArrives(guard, 10);
    }

    @Test
    void walksOverRubbleThatHasComeToRestAndMakesTheOnlyWay() {
        level.box(10, FLOOR, 0, 16, FLOOR + 0.9, 16, STONE);
        Entity guard = level.spawn(PLODDER, at(3, 8), new Vector3d(13, FLOOR + 0.9, 8));
        level.run(0.5);
        assertEquals(NavStatus.UNREACHABLE, navigation.statusOf(guard));

        level.physics.configure(level.physics.config().withFracture(true));
        level.box(8.5, FLOOR, 2.9, 8.7, FLOOR + 0.3, 3.1, STONE);
        level.box(8.2, FLOOR + 0.3, 2, 9.95, FLOOR + 0.75, 4, STONE);
        level.box(8.5, FLOOR, 2.9, 8.7, FLOOR + 0.3, 3.1, AIR);
        level.assertArrives(guard, 12);
        assertEquals(1, level.world.query(Debris.class).count());
    }

    @Test
    void stopsAtABridgeThatWasCutAndGoesOnWhenThatIsUndone() {
        level.box(4, 1.5, 0, 12, FLOOR, 16, AIR);
        level.box(4, FLOOR - 0.25, 7, 12, FLOOR, 9, STONE);
        Entity guard = level.spawn(PERSON, at(2, 8), at(14, 8));
        level.runUntil(3, () -> level.feet(guard).x > 5);
        assertEquals(NavStatus.MOVING, navigation.statusOf(guard));

        level.terrain().checkpoint();
        level.box(7, 2, 6, 11, FLOOR, 10, AIR);
        level.run(2);
        assertEquals(NavStatus.UNREACHABLE, navigation.statusOf(guard));
        assertEquals(0, level.feet(guard).distance(at(6.7, 8)), 0.2);
        assertEquals(
                0,
                navigation.pathOf(guard).orElseThrow().end().orElseThrow().distance(at(6.7, 8)),
                0.2);

        level.terrain().undo();
        level.assertArrives(guard, 4);
    }

    @Test
    void leapsClimbsDropsAndSwims() {
        level.box(2, 0.5, 0, 3.6, FLOOR, 16, AIR);
        level.box(6, FLOOR, 0, 8, FLOOR + 2.5, 16, STONE);
        level.world.create(Transform.at(6, FLOOR, 9).withYaw(-Math.PI / 2), new Ladder(0.8, 2.5));
        level.box(10, 1, 0, 14, FLOOR, 16, WATER);
        NavPath path = level.path(PERSON, at(0.8, 8), at(15, 8));
        assertEquals(
                List.of(Move.WALK, Move.SWIM, Move.JUMP, Move.DROP, Move.CLIMB), movesOf(path));
        level.assertArrives(level.spawn(PERSON, at(0.8, 8), at(15, 8)), 14);

        for (NavProfile less :
                List.of(
                        PERSON.withSwimming(false),
                        PERSON.withClimbing(false),
                        PERSON.withJumps(1.2, 1, 2.6).withSwimming(false),
                        PERSON.withJumps(1.2, 1.8, 2))) {
            assertFalse(level.path(less, at(0.8, 8), at(15, 8)).reachesGoal(), less::toString);
        }
    }

    @Test
    void jumpsAlsoBesideAPlaceThatChangesInEveryStep() {
        level.box(6, FLOOR, 0, 16, FLOOR + 0.8, 16, STONE);
        Entity guard = level.spawn(PERSON, at(5, 2), new Vector3d(7, FLOOR + 0.8, 2));
        for (int step = 0; navigation.statusOf(guard) != NavStatus.ARRIVED; step++) {
            assertTrue(step < 400);
            level.physics.awaitSettled();
            level.terrain().setVoxel(200, 10, 200, step % 2);
            level.terrain().publish();
            navigation.awaitWork();
            level.engine.step(Level.STEP);
        }
    }

    @Test
    void pushesADoorOpenButGoesAroundACrate() {
        level.wall(7.4, 8.6, 2.2);
        Entity leaf =
                level.world.create(
                        Transform.at(8, FLOOR + 1.1, 8),
                        RigidBody.builder(Collider.box(0.06, 2, 1.05)).massKg(30).build());
        level.world.create(
                Joint.toPoint(level.world, leaf)
                        .hinge(new Vector3d(8, FLOOR + 1.1, 7.5), new Vector3d(0, 1, 0))
                        .withLimits(-1.6, 1.6)
                        .withSpring(10, 12));
        level.world.create(Transform.at(5, FLOOR + 1, 8), RigidBody.of(Collider.box(1, 2, 3)));
        assertTrue(level.path(PLODDER, at(2, 8), at(7, 8)).lengthMetres() > 6);
        level.assertArrives(level.spawn(PLODDER, at(2, 8), at(13, 8)), 8);
    }

    @Test
    void hasTheGameOpenAMarkedDoorUnlessThatIsLocked() {
        level.wall(0, 0, 0);
        var marker = new NavDoor(1.2, 2.2, true);
        Entity door = level.world.create(Transform.at(8, FLOOR, 8).withYaw(Math.PI / 2), marker);
        Entity guard = level.spawn(PLODDER, at(5, 4), at(11, 4));
        level.run(0.2);
        assertEquals(NavStatus.UNREACHABLE, navigation.statusOf(guard));

        level.world.set(door, marker.withLocked(false));
        assertTrue(level.runUntil(3, () -> navigation.doorAhead(guard).equals(Optional.of(door))));
        level.wall(7.4, 8.6, 2.2);
        level.assertArrives(guard, 4);

        level.world.set(door, marker);
        assertFalse(level.path(PLODDER, at(5, 4), at(11, 4)).reachesGoal());
    }

    @Test
    void findsAnotherWayWhenADoorWillNotOpenFromItsSide() {
        level.wall(7.4, 8.6, 2.2);
        level.box(7, FLOOR, 12, 9, FLOOR + 2.2, 13.2, AIR);
        Entity leaf =
                level.world.create(
                        Transform.at(8, FLOOR + 1.1, 8),
                        RigidBody.builder(Collider.box(0.06, 2, 1.05)).massKg(30).build());
        level.world.create(
                Joint.toPoint(level.world, leaf)
                        .hinge(new Vector3d(8, FLOOR + 1.1, 7.5), new Vector3d(0, 1, 0))
                        .withLimits(-1.6, 0));
        level.assertArrives(level.spawn(PLODDER, at(6, 8), at(10, 8)), 12);
    }

    @Test
    void twoCrowdsPassEachOtherAndAPlayerOnABridge() {
        level.box(5, 0.5, 0, 11, FLOOR, 16, AIR);
        level.box(5, FLOOR - 0.25, 6.25, 11, FLOOR, 9.75, STONE);
        Entity player = level.world.create(Transform.at(at(8, 8)), CharacterController.person());
        List<Entity> crowd = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            crowd.add(level.spawn(PLODDER, at(3, 4 + i), at(14.5, 4 + i)));
            crowd.add(level.spawn(PLODDER, at(13, 4 + i), at(1.5, 4 + i)));
        }
        level.runUntil(
                15,
                () ->
                        crowd.stream()
                                .allMatch(one -> navigation.statusOf(one) == NavStatus.ARRIVED));
        crowd.forEach(one -> level.assertArrives(one, 0));
        assertEquals(0, level.feet(player).distance(at(8, 8)), 0.05);
    }

    @Test
    void aCrowdGathersAtOneGoalBehindADoorway() {
        level.wall(7.5, 8.5, 2.2);
        List<Entity> crowd = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            crowd.add(level.spawn(PLODDER, at(3 + i % 3, 5 + i / 2.0), at(13, 11)));
        }
        assertTrue(
                level.runUntil(
                        20,
                        () ->
                                crowd.stream()
                                        .allMatch(
                                                one ->
                                                        navigation.statusOf(one)
                                                                == NavStatus.ARRIVED)),
                () ->
                        crowd.stream()
                                .map(one -> navigation.statusOf(one) + " " + level.feet(one))
                                .toList()
                                .toString());
        crowd.forEach(one -> assertEquals(0, level.feet(one).distance(at(13, 11)), 3));
    }

    @Test
    void arrivesNearAGoalThatItCannotReachUnlessAWallHidesIt() {
        level.wall(0, 0, 0);
        level.box(2, FLOOR, 6, 4, FLOOR + 1, 8, STONE);
        level.box(2, FLOOR, 11, 4, FLOOR + 4, 13, STONE);
        NavAgent order = NavAgent.of(PLODDER).withArrivalMetres(2.5);
        List<Entity> guards = new ArrayList<>();
        // Behind the wall, on the low block, and inside the high one.
        for (Vector3d goal : List.of(at(8.6, 2), new Vector3d(3, FLOOR + 1, 7), at(3, 12))) {
            Entity guard = level.spawn(PLODDER, at(6, goal.z), goal);
            level.world.set(guard, order.withGoal(goal));
            guards.add(guard);
        }
        level.run(1.5);
        assertEquals(
                List.of(NavStatus.UNREACHABLE, NavStatus.ARRIVED, NavStatus.ARRIVED),
                guards.stream().map(navigation::statusOf).toList());

        // It waits there, and does not take the wall for something that it is stuck on.
        Vector3d waiting = level.feet(guards.getFirst());
        level.run(5);
        assertEquals(0, level.feet(guards.getFirst()).distance(waiting), 0.01);

        // A window, which it cannot climb through.
        level.box(7.875, FLOOR + 1.25, 1, 8.125, FLOOR + 2, 3, AIR);
        level.run(0.5);
        assertEquals(NavStatus.ARRIVED, navigation.statusOf(guards.getFirst()));
    }

    @Test
    void followsATargetFacesItsWayAndStopsWhenToldTo() {
        Entity prey = level.world.create(Transform.at(at(4, 12)));
        Entity guard = level.spawn(PERSON, at(2, 2), at(2, 2));
        NavAgent chase = NavAgent.of(PERSON).withTarget(prey).withArrivalMetres(1);
        level.world.set(guard, chase);
        for (int step = 0; step < 240; step++) {
            level.world.set(prey, Transform.at(at(4 + step / 30.0, 12)));
            level.step();
        }
        level.assertArrives(guard, 3);
        assertEquals(1, level.feet(guard).distance(level.feet(prey)), 0.25);

        level.world.set(guard, chase.withGoal(at(2, level.feet(guard).z)));
        level.run(0.7);
        assertEquals(
                -1,
                level.world
                        .get(guard, Transform.class)
                        .rotation()
                        .transform(new Vector3d(0, 0, -1))
                        .x,
                0.01);
        level.world.set(guard, chase.withoutGoal());
        level.run(0.2);
        assertEquals(NavStatus.IDLE, navigation.statusOf(guard));
        assertEquals(
                0, level.world.get(guard, CharacterController.class).velocity().length(), 1e-6);
    }

    @Test
    void goesOnToItsTargetAfterAQuickLoadAndLeavesNothingBehind() {
        level.engine
                .terrain()
                .open(
                        ChunkStore.inMemory(),
                        store ->
                                store.readMeta().isEmpty()
                                        ? new VoxelScene(Level.PALETTE, 1, 1, 1)
                                        : VoxelScene.load(store));
        level.box(0, 0, 0, 16, FLOOR, 16, STONE);
        level.wall(11, 12.2, 2.2);
        level.world.create(
                Transform.at(8, FLOOR, 3).withYaw(Math.PI / 2),
                new NavDoor(1.2, 2.2, true),
                Saved.WITH_CHUNK);
        Entity prey = level.world.create(Transform.at(at(11, 8)), Saved.WITH_CHUNK);
        level.world.create(
                Transform.at(at(5, 8)),
                CharacterController.person(),
                NavAgent.of(PERSON).withTarget(prey),
                Saved.WITH_CHUNK);
        level.run(0.3);
        QuickSaves saves = level.engine.resource(QuickSaves.class);
        var saved = saves.save("quick");
        level.wall(0, 0, 0);
        level.run(0.3);
        saved.join();

        saves.load("quick");
        level.step();
        Entity guard = level.world.query(NavAgent.class).entities().getFirst();
        level.assertArrives(guard, 5);
        assertEquals(0, level.feet(guard).distance(at(11, 8)), 0.3);
        assertEquals(1, level.world.query(NavDoor.class).count());
        assertEquals(1, navigation.stats().agents());

        level.world.destroy(guard);
        navigation.step(1);
        navigation.step(31);
        NavStats left = navigation.stats();
        assertEquals(List.of(0, 0, 0), List.of(left.agents(), left.searches(), left.tiles()));
    }

    @Test
    void aFlierTakesAHighWindowAndAFishGoesUnderAWall() {
        level.box(7.875, FLOOR, 0, 8.125, 16, 16, STONE);
        level.box(0, 15.75, 0, 16, 16, 16, STONE);
        for (int side = 0; side < 2; side++) {
            level.box(0, FLOOR, 15.75 * side, 16, 16, 15.75 * side + 0.25, STONE);
            level.box(15.75 * side, FLOOR, 0, 15.75 * side + 0.25, 16, 16, STONE);
        }
        level.box(4, 1, 2, 12, FLOOR, 5, WATER);
        level.box(7.5, 2.2, 2, 8.5, FLOOR, 5, STONE);
        NavAgent flies = NavAgent.of(NavProfile.flier(0.25, 0.5)).withGoal(new Vector3d(12, 6, 8));
        Entity bird = level.world.create(Transform.at(4, 6, 8), flies);
        Entity fish =
                level.world.create(
                        Transform.at(5, 3, 3),
                        NavAgent.of(NavProfile.swimmer(0.2, 0.4)).withGoal(new Vector3d(11, 3, 4)));
        level.run(0.1);
        assertEquals(NavStatus.UNREACHABLE, navigation.statusOf(bird));

        level.box(7, 10, 11.1, 9, 11, 12.2, AIR);
        level.runUntil(
                8,
                () -> {
                    for (Entity one : List.of(bird, fish)) {
                        Vector3d min = level.feet(one).sub(0.18, 0, 0.18);
                        assertFalse(
                                level.terrain()
                                        .overlaps(min, min.add(0.36, 0.4, 0.36, new Vector3d())),
                                min::toString);
                    }
                    assertTrue(level.feet(fish).y < FLOOR - 0.4);
                    return navigation.statusOf(bird) == NavStatus.ARRIVED;
                });
        level.assertArrives(bird, 0);
        level.assertArrives(fish, 0);
    }

    @Test
    void aPersonJumpsUpCubesOfAMetre() {
        level.box(6, FLOOR, 0, 16, FLOOR + 1, 16, STONE);
        level.box(7, FLOOR, 0, 16, FLOOR + 2, 16, STONE);
        level.assertArrives(level.spawn(PERSON, at(5, 2), new Vector3d(8, FLOOR + 2, 2)), 5);
    }

    @Test
    void fliersAndSwimmersDriveABodyOrAController() {
        level.wall(0, 0, 0);
        level.box(1, 0.5, 9, 7, FLOOR, 15, WATER);
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            boolean flies = i < 2;
            double z = flies ? 2 + 3 * i : 6 + 2.5 * i;
            NavAgent order =
                    flies
                            ? NavAgent.of(NavProfile.flier(0.3, 0.8))
                                    .withGoal(new Vector3d(10, 6, z))
                            : NavAgent.of(NavProfile.swimmer(0.3, 0.8))
                                    .withGoal(new Vector3d(6, 1, z));
            Transform start = flies ? Transform.at(6, FLOOR + 0.3, z) : Transform.at(2, 2.5, z);
            all.add(
                    i % 2 == 0
                            ? level.world.create(start, order, RigidBody.of(Collider.sphere(0.25)))
                            : level.world.create(
                                    start,
                                    order,
                                    CharacterController.builder()
                                            .radiusMetres(0.3)
                                            .heightMetres(0.8)
                                            .stepMetres(0.2)
                                            .build()));
        }
        all.forEach(one -> level.assertArrives(one, 6));
        List<Vector3d> places = all.stream().map(level::feet).toList();
        level.run(1);
        for (int i = 0; i < 4; i++) {
            assertEquals(0, level.feet(all.get(i)).distance(places.get(i)), 0.05, "drift of " + i);
        }
    }

    @Test
    void aWalkerWithNoControllerIsRefusedByName() {
        level.world.create(Transform.at(at(2, 2)), NavAgent.of(PERSON).withGoal(at(5, 5)));
        assertTrue(
                assertThrows(IllegalStateException.class, navigation::update)
                        .getMessage()
                        .contains("CharacterController"));
    }
}
