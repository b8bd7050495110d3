package org.ragnavoxel.net.internal.quic;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads that all clients of a process share, for as long as one has a link. */
final class ClientThreads {
    private static @Nullable EventLoopGroup threads;
    private static int users;

    private ClientThreads() {}

    static synchronized EventLoop acquire() {
        if (threads == null) {
            threads =
                    Sockets.threads(
                            "ragna-client",
                            Math.clamp(Runtime.getRuntime().availableProcessors() / 4, 1, 4));
        }
        users++;
        return threads.next();
    }

    static synchronized void release() {
        if (--users == 0) {
            var _ = Objects.requireNonNull(threads).shutdownGracefully(0, 1, TimeUnit.SECONDS);
            threads = null;
        }
    }
}
