package org.ragnavoxel.net.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** A network within one thread, on a simulated clock, with seeded loss and delay. */
public final class MemoryNetwork implements Network {
    /** What IP, UDP and QUIC add to a packet. */
    private static final int HEADER_BYTES = 64;

    private static final int PACKET_BYTES = 1200;
    private static final double IDLE_SECONDS = 10;

    /** Sees, and may replace, each packet as it is sent. */
    public interface Tap {
        byte[] pass(boolean toServer, Lane lane, byte[] bytes);
    }

    private record Event(double seconds, long order, Runnable action) {}

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(
                    Comparator.comparingDouble(Event::seconds).thenComparingLong(Event::order));
    private final Map<Integer, Port> ports = new HashMap<>();
    private final List<End> ends = new ArrayList<>();
    private final SplittableRandom random;
    private NetworkConditions conditions;
    private Tap tap = (_, _, bytes) -> bytes;
    private InetAddress clientAddress = InetAddress.ofLiteral("127.0.0.1");
    private Tap laterTap = tap;
    private double now;
    private long order;
    private int nextPort = 40_000;

    public MemoryNetwork(NetworkConditions conditions) {
        this.conditions = conditions;
        random = new SplittableRandom(conditions.seed());
    }

    public void setConditions(NetworkConditions next) {
        conditions = next;
    }

    /** Says where further clients seem to come from. No socket is opened. */
    public void setClientAddress(InetAddress address) {
        clientAddress = address;
    }

    public void setTap(Tap next) {
        tap = next;
    }

    /** Taps only the links that are made from now on. */
    public void tapLaterLinks(Tap next) {
        laterTap = next;
    }

    /** Lets time pass. */
    public void advance(double seconds) {
        double end = now + seconds;
        ends.removeIf(link -> link.closed != null);
        for (End link : ends) {
            link.credit = Math.min(link.credit, 0) + conditions.bitsPerSecond() / 8 * seconds;
            link.flush();
        }
        while (!events.isEmpty() && events.peek().seconds <= end) {
            Event event = events.remove();
            now = Math.max(now, event.seconds);
            event.action.run();
        }
        now = end;
    }

    /** Breaks all links without a word, so that both ends time out. */
    public void cutAll() {
        for (End link : ends) {
            link.cut = true;
            at(
                    now + IDLE_SECONDS,
                    () ->
                            link.end(
                                    new Disconnect(
                                            Disconnect.Reason.TIMED_OUT,
                                            "The connection was lost")));
        }
    }

    @Override
    public double seconds() {
        return now;
    }

    @Override
    public Acceptor listen(InetSocketAddress address, Identity identity) throws IOException {
        var port =
                new Port(
                        address.getPort() == 0 ? nextPort++ : address.getPort(),
                        identity.fingerprint());
        if (ports.putIfAbsent(port.number, port) != null) {
            throw new IOException("Address already in use");
        }
        return port;
    }

