package org.ragnavoxel.net.internal.session;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.internal.text.PlayerNames;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** Takes new links, reads their hellos, and lets them in or refuses them. */
final class Admission {
    /** Joining is work for every replicator, so a crowd is spread over several ticks. */
    private static final int MAX_JOINS_PER_FRAME = 8;

    /** Stands for the fingerprint of a host who has no key. */
    private static final String LONE_HOST = "host";

    private record Endpoint(Identity identity, Network.Acceptor acceptor) {}

    final PlayerRecords records;
    private final ServerSession session;
    private final ServerSettings settings;
    private final Hello own;
    private final @Nullable Endpoint endpoint;
    private final @Nullable JoinSecret secret;
    private final List<Link> waiting = new ArrayList<>();
    private int joins;

    Admission(ServerSession session, ServerSettings settings) {
        this.session = session;
        this.settings = settings;
        own = Hello.of(session, "", ByteString.of(new byte[0]));
        Path folder =
                settings.isTemporary()
                        ? null
                        : settings.folder().orElseGet(() -> session.defaultFolder("server"));
        InetSocketAddress address = settings.address();
        try {
            records = new PlayerRecords(session, folder);
            endpoint = settings.isAlone() ? null : listen(address, folder);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The server cannot start on %s:%d. %s"
                            .formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
        secret =
                isAlone()
                        ? null
                        : settings.secret()
                                .map(text -> new JoinSecret(text, fingerprint()))
                                .orElse(null);
    }

    boolean isAlone() {
        return endpoint == null;
    }

    InetSocketAddress address() {
        return endpoint().acceptor.address();
    }

    String fingerprint() {
        return endpoint().identity.fingerprint();
    }

    @Nullable SessionPlayer host() {
        String key = isAlone() ? LONE_HOST : fingerprint();
        return settings.hostName()
                .map(
                        name ->
                                new SessionPlayer(
                                        session,
                                        records.note(key, name, InetAddress.getLoopbackAddress())
                                                .id(),
                                        name,
                                        key))
                .orElse(null);
    }

    void poll() {
        if (endpoint == null) {
            return;
        }
        Network.Acceptor acceptor = endpoint.acceptor;
        for (Link link = acceptor.accept(); link != null; link = acceptor.accept()) {
            waiting.add(link);
        }
        joins = 0;
        if (waiting.isEmpty()) {
            return;
        }
        // Who comes straight back waits until the last requests of their visit are done.
        Set<String> leaving =
                session.peers().stream()
                        .filter(peer -> peer.connection().link.closed() != null)
                        .map(Peer::identity)
                        .collect(Collectors.toSet());
        waiting.removeIf(
                link ->
                        link.closed() != null
                                || (joins < MAX_JOINS_PER_FRAME
                                        && !leaving.contains(link.remoteIdentity())
                                        && answer(link)));
    }

    void flush() {
        if (endpoint != null) {
            endpoint.acceptor.flush();
        }
    }

    void close() {
        if (endpoint != null) {
            endpoint.acceptor.close();
        }
        records.close();
    }

    private Endpoint listen(InetSocketAddress address, @Nullable Path folder) throws IOException {
        Identity identity =
                folder == null
                        ? Identity.generate()
                        : Identity.loadOrCreate(folder.resolve("server.pem"));
        return new Endpoint(identity, session.network.listen(address, identity));
    }

    private Endpoint endpoint() {
        if (endpoint == null) {
            throw new IllegalStateException("The server runs for its host alone, with no socket");
        }
        return endpoint;
    }

    private boolean answer(Link link) {
        String player = Objects.requireNonNull(link.remoteIdentity());
        Link.Packet hello =
                session.replicators.stream().allMatch(replicator -> replicator.prepareFor(player))
                        ? link.poll()
                        : null;
        if (hello == null) {
            return false;
        }
        joins++;
        String name;
        try {
            name = judge(player, link.remoteAddress(), hello.bytes());
        } catch (RuntimeException failure) {
            Disconnect why = Refusal.causeOf(failure);
            link.close(why);
            session.refusals.tell(listener -> listener.accept(player, why));
            return true;
        }
        link.admit();
        PlayerRecords.Visit visit = records.note(player, name, link.remoteAddress().getAddress());
        session.join(
                new Peer(
                        session,
                        visit.id(),
                        name,
                        player,
                        new Connection(
                                link, Connection.MAX_SERVER_FRAME, settings.maxBitsPerSecond()),
                        visit.memory()));
        return true;
    }

    /**
     * Returns the name of a player who may join. Who is not allowed in learns nothing of the game.
     */
    private String judge(String player, InetSocketAddress address, ByteReader in) {
        Hello hello = Hello.read(in);
        records.requireNotBanned(player, address.getAddress());
        requireAllowed(player, hello.proof());
        own.requireSameProtocol(hello);
        String name;
        try {
            name = PlayerNames.require(hello.name());
        } catch (IllegalArgumentException e) {
            throw new Refusal(Disconnect.Reason.NAME_TAKEN, String.valueOf(e.getMessage()));
        }
        records.requireFree(name, player);
        if (session.players().stream().filter(other -> !other.identity().equals(player)).count()
                >= settings.maxPlayers()) {
            throw new Refusal(
                    Disconnect.Reason.FULL,
                    "The server is full, with %d players".formatted(settings.maxPlayers()));
        }
        Sections.read(in, session.replicators, ServerReplicator::admit);
        String refusal;
        try {
            refusal = session.joinRule.refusal(name, player, address).orElse(null);
        } catch (RuntimeException failure) {
            throw Refusal.ofHook(failure);
        }
        if (refusal != null) {
            throw new Refusal(Disconnect.Reason.NOT_ALLOWED, refusal);
        }
        return name;
    }

    private void requireAllowed(String player, ByteString proof) {
        if (player.equals(fingerprint())) {
            throw new Refusal(
                    Disconnect.Reason.NOT_ALLOWED,
                    "A player cannot have the server's own identity");
        }
        if (settings.allowed().contains(player)
                || (secret == null && settings.allowed().isEmpty())) {
            return;
        }
        if (secret == null) {
            throw new Refusal(
                    Disconnect.Reason.NOT_ALLOWED,
                    "You are not on the server's allow list. Your identity is " + player);
        }
        if (!MessageDigest.isEqual(secret.proofOf(player).toArray(), proof.toArray())) {
            throw new Refusal(
                    Disconnect.Reason.NOT_ALLOWED,
                    proof.size() == 0
                            ? "The server needs a join secret"
                            : "The join secret is wrong");
        }
    }
}
