package org.ragnavoxel.net.relay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.net.NetworkConditions;

class NetworkRelayTest {
    private static final InetSocketAddress ANY_PORT =
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    private static final int COUNT = 120;

    @Test
    void aSeedDecidesWhatIsLostAndJitterKeepsTheOrder() throws IOException {
        NetworkConditions lossy =
                NetworkConditions.PERFECT.withLoss(0.25).withJitterSeconds(0.01).withSeed(5);
        List<Integer> arrived = through(lossy);
        assertEquals(90, arrived.size(), 20);
        assertEquals(arrived.stream().sorted().toList(), arrived);
        assertEquals(arrived, through(lossy));
        assertNotEquals(arrived, through(lossy.withSeed(6)));
        List<Integer> shuffled = through(lossy.withReordering(0.3));
        assertNotEquals(arrived, shuffled);
        assertEquals(arrived, shuffled.stream().sorted().toList());
    }

    @Test
    void packetsTakeTheDelayAndTheirTimeOnTheLine() throws IOException {
        long start = System.nanoTime();
        assertEquals(
                COUNT,
                through(
                                NetworkConditions.PERFECT
                                        .withDelaySeconds(0.1)
                                        .withBitsPerSecond(COUNT * 29 * 8 / 0.2))
                        .size());
        assertTrue(System.nanoTime() - start >= 0.3e9);
    }

    @Test
    void itLeadsToThisMachineAlone() {
        var elsewhere = InetSocketAddress.createUnresolved("example.invalid", 1);
        assertThrows(
                IllegalArgumentException.class,
                () -> NetworkRelay.open(elsewhere, NetworkConditions.PERFECT));
    }

    private static List<Integer> through(NetworkConditions conditions) throws IOException {
        try (var server = new DatagramSocket(ANY_PORT);
                var client = new DatagramSocket(ANY_PORT);
                var relay =
                        NetworkRelay.open(
                                (InetSocketAddress) server.getLocalSocketAddress(), conditions)) {
            for (int i = 0; i < COUNT; i++) {
                client.send(new DatagramPacket(new byte[] {(byte) i}, 1, relay.address()));
            }
            while (relay.passedPackets() + relay.droppedPackets() < COUNT) {
                LockSupport.parkNanos(1_000_000);
            }
            server.setSoTimeout(30_000);
            List<Integer> arrived = new ArrayList<>();
            var packet = new DatagramPacket(new byte[1], 1);
            while (arrived.size() < relay.passedPackets()) {
                server.receive(packet);
                arrived.add((int) packet.getData()[0]);
            }
            return arrived;
        }
    }
}
