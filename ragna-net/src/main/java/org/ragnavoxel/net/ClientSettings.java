package org.ragnavoxel.net;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.internal.text.PlainText;
import org.ragnavoxel.net.internal.text.PlayerNames;

/** Which server a client joins, and as whom. Immutable. */
public final class ClientSettings {
    private static final Pattern ADDRESS =
            Pattern.compile("(?:\\[([0-9a-fA-F:.]+(?:%\\w+)?)]|([\\w.-]+))(?::(\\d{1,5}))?");

    private final InetSocketAddress server;
    private final String name;
    private final @Nullable String secret;
    private final @Nullable Path folder;
    private final @Nullable Identity identity;
    private final @Nullable String pin;
    private final double reconnectSeconds;

    private ClientSettings(Builder builder) {
        server = builder.server;
        name = builder.name;
        secret = builder.secret;
        folder = builder.folder;
        identity = builder.identity;
        pin = builder.pin;
        reconnectSeconds = builder.reconnectSeconds;
    }

    /**
     * Returns a builder.
     *
     * @param server {@code HOST}, {@code HOST:PORT} or {@code [IPv6]:PORT}
     * @param name the player's name, of 1 to 32 characters
     */
    public static Builder builder(String server, String name) {
        Matcher parts = ADDRESS.matcher(server.strip());
        int port =
                !parts.matches()
                        ? 0
                        : parts.group(3) == null
                                ? ServerSettings.DEFAULT_PORT
                                : Integer.parseInt(parts.group(3));
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException(
                    "A server's address is HOST, HOST:PORT or [IPv6]:PORT with a port from 1 to 65535, not \"%s\""
                            .formatted(PlainText.clean(server, 100)));
        }
        String host = Objects.requireNonNullElse(parts.group(1), parts.group(2));
        return builder(
                InetSocketAddress.createUnresolved(host.toLowerCase(Locale.ROOT), port), name);
    }

    /** Returns a builder, as {@link #builder(String, String)} does. */
    public static Builder builder(InetSocketAddress server, String name) {
        return new Builder(server, name);
    }

    /** Returns the server's address. A host's name is looked up for each attempt. */
    public InetSocketAddress server() {
        return server;
    }

    /** Returns the player's name. */
    public String name() {
        return name;
    }

    /** Returns the join secret, if there is one. */
    public Optional<String> secret() {
        return Optional.ofNullable(secret);
    }

    /** Returns the folder of the player's files, if one was named. */
    public Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }

    /** Returns the identity of a client that keeps no file. */
    public Optional<Identity> temporaryIdentity() {
        return Optional.ofNullable(identity);
    }

    /** Returns the fingerprint that the server must have, if one was named. */
    public Optional<String> pin() {
        return Optional.ofNullable(pin);
    }

    /** Returns for how long a lost server is tried again. */
    public double reconnectSeconds() {
        return reconnectSeconds;
    }

    /** Collects settings, and refuses a bad one as it is set. For one thread at a time. */
    public static final class Builder {
        private final InetSocketAddress server;
        private final String name;
        private @Nullable String secret;
        private @Nullable Path folder;
        private @Nullable Identity identity;
        private @Nullable String pin;
        private double reconnectSeconds = 120;

        private Builder(InetSocketAddress server, String name) {
            this.server = Objects.requireNonNull(server, "server");
            this.name = PlayerNames.require(name);
        }

        /** Sets the server's join secret. */
        public Builder secret(String text) {
            secret = Objects.requireNonNull(text, "text");
            return this;
        }

        /**
         * Sets the folder of the player's identity and of the servers' pins. By default it is the
         * game's own among the user's data.
         */
        public Builder folder(Path path) {
            folder = Objects.requireNonNull(path, "path");
            identity = null;
            return this;
        }

        /** Keeps no file, as suits tests and bots. The identity is new, and pins are in memory. */
        public Builder temporary() {
            return temporary(Identity.generate());
        }

        /** Keeps no file, and plays as a given identity. */
        public Builder temporary(Identity player) {
            identity = Objects.requireNonNull(player, "player");
            folder = null;
            return this;
        }

        /**
         * Takes only a server of this fingerprint, and pins it in place of any other. That makes
         * the first visit safe too, and is how a player accepts a changed certificate.
         */
        public Builder pin(String fingerprint) {
            pin = Identity.parseFingerprint(fingerprint);
            return this;
        }

        /** Sets for how long a lost server is tried again, by default 120 s. 0 is never. */
        public Builder reconnectSeconds(double seconds) {
            if (!(seconds >= 0)) {
                throw new IllegalArgumentException(
                        "reconnectSeconds must be 0 or more, not " + seconds);
            }
            reconnectSeconds = seconds;
            return this;
        }

        /** Returns the settings so far. */
        public ClientSettings build() {
            return new ClientSettings(this);
        }
    }
}
