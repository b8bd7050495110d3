package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.Author;

/** Undo and redo take pieces along, whatever has become of them. */
class DebrisUndoTest {
    private static final Author ANN = new Author(1);
    private static final Author BOB = new Author(2);

    /** A quarter of a square metre, a metre high. */
    private static final long A_METRE_OF_POST = 32 * 32 * 64;

    enum Fate {
        FALLEN,
        MOVED,
        BLASTED,
        BUILT_OVER,
        MERGED,
        FLUSHED,
        WITHOUT_BODY,
        WITHOUT_DEBRIS,
        DESTROYED
    }

    @AutoClose private Lab lab;

    static Stream<Arguments> fates() {
        return Stream.of(Fate.values())
                .flatMap(fate -> Stream.of(Arguments.of(fate, false), Arguments.of(fate, true)));
    }

    @ParameterizedTest
    @MethodSource("fates")
    void undoingTheCutLeavesOnePostAndRedoingItWhatThereWas(Fate fate, boolean streamed) {
        standPost(streamed);
        VoxelVolume standing = chunk();
        Entity piece = cut(Author.GAME);
        lab.run(0.2);
        switch (fate) {
            case FALLEN -> {}
            case MOVED -> lab.world.set(piece, Transform.at(20, 4, 20));
            case BLASTED -> lab.physics.blast(shatter(lab.position(piece)));
            case BUILT_OVER -> lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
            case MERGED -> {
                lab.physics.configure(lab.physics.config().withMaxDebris(0));
                lab.runUntil(20, () -> lab.debris().isEmpty());
            }
            case FLUSHED -> lab.physics.flushDebris();
            case WITHOUT_BODY -> lab.world.remove(piece, RigidBody.class);
            case WITHOUT_DEBRIS -> lab.world.remove(piece, Debris.class);
            case DESTROYED -> lab.world.destroy(piece);
        }
        lab.step();
        long[] damaged = withObjects();

        for (int round = 0; round < 2; round++) {
            assertTrue(lab.terrain.undo());
            assertEquals(0, lab.world.query(VoxelObject.class).count());
            lab.step();
            assertEquals(standing, chunk());
            assertEquals(0, lab.physics.stats().bodies());
            assertTrue(lab.terrain.redo());
            assertArrayEquals(damaged, withObjects());
            lab.step();
            assertArrayEquals(damaged, withObjects());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void undoingAMergeSetsThePieceFreeWhereItLay(boolean streamed) {
        standPost(streamed);
        Entity piece = cut(Author.GAME);
        lab.rest();
        Vector3d place = lab.position(piece);
        lab.terrain.checkpoint();
        lab.fill(20, 2, 20, 21, 3, 21, ROCK);
        lab.physics.flushDebris();

        lab.terrain.undo();
        lab.rest();
        assertEquals(0, lab.position(lab.onlyPiece()).distance(place), 0.05);
        assertEquals(3 * A_METRE_OF_POST, lab.total()[WOOD]);

        lab.world.destroy(lab.onlyPiece());
        lab.terrain.redo();
        assertEquals(A_METRE_OF_POST, lab.total()[WOOD]);
    }

    @Test
    void aCollectedPieceStaysGoneWhenSomethingElseIsUndone() {
        standPost(false);
        Entity piece = cut(Author.GAME);
        lab.terrain.checkpoint();
        lab.fill(20, 2, 20, 21, 3, 21, ROCK);
        lab.world.destroy(piece);
        lab.terrain.undo();
        lab.step();
        assertEquals(A_METRE_OF_POST, lab.total()[WOOD]);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatFellInALaterStepFallsAgainWhenThatIsUndone(boolean propped) {
        standPost(false);
        lab.terrain.checkpoint();
        lab.fill(8, 3, 8, 9, 4, 9, AIR);
        lab.terrain.checkpoint();
        lab.fill(propped ? 8.5 : 20, 2, 8, 21, 5, 8.5, ROCK);
        lab.settle();
        assertEquals(propped ? 0 : 1, lab.debris().size());

        lab.terrain.undo();
        lab.settle();
        assertEquals(2 * A_METRE_OF_POST, lab.world.get(lab.onlyPiece(), Debris.class).voxels());
        assertTrue(lab.terrain.redo());
        lab.settle();
        assertEquals(propped ? 0 : 1, lab.debris().size());
        assertEquals(3 * A_METRE_OF_POST, lab.total()[WOOD]);
    }

    @Test
    void aCutOrABlastThatIsUndoneBeforeItsResultHasNoneUntilItIsRedone() {
        standPost(false);
        VoxelVolume standing = chunk();
        for (Runnable damage :
                List.<Runnable>of(
                        () -> lab.fill(8, 3, 8, 9, 4, 9, AIR),
                        () -> lab.physics.carve(at(8.25, 3, 8.25), 0.5))) {
            for (boolean searching : new boolean[] {false, true}) {
                lab.terrain.checkpoint();
                damage.run();
                if (searching) {
                    lab.physics.update();
                }
                assertTrue(lab.terrain.undo());
                lab.settle();
                assertEquals(standing, chunk());
                assertTrue(lab.terrain.redo());
                lab.settle();
                assertEquals(1, lab.debris().size());
                lab.terrain.undo();
                lab.settle();
                assertEquals(standing, chunk());
            }
        }
    }

    @Test
    void whatWasBuiltInTheAirOutlastsTheUndoOfWhatWasPutOnIt() {
        lab = new Lab();
        lab.fill(4, 10, 4, 6, 11, 6, ROCK);
        lab.terrain.checkpoint();
        lab.fill(4, 11, 4, 5, 12, 5, WOOD);
        lab.settle();
        lab.terrain.undo();
        lab.settle();
        assertEquals(List.of(), lab.debris());
    }

    @Test
    void anUndoInsideAQueryTakesThePieceOnceThatHasEnded() {
        standPost(false);
        cut(Author.GAME);
        lab.world.query(Debris.class).forEach(_ -> lab.terrain.undo());
        lab.physics.flushDebris();
        assertEquals(List.of(), lab.debris());
        assertEquals(4 * A_METRE_OF_POST, lab.total()[WOOD]);
    }

    @Test
    void whatFollowsFromABlastIsItsAuthors() {
        standPost(false);
        VoxelVolume standing = chunk();
        List<String> heard = new ArrayList<>();
        var _ =
                lab.terrain.subscribe(
                        changes -> heard.add(changes.cause().name() + " " + changes.author().id()));
        lab.terrain.checkpoint(ANN);
        lab.physics.blast(Blast.at(at(8.25, 3, 8.25), 0.5).withRimMetres(0).by(ANN));
        lab.settle();
        assertEquals(ANN, lab.world.get(lab.onlyPiece(), Debris.class).author());
        lab.physics.flushDebris();
        assertEquals(List.of("blast 1", "debris merge 1"), heard);
        assertFalse(lab.terrain.undo());
        assertTrue(lab.terrain.undo(ANN));
        assertEquals(standing, chunk());
    }

    @Test
    void aPieceStaysLooseWhileAnotherAuthorHasBrokenItOrBuiltInItsPlace() {
        for (boolean broken : new boolean[] {false, true}) {
            standPost(false);
            Entity piece = cut(ANN);
            lab.terrain.checkpoint(BOB);
            if (broken) {
                lab.world.set(piece, Transform.at(20, 4, 20));
                lab.physics.blast(shatter(at(20, 4, 20)).by(BOB));
            } else {
                lab.fill(8, 5, 8, 8.25, 5.25, 8.25, ROCK, BOB);
            }
            lab.settle();
            List<Entity> pieces = lab.debris();
            assertTrue(lab.terrain.undo(ANN));
            assertEquals(pieces, lab.debris());
            assertEquals(4 * A_METRE_OF_POST, lab.total()[WOOD]);
            assertTrue(lab.terrain.undo(BOB));
            assertEquals(4 * A_METRE_OF_POST, lab.total()[WOOD]);
            lab.close();
        }
    }

    @Test
    void whatOneAuthorsUndoLeavesInTheAirFalls() {
        lab = new Lab();
        lab.terrain.checkpoint(ANN);
        lab.fill(8, 2, 8, 9, 4, 9, ROCK, ANN);
        lab.fill(8, 4, 8, 8.5, 5, 8.5, WOOD, BOB);
        lab.settle();
        lab.terrain.undo(ANN);
        lab.settle();
        assertEquals(A_METRE_OF_POST, lab.world.get(lab.onlyPiece(), Debris.class).voxels());
        lab.world.destroy(lab.onlyPiece());

        lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
        cut(ANN);
        lab.fill(8, 2, 8, 9, 3, 9, AIR, BOB);
        lab.settle();
        lab.terrain.undo(ANN);
        lab.settle();
        assertEquals(3 * A_METRE_OF_POST, lab.world.get(lab.onlyPiece(), Debris.class).voxels());
    }

    @Test
    void aPieceOutlastsThePieceThatTheGameMadeItsParent() {
        standPost(false);
        Entity first = cut(ANN);
        lab.terrain.checkpoint(BOB);
        lab.fill(8, 2, 8, 9, 2.25, 9, AIR, BOB);
        lab.settle();
        Entity second = lab.debris().stream().filter(e -> !e.equals(first)).findAny().orElseThrow();
        Entity flame = lab.world.create();
        lab.world.setParent(flame, second);
        lab.world.setParent(first, flame);
        assertTrue(lab.terrain.undo(BOB));
        assertEquals(3 * A_METRE_OF_POST, lab.total()[WOOD]);
        assertFalse(lab.world.alive(flame));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterPhysicsTakesOverThePiecesInTheHistory(boolean undoneBefore) {
        standPost(false);
        cut(Author.GAME);
        lab.terrain.checkpoint();
        lab.fill(20, 2, 20, 21, 3, 21, ROCK);
        lab.physics.close();
        assertTrue(!undoneBefore || lab.terrain.undo());
        try (Physics later = new Physics(lab.world).attach(lab.terrain)) {
            assertTrue(undoneBefore || lab.terrain.undo());
            later.step(Lab.STEP);
            assertEquals(1, later.stats().bodies());
            later.flushDebris();
            assertTrue(lab.terrain.undo());
            assertEquals(4 * A_METRE_OF_POST, lab.total()[WOOD]);
        }
    }

    private void standPost(boolean streamed) {
        lab = Lab.of(streamed);
        lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
        lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
        lab.settle();
    }

    /** Takes a metre out of the post in a step of its own, which sets the top two free. */
    private Entity cut(Author author) {
        lab.terrain.checkpoint(author);
        lab.fill(8, 3, 8, 9, 4, 9, AIR, author);
        lab.settle();
        return lab.onlyPiece();
    }

    private static Blast shatter(Vector3d centre) {
        return Blast.at(centre, 0).withRimMetres(0.5).withShardMetres(0.3).withSpeed(1);
    }

    private VoxelVolume chunk() {
        return lab.terrain.snapshot().read(Region.ofChunk(new ChunkCoord(0, 0, 0), 0));
    }

    private long[] withObjects() {
        long[] counts = lab.inTerrain();
        lab.world
                .query(VoxelObject.class)
                .forEach(object -> Lab.count(object.model().frame(0), counts));
        return counts;
    }
}
