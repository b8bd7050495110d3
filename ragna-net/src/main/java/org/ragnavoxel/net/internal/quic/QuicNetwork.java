package org.ragnavoxel.net.internal.quic;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.internal.transport.Link;
import org.ragnavoxel.net.internal.transport.Network;

/** Links over QUIC. Netty and its native library load when the first is made. */
public final class QuicNetwork implements Network {
    private final QuicLimits limits;
    private final List<QuicLink> dialled = new ArrayList<>();

    public QuicNetwork() {
        this(QuicLimits.DEFAULTS);
    }

    public QuicNetwork(QuicLimits limits) {
        this.limits = limits;
    }

    @Override
    public double seconds() {
        return Sockets.seconds();
    }

    @Override
    public Acceptor listen(InetSocketAddress address, Identity identity) throws IOException {
        return new QuicAcceptor(address, identity, limits);
    }

    @Override
    public Link connect(InetSocketAddress server, Identity identity, @Nullable String pin) {
        var dialer = new QuicDialer(server, limits);
        dialled.removeIf(link -> link.ended.isDone());
        dialled.add(dialer.link);
        Thread.ofPlatform().name("ragna-connect").daemon().start(() -> dialer.dial(identity, pin));
        return dialer.link;
    }

    /** Waits until the goodbyes have been sent, since the JVM may exit next. */
    @Override
    public void close() {
        dialled.forEach(QuicLink::awaitWritten);
        dialled.clear();
    }
}
