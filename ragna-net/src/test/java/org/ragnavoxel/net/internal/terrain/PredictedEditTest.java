package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.terrain.Terrains.assertAlike;
import static org.ragnavoxel.net.internal.terrain.Terrains.at;
import static org.ragnavoxel.net.internal.terrain.Terrains.ball;
import static org.ragnavoxel.net.internal.terrain.Terrains.refusals;
import static org.ragnavoxel.net.internal.terrain.Terrains.settle;
import static org.ragnavoxel.net.internal.terrain.Terrains.shared;
import static org.ragnavoxel.net.internal.terrain.Terrains.world;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

class PredictedEditTest {
    private static NetRig start() {
        return Terrains.rig().conditions(Terrains.SLOW).start();
    }

    private static List<Cause> causes(Engine client) {
        List<Cause> heard = new ArrayList<>();
        var _ =
                world(client)
                        .subscribe(
                                new ChangeListener() {
                                    @Override
                                    public void changed(ChangeSet changes) {
                                        heard.add(changes.cause());
                                    }

                                    @Override
                                    public void reloaded(ChunkCoord chunk) {
                                        heard.add(Cause.of("reloaded"));
                                    }
                                });
        return heard;
    }

    @Test
    void editsShowAtOnceAndTheirConfirmationChangesNothing() {
        try (NetRig rig = start()) {
            Engine client = rig.join();
            VoxelWorld world = world(client);
            List<Cause> heard = causes(client);
            world.checkpoint();
            assertEquals(2, world.stamp(ball(15.5, 4, 8, 1, 0)).join().size());
            assertEquals(0, at(client, 16, 3.5, 8));
            assertEquals(Plain.ROCK, at(rig.server(), 16, 3.5, 8));
            rig.step();
            world.checkpoint();
            world.stamp(ball(15.5, 4, 8, 0.5, Plain.GOLD));
            world.setVoxel(500, 300, 500, Plain.GOLD);
            world.edit(
                    new Vector3i(100, 250, 100),
                    new Vector3i(140, 260, 140),
                    (x, _, _, id) -> x % 2 == 0 ? Plain.BRICK : id);
            rig.step();
            assertTrue(world.undo());
            assertEquals(0, at(client, 15.5, 4, 8));
            rig.step();
            assertTrue(world.redo());
            assertEquals(Plain.GOLD, at(client, 15.5, 4, 8));
            assertFalse(world.redo());
            assertAlike(rig);
            assertEquals(
                    List.of(Cause.EDIT, Cause.EDIT, Cause.EDIT, Cause.EDIT, Cause.UNDO, Cause.REDO),
                    heard);
            assertEquals(Plain.GOLD, world(rig.server()).voxelAt(500, 300, 500));
        }
    }

    @Test
    void twoWhoEditOnePlaceEndTheSameAndUndoOnlyTheirOwn() {
        try (NetRig rig = start()) {
            Engine ann = rig.join();
            Engine ben = rig.join();
            world(ann).checkpoint();
            world(ben).checkpoint();
            world(ann).stamp(ball(8, 6, 8, 1, Plain.BRICK));
            rig.step();
            world(ben).stamp(ball(9, 6, 8, 1, Plain.GOLD));
            assertAlike(rig);
            assertEquals(Plain.GOLD, at(ann, 8.5, 6, 8));

            assertTrue(world(ann).undo());
            assertFalse(world(ann).undo());
            assertAlike(rig);
            assertEquals(0, at(ben, 7.5, 6, 8));
            assertEquals(Plain.GOLD, at(ann, 8.5, 6, 8));

            Author author = rig.peer(ben).author();
            rig.leave(ben);
            rig.until(() -> rig.serverSession().peers().size() == 1);
            assertFalse(world(rig.server()).undo(author));
        }
    }

