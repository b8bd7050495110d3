package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A character goes wherever it fits, and nowhere that its limits forbid. */
class CharacterLimitsTest {
    private static final double VOXEL = 1.0 / 64;

    @AutoClose private final Lab lab = Lab.unbreakable();

    @ParameterizedTest
    @ValueSource(doubles = {0.7, 9})
    void passesEveryDoorwayThatItFitsAndNoOther(double speed) {
        lab.fill(8, 2, 0, 8.25, 7, 32, ROCK);
        List<Walker> fitting = new ArrayList<>();
        List<Walker> tooBig = new ArrayList<>();
        for (int lane = 0; lane < 18; lane++) {
            double z = 1.5 + 1.625 * lane;
            double sill = 2 + new int[] {0, 1, 3, 13, 23, 32}[lane / 3] * VOXEL;
            // A person is 115.2 voxels tall and 38.4 wide.
            double height = (lane % 3 == 1 ? 112 : 116) * VOXEL;
            double half = (lane % 3 == 2 ? 18 : 20) * VOXEL;
            lab.fill(8, sill, z - half, 8.25, sill + height, z + half, AIR);
            (lane % 3 == 0 ? fitting : tooBig)
                    .add(Walker.person(lab, 7, 2, z + 0.1).move(speed, 0, 0));
        }
        lab.run(0.5 + 2 / speed);
        fitting.forEach(walker -> assertTrue(walker.feet().x > 8.6, "At " + walker.feet()));
        tooBig.forEach(walker -> assertTrue(walker.feet().x < 8, "At " + walker.feet()));
    }

