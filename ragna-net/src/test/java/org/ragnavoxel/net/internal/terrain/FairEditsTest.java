package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.terrain.Terrains.assertAlike;
import static org.ragnavoxel.net.internal.terrain.Terrains.ball;
import static org.ragnavoxel.net.internal.terrain.Terrains.refusals;
import static org.ragnavoxel.net.internal.terrain.Terrains.settle;
import static org.ragnavoxel.net.internal.terrain.Terrains.shared;
import static org.ragnavoxel.net.internal.terrain.Terrains.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ChatMessage;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.world.Edit;

/** Neither a burst of edits nor joining again gains a player anything. */
class FairEditsTest {
    @Test
    void aHookThatPaysForMiningPaysOnceForEachVoxel() {
        try (NetRig rig = Terrains.rig().start()) {
            List<Engine> miners = List.of(rig.join(), rig.join());
            List<Integer> paid = new ArrayList<>();
            shared(rig)
                    .setHook(
                            (_, edit, verdict) -> {
                                int x = ((Edit.FillBox) edit.operation()).min().x();
                                if (verdict.isPresent()
                                        || world(rig.server()).voxelAt(x, 255, 0) == Palette.AIR) {
                                    return Optional.of(EditRefusal.DENIED);
                                }
                                paid.add(x);
                                return Optional.empty();
                            });
            for (Engine miner : miners) {
                for (int x = 0; x < 100; x++) {
                    world(miner)
                            .fillBox(
                                    new Vector3i(x, 255, 0),
                                    new Vector3i(x + 1, 256, 1),
                                    Palette.AIR);
                }
            }
            assertAlike(rig);
            assertEquals(IntStream.range(0, 100).boxed().toList(), paid.stream().sorted().toList());
        }
    }

    @Test
    void theTickDoesNotGenerateTheGroundThatAPlayerDigs() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            List<Boolean> generated = new ArrayList<>();
            BooleanSupplier has =
                    () ->
                            world(rig.server())
                                    .snapshot(new ChunkCoord(0, 0, 0))
                                    .orElseThrow()
                                    .voxels()
                                    .grid()
                                    .has(5, 4, 5);
            shared(rig)
                    .setHook(
                            (_, _, verdict) -> {
                                generated.add(has.getAsBoolean());
                                return verdict;
                            });
            generated.add(has.getAsBoolean());
            world(client).stamp(ball(5.5, 4.2, 5.5, 0.3, Palette.AIR));
            assertAlike(rig);
            assertEquals(List.of(false, true), generated);
        }
    }

    @Test
    void anEditThatWaitsForItsGroundIsMadeBeforeItsPlayerLeaves() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            List<Integer> seenOnLeaving = new ArrayList<>();
            var _ =
                    rig.serverSession()
                            .onLeave(
                                    (_, _) ->
                                            seenOnLeaving.add(
                                                    world(rig.server()).voxelAt(352, 250, 352)));
            world(client).stamp(ball(5.5, 4, 5.5, 0.3, Palette.AIR)).join();
            NetRig.session(client).disconnect();
            rig.until(() -> !seenOnLeaving.isEmpty());
            assertEquals(List.of(Palette.AIR), seenOnLeaving);
        }
    }

    @Test
    void aBurstOfEditsIsMadeWholeThoughItsPlayerQuitsAndComesStraightBack() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.newClient();
            ClientSettings settings = rig.player("Ada").temporary(Identity.generate()).build();
            NetRig.session(client).connect(settings);
            rig.awaitPlaying(client);
            List<Disconnect.Reason> left = new ArrayList<>();
            var _ = rig.serverSession().onLeave((_, why) -> left.add(why.reason()));
            for (int x = 0; x < 480; x++) {
                world(client)
                        .fillBox(new Vector3i(x, 255, 0), new Vector3i(x + 1, 256, 1), Palette.AIR);
            }
            NetRig.session(client).disconnect();
            NetRig.session(client).connect(settings);
            rig.awaitPlaying(client);
            assertEquals(List.of(Disconnect.Reason.LEFT), left);
            for (int x = 0; x < 480; x++) {
                assertEquals(Palette.AIR, world(rig.server()).voxelAt(x, 255, 0), "x = " + x);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"disconnects", "closes its terrain", "closes its engine"})
    void aVoxelThatIsSetInAClientsLastFrameReachesTheServer(String end) {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            world(client).setVoxel(3, 255, 0, Palette.AIR);
            switch (end) {
                case "disconnects" -> NetRig.session(client).disconnect();
                case "closes its terrain" -> client.terrain().clear();
                default -> rig.leave(client);
            }
            for (int tick = 0; !rig.serverSession().peers().isEmpty(); tick++) {
                assertTrue(tick < 600);
                rig.step();
            }
            assertEquals(Palette.AIR, world(rig.server()).voxelAt(3, 255, 0));
        }
    }

    @Test
    void joiningAgainRenewsNoRate() {
        try (NetRig rig = Terrains.rig().start()) {
            shared(rig)
                    .setRules(
                            EditRules.builder()
                                    .editsPerSecond(0.001)
                                    .undosPerSecond(0.001)
                                    .build());
            List<ChatMessage> lines = new ArrayList<>();
            var _ = rig.serverSession().chat().onMessage(lines::add);
            Engine client = rig.newClient();
            List<EditRefusal> refusals = refusals(client);
            ClientSettings ann = rig.player("Ann").temporary(Identity.generate()).build();
            double start = rig.serverSession().now();
            for (int visit = 1; visit <= 2; visit++) {
                NetRig.session(client).connect(ann);
                rig.awaitPlaying(client);
                world(client).checkpoint();
                world(client).stamp(ball(visit, 4, 8, 0.3, Palette.AIR));
                world(client).undo();
                IntStream.range(0, 8).forEach(_ -> NetRig.session(client).chat().say("Hello"));
                settle(rig);
                NetRig.session(client).disconnect();
                rig.until(() -> rig.serverSession().peers().isEmpty());
            }
            assertEquals(List.of(EditRefusal.TOO_FAST, EditRefusal.TOO_FAST), refusals);
            double seconds = rig.serverSession().now() - start;
            assertTrue(lines.size() <= 8 + seconds, lines.size() + " lines in " + seconds + " s");
        }
    }
}
