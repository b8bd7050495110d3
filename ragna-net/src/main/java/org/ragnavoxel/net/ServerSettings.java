package org.ragnavoxel.net;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.internal.text.PlayerNames;

/** Where a server listens, and whom it lets in. Immutable. */
public final class ServerSettings {
    /** The UDP port of a server that names none. */
    public static final int DEFAULT_PORT = 27440;

    private final InetAddress address;
    private final int port;
    private final @Nullable Path folder;
    private final boolean temporary;
    private final @Nullable String hostName;
    private final @Nullable String secret;
    private final Set<String> allowed;
    private final boolean open;
    private final boolean alone;
    private final int maxPlayers;
    private final double maxBitsPerSecond;

    private ServerSettings(Builder builder) {
        address = builder.address;
        port = builder.port;
        folder = builder.folder;
        temporary = builder.temporary;
        hostName = builder.hostName;
        secret = builder.secret;
        allowed = Set.copyOf(builder.allowed);
        open = builder.open;
        alone = builder.alone;
        maxPlayers = builder.maxPlayers;
        maxBitsPerSecond = builder.maxBitsPerSecond;
    }

    /** Returns the defaults, which {@link Builder} lists. */
    public static ServerSettings defaults() {
        return builder().build();
    }

    /**
     * Returns those of a single-player game: the server has a host of this name, and no socket, key
     * or file. Avatars, messages and chat work as they do with guests.
     */
    public static ServerSettings alone(String hostName) {
        Builder builder = builder().temporary().host(hostName);
        builder.alone = true;
        return builder.build();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that holds these settings. */
    public Builder toBuilder() {
        Builder builder =
                builder()
                        .address(address)
                        .port(port)
                        .allow(allowed)
                        .maxPlayers(maxPlayers)
                        .maxBitsPerSecond(maxBitsPerSecond);
        builder.folder = folder;
        builder.temporary = temporary;
        builder.hostName = hostName;
        builder.secret = secret;
        builder.open = open;
        builder.alone = alone;
        return builder;
    }

    /** Returns the address and the port to listen on. */
    public InetSocketAddress address() {
        return new InetSocketAddress(address, port);
    }

    /** Returns the folder of the server's files, if one was named. */
    public Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }

    /** Returns whether these come from {@link #alone}, so that nobody can join. */
    public boolean isAlone() {
        return alone;
    }

    /** Returns whether the server keeps no file. */
    public boolean isTemporary() {
        return temporary;
    }

    /** Returns the name of the player in the server's own engine, if there is one. */
    public Optional<String> hostName() {
        return Optional.ofNullable(hostName);
    }

    /** Returns the join secret, if there is one. */
    public Optional<String> secret() {
        return Optional.ofNullable(secret);
    }

    /** Returns the identities of the allow list. */
    public Set<String> allowed() {
        return allowed;
    }

    /** Returns the most players, the host among them. */
    public int maxPlayers() {
        return maxPlayers;
    }

    /** Returns the most that one player is sent. */
    public double maxBitsPerSecond() {
        return maxBitsPerSecond;
    }

    /** Collects settings, and refuses a bad one as it is set. For one thread at a time. */
    public static final class Builder {
        private InetAddress address = InetAddress.ofLiteral("127.0.0.1");
        private int port = DEFAULT_PORT;
        private @Nullable Path folder;
        private boolean temporary;
        private @Nullable String hostName;
        private @Nullable String secret;
        private final Set<String> allowed = new HashSet<>();
        private boolean open;
        private boolean alone;
        private int maxPlayers = 512;
        private double maxBitsPerSecond = 40e6;

        private Builder() {}

        /**
         * Sets the address to listen on, by default 127.0.0.1. Any that is not a loopback address
         * needs a {@link #secret}, an {@linkplain #allow allow list} or {@link #makePublic}.
         */
        public Builder address(InetAddress local) {
            address = Objects.requireNonNull(local, "local");
            return this;
        }

        /** Listens on all of the machine's addresses. See {@link #address}. */
        public Builder allAddresses() {
            return address(new InetSocketAddress(0).getAddress());
        }

        /**
         * Sets the UDP port, by default {@value ServerSettings#DEFAULT_PORT}. 0 takes a free one.
         */
        public Builder port(int number) {
            if (number < 0 || number > 65535) {
                throw new IllegalArgumentException("A port is from 0 to 65535, not " + number);
            }
            port = number;
            return this;
        }

        /**
         * Sets the folder of the server's certificate, its bans and its players' names. By default
         * it is the game's own among the user's data.
         */
        public Builder folder(Path path) {
            folder = Objects.requireNonNull(path, "path");
            temporary = false;
            return this;
        }

        /**
         * Keeps no file, as suits tests. The certificate is then new at each start, and a client
         * that has pinned the last one refuses it.
         */
        public Builder temporary() {
            folder = null;
            temporary = true;
            return this;
        }

        /** Makes it a listen server, in whose engine somebody of this name plays. */
        public Builder host(String name) {
            hostName = PlayerNames.require(name);
            return this;
        }

        /** Lets in those who know a secret, beside those of the allow list. */
        public Builder secret(String text) {
            if (text.isBlank()) {
                throw new IllegalArgumentException("A join secret cannot be blank");
            }
            secret = text;
            return this;
        }

        /** Adds identities to the allow list. They need no secret, and all others do. */
        public Builder allow(Collection<String> identities) {
            identities.forEach(identity -> allowed.add(Identity.parseFingerprint(identity)));
            return this;
        }

        /** Says that anybody who can reach the server may join, if it has no secret or list. */
        public Builder makePublic() {
            open = true;
            return this;
        }

        /** Sets the most players, from 1 to 4,096. By default 512. */
        public Builder maxPlayers(int count) {
            if (count < 1 || count > 4096) {
                throw new IllegalArgumentException(
                        "maxPlayers must be from 1 to 4096, not " + count);
            }
            maxPlayers = count;
            return this;
        }

        /** Sets the most that one player is sent, from 64,000 up. By default 40 million. */
        public Builder maxBitsPerSecond(double bits) {
            if (!(bits >= 64e3 && Double.isFinite(bits))) {
                throw new IllegalArgumentException(
                        "maxBitsPerSecond must be finite and at least 64000, not " + bits);
            }
            maxBitsPerSecond = bits;
            return this;
        }

        /**
         * Returns the settings so far.
         *
         * @throws IllegalStateException if other machines could join, and nothing says who
         */
        public ServerSettings build() {
            if (!address.isLoopbackAddress() && secret == null && allowed.isEmpty() && !open) {
                throw new IllegalStateException(
                        "A server on %s can be reached from other machines. Give it a join secret or an allow list, or say that it is public."
                                .formatted(address.getHostAddress()));
            }
            return new ServerSettings(this);
        }
    }
}
