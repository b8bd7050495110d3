package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.nav.Level.AIR;
import static org.ragnavoxel.nav.Level.PERSON;
import static org.ragnavoxel.nav.Level.STONE;

import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Trips through a streamed world that has no focus, 20,000 km from the origin. */
class LongTripTest {
    private static final double FAR = 20_000_000;

    /** A plain at height 0 with a wall of 12 m along Z, which has one gate, 150 m to the side. */
    private static final class WalledPlain implements TerrainSource {
        volatile boolean fails;
        volatile double thickness = 4;

        @Override
        public Palette palette() {
            return Level.PALETTE;
        }

        @Override
        public int finestLevel() {
            return 5;
        }

        @Override
        public void generate(VolumeBuilder out) {
            if (fails) {
                throw new IllegalStateException("No land today");
            }
            out.fillHeights(
                    (x, z) ->
                            Math.abs(x - FAR - 2) < thickness / 2 && Math.abs(z + FAR - 150) > 3
                                    ? 12
                                    : 0,
                    Layers.of(STONE));
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(0, 12);
        }
    }

    @AutoClose private final Level level = new Level();
    private final WalledPlain source = new WalledPlain();

    LongTripTest() {
        level.engine.terrain().set(new ChunkStreamer(source, StreamingConfig.defaults()));
    }

    private static Vector3d at(double x, double y, double z) {
        return new Vector3d(FAR + x, y, z - FAR);
    }

    @Test
    void aPathOfAKilometreFindsTheGateAndBuildsOnlyItsOwnTiles() {
        NavPath path = level.path(PERSON, at(-500, 0, 0), at(500, 0, 0));
        assertTrue(path.reachesGoal());
        assertEquals(at(500, 0, 0), path.end().orElseThrow());
        assertEquals(2 * Math.hypot(500, 150), path.lengthMetres(), 60);
        assertTrue(level.navigation.stats().tilesBuilt() < 600, level.navigation.stats()::toString);
    }

    @Test
    void anAgentGoesTheLongWayAroundToAGoalJustBehindTheWall() {
        Entity guard = level.spawn(PERSON, at(-3, 0, 0), at(7, 0, 0));
        level.world.set(guard, level.world.get(guard, NavAgent.class).withSpeed(20));
        level.assertArrives(guard, 25);
    }

    @Test
    void aCourseAlongBothSidesOfAWallIsNotMistakenForTheOtherSide() {
        assertEquals(300, level.path(PERSON, at(-3, 0, 0), at(7, 0, 0)).lengthMetres(), 5);
    }

    @Test
    void aGateThatNoCourseSeesIsFoundFromNearAndFromFar() {
        // The wall is too thin for a coarse column.
        source.thickness = 0;
        level.box(FAR, 0, -FAR - 100, FAR + 0.125, 3, 200 - FAR, STONE);
        level.box(FAR, 0, 80 - FAR, FAR + 0.125, 2.25, 81 - FAR, AIR);
        NavPath near = level.path(PERSON, at(-3, 0, 0), at(3, 0, 0));
        assertTrue(near.reachesGoal());
        assertEquals(161, near.lengthMetres(), 2);
        NavPath far = level.path(PERSON, at(-3, 0, 0), at(300, 0, 0));
        assertTrue(far.reachesGoal());
        assertEquals(at(300, 0, 0), far.end().orElseThrow());
    }

    @Test
    void aMineIsEnteredByAShaftThatLiesFarBehindTheGoal() {
        level.box(FAR - 130, -5, -FAR, FAR - 10, -2.5, 2 - FAR, AIR);
        level.box(FAR - 132, -2.5, -FAR, FAR - 128, 0, 2 - FAR, AIR);
        level.box(FAR - 132, -5, -FAR, FAR - 130, -2.5, 2 - FAR, STONE);
        NavPath path = level.path(PERSON, at(-12, 0, 1), at(-12, -5, 1));
        assertTrue(path.reachesGoal());
        assertEquals(238, path.lengthMetres(), 10);
    }

    @Test
    void aFlierGoesOverTheWall() {
        NavPath path = level.path(NavProfile.flier(0.5, 1), at(-150, 2, 0), at(150, 2, 0));
        assertTrue(path.reachesGoal());
        assertEquals(308, path.lengthMetres(), 8);
        assertTrue(path.waypoints().stream().anyMatch(point -> point.position().y() >= 12));
    }

    @Test
    void aMineFarUnderTheSurfaceHasFloorsAndTheRockOverItHasNone() {
        level.box(FAR - 30, -200, -FAR, FAR - 10, -197, 2 - FAR, AIR);
        assertEquals(
                18, level.path(PERSON, at(-29, -200, 1), at(-11, -200, 1)).lengthMetres(), 1e-6);
        assertTrue(level.navigation.nearestPoint(PERSON, at(-20, -180, 1), 16).join().isEmpty());
    }

    @Test
    void aSourceThatThrowsReachesTheCallerAndIsTriedAgain() {
        source.fails = true;
        CompletableFuture<NavPath> path =
                level.navigation.findPath(PERSON, at(-20, 0, 4), at(-12, 0, 4));
        assertThrows(TerrainException.class, level.navigation::awaitSettled);
        source.fails = false;
        while (!path.isDone()) {
            try {
                level.navigation.awaitSettled();
            } catch (TerrainException alsoUnderWay) {
                assertTrue(alsoUnderWay.getMessage().contains("No land"), alsoUnderWay::getMessage);
            }
        }
        assertTrue(path.join().reachesGoal());
    }
}
