package org.ragnavoxel.net.relay;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramPacket;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.quic.Sockets;

/** One direction of one connection through a relay. For the relay's thread. */
final class Route {
    /** What may queue for a line that is full. More is dropped, as by a router. */
    private static final double QUEUE_SECONDS = 0.1;

    private static final double MIN_QUEUE_BITS = 8 * 16_384;
    private static final double REORDER_SECONDS = 0.02;

    private final EventLoop loop;
    private final SplittableRandom random;
    private final Consumer<ByteBuf> exit;
    private final Queue<byte[]> inOrder = new ArrayDeque<>();
    private double busyUntil = Double.NEGATIVE_INFINITY;

    Route(EventLoop loop, SplittableRandom random, Consumer<ByteBuf> exit) {
        this.loop = loop;
        this.random = random;
        this.exit = exit;
    }

    /** Passes a packet on, and returns false if it is lost. */
    boolean carry(DatagramPacket packet, NetworkConditions conditions) {
        double now = Sockets.seconds();
        // Each packet draws all three, so that its fate depends on the seed and its number alone.
        boolean lost = random.nextDouble() < conditions.loss();
        boolean heldBack = random.nextDouble() < conditions.reordering();
        double jitter = random.nextDouble() * conditions.jitterSeconds();
        if (lost
                || busyUntil - now
                        > Math.max(QUEUE_SECONDS, MIN_QUEUE_BITS / conditions.bitsPerSecond())) {
            return false;
        }
        busyUntil =
                Math.max(busyUntil, now)
                        + 8.0 * Sockets.bytesOnTheLine(packet) / conditions.bitsPerSecond();
        double delay = busyUntil - now + conditions.delaySeconds() + jitter;
        byte[] bytes = ByteBufUtil.getBytes(packet.content());
        if (heldBack) {
            after(delay + conditions.jitterSeconds() + REORDER_SECONDS, () -> bytes);
        } else {
            inOrder.add(bytes);
            after(delay, inOrder::remove);
        }
        return true;
    }

    private void after(double seconds, Supplier<byte[]> bytes) {
        var _ =
                loop.schedule(
                        () -> exit.accept(Unpooled.wrappedBuffer(bytes.get())),
                        Math.round(seconds * 1e9),
                        TimeUnit.NANOSECONDS);
    }
}
