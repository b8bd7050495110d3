package org.ragnavoxel.net.internal.session;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.internal.text.PlayerNames;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;

/** Takes new links, reads their hellos, and lets them in or refuses them. */
final class Admission {
    private final ServerSession session;
    private final ServerSettings settings;
    private final Network.Acceptor acceptor;
    private final Identity identity = Identity.generate();
    private final List<Link> waiting = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();

    Admission(ServerSession session, ServerSettings settings) {
        this.session = session;
        this.settings = settings;
        try {
            acceptor = session.network.listen(settings.address(), identity);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    InetSocketAddress address() {
        return acceptor.address();
    }

    @Nullable SessionPlayer host() {
        return settings.hostName()
                .map(
                        name ->
                                new SessionPlayer(
                                        session,
                                        idOf(identity.fingerprint()),
                                        name,
                                        identity.fingerprint()))
                .orElse(null);
    }

    void poll() {
        for (Link link = acceptor.accept(); link != null; link = acceptor.accept()) {
            waiting.add(link);
        }
        waiting.removeIf(this::answer);
    }

    void close() {
        acceptor.close();
    }

    private boolean answer(Link link) {
        Link.Packet hello = link.poll();
        if (hello == null) {
            return link.closed() != null;
        }
        String name;
        try {
            name = PlayerNames.require(hello.bytes().text());
            Sections.read(hello.bytes(), session.replicators, ServerReplicator::admit);
        } catch (RuntimeException failure) {
            link.close(Refusal.causeOf(failure));
            return true;
        }
        String player = Objects.requireNonNull(link.remoteIdentity());
        link.admit();
        session.join(
                new Peer(
                        session,
                        idOf(player),
                        name,
                        player,
                        new Connection(
                                link, Connection.MAX_SERVER_FRAME, settings.maxBitsPerSecond())));
        return true;
    }

    private int idOf(String player) {
        return ids.computeIfAbsent(player, _ -> ids.size() + 1);
    }
}