    @Test
    void whatTheRulesRefuseIsTakenBack() {
        try (NetRig rig = start()) {
            Engine client = rig.join();
            shared(rig)
                    .setRules(
                            EditRules.builder()
                                    .editsPerSecond(1)
                                    .undosPerSecond(0.1)
                                    .materials(id -> id != Plain.GOLD)
                                    .build());
            List<EditRefusal> refusals = refusals(client);
            VoxelWorld world = world(client);
            world.stamp(ball(60, 4, 8, 0.5, 0));
            world.stamp(ball(8, 4, 8, 3.3, 0));
            world.stamp(ball(8, 9, 8, 0.3, Plain.BRICK).mixed(1, Plain.BRICK, Plain.GOLD));
            for (int x = 1; x <= 3; x++) {
                world.checkpoint();
                world.stamp(ball(x, 4, 1, 0.3, 0));
            }
            assertEquals(0, at(client, 8, 3, 8));
            assertAlike(rig);
            assertEquals(
                    List.of(
                            EditRefusal.OUT_OF_REACH,
                            EditRefusal.TOO_LARGE,
                            EditRefusal.FORBIDDEN_MATERIAL,
                            EditRefusal.TOO_FAST),
                    refusals);
            assertEquals(List.of(new ChunkCoord(0, 0, 0)), world.snapshot().changedChunks());
            assertEquals(Plain.ROCK, at(client, 8, 3, 8));

            assertTrue(world.undo());
            assertEquals(Plain.ROCK, at(client, 2, 3.9, 1));
            assertTrue(world.undo());
            assertAlike(rig);
            assertEquals(0, at(client, 1, 3.9, 1));
            assertEquals(5, refusals.size());
            assertTrue(world.undo());
        }
    }

    @Test
    void aRateOfZeroAllowsNoEdit() {
        try (NetRig rig = start()) {
            shared(rig).setRules(EditRules.builder().editsPerSecond(0).build());
            Engine client = rig.join();
            List<EditRefusal> refusals = refusals(client);
            world(client).stamp(ball(8, 4, 8, 0.3, 0));
            rig.until(() -> !refusals.isEmpty());
            assertEquals(List.of(EditRefusal.TOO_FAST), refusals);
            assertEquals(List.of(), world(rig.server()).snapshot().changedChunks());
        }
    }

    @Test
    void neitherALoopOfEditsNorFarUndosBurdenTheServer() {
        try (NetRig rig = start()) {
            Engine client = rig.join();
            List<EditRefusal> refusals = refusals(client);
            VoxelWorld world = world(client);
            for (int i = 0; i < 10_000; i++) {
                world.checkpoint();
                world.submit(
                        Edit.fillBox(new Vector3i(0, 300, 0), new Vector3i(1, 301, 1), 1 + i % 3));
            }
            assertAlike(rig);
            assertEquals(Set.of(EditRefusal.TOO_FAST), Set.copyOf(refusals));

            refusals.clear();
            rig.peer(client).setPosition(new Vector3d(500, 5, 8));
            IntStream.range(0, 9).forEach(_ -> world.undo());
            settle(rig);
            assertEquals(Collections.nCopies(5, EditRefusal.TOO_FAST), refusals);
        }
    }

    @Test
    void theHookHasTheLastWordBothWays() {
        try (NetRig rig = start()) {
            Engine client = rig.join();
            List<EditRefusal> refusals = refusals(client);
            shared(rig)
                    .setHook(
                            (player, edit, verdict) -> {
                                assertEquals(player.author(), edit.author());
                                return verdict.isEmpty()
                                        ? Optional.of(EditRefusal.DENIED)
                                        : Optional.empty();
                            });
            world(client).stamp(ball(8, 4, 8, 0.5, 0));
            world(client).submit(Edit.stamp(ball(100, 4, 8, 2, 0)).by(new Author(77)));
            world(client).submit(Edit.stamp(ball(4, 4, 4, 1, 0)).because(Cause.flow("sand")));
            assertAlike(rig);
            assertEquals(List.of(EditRefusal.DENIED), refusals);
            assertEquals(
                    List.of(new ChunkCoord(6, 0, 0)),
                    world(rig.server()).snapshot().changedChunks());
        }
    }

    @Test
    void withNoConnectionNothingChanges() {
        try (NetRig rig = start()) {
            Engine client = rig.join();
            List<EditRefusal> refusals = refusals(client);
            world(client).stamp(ball(8, 4, 8, 0.5, 0));
            rig.network().cutAll();
            rig.until(() -> NetRig.session(client).state() == ConnectionState.RECONNECTING);
            assertEquals(List.of(), world(client).stamp(ball(4, 4, 8, 0.5, 0)).join());
            assertEquals(List.of(), world(client).snapshot().changedChunks());
            rig.awaitPlaying(client);
            assertEquals(List.of(EditRefusal.NOT_CONNECTED, EditRefusal.NOT_CONNECTED), refusals);
            world(client).stamp(ball(4, 4, 8, 0.5, 0));
            settle(rig);
            assertEquals(0, at(rig.server(), 4, 3.9, 8));
        }
    }
}
