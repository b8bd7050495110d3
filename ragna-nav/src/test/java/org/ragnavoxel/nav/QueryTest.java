package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.nav.Level.AIR;
import static org.ragnavoxel.nav.Level.FLOOR;
import static org.ragnavoxel.nav.Level.LEAVES;
import static org.ragnavoxel.nav.Level.PERSON;
import static org.ragnavoxel.nav.Level.PLODDER;
import static org.ragnavoxel.nav.Level.STONE;
import static org.ragnavoxel.nav.Level.at;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Ladder;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Layers;

/** The plain queries, and the life of the tiles. */
class QueryTest {
    @AutoClose private final Level level = Level.flat(1, 1);
    private final Navigation navigation = level.navigation;

    private static NavProfile sized(double radius, double height) {
        return NavProfile.of(
                CharacterController.builder().radiusMetres(radius).heightMetres(height).build());
    }

    @Test
    void aPathOverOpenGroundIsStraightAndComesAtOnceTheSecondTime() {
        NavPath path = level.path(PERSON, at(1, 2), at(15, 13));
        assertEquals(at(1, 2).distance(at(15, 13)), path.lengthMetres(), 1e-6);
        assertEquals(path, navigation.findPath(PERSON, at(1, 2), at(15, 13)).getNow(null));
    }

    @Test
    void eachSizeTakesTheGapThatItFits() {
        level.wall(7.75, 8.25, 1);
        level.box(7, FLOOR, 10.05, 9, FLOOR + 1.85, 10.95, AIR);
        level.box(7, FLOOR, 13, 9, FLOOR + 3.2, 15, AIR);
        assertEquals(8, level.path(sized(0.15, 0.6), at(4, 8), at(12, 8)).lengthMetres(), 0.1);
        assertEquals(9.4, level.path(PERSON, at(4, 8), at(12, 8)).lengthMetres(), 0.3);
        assertEquals(14.5, level.path(sized(0.7, 3), at(4, 8), at(12, 8)).lengthMetres(), 0.7);
        assertFalse(level.path(sized(1.1, 3), at(4, 8), at(12, 8)).reachesGoal());
    }

    @Test
    void aWallOfOneVoxelBarsTheWayAndFoliageDoesNot() {
        level.box(8, FLOOR, 0, 9, FLOOR + 3, 16, LEAVES);
        assertEquals(8, level.path(PERSON, at(4, 8), at(12, 8)).lengthMetres(), 1e-6);
        level.box(10, FLOOR, 0, 10 + 1 / 64.0, FLOOR + 3, 16, STONE);
        NavPath barred = navigation.findPath(PERSON, at(4, 8), at(12, 8)).join();
        assertFalse(barred.reachesGoal());
        assertEquals(0, barred.end().orElseThrow().distance(at(9.7, 8)), 0.1);
    }

    @Test
    void slopesCountUpToTheCharactersLimit() {
        var scene = (VoxelScene) level.terrain();
        scene.fillHeights(
                (x, z) ->
                        FLOOR
                                + Math.clamp(
                                        (x - 6) * Math.tan(Math.toRadians(z < 8 ? 48 : 58)), 0, 3),
                Layers.of(STONE));
        NavPath path = level.path(PLODDER, at(3, 14), new Vector3d(13, FLOOR + 3, 14));
        assertTrue(path.reachesGoal());
        assertTrue(path.waypoints().stream().anyMatch(point -> point.position().z() < 8));
    }

    @Test
    void theTopOfAPlankIsNotTakenForTheGroundUnderItsEdge() {
        for (int step = 0; step < 16; step++) {
            double top = FLOOR + 0.15 * (step + 1);
            level.box(2, top - 0.15, 2 + step / 4.0, 4, top, 2.25 + step / 4.0, STONE);
        }
        NavOutlines outlines = NavOutlines.of(navigation, PLODDER);
        level.path(PLODDER, at(1, 1), at(7, 7));
        outlines.draw(at(4, 4), 1, (from, to, _) -> assertEquals(from.y(), to.y(), 0.6));
    }

