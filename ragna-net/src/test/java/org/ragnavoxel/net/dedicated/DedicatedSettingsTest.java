package org.ragnavoxel.net.dedicated;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.net.ServerSettings;

class DedicatedSettingsTest {
    private static final String ADA = "ab".repeat(32);
    private static final String BEN = "cd".repeat(32);
    private static final DedicatedSettings.Key MODE =
            new DedicatedSettings.Key("mode", "How it is played.", _ -> {});

    @TempDir Path folder;

    @Test
    void aMissingFileIsWrittenWithTheDefaults() throws IOException {
        Path file = folder.resolve("new/server.properties");
        DedicatedSettings written = DedicatedSettings.load(file, MODE);
        assertTrue(Files.readString(file).contains("mode ="));
        assertEquals(ServerSettings.defaults().address(), written.server().address());
        assertEquals(describe(load("")), describe(written));
    }

    @Test
    void aFileMeansTheSameHoweverItWasTyped() throws IOException {
        DedicatedSettings clean =
                load(
                        "port=4000\nsecret=a\\b=c#d\nallow="
                                + ADA
                                + ","
                                + BEN
                                + "\nmax-players=8\nmode=co-op");
        assertEquals(Optional.of("a\\b=c#d"), clean.server().secret());
        assertEquals(Set.of(ADA, BEN), clean.server().allowed());
        assertEquals(Map.of("mode", "co-op"), clean.game());
        DedicatedSettings typed =
                load(
                        "\uFEFF# Ours\r\n\r\n  Port :\u00A04000 # UDP\r\nSECRET = “a\\b=c#d”\r\nallow = "
                                + ADA.toUpperCase(Locale.ROOT)
                                + " # Ada\r\nallow\t=\t"
                                + BEN
                                + "\r\nMax_Players = '8'\r\nmode = co-op \r\npublic = No\r\n");
        assertEquals(describe(clean), describe(typed));
    }

    @Test
    void anErrorNamesItsLineAndItsCause() {
        Map.of(
                        "\nport = 70000", "line 2: port: A whole number from 0 to 65535",
                        "max-players = 1,000", "line 1: max-players: A whole number",
                        "secert = x", "line 1: There is no setting \"secert\"",
                        "port = 1\nport = 2", "line 2: port is set on line 1 already",
                        "port 1", "line 1: A line is",
                        "public = maybe", "true or false",
                        "secret = open #sesame", "quotes",
                        "allow = Ada", "64 hexadecimal digits",
                        "address = 0.0.0.0", "join secret or an allow list",
                        "p\0o\0r\0t\0", "not UTF-8")
                .forEach(
                        (text, cause) -> {
                            String message =
                                    assertThrows(IOException.class, () -> load(text)).getMessage();
                            assertTrue(
                                    message.contains("server.properties")
                                            && message.contains(cause),
                                    message);
                        });
    }

    private DedicatedSettings load(String text) throws IOException {
        return DedicatedSettings.load(
                Files.writeString(folder.resolve("server.properties"), text), MODE);
    }

    private static List<Object> describe(DedicatedSettings all) {
        ServerSettings server = all.server();
        return List.of(
                server.address(),
                server.secret(),
                server.allowed(),
                server.maxPlayers(),
                server.maxBitsPerSecond(),
                all.ticksPerSecond(),
                all.autosaveSeconds(),
                all.backupMinutes(),
                all.backupsKept(),
                all.backupFolder(),
                all.game());
    }
}
