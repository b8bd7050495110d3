package org.ragnavoxel.net.internal.session;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.net.NetStats;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Gathers the frames that a side writes, and sends them once a tick. A packet on any lane is the
 * tick and then frames, each after its length and its channel. A datagram begins with its {@link
 * Acknowledgements}. For the engine's thread, or one that it waits for.
 */
public final class Connection {
    /** The largest frame of a datagram. */
    public static final int MAX_DATAGRAM_FRAME = 1090;

    /** The largest frame that a client may send on a stream. */
    public static final int MAX_CLIENT_FRAME = 1 << 20;

    /** The largest frame that a server may send on a stream. */
    public static final int MAX_SERVER_FRAME = 16 << 20;

    private static final int DATAGRAM_ROOM =
            Link.MAX_DATAGRAM_BYTES - Acknowledgements.MAX_HEADER_BYTES - 8;
    private static final int MAX_FRAME_HEADER_BYTES = 5;
    private static final int KEPT_BUFFER_BYTES = 1 << 14;
    private static final double PING_SECONDS = 1;
    private static final double FIRST_ROUND_TRIP_SECONDS = 0.2;

    /** Takes the frames of a packet. */
    interface Receiver {
        void receive(Channel channel, long tick, ByteReader frame);
    }

    private record Datagram(ByteWriter frames, List<Delivery> deliveries) {}

    final Link link;
    private final int maxFrame;
    private final SendBudget budget;
    private final Acknowledgements acknowledgements = new Acknowledgements();
    private final Map<Lane, ByteWriter> streams = new EnumMap<>(Lane.class);
    private final Map<Lane, List<ByteWriter>> full = new EnumMap<>(Lane.class);
    private final List<Datagram> datagrams = new ArrayList<>();
    private final ByteWriter packet = new ByteWriter();
    private final long[] bytesByChannel = new long[Channel.ALL.size()];
    private final RoundTripTimer timer = new RoundTripTimer(FIRST_ROUND_TRIP_SECONDS, PING_SECONDS);

    Connection(Link link, int maxFrame, double bitsPerSecond) {
        this.link = link;
        this.maxFrame = maxFrame;
        budget = new SendBudget(bitsPerSecond);
    }

    /** Copies a frame into a lane. It is sent whatever the budget, and counts against it. */
    public void send(Lane lane, Channel channel, ByteWriter frame) {
        begin(lane, channel, frame.size()).raw(frame);
    }

    public void send(Lane lane, Channel channel, byte[] frame) {
        begin(lane, channel, frame.length).raw(frame);
    }

    /** Sends a frame in a datagram, and reports what becomes of it. */
    public void sendTracked(Channel channel, ByteWriter frame, Delivery delivery) {
        send(Lane.DATAGRAM, channel, frame);
        datagrams.getLast().deliveries.add(delivery);
    }

    /** Returns the bytes that are left in this tick for all lanes but the bulk lane. */
    public int budget() {
        return budget.live();
    }

    /**
     * Returns the bytes that are left in this tick for the bulk lane. One frame may overdraw it.
     */
    public int bulkBudget() {
        return budget.bulk();
    }

    /** Returns the smoothed round-trip time, without the time that packets wait for a tick. */
    public double roundTripSeconds() {
        return timer.seconds();
    }

    /** Returns the bytes of all frames that have been written to a channel. */
    public long bytesWritten(Channel channel) {
        return bytesByChannel[channel.number()];
    }

    public NetStats stats() {
        return new NetStats(
                link.sentBytes(),
                link.receivedBytes(),
                roundTripSeconds(),
                acknowledgements.loss(),
                backlog());
    }

    long backlog() {
        return link.backlog(Lane.WORLD) + link.backlog(Lane.MESSAGES) + link.backlog(Lane.BULK);
    }

    /** Gives up on overdue datagrams, and renews the budget for a tick of some length. */
    void beginTick(double now, double seconds) {
        acknowledgements.expire(now, roundTripSeconds() + 2 * seconds);
        long bulk = link.backlog(Lane.BULK);
        budget.refill(seconds, backlog() - bulk, bulk, acknowledgements.loss());
    }

