package org.ragnavoxel.net.internal.messages;

import java.util.ArrayDeque;
import java.util.Queue;
import org.ragnavoxel.net.internal.messages.MessageCodec.Encoded;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.transport.Lane;

/**
 * Keeps a client's messages within their share of what a server takes from one player. Past it,
 * reliable ones wait and unreliable ones are lost.
 */
final class MessageOutbox {
    private static final long MAX_WAITING_BYTES = 64 << 20;
    private static final int BYTES_OF_AN_ENTRY = 64;

    /** What has queued for a line that was stuck arrives all at once. */
    private static final long MAX_BACKLOG_BYTES = 256 << 10;

    private final ClientSession session;
    private final Queue<Encoded> waiting = new ArrayDeque<>();
    private final RateLimit messages = new RateLimit(1000, 2000);
    private final RateLimit bytes = new RateLimit(448 << 10, 2 << 20);
    private long waitingBytes;

    MessageOutbox(ClientSession session) {
        this.session = session;
    }

    void send(Lane lane, Encoded frame) {
        if (lane == Lane.DATAGRAM) {
            var _ = trySend(lane, frame);
        } else if (!waiting.isEmpty() || !trySend(lane, frame)) {
            if (waitingBytes + memoryOf(frame) > MAX_WAITING_BYTES) {
                throw new IllegalStateException(
                        "64 MiB of messages wait for the server already, so the game must send less");
            }
            waiting.add(frame);
            waitingBytes += memoryOf(frame);
        }
    }

    void drain() {
        while (!waiting.isEmpty() && trySend(Lane.MESSAGES, waiting.element())) {
            waitingBytes -= memoryOf(waiting.remove());
        }
    }

    void clear() {
        waiting.clear();
        waitingBytes = 0;
    }

    private boolean trySend(Lane lane, Encoded frame) {
        double now = session.now();
        boolean allowed =
                (lane == Lane.DATAGRAM || session.stats().backlogBytes() < MAX_BACKLOG_BYTES)
                        && messages.take(1, now)
                        && bytes.take(frame.bytes().length + frame.items(), now);
        if (allowed) {
            session.connection().send(lane, Channel.MESSAGES, frame.bytes());
        }
        return allowed;
    }

    private static long memoryOf(Encoded frame) {
        return (long) frame.bytes().length + BYTES_OF_AN_ENTRY;
    }
}
