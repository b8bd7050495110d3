package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.joml.Quaterniond;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/** What becomes of pieces: they rest, go back into the terrain, or are undone. */
class DebrisTest {
    @AutoClose private final Lab lab = new Lab();

    @Test
    void aBoughWhoseLeavesAreInTheGroundIsLiftedOutAndDoesNotHangThereByItsTwig() {
        try (var lab = new Lab()) {
            lab.fill(8, 2, 8, 8.125, 3, 8.125, Lab.WOOD);
            lab.fill(7.75, 3, 7.75, 8.375, 6, 8.375, Lab.LEAVES);
            lab.settle();
            lab.fill(8, 2, 8, 8.125, 2.75, 8.125, 0);
            lab.step();
            Entity bough = lab.onlyPiece();
            lab.world.set(
                    bough,
                    Transform.at(8, 0.6, 8).withRotation(new Quaterniond().rotateX(Math.PI)));
            lab.run(1);
            assertTrue(lab.position(bough).y > 1.9, lab.position(bough).toString());
        }
    }

    @Test
    void piecesPastTheCapAreStampedBackVoxelForVoxel() {
        lab.physics.configure(lab.physics.config().withMaxDebris(10).withDustCubicMetres(0));
        lab.fill(15, 2, 15, 17, 4, 17, WOOD);
        lab.physics.blast(
                Blast.at(at(16, 3.5, 16), 0).withRimMetres(0.8).withShardMetres(0.35).withSpeed(3));
        long[] before = lab.inTerrain();
        lab.settle();
        assertTrue(lab.debris().size() > 30);
        lab.runUntil(20, () -> lab.debris().size() == 10);
        assertArrayEquals(before, lab.withDebris(lab.inTerrain()));
        lab.physics.close();
        assertEquals(List.of(), lab.debris());
        assertArrayEquals(before, lab.inTerrain());
    }

    @Test
    void wedgedShardsMoveAlikeWithAnyNumberOfWorkersAndComeToRest() {
        List<Set<Transform>> runs = new ArrayList<>();
        for (int workers : new int[] {1, 4}) {
            try (var jobs = new JobSystem(workers);
                    var own = new Lab(jobs)) {
                own.fill(15, 2, 15, 17, 4, 17, WOOD);
                Blast blast = Blast.at(at(16, 3.5, 16), 0).withRimMetres(0.6).withShardMetres(0.4);
                own.physics.blast(blast.withSpeed(1));
                own.run(0.2);
                own.physics.blast(blast.withRimMetres(0.3).withShardMetres(0.2).withSpeed(1));
                own.run(0.3);
                assertTrue(own.debris().size() > 30, own.physics.stats().toString());
                runs.add(
                        Set.copyOf(
                                own.debris().stream()
                                        .map(piece -> own.world.get(piece, Transform.class))
                                        .toList()));
                if (workers == 1) {
                    own.runUntil(8, () -> own.physics.stats().movingBodies() == 0);
                }
            }
        }
        assertEquals(runs.get(0), runs.get(1));
    }

    @Test
    void aTreeGoesBackWholeAtAnyAngleAndFromAnyHeight() {
        var random = new Random(3);
        for (int round = 0; round < 3; round++) {
            lab.physics.configure(lab.physics.config().withFracture(false));
            lab.fill(0, 2, 0, 32, 32, 32, AIR);
            lab.physics.configure(lab.physics.config().withFracture(true));
            lab.tree(16);
            lab.physics.carve(at(16, 3, 16), 0.5);
            lab.settle();
            long[] before = lab.withDebris(lab.inTerrain());
            Quaterniond turn =
                    round == 0
                            ? new Quaterniond().rotateY(0.7).rotateX(Math.PI / 2)
                            : new Quaterniond()
                                    .rotateXYZ(
                                            random.nextFloat(6),
                                            random.nextFloat(6),
                                            random.nextFloat(6));
            lab.world.set(lab.onlyPiece(), Transform.at(16, 24, 16).withRotation(turn));
            lab.step();
            double standing = topAt(16, 16);
            lab.physics.flushDebris();
            assertArrayEquals(before, lab.inTerrain());
            double top = topAt(16, 16);
            assertTrue(top > 3 && top < standing - 10, "Its top is at " + top);
        }
    }

