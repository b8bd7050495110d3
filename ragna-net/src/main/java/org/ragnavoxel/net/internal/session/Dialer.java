package org.ragnavoxel.net.internal.session;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Makes a client's links: connects, says hello, waits for the welcome, and decides on trying again.
 */
final class Dialer {
    private static final double WELCOME_SECONDS = 30;
    private static final double FIRST_PAUSE_SECONDS = 0.25;
    private static final double MAX_PAUSE_SECONDS = 4;
    private static final int MAX_EARLY_BYTES = Link.MAX_DOWNSTREAM_BYTES;

    private final ClientSession session;
    private final ClientSettings settings;
    private final Identity identity;
    private final Queue<Link.Packet> early = new ArrayDeque<>();
    private final KnownServers known;
    private @Nullable String pin;

    /** Every attempt after the first greeting is pinned to one server, so one proof serves all. */
    private @Nullable ByteString proof;

    private long earlyBytes;
    private @Nullable Link link;
    private boolean greeted;
    private double attemptAt;
    private double pause;
    private double giveUpAt = Double.NEGATIVE_INFINITY;

    Dialer(ClientSession session, ClientSettings settings, Identity identity, KnownServers known) {
        this.session = session;
        this.settings = settings;
        this.identity = identity;
        this.known = known;
        // A protocol that cannot be used is the game's fault, so it is thrown here.
        var _ = Hello.of(session, settings.name(), ByteString.of(new byte[0]));
        try {
            pin = settings.pin().orElse(known.pinOf(settings.server()));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        attemptAt = session.now();
    }

    Link link() {
        return Objects.requireNonNull(link);
    }

    /** Goes on with joining, and returns the welcome once it has come. */
    Link.@Nullable Packet poll() {
        if (link == null) {
            if (session.now() < attemptAt) {
                return null;
            }
            attemptAt = session.now();
            link = session.network.connect(settings.server(), identity, pin);
        }
        Disconnect closed = link.closed();
        String server = link.remoteIdentity();
        if (server != null && !greeted) {
            greeted = true;
            greet(server);
        }
        for (Link.Packet packet; greeted && (packet = link.poll()) != null; ) {
            if (packet.lane() == Lane.WORLD) {
                return packet;
            }
            keep(packet);
        }
        if (closed != null) {
            session.drop(closed);
        } else if (session.now() - attemptAt > WELCOME_SECONDS) {
            session.drop(new Disconnect(Disconnect.Reason.TIMED_OUT, "The server does not answer"));
        }
        return null;
    }

    /** Returns the next packet after the welcome, starting with those that overtook it. */
    Link.@Nullable Packet next() {
        return early.isEmpty() ? link().poll() : early.remove();
    }

    /** Closes the link, and returns whether another will be tried. */
    boolean hangUp(Disconnect why, boolean wasConnected) {
        if (link != null) {
            // What has failed on this machine is none of the server's business.
            link.close(
                    why.reason() == Disconnect.Reason.FAILED
                            ? new Disconnect(why.reason(), "The player's game has failed")
                            : why);
        }
        link = null;
        greeted = false;
        early.clear();
        earlyBytes = 0;
        double now = session.now();
        if (wasConnected) {
            giveUpAt = now + settings.reconnectSeconds();
            pause = FIRST_PAUSE_SECONDS;
        }
        // Players who lost one server should not all come back in one moment.
        attemptAt = now + pause * (0.5 + (identity.fingerprint().hashCode() & 0xFF) / 256.0);
        pause = Math.min(2 * pause, MAX_PAUSE_SECONDS);
        return attemptAt < giveUpAt
                && switch (why.reason()) {
                    case TIMED_OUT, STALLED, SERVER_STOPPED, FULL -> true;
                    default -> false;
                };
    }

    private void greet(String server) {
        try {
            known.pin(settings.server(), server);
        } catch (IOException e) {
            throw new Refusal(
                    Disconnect.Reason.FAILED, "The server's certificate cannot be pinned: " + e);
        }
        pin = server;
        if (proof == null) {
            proof =
                    settings.secret()
                            .map(
                                    secret ->
                                            new JoinSecret(secret, server)
                                                    .proofOf(identity.fingerprint()))
                            .orElse(ByteString.of(new byte[0]));
        }
        ByteWriter hello = Hello.of(session, settings.name(), proof).write();
        Sections.write(hello, session.replicators, ClientReplicator::hello);
        link().send(Lane.WORLD, hello.toArray());
        link().flush();
    }

    private void keep(Link.Packet packet) {
        if (packet.lane() != Lane.DATAGRAM) {
            early.add(packet);
            earlyBytes += packet.bytes().remaining() + Link.MAX_DATAGRAM_BYTES;
            if (earlyBytes > MAX_EARLY_BYTES) {
                throw new Refusal(
                        Disconnect.Reason.FLOODING, "The server sends much, and no welcome");
            }
        }
    }
}