    @Override
    public Link connect(InetSocketAddress server, Identity identity, String pin) {
        var client = new End(true, server);
        Port port = ports.get(server.getPort());
        double trip = 2 * conditions.delaySeconds();
        if (port == null) {
            at(
                    now + 1,
                    () ->
                            client.end(
                                    new Disconnect(
                                            Disconnect.Reason.TIMED_OUT,
                                            "The server does not answer")));
        } else if (pin != null && !pin.equals(port.identity)) {
            at(now + trip, () -> client.end(Link.certificateChanged(pin, port.identity)));
        } else {
            var accepted = new End(false, new InetSocketAddress(clientAddress, nextPort++));
            accepted.other = client;
            accepted.remote = identity.fingerprint();
            client.other = accepted;
            at(
                    now + trip,
                    () -> {
                        client.remote = port.identity;
                        port.accepted.add(accepted);
                    });
        }
        return client;
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port);
    }

    private void at(double seconds, Runnable action) {
        events.add(new Event(seconds, order++, action));
    }

    private final class Port implements Acceptor {
        final int number;
        final String identity;
        final Queue<Link> accepted = new ArrayDeque<>();

        Port(int number, String identity) {
            this.number = number;
            this.identity = identity;
        }

        @Override
        public InetSocketAddress address() {
            return loopback(number);
        }

        @Override
        public Link accept() {
            return accepted.poll();
        }

        @Override
        public void close() {
            ports.remove(number);
        }
    }

    private static final class Stream {
        final Queue<byte[]> waiting = new ArrayDeque<>();
        long backlog;
        int sentOfFirst;
        double lastArrival;
    }

    private final class End implements Link {
        final boolean toServer;
        final InetSocketAddress address;
        final Map<Lane, Stream> streams = new EnumMap<>(Lane.class);
        final Queue<Packet> inbox = new ArrayDeque<>();
        final Tap ownTap = laterTap;
        End other;
        String remote;
        Disconnect closed;
        boolean cut;
        double credit = PACKET_BYTES;
        long sent;
        long received;

        End(boolean toServer, InetSocketAddress address) {
            this.toServer = toServer;
            this.address = address;
            Lane.STREAMS.forEach(lane -> streams.put(lane, new Stream()));
            ends.add(this);
        }

        @Override
        public String remoteIdentity() {
            return remote;
        }

        @Override
        public InetSocketAddress remoteAddress() {
            return address;
        }

        @Override
        public void admit() {}

        @Override
        public void send(Lane lane, byte[] original) {
            byte[] bytes = ownTap.pass(toServer, lane, tap.pass(toServer, lane, original));
            if (lane != Lane.DATAGRAM) {
                streams.get(lane).waiting.add(bytes);
                streams.get(lane).backlog += bytes.length;
                return;
            }
            assertTrue(original.length <= MAX_DATAGRAM_BYTES);
            // A tenth of a second's datagrams may queue, and they go before the streams.
            if (credit > -conditions.bitsPerSecond() / 80) {
                charge(bytes.length);
                if (random.nextDouble() >= conditions.loss()) {
                    double held = random.nextDouble() < conditions.reordering() ? 0.05 : 0;
                    deliver(now + delay() + held, lane, bytes);
                }
            }
        }

        @Override
        public void flush() {
            streams.forEach(
                    (lane, stream) -> {
                        while (credit > 0 && !stream.waiting.isEmpty()) {
                            byte[] first = stream.waiting.element();
                            int part = Math.min(first.length - stream.sentOfFirst, PACKET_BYTES);
                            double arrival = now + delay();
                            charge(part);
                            for (int i = 0; i < 8 && random.nextDouble() < conditions.loss(); i++) {
                                arrival += 2.25 * conditions.delaySeconds() + 0.01;
                                charge(part);
                            }
                            stream.lastArrival = Math.max(stream.lastArrival, arrival);
                            stream.backlog -= part;
                            stream.sentOfFirst += part;
                            if (stream.sentOfFirst == first.length) {
                                stream.sentOfFirst = 0;
                                deliver(stream.lastArrival, lane, stream.waiting.remove());
                            }
                        }
                    });
        }

        @Override
        public Packet poll() {
            return inbox.poll();
        }

        @Override
        public long backlog(Lane lane) {
            return streams.get(lane).backlog;
        }

        @Override
        public long sentBytes() {
            return sent;
        }

        @Override
        public long receivedBytes() {
            return received;
        }

        @Override
        public void close(Disconnect why) {
            if (closed == null && other != null && !cut) {
                flush();
                at(
                        Math.max(now + delay(), streams.get(Lane.WORLD).lastArrival),
                        () -> other.end(why));
            }
            end(why);
        }

        @Override
        public Disconnect closed() {
            return closed;
        }

        void end(Disconnect why) {
            if (closed == null) {
                closed = why;
            }
        }

        private double delay() {
            return conditions.delaySeconds() + random.nextDouble() * conditions.jitterSeconds();
        }

        private void charge(int bytes) {
            credit -= bytes + HEADER_BYTES;
            sent += bytes + HEADER_BYTES;
        }

        private void deliver(double arrival, Lane lane, byte[] bytes) {
            at(
                    arrival,
                    () -> {
                        if (!cut && other != null && other.closed == null) {
                            other.received +=
                                    bytes.length
                                            + HEADER_BYTES * (1L + bytes.length / PACKET_BYTES);
                            other.inbox.add(new Packet(lane, new ByteReader(bytes), arrival));
                        }
                    });
        }
    }
}