    @Test
    void undoTakesBackThePiecesWithTheCut() {
        lab.fill(8, 2, 8, 9, 6, 9, WOOD);
        long[] before = lab.inTerrain();
        lab.scene.checkpoint();
        lab.fill(8, 3, 8, 9, 4, 9, AIR);
        lab.run(0.3);
        assertEquals(1, lab.debris().size());
        lab.scene.undo();
        lab.step();
        assertEquals(List.of(), lab.debris());
        assertArrayEquals(before, lab.inTerrain());
    }

    @ParameterizedTest
    @ValueSource(ints = {WOOD, ROCK})
    void undoLeavesAPieceWhosePlaceWasBuiltOverUntilTheCutIsUndone(int builtOf) {
        lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
        long[] standing = lab.inTerrain();
        lab.scene.checkpoint();
        lab.fill(8, 3, 8, 9, 4, 9, AIR);
        lab.settle();
        Entity piece = lab.onlyPiece();
        lab.world.set(piece, Transform.at(20, 3, 20));
        for (int id : new int[] {builtOf, AIR}) {
            lab.scene.checkpoint();
            lab.fill(8, 2, 8, 9, 6, 9, id);
        }
        for (BooleanSupplier move :
                List.<BooleanSupplier>of(
                        lab.scene::undo, lab.scene::undo, lab.scene::redo, lab.scene::undo)) {
            assertTrue(move.getAsBoolean());
            lab.step();
            assertEquals(List.of(piece), lab.debris());
        }
        lab.scene.undo();
        lab.step();
        assertEquals(List.of(), lab.debris());
        assertArrayEquals(standing, lab.inTerrain());
    }

    @Test
    void movingPiecesAreStampedBackFarPastTheCap() {
        lab.physics.configure(
                lab.physics.config().withMaxDebris(0).withGravity(0).withDustCubicMetres(0));
        lab.fill(15.5, 2, 15.5, 16.5, 3, 16.5, WOOD);
        long[] before = lab.inTerrain();
        lab.physics.blast(
                Blast.at(at(16, 2.5, 16), 0).withRimMetres(0.47).withShardMetres(0.1).withSpeed(0));
        lab.settle();
        assertTrue(lab.debris().size() > 300, lab.physics.stats().toString());
        // Spread out and rising, none meets another or comes to rest.
        List<Entity> pieces = lab.debris();
        for (int i = 0; i < pieces.size(); i++) {
            lab.world.set(
                    pieces.get(i),
                    Transform.at(
                            12.5 + i % 8 * 0.4, 4.5 + (i >> 6) * 0.4, 12.5 + ((i >> 3) & 7) * 0.4));
            lab.body(pieces.get(i)).setVelocity(at(0, 1, 0));
        }
        lab.run(0.2);
        assertEquals(256, lab.debris().size());
        assertEquals(256, lab.physics.stats().movingBodies());
        assertArrayEquals(before, lab.withDebris(lab.inTerrain()));
    }

    @Test
    void aFlushFinishesSearchesAndBlastsThatHaveNotBegun() {
        lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
        lab.fill(12, 2, 8, 12.5, 6, 8.5, WOOD);
        lab.fill(8, 3, 8, 9, 5, 9, AIR);
        long[] before = lab.inTerrain();
        lab.physics.carve(at(12.25, 5, 8.25), 0.5);
        lab.physics.carve(at(12.25, 6, 8.25), 0.25);
        lab.physics.flushDebris();
        assertEquals(4, topAt(8.25, 8.25), 1e-9);
        assertTrue(topAt(12.01, 8.01) < 5.5);
        assertEquals(
                before[WOOD] - 2 * Lab.halfBall(32, 16) - Lab.halfBall(16, 16),
                lab.inTerrain()[WOOD]);
        assertEquals(List.of(), lab.debris());
        assertTrue(lab.physics.stats().piecesStamped() >= 2);
    }

    @Test
    void aPieceThatFallsOffASceneIsDustUntilThatIsUndone() {
        lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
        long[] before = lab.inTerrain();
        lab.scene.checkpoint();
        lab.fill(8, 3, 8, 9, 4, 9, AIR);
        lab.settle();
        lab.world.set(lab.onlyPiece(), Transform.at(-5, -98, 8));
        lab.runUntil(3, () -> lab.debris().isEmpty());
        assertEquals(2 * 32 * 32 * 64, lab.physics.stats().dustVoxels());
        lab.scene.undo();
        assertEquals(0, lab.physics.stats().dustVoxels());
        assertArrayEquals(before, lab.total());
    }

    private double topAt(double x, double z) {
        return lab.physics.raycast(at(x, 31, z), at(0, -1, 0), 32).orElseThrow().point().y();
    }
}
