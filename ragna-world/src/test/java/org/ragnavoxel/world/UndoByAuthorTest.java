package org.ragnavoxel.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Primitive;

class UndoByAuthorTest {
    private static final Author ANN = new Author(1);
    private static final Author BEN = new Author(2);
    private static final Cause FALL = Cause.consequence("fall");

    private static void row(
            VoxelWorld world, Author author, Cause cause, int from, int to, int id) {
        world.submit(
                Edit.fillBox(new Vector3i(1020 + from, 0, 0), new Vector3i(1020 + to, 1, 1), id)
                        .by(author)
                        .because(cause));
    }

    private static String row(VoxelWorld world) {
        VoxelVolume cells = Kind.cells(world);
        return IntStream.range(1020, 1028)
                .mapToObj(x -> "" + cells.get(x, 0, 0))
                .reduce("", String::concat);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void anAuthorTakesBackTheirOwnVoxelsAlone(Kind kind) {
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs)) {
            world.checkpoint(ANN);
            world.checkpoint(BEN);
            row(world, ANN, Cause.EDIT, 0, 5, 1);
            row(world, BEN, Cause.EDIT, 3, 7, 2);
            row(world, ANN, Cause.EDIT, 6, 8, 3);
            assertFalse(world.undo());
            assertEquals("11122233", row(world));
            assertTrue(world.undo(ANN));
            assertEquals("00022220", row(world));
            assertFalse(world.undo(ANN));
            assertFalse(world.redo(BEN));
            assertTrue(world.redo(ANN));
            assertEquals("11122233", row(world));
            assertTrue(world.undo(BEN));
            assertEquals("11111033", row(world));
            world.clearHistory(ANN);
            assertFalse(world.undo(ANN));
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aVoxelThatAnotherAuthorChangedAndTookBackIsStillUndone(Kind kind) {
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs)) {
            world.checkpoint(ANN);
            world.checkpoint(BEN);
            row(world, ANN, Cause.EDIT, 0, 2, 1);
            row(world, BEN, Cause.EDIT, 0, 1, 2);
            row(world, ANN, Cause.EDIT, 2, 3, 3);
            assertTrue(world.undo(BEN));
            assertEquals("11300000", row(world));
            assertTrue(world.undo(ANN));
            assertEquals("00000000", row(world));
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void consequencesAndActionsGoWithTheirStepAndEndNoRedo(Kind kind) {
        List<String> log = new ArrayList<>();
        Function<String, UndoAction> action =
                name ->
                        new UndoAction() {
                            @Override
                            public void undo() {
                                log.add("-" + name);
                            }

                            @Override
                            public void redo() {
                                log.add("+" + name);
                            }
                        };
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs)) {
            assertFalse(world.addUndoAction(FALL, ANN, action.apply("lost")));
            world.checkpoint(ANN);
            row(world, ANN, Cause.EDIT, 0, 2, 1);
            world.checkpoint(ANN);
            row(world, ANN, FALL, 1, 3, 2);
            world.flushEdits();
            assertTrue(world.addUndoAction(FALL, ANN, action.apply("a")));
            world.addUndoAction(FALL, ANN, action.apply("b"));
            row(world, ANN, Cause.EDIT, 4, 6, 3);
            assertTrue(world.undo(ANN));
            assertEquals("12200000", row(world));

            row(world, ANN, FALL, 2, 5, 1);
            world.addUndoAction(FALL, ANN, action.apply("c"));
            assertEquals("12111000", row(world));
            assertTrue(world.redo(ANN));
            assertEquals("12203300", row(world));
            assertTrue(world.undo(ANN));
            assertTrue(world.undo(ANN));
            assertEquals("00000000", row(world));
            assertTrue(world.redo(ANN));
            assertEquals(List.of("-c", "-b", "-a", "+a", "+b"), log);
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void undoAndRedoReturnToEachCheckpointExactly(Kind kind) {
        var random = new Random(3);
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs);
                VoxelWorld model = Kind.SCENE.open(ecs)) {
            List<VoxelVolume> states = new ArrayList<>(List.of(Kind.cells(model)));
            for (int step = 0; step < 12; step++) {
                world.checkpoint();
                for (Edit edit :
                        List.of(
                                VoxelWorldTest.randomEdit(random),
                                VoxelWorldTest.randomEdit(random),
                                Edit.setVoxel(step, 900, 0, 1))) {
                    world.submit(edit);
                    model.submit(edit);
                }
                states.add(Kind.cells(model));
                world.update(ecs);
            }
            for (int step = 11; step >= 0; step--) {
                assertTrue(world.undo());
                world.awaitSettled(ecs);
                assertEquals(states.get(step), Kind.cells(world));
            }
            for (int step = 1; step <= 12; step++) {
                assertTrue(world.redo());
                assertEquals(states.get(step), Kind.cells(world));
            }
        }
    }

    @Test
    void theHistoryKeepsToItsShareOfTheBudgetByLosingItsOldestSteps() {
        long budget = 12 << 20;
        try (var ecs = new World();
                var world =
                        new ChunkStreamer(
                                new Flat(0), Flat.small().memoryBudgetBytes(budget).build())) {
            world.addFocus(new Vector3d(8, 8, 8));
            world.checkpoint(BEN);
            row(world, BEN, Cause.EDIT, 0, 1, 1);
            for (int step = 0; step < 30; step++) {
                world.checkpoint();
                world.stamp(Primitive.sphere(new Vector3d(8 + step / 50.0, 8, 8), 2, 1 + step % 3));
                world.awaitSettled(ecs);
                assertTrue(world.stats().memoryBytes() < budget);
            }
            int undone = 0;
            while (world.undo()) {
                undone++;
            }
            assertTrue(undone >= 2 && undone < 30, undone + " steps");
            assertEquals(1 + (29 - undone) % 3, world.voxelAt(512, 512, 512));
            assertTrue(world.undo(BEN));
        }
    }
}