    @Test
    void aLadderThatEndsOverAPitIsNotTaken() {
        level.box(6, FLOOR, 0, 16, FLOOR + 3.5, 16, STONE);
        level.world.create(Transform.at(6, FLOOR, 9).withYaw(-Math.PI / 2), new Ladder(0.8, 3.5));
        var roof = new Vector3d(9, FLOOR + 3.5, 9);
        assertTrue(level.path(PERSON, roof, at(2, 9)).reachesGoal());
        level.box(5.375, 1, 7, 6, FLOOR, 11, AIR);
        assertFalse(level.path(PERSON, roof, at(2, 9)).reachesGoal());
    }

    @Test
    void findsTheNearestFloorAndRandomOnesThatCanBeReached() {
        level.wall(0, 0, 0);
        Vector3d nearest =
                navigation
                        .nearestPoint(PERSON, new Vector3d(7.8, FLOOR + 1, 5), 2)
                        .join()
                        .orElseThrow();
        assertEquals(0, nearest.distance(at(7.55, 5)), 0.1);
        assertEquals(
                Optional.empty(),
                navigation.nearestPoint(PERSON, new Vector3d(3, 12, 5), 2).join());

        var random = new SplittableRandom(1);
        var mean = new Vector3d();
        for (int i = 0; i < 200; i++) {
            Vector3d point =
                    navigation.randomPoint(PERSON, at(7.6, 8), 5, random).join().orElseThrow();
            assertTrue(
                    point.x < 7.7 && point.distance(at(7.6, 8)) < 5.01 && point.y == FLOOR,
                    point::toString);
            mean.fma(1 / 200.0, point);
        }
        assertEquals(0, mean.distance(at(7.6 - 20 / (3 * Math.PI), 8)), 0.4);
    }

    @Test
    void tilesAreDroppedWhenNothingNeedsThem() {
        level.path(PERSON, at(1, 2), at(15, 13));
        assertTrue(navigation.stats().tiles() >= 4);
        int[] lines = {0};
        NavOutlines.of(navigation, PERSON).draw(at(8, 8), 10, (_, _, _) -> lines[0]++);
        assertTrue(lines[0] > 100);
        for (int second = 0; second < 33; second++) {
            navigation.step(1);
        }
        assertEquals(0, navigation.stats().tiles());
        assertTrue(level.path(PERSON, at(1, 2), at(15, 13)).reachesGoal());
    }

    @Test
    void aPlaceThatChangesInEveryStepDoesNotHoldAQueryUp() {
        level.path(PERSON, at(1, 2), at(15, 13));
        level.terrain().setVoxel(500, 256, 500, STONE);
        CompletableFuture<NavPath> path = navigation.findPath(PERSON, at(1, 2), at(15, 13));
        for (int step = 1; !path.isDone(); step++) {
            assertTrue(step < 500);
            level.terrain().setVoxel(500, 256, 500, step % 2 == 0 ? STONE : AIR);
            level.terrain().publish();
            navigation.awaitWork();
            navigation.update();
        }
        assertTrue(path.join().reachesGoal());
    }

    @Test
    void closingTheTerrainCancelsWhatWaits() {
        CompletableFuture<NavPath> path = navigation.findPath(PERSON, at(1, 2), at(15, 13));
        level.engine.terrain().clear();
        assertTrue(path.isCancelled());
        assertThrows(
                IllegalStateException.class, () -> navigation.findPath(PERSON, at(1, 2), at(3, 3)));
    }

    @Test
    void misuseIsRefusedByName() {
        assertTrue(level.path(PERSON, new Vector3d(5, 200, 5), at(3, 3)).end().isEmpty());
        Exception outside =
                assertThrows(
                        IllegalArgumentException.class,
                        () -> navigation.findPath(PERSON, at(1, 2), at(Double.NaN, 3)));
        assertTrue(outside.getMessage().contains("goal"));
        assertThrows(
                IllegalArgumentException.class,
                () -> navigation.nearestPoint(NavProfile.flier(1, 2), at(1, 2), 3));
        assertThrows(IllegalArgumentException.class, () -> NavProfile.flier(1, 1));
        assertThrows(IllegalArgumentException.class, () -> NavAgent.of(PERSON).withSpeed(-1));
        assertThrows(
                CompletionException.class,
                () ->
                        CompletableFuture.runAsync(navigation::update, Thread.ofPlatform()::start)
                                .join());
    }
}
