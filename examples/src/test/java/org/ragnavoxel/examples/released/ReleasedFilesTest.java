package org.ragnavoxel.examples.released;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Zips;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.input.InputRecording;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.dedicated.DedicatedSettings;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;
import org.ragnavoxel.work.ThreadGuard;

/** Reads the settings and other files that {@link ReleaseFiles} wrote with 0.2.0. */
class ReleasedFilesTest {
    @TempDir static Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        Zips.unzip(ReleasedFilesTest.class.getResourceAsStream("0.2.0.zip"), folder);
    }

    @Test
    void theServersSettings() throws IOException {
        DedicatedSettings settings =
                DedicatedSettings.load(folder.resolve("server/server.properties"));
        ServerSettings server = settings.server();
        assertEquals(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 4000), server.address());
        assertEquals(Optional.of("open sesame"), server.secret());
        assertEquals(Set.of("ab".repeat(32)), server.allowed());
        assertEquals(8, server.maxPlayers());
        assertEquals(900_000, server.maxBitsPerSecond());
        assertEquals(
                List.of(20, 40, 50, 3),
                List.of(
                        settings.ticksPerSecond(),
                        settings.autosaveSeconds(),
                        settings.backupMinutes(),
                        settings.backupsKept()));
        assertEquals(Optional.of(folder.resolve("server/old")), settings.backupFolder());
    }

    @Test
    void theBindingsOfEveryControl() {
        var input = new InputState(_ -> {}, new ThreadGuard());
        InputMap map = input.map();
        assertEquals(List.of(), map.keepIn(folder.resolve("bindings.properties")));
        assertEquals(141, map.context("on_foot").action("jump", Key.SPACE).bindings().size());
        assertEquals(
                List.of(2.5, 0.125, true),
                List.of(map.sensitivity(), map.deadZone(), map.isLookInverted()));
        input.close();
    }

    @Test
    void aRecordingOfEveryKindOfEvent() {
        InputRecording recording = InputRecording.read(folder.resolve("run.input"));
        assertEquals(Map.of("on_foot.jump", "J"), recording.bindings());
        assertEquals(1, recording.frames());
        assertEquals(Originals.FRAME, recording.iterator().next());
    }

    @Test
    void aModel() throws IOException {
        Path today = folder.resolve("today.vox");
        VoxFile.write(Model.of(Originals.cells()), today);
        assertEquals(
                VoxFile.read(today).flatten(0),
                VoxFile.read(folder.resolve("cells.vox")).flatten(0));
    }
}
