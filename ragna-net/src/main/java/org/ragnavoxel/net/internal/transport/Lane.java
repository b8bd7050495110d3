package org.ragnavoxel.net.internal.transport;

import java.util.List;

/** A way to send. Each but the last is a reliable, ordered stream; earlier ones go first. */
public enum Lane {
    /** Live changes. All that one tick wrote is applied in one update, in the order written. */
    WORLD,
    /** The game's messages and chat. */
    MESSAGES,
    /** What is large and may wait: joining and repair. It has no order with the other lanes. */
    BULK,
    /** May be lost or come out of order, but comes at most once. */
    DATAGRAM;

    public static final List<Lane> STREAMS = List.of(WORLD, MESSAGES, BULK);
}
