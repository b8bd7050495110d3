package org.ragnavoxel.examples.game.menu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ServerSettings;

/** What a player has last typed to host and to join, and where their keys are. */
public final class Profile {
    private static final String NAME = "name";

    private final Path folder;
    private final Path file;
    private final Properties typed = new Properties();

    /** Reads that of a data folder. */
    public Profile(Path data) {
        folder = data.resolve("multiplayer");
        file = folder.resolve("profile.properties");
        try (Reader in = Files.newBufferedReader(file, UTF_8)) {
            typed.load(in);
        } catch (IOException | IllegalArgumentException _) {
            // The forms then start from their defaults.
        }
    }

    /** Returns the last name that they have joined by, or else one that is kept from now on. */
    public String guestName() {
        if (!typed.containsKey(NAME)) {
            put(NAME, "Guest " + ThreadLocalRandom.current().nextInt(1000, 10_000));
        }
        return typed.getProperty(NAME);
    }

    /** Each name has a key of its own, so that two can play on one computer. */
    public ClientSettings.Builder guest(String address, String name, String secret) {
        var settings = ClientSettings.builder(address, name);
        settings.folder(folder.resolve("player-" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8))));
        return secret.isEmpty() ? settings : settings.secret(secret);
    }

    ServerSettings.Builder host(String name) {
        return ServerSettings.builder().host(name).folder(folder.resolve("server"));
    }

    void putGuestName(String name) {
        put(NAME, name);
    }

    String get(String key, String otherwise) {
        return typed.getProperty(key, otherwise);
    }

    void put(String key, String value) {
        typed.setProperty(key, value);
        try {
            Files.createDirectories(folder);
            try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
                typed.store(out, null);
            }
        } catch (IOException e) {
            System.getLogger(Profile.class.getName())
                    .log(System.Logger.Level.WARNING, "Cannot write " + file + ": " + e);
        }
    }
}
