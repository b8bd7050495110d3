package org.ragnavoxel.net.dedicated;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.internal.keys.PrivateFile;

/**
 * What a dedicated server's settings file says. The server keeps its certificate, names and bans in
 * the same folder. Immutable.
 *
 * @param server where it listens, and whom it lets in
 * @param ticksPerSecond for the engine's fixed step
 * @param autosaveSeconds the longest between two saves
 * @param backupMinutes the time between automatic backups, or 0 for none
 * @param backupsKept how many automatic backups stay
 * @param backupFolder where backups go, if the file says
 * @param game the values of the game's own keys that the file sets
 */
public record DedicatedSettings(
        ServerSettings server,
        int ticksPerSecond,
        int autosaveSeconds,
        int backupMinutes,
        int backupsKept,
        Optional<Path> backupFolder,
        Map<String, String> game) {
    private static final String TEMPLATE =
            """
            # The server reads this file when it starts. An empty value is the default.

            # 127.0.0.1 takes players on this machine alone. 0.0.0.0 takes them from anywhere, and
            # needs a secret, an allow list or "public = true". The port is a UDP port.
            address = 127.0.0.1
            port = %d

            # Players must know the secret, or have their identity on a line "allow".
            secret =
            allow =
            public = false

            max-players = 512
            max-kbit-per-player = 40000
            ticks-per-second = 30
            autosave-seconds = 30

            # With 0 minutes, only the command "backup" makes one.
            backup-minutes = 0
            backups-kept = 5
            backup-folder =
            """
                    .formatted(ServerSettings.DEFAULT_PORT);

    /**
     * A key that a game adds to the file.
     *
     * @param name lower-case words with hyphens between them
     * @param help a line that explains it in a new file
     * @param check throws an {@link IllegalArgumentException} for a bad value
     */
    public record Key(String name, String help, Consumer<String> check) {}

    /** Copies the game's values. */
    public DedicatedSettings {
        game = Map.copyOf(game);
    }

    /**
     * Reads a file of lines {@code key = value}. If there is none, it writes one with the defaults.
     *
     * @throws IOException with the line and the cause, if the file is not valid
     */
    public static DedicatedSettings load(Path file, Key... gameKeys) throws IOException {
        String template =
                TEMPLATE
                        + Arrays.stream(gameKeys)
                                .map(key -> "\n# " + key.help + "\n" + key.name + " =\n")
                                .collect(Collectors.joining());
        if (Files.notExists(file)) {
            PrivateFile.create(file, template);
        }
        var text =
                new SettingsText(
                        file,
                        template.lines()
                                .filter(line -> line.matches("[a-z].*"))
                                .map(line -> line.split(" ", 2)[0])
                                .collect(Collectors.toSet()));
        Path folder = file.toAbsolutePath().resolveSibling("");
        Map<String, String> game = new HashMap<>();
        for (Key key : gameKeys) {
            text.one(key.name, key.check.andThen(value -> game.put(key.name, value)));
        }
        List<Path> backups = new ArrayList<>();
        text.one("backup-folder", value -> backups.add(folder.resolve(value)));
        return new DedicatedSettings(
                server(text, file, folder),
                number(text, "ticks-per-second", 30, 1, 240),
                number(text, "autosave-seconds", 30, 1, 86_400),
                number(text, "backup-minutes", 0, 0, 525_600),
                number(text, "backups-kept", 5, 1, 10_000),
                backups.stream().findFirst(),
                game);
    }

    /** Returns these settings with others for the server, as for a port from the command line. */
    public DedicatedSettings withServer(ServerSettings other) {
        return new DedicatedSettings(
                other,
                ticksPerSecond,
                autosaveSeconds,
                backupMinutes,
                backupsKept,
                backupFolder,
                game);
    }

    private static ServerSettings server(SettingsText text, Path file, Path folder)
            throws IOException {
        ServerSettings.Builder server = ServerSettings.builder().folder(folder);
        text.one(
                "address",
                value ->
                        server.address(
                                InetAddress.ofLiteral(
                                        value.equalsIgnoreCase("localhost")
                                                ? "127.0.0.1"
                                                : value)));
        text.one("port", value -> server.port(SettingsText.number(value, 0, 65_535)));
        text.one("secret", server::secret);
        text.each("allow", value -> server.allow(List.of(value.split("[\\s,;]+"))));
        text.one(
                "public",
                value -> {
                    if (SettingsText.flag(value)) {
                        server.makePublic();
                    }
                });
        text.one("max-players", value -> server.maxPlayers(SettingsText.number(value, 1, 4096)));
        text.one(
                "max-kbit-per-player",
                value -> server.maxBitsPerSecond(1e3 * SettingsText.number(value, 64, 10_000_000)));
        try {
            return server.build();
        } catch (IllegalStateException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private static int number(SettingsText text, String key, int usual, int min, int max)
            throws IOException {
        int[] number = {usual};
        text.one(key, value -> number[0] = SettingsText.number(value, min, max));
        return number[0];
    }
}
