package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;

class UndoTest {
    private static final double[] PLACES = {8, 16, 40};

    /** Each step fills one place with an id, so a list of three ids models the world. */
    @ParameterizedTest
    @ValueSource(longs = {1, 3})
    void stepsAreTakenBackInOrderWhereverTheyLieAndWhateverIsPending(long seed) {
        var random = new Random(seed);
        try (var rig = new Rig(new Hills(3))) {
            rig.settle();
            var states = new ArrayList<>(List.of(List.of(0, 0, 0)));
            int at = 0;
            for (int turn = 0; turn < 40; turn++) {
                int action = random.nextInt(4);
                if (action == 0) {
                    assertEquals(at > 0, rig.streamer.undo());
                    at = Math.max(at - 1, 0);
                } else if (action == 1) {
                    assertEquals(at < states.size() - 1, rig.streamer.redo());
                    at = Math.min(at + 1, states.size() - 1);
                } else {
                    var next = new ArrayList<>(states.get(at));
                    rig.streamer.checkpoint();
                    for (int place = random.nextInt(3); place < 3; place++) {
                        next.set(place, (next.get(place) + 1) % 3);
                        var _ = rig.streamer.stamp(ball(PLACES[place], next.get(place)));
                    }
                    states.subList(++at, states.size()).clear();
                    states.add(next);
                }
                rig.update();
                rig.workers.runSome(random);
                if (turn % 10 == 9) {
                    rig.settle();
                    assertEquals(states.get(at), ids(rig), "after turn " + turn);
                }
            }
            rig.standAt(300, 8);
            rig.settle();
            for (; at > 0; at--) {
                assertTrue(rig.streamer.undo());
            }
            rig.standAt(8, 8);
            rig.settle();
            assertEquals(states.getFirst(), ids(rig));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anUndoInTheBackgroundFollowsPendingEditsAndKeepsThoseOfOthers(long seed) {
        var random = new Random(seed);
        try (var rig = new Rig(new Hills(3))) {
            rig.standAt(300, 8);
            rig.streamer.checkpoint();
            var _ = rig.streamer.stamp(ball(8, 1));
            var _ = rig.streamer.stamp(ball(40, 1));
            rig.settle();
            // It is pending, and will turn out to be no step.
            rig.streamer.checkpoint();
            var _ = rig.streamer.stamp(ball(-40, Palette.AIR));
            var undone = rig.streamer.undoInBackground(Author.GAME);
            var _ = rig.streamer.submit(Edit.stamp(ball(40, 2)).by(new Author(7)));
            assertFalse(undone.isDone());
            for (int turn = 0; turn < 1000 && !undone.isDone(); turn++) {
                rig.workers.runSome(random);
                rig.update();
            }
            assertTrue(undone.getNow(false));
            rig.standAt(8, 8);
            rig.settle();
            assertEquals(List.of(0, 0, 2), ids(rig));
            assertTrue(rig.streamer.redoInBackground(Author.GAME).join());
            assertEquals(List.of(1, 0, 2), ids(rig));
        }
    }

    @Test
    void editsBeforeTheFirstCheckpointStayAndStepsThatChangedNothingAreSkipped() {
        try (var rig = new Rig(new Hills(3))) {
            var _ = rig.streamer.stamp(ball(8, 1));
            rig.streamer.checkpoint();
            var _ = rig.streamer.stamp(ball(8, 2));
            rig.streamer.checkpoint();
            var _ = rig.streamer.stamp(ball(16, Palette.AIR));
            rig.settle();
            assertTrue(rig.streamer.undo());
            rig.settle();
            assertEquals(List.of(1, 0, 0), ids(rig));
            assertFalse(rig.streamer.undo());
        }
    }

    private static Primitive ball(double x, int id) {
        return Primitive.sphere(above(x), id == Palette.AIR ? 1 : 0.8, id);
    }

    private static Vector3d above(double x) {
        return new Vector3d(x, Hills.heightAt(x, 8) + 4, 8);
    }

    private static List<Integer> ids(Rig rig) {
        List<Integer> ids = new ArrayList<>();
        for (double x : PLACES) {
            Vector3d at = above(x);
            ids.add(
                    rig.streamer.voxelAt(
                            Units.voxelAt(x), Units.voxelAt(at.y), Units.voxelAt(at.z)));
        }
        return ids;
    }
}