    @Test
    void walksUpAStepOfItsHeightAndNotOneVoxelMore() {
        List<Walker> walkers = new ArrayList<>();
        for (int lane = 0; lane < 24; lane++) {
            double z = 1.3 * lane + 1;
            int voxels = new int[] {3, 8, 20, 32, 48, 64}[lane / 4];
            lab.fill(8, 2, z - 0.55, 20, 2 + (voxels + lane % 2) * VOXEL, z + 0.55, ROCK);
            var builder = CharacterController.builder().stepMetres(voxels * VOXEL);
            walkers.add(Walker.of(lab, 7.3, 2, z, builder).move(lane % 4 < 2 ? 0.8 : 7, 0, 0));
        }
        lab.run(1.5);
        for (int lane = 0; lane < 24; lane++) {
            assertEquals(
                    lane % 2 == 0,
                    walkers.get(lane).feet().x > 8,
                    "Lane " + lane + walkers.get(lane).feet());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.002, 0.25})
    void aMouseAndAGiantKeepToTheirLimitsAtAnyLengthOfStep(double seconds) {
        lab.fill(8, 2, 0, 16, 2.0625, 4, ROCK);
        lab.fill(9, 2, 0, 16, 2.25, 4, ROCK);
        lab.fill(8, 2, 8, 32, 4, 24, ROCK);
        lab.fill(18, 2, 8, 32, 7, 24, ROCK);
        var mouse =
                CharacterController.builder().radiusMetres(0.05).heightMetres(0.1).stepMetres(0.07);
        var giant = CharacterController.builder().radiusMetres(2).heightMetres(9).stepMetres(2.5);
        Walker small = Walker.of(lab, 7, 2, 2, mouse).move(3, 0, 0);
        Walker large = Walker.of(lab, 4, 2, 16, giant).move(12, 0, 0);
        for (double time = 0; time < 2; time += seconds) {
            lab.settle();
            lab.physics.step(seconds);
        }
        assertEquals(0, small.feet().distance(8.95, 2.0625, 2), 0.005);
        assertEquals(0, large.feet().distance(16, 4, 16), 0.005);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 6})
    void inAWorldOfLargerCubesItStopsAtOneAndJumpsOntoIt(int level) {
        var cubes =
                new Plain() {
                    @Override
                    public int finestLevel() {
                        return level;
                    }
                };
        try (var coarse = new Lab(new ChunkStreamer(cubes, Plain.SMALL))) {
            var _ = coarse.streamer.addFocus(at(0, 3, 0));
            var _ = coarse.streamer.stamp(Primitive.box(at(2, 2.5, 0), at(3.99, 0.99, 3.99), ROCK));
            Walker walker = Walker.person(coarse, -2, 2, 0).move(2, 0, 0);
            coarse.run(1.5);
            assertEquals(0, walker.feet().distance(-0.3, 2, 0), 1e-3);
            assertTrue(walker.legs().jump(1.1));
            coarse.run(1);
            assertEquals(3, walker.feet().y, 1e-3);
        }
    }

    @Test
    void jumpsOntoALedgeOnlyIfTheJumpIsThatHigh() {
        lab.fill(8, 2, 0, 32, 3.1875, 8, ROCK);
        lab.fill(8, 2, 8, 32, 3.28125, 16, ROCK);
        List<Walker> walkers = new ArrayList<>();
        for (int lane = 0; lane < 16; lane++) {
            walkers.add(Walker.person(lab, 6, 2, lane + 0.5).move(1 + lane % 8, 0, 0));
        }
        for (int step = 0; step < 200; step++) {
            walkers.forEach(walker -> walker.legs().jump(1.2));
            lab.step();
        }
        for (int lane = 0; lane < 16; lane++) {
            assertEquals(lane < 8, walkers.get(lane).feet().x > 8, "Lane " + lane);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 40, 55})
    void climbsASlopeUnderItsLimitAndByNoMeansOneOverIt(double degrees) {
        List<Walker> walkers = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            double slope = Math.tan(Math.toRadians(degrees + (side == 0 ? -3 : 4)));
            lab.scene.fillColumns(
                    new Vector3i(512, 0, 1024 * side),
                    new Vector3i(2048, 384, 1024 * side + 1024),
                    ROCK,
                    (x, z) -> (int) (128 + slope * (0.98 * (x - 512) + 0.199 * (z % 1024 - 1024))));
            for (int lane = 0; lane < 6; lane++) {
                var builder =
                        CharacterController.builder().maxSlopeRadians(Math.toRadians(degrees));
                walkers.add(
                        Walker.of(lab, 7, 2, 16 * side + 4 + 1.5 * lane, builder)
                                .move(2 + 2 * (lane / 2), 0, 0));
            }
        }
        double[] highest = new double[12];
        for (int step = 0; step < 400; step++) {
            for (int lane = 0; lane < 12; lane++) {
                Walker walker = walkers.get(lane);
                if (walker.legs().isOnGround() && walker.feet().z > 16 * (lane / 6) + 1) {
                    highest[lane] = Math.max(highest[lane], walker.feet().y - 2);
                }
                if (lane % 2 == 1) {
                    walker.legs().jump(1);
                }
            }
            lab.step();
        }
        for (int lane = 0; lane < 12; lane++) {
            assertTrue(
                    lane < 6 ? highest[lane] > 2.5 : highest[lane] < 0.55,
                    "Lane " + lane + ": " + highest[lane]);
        }
    }

    @Test
    void slidesOffACliffOfSmallBlocks() {
        lab.scene.fillColumns(
                new Vector3i(512, 0, 256),
                new Vector3i(768, 1024, 768),
                ROCK,
                (x, _) -> 128 + 12 * (x / 4 - 127));
        Walker walker = Walker.person(lab, 9, 7, 8).move(3, 0, 0);
        lab.run(2);
        for (int step = 0; step < 200; step++) {
            walker.legs().jump(1);
            lab.step();
            assertTrue(walker.feet().y < 3.1, "At " + walker.feet());
        }
    }

    @Test
    void standsInACleftAndJumpsOutOfIt() {
        lab.scene.fillColumns(
                new Vector3i(448, 0, 256),
                new Vector3i(576, 192, 768),
                ROCK,
                (x, _) -> 128 + 3 * Math.abs(x - 512));
        Walker walker = Walker.person(lab, 8.05, 4, 8);
        lab.runUntil(2, walker.legs()::isOnGround);
        walker.move(0, 0, 2);
        lab.run(1);
        assertEquals(10, walker.feet().z, 0.2);
        walker.move(1, 0, 0);
        assertTrue(walker.legs().jump(1));
        lab.run(1);
        assertEquals(3, walker.feet().y, 0.02);
    }

    @Test
    void itsVelocityIsWhatItDoes() {
        lab.fill(8, 2, 0, 9, 5, 12, ROCK);
        lab.fill(4, 2, 6, 8, 2.25, 12, ROCK);
        lab.fill(4, 4.25, 6, 8, 5, 12, ROCK);
        Walker walker = Walker.person(lab, 6, 3, 4).move(3, 0, 1);
        lab.run(0.1);
        for (int step = 0; step < 240; step++) {
            Vector3d before = walker.feet();
            if (step == 200) {
                assertTrue(walker.legs().jump(2));
            }
            lab.step();
            assertEquals(
                    0,
                    walker.feet().sub(before).div(Lab.STEP).distance(walker.legs().velocity()),
                    1e-9);
        }
        assertEquals(0, walker.legs().velocity().distance(0, 0, 1), 1e-6);
        // What it has run against the wall is not stored up.
        lab.fill(8, 2, 0, 9, 5, 12, AIR);
        lab.step();
        assertTrue(walker.legs().velocity().x < 1);
    }

    @Test
    void crouchesThroughATunnelAndStandsUpOnlyPastIt() {
        lab.fill(8, 3.125, 4, 10, 6, 12, ROCK);
        Walker walker = Walker.person(lab, 7, 2, 8).move(2, 0, 0);
        lab.run(1);
        assertEquals(7.7, walker.feet().x, 0.01);
        walker.legs().crouch(true);
        lab.run(0.5);
        walker.legs().crouch(false);
        while (walker.feet().x < 10.25) {
            assertTrue(walker.legs().isCrouching());
            assertEquals(1.08, walker.legs().heightMetres(), 1e-9);
            assertEquals(
                    Optional.empty(),
                    lab.physics.raycast(at(walker.feet().x, 3.1, 5), at(0, 0, 1), 6));
            lab.step();
        }
        lab.run(0.1);
        assertFalse(walker.legs().isCrouching());
        assertEquals(1.8, walker.legs().heightMetres());
    }

    @Test
    void climbsALadderHangsOnItAndComesDownAgain() {
        lab.fill(8, 2, 4, 16, 7, 12, ROCK);
        Entity ladder =
                lab.world.create(
                        Transform.at(8, 2, 8).withRotation(new Quaterniond().rotateY(-Math.PI / 2)),
                        new Ladder(0.8, 5));
        Walker walker = Walker.person(lab, 6, 2, 8).move(2, 0, 0);
        Walker beside = Walker.person(lab, 6, 2, 9).move(2, 0, 0);
        lab.run(2);
        assertTrue(walker.legs().isClimbing());
        assertEquals(Optional.of(ladder), walker.legs().platform());
        assertEquals(0, walker.legs().velocity().distance(0, 2, 0), 1e-3);
        assertEquals(2, beside.feet().y, 1e-3);

        Vector3d hanging = walker.move(0, 0, 0).feet();
        lab.run(0.5);
        assertEquals(0, walker.feet().distance(hanging), 1e-3);

        walker.move(1, 0, 0);
        lab.runUntil(5, () -> walker.feet().x > 9);
        assertEquals(7, walker.feet().y, 1e-3);

        walker.move(-2, 0, 0);
        lab.runUntil(2, walker.legs()::isClimbing);
        lab.runUntil(4, () -> walker.legs().isOnGround() || walker.legs().velocity().y < -2.01);
        assertEquals(0, walker.feet().distance(7.7, 2, 8), 0.05);
        lab.run(0.5);
        assertTrue(walker.feet().x < 7);

        walker.move(2, 0, 0);
        lab.run(1.5);
        assertTrue(walker.move(0, 0, 0).legs().jump(0.3));
        lab.runUntil(2, walker.legs()::isOnGround);
        assertTrue(walker.feet().x < 7.5);
    }

    @Test
    void charactersBarEachOtherAndPartIfTheyOverlap() {
        Walker still = Walker.person(lab, 8, 2, 8);
        Walker runner = Walker.person(lab, 5, 2, 8).move(5, 0, 0);
        List<Walker> heap =
                List.of(
                        Walker.person(lab, 8, 2, 14),
                        Walker.person(lab, 8, 2, 14),
                        Walker.person(lab, 8, 2, 14));
        lab.run(1.5);
        assertEquals(0, still.feet().distance(8, 2, 8), 1e-3);
        assertEquals(0, runner.feet().distance(7.4, 2, 8), 1e-3);
        for (int i = 0; i < 3; i++) {
            assertTrue(heap.get(i).feet().distance(heap.get((i + 1) % 3).feet()) > 0.599);
        }
    }
}
