package org.ragnavoxel.net;

/** Where a {@link NetClient} stands. */
public enum ConnectionState {
    /** It has no server, and seeks none. */
    DISCONNECTED,
    /** It waits for the server to let it in. */
    CONNECTING,
    /** It has joined, and is being sent what it needs to play. */
    LOADING,
    /** It has what it needs. */
    PLAYING,
    /** It has lost its server, and tries to join it again. */
    RECONNECTING
}
