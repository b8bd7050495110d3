package org.ragnavoxel.net.internal.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Identity;

/** Makes links, and keeps the time by which they run. */
public interface Network extends AutoCloseable {
    /** A socket that takes connections. */
    interface Acceptor extends AutoCloseable {
        InetSocketAddress address();

        /** Returns a link whose other end has proved its identity, if there is a new one. */
        @Nullable Link accept();

        /** Sends what its links have flushed in this tick. */
        default void flush() {}

        /** Gives closed links a moment to say why, and frees the port. */
        @Override
        void close();
    }

    /** Returns a steady time. */
    double seconds();

    Acceptor listen(InetSocketAddress address, Identity identity) throws IOException;

    /**
     * Starts to connect. A failure shows as a link that has closed.
     *
     * @param pin the only fingerprint to take from the server, or null for any
     */
    Link connect(InetSocketAddress server, Identity identity, @Nullable String pin);

    @Override
    default void close() {}
}
