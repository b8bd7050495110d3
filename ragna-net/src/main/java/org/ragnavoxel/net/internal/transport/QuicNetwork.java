package org.ragnavoxel.net.internal.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Identity;

/** Links over QUIC. */
public final class QuicNetwork implements Network {
    @Override
    public double seconds() {
        return System.nanoTime() * 1e-9;
    }

    @Override
    public Acceptor listen(InetSocketAddress address, Identity identity) throws IOException {
        throw new IOException("This build has no QUIC transport");
    }

    @Override
    public Link connect(InetSocketAddress server, Identity identity, @Nullable String pin) {
        throw new IllegalStateException("This build has no QUIC transport");
    }
}