    /** Sends all that has been written. */
    void flush(long tick, double now) {
        ByteWriter ping = timer.poll(now, !datagrams.isEmpty());
        if (ping != null) {
            send(Lane.DATAGRAM, Channel.SESSION, ping);
        }
        if (datagrams.isEmpty() && acknowledgements.isOwed()) {
            datagrams.add(new Datagram(new ByteWriter(), List.of()));
        }
        full.forEach((lane, parts) -> parts.forEach(frames -> sendPacket(lane, tick, frames)));
        full.clear();
        streams.forEach((lane, frames) -> sendPacket(lane, tick, frames));
        streams.values().removeIf(frames -> frames.size() > KEPT_BUFFER_BYTES);
        streams.values().forEach(ByteWriter::clear);
        for (Datagram datagram : datagrams) {
            acknowledgements.writeHeader(packet.clear(), datagram.deliveries, now);
            link.send(Lane.DATAGRAM, packet.unsigned(tick).raw(datagram.frames).toArray());
        }
        datagrams.clear();
        link.flush();
    }

    /**
     * Hands out the frames of a packet, and returns its tick, or -1 for a datagram that is ignored.
     */
    long read(Link.Packet from, Receiver receiver) {
        ByteReader in = from.bytes();
        boolean datagram = from.lane() == Lane.DATAGRAM;
        if (datagram && !acknowledgements.readHeader(in)) {
            return -1;
        }
        long tick = in.unsigned();
        if (tick >>> 48 != 0) {
            throw ByteReader.damaged("a tick is out of range");
        }
        while (in.remaining() > 0) {
            int header = in.upTo(Integer.MAX_VALUE);
            int number = header & (1 << Channel.BITS) - 1;
            if (number >= Channel.ALL.size()) {
                throw ByteReader.damaged("there is no channel " + number);
            }
            Channel channel = Channel.ALL.get(number);
            ByteReader frame = in.slice(header >>> Channel.BITS);
            if (datagram && channel == Channel.SESSION) {
                timer.receive(frame, from.seconds());
            } else {
                receiver.receive(channel, tick, frame);
            }
        }
        return tick;
    }

    private void sendPacket(Lane lane, long tick, ByteWriter frames) {
        if (frames.size() > 0) {
            ByteWriter out = frames.size() > KEPT_BUFFER_BYTES ? new ByteWriter() : packet.clear();
            link.send(lane, out.unsigned(tick).raw(frames).toArray());
        }
    }

    private ByteWriter begin(Lane lane, Channel channel, int length) {
        int limit = lane == Lane.DATAGRAM ? MAX_DATAGRAM_FRAME : maxFrame;
        if (length > limit) {
            throw new IllegalArgumentException(
                    "%d bytes cannot be sent at once; the limit is %d".formatted(length, limit));
        }
        ByteWriter out = lane == Lane.DATAGRAM ? datagramFor(length) : streamFor(lane, length);
        int before = out.size();
        out.unsigned((long) length << Channel.BITS | channel.number());
        int bytes = out.size() - before + length;
        budget.spend(lane, bytes);
        bytesByChannel[channel.number()] += bytes;
        return out;
    }

    /** A tick that writes more than the largest frame takes several packets. */
    private ByteWriter streamFor(Lane lane, int length) {
        ByteWriter open = streams.get(lane);
        if (open != null && open.size() + length > maxFrame) {
            full.computeIfAbsent(lane, _ -> new ArrayList<>()).add(streams.remove(lane));
        }
        return streams.computeIfAbsent(lane, _ -> new ByteWriter());
    }

    private ByteWriter datagramFor(int length) {
        if (datagrams.isEmpty()
                || datagrams.getLast().frames.size() + length + MAX_FRAME_HEADER_BYTES
                        > DATAGRAM_ROOM) {
            datagrams.add(new Datagram(new ByteWriter(), new ArrayList<>()));
        }
        return datagrams.getLast().frames;
    }
}
