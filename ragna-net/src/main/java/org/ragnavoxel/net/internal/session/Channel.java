package org.ragnavoxel.net.internal.session;

import java.util.List;

/** Whose a frame is. There are at most 16, and their order is part of the protocol. */
public enum Channel {
    SESSION,
    MESSAGES,
    TERRAIN,
    ENTITIES,
    PREDICTION,
    DESTRUCTION,
    LIQUID,
    PLAYERS,
    PHYSICS,
    /** For no part of the engine, so that a test may use it. */
    SPARE;

    static final int BITS = 4;
    static final List<Channel> ALL = List.of(values());

    @SuppressWarnings("EnumOrdinal")
    int number() {
        return ordinal();
    }
}
