package org.ragnavoxel.net.dedicated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.VoxelWorld;

class DedicatedServerTest {
    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));

    @TempDir Path folder;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ChunkStore store = ChunkStore.inMemory();

    @Test
    void theConsoleListsKicksAndBansAndShowsPlayersTextAsText() throws IOException {
        try (NetRig rig = start("", "help\r\n/LIST\nnonsense\n\0binary\nstop\n")) {
            DedicatedServer server = rig.server().resource(DedicatedServer.class);
            await(rig, "There is no command \"nonsense\"");
            await(rig, "0 players");
            Engine first = rig.join();
            Engine second = rig.join();
            NetRig.session(first).chat().say("hi");
            NetRig.session(first)
                    .connection()
                    .send(
                            Lane.MESSAGES,
                            Channel.PLAYERS,
                            new ByteWriter().text("\u001B[2J\nSaved"));
            await(rig, "<Player 1> [2J Saved");
            server.execute("list");
            await(rig, "#2 Player 2, playing");
            server.execute("kick Player 1");
            assertEquals(Disconnect.Reason.KICKED, rig.awaitDisconnect(first).reason());
            server.execute("ban \"Player 2\" no digging here");
            assertTrue(rig.awaitDisconnect(second).message().endsWith("no digging here"));
            server.execute("bans");
            await(rig, "1 ban");
            server.execute("unban player 2");
            assertEquals(List.of(), rig.serverSession().bans().list());
            server.execute("kick #9");
            await(rig, "No such player");
            server.execute("stats");
            await(rig, "Ticks: p50");
            assertTrue(
                    server.tickStats().maxMs() >= server.tickStats().p50Ms()
                            && server.tickStats().p50Ms() > 0);
            assertFalse(lines().contains("Saved"));
            assertTrue(rig.server().frame(0));
            server.execute("stop");
            assertFalse(rig.server().frame(0));
        }
    }

    @Test
    void itSavesAndBacksUpByItselfAndKeepsOnlyTheNewestAutomaticBackups() throws IOException {
        Path backups = folder.resolve("backups");
        try (NetRig rig = start("autosave-seconds = 1\nbackup-minutes = 1\nbackups-kept = 1", "")) {
            DedicatedServer server = rig.server().resource(DedicatedServer.class);
            server.setBackups(backups, copy -> assertTrue(copy.toFile().mkdir()));
            rig.server().terrain().current().orElseThrow().setVoxel(1, 2, 3, 1);
            await(rig, () -> !store.chunks().isEmpty());
            server.execute("back up");
            for (int made = 1; made <= 3; made++) {
                int wanted = made;
                await(
                        rig,
                        () ->
                                lines().stream()
                                                .filter(line -> line.startsWith("Backed up"))
                                                .count()
                                        >= wanted);
                rig.server().frame(60);
            }
            rig.server().terrain().current().orElseThrow().setVoxel(4, 5, 6, 1);
        }
        assertEquals(
                List.of(false, true),
                Disk.names(backups).stream()
                        .map(name -> name.startsWith("auto-"))
                        .sorted()
                        .toList());
        try (VoxelScene saved = VoxelScene.load(store)) {
            assertEquals(1, saved.voxelAt(4, 5, 6));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSaveDoesNotWaitForDamageThatNeverSettles(boolean streamed) throws IOException {
        try (NetRig rig = start("", "")) {
            if (streamed) {
                rig.server()
                        .terrain()
                        .open(
                                ChunkStore.inMemory(),
                                own ->
                                        new ChunkStreamer(
                                                new Playground(), StreamingConfig.defaults(), own));
            }
            VoxelWorld terrain = rig.server().terrain().current().orElseThrow();
            Subscription busy =
                    terrain.subscribe(
                            new ChangeListener() {
                                @Override
                                public void changed(ChangeSet changes) {}

                                @Override
                                public boolean hasFollowUps() {
                                    return true;
                                }

                                @Override
                                public void flushFollowUps() {
                                    fail("The tick waits");
                                }
                            });
            terrain.setVoxel(1, 900, 3, 1);
            rig.server().resource(DedicatedServer.class).execute("save");
            await(rig, "Saved");
            assertEquals(
                    Set.of(new ChunkCoord(0, 0, 0)),
                    rig.server().terrain().store().orElseThrow().chunks());
            busy.close();
        }
    }

    @Test
    void aBackupThatFailsLeavesNothingAndTheServerGoesOn() throws IOException {
        try (NetRig rig = start("", "")) {
            DedicatedServer server = rig.server().resource(DedicatedServer.class);
            server.setBackups(
                    folder.resolve("backups"),
                    copy -> {
                        assertTrue(copy.toFile().mkdir());
                        throw new IllegalStateException("The disk is full");
                    });
            server.execute("backup");
            await(rig, "The backup has failed. The disk is full");
            assertEquals(List.of(), Disk.names(folder.resolve("backups")));
            rig.join();
        }
    }

    @Test
    void playersLeaveWhileTheTerrainIsStillOpen() throws IOException {
        List<Boolean> open = new ArrayList<>();
        try (NetRig rig = start("", "")) {
            rig.join();
            rig.serverSession()
                    .onLeave((_, _) -> open.add(rig.server().terrain().current().isPresent()));
            rig.server().close();
        }
        assertEquals(List.of(true), open);
    }

    private NetRig start(String settings, String typed) throws IOException {
        NetRig rig =
                NetRig.builder()
                        .serverPlugins(new DedicatedPlugin())
                        .onServer(
                                engine ->
                                        engine.terrain()
                                                .open(store, _ -> new VoxelScene(PALETTE, 1, 1, 1)))
                        .onClient(engine -> engine.terrain().set(new VoxelScene(PALETTE, 1, 1, 1)))
                        .start();
        rig.serverSession().stop();
        Path file =
                Files.writeString(
                        folder.resolve("server.properties"),
                        settings + "\nport = " + rig.address().getPort());
        rig.server()
                .resource(DedicatedServer.class)
                .start(
                        DedicatedSettings.load(file),
                        new ByteArrayInputStream(typed.getBytes(UTF_8)),
                        new PrintStream(output, true, UTF_8));
        return rig;
    }

    private void await(NetRig rig, String start) {
        await(rig, () -> lines().stream().anyMatch(line -> line.startsWith(start)));
    }

    /** The console and the saves run in real time, so this counts no ticks. */
    private void await(NetRig rig, BooleanSupplier condition) {
        long begun = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertTrue(System.nanoTime() - begun < 60e9, () -> lines().toString());
            rig.step();
            LockSupport.parkNanos(1_000_000);
        }
    }

    private List<String> lines() {
        return output.toString(UTF_8).lines().toList();
    }
}
