package org.ragnavoxel.net.internal.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.NetRig;

class SessionTest {
    private static final NetworkConditions BAD =
            NetworkConditions.PERFECT
                    .withLoss(0.05)
                    .withDelay(0.075)
                    .withJitter(0.01)
                    .withReordering(0.05);

    @Test
    void streamsKeepTheirOrderAndDatagramsReportTheirFate() {
        try (NetRig rig = Probe.rig().conditions(BAD).start()) {
            Engine client = rig.join();
            Connection out = rig.peer(client).connection();
            List<String> all = IntStream.range(0, 300).mapToObj(Integer::toString).toList();
            Map<String, Boolean> fates = new HashMap<>();
            for (String text : all) {
                out.send(Lane.WORLD, Channel.SPARE, Probe.text(text));
                out.sendTracked(
                        Channel.SPARE,
                        Probe.text(text),
                        arrived -> assertNull(fates.put(text, arrived)));
                NetRig.session(client)
                        .connection()
                        .send(Lane.BULK, Channel.SPARE, Probe.text(text));
                rig.step();
            }
            rig.run(2);
            Probe got = Probe.of(NetRig.session(client));
            assertEquals(all, got.texts(Lane.WORLD));
            assertEquals(all, Probe.of(rig.serverSession()).texts(Lane.BULK));
            assertEquals(
                    all.stream().filter(fates::get).collect(Collectors.toSet()),
                    Set.copyOf(got.texts(Lane.DATAGRAM)));
            assertTrue(fates.containsValue(false));
            assertEquals(0.16, out.roundTripSeconds(), 0.03);
            assertEquals(
                    rig.serverSession().tick() * NetRig.TICK_SECONDS,
                    NetRig.session(client).serverSeconds(),
                    0.05);
        }
    }

    @Test
    void aClientLoadsUntilEveryReplicatorIsDone() {
        try (NetRig rig = Probe.rig().start()) {
            Probe.of(rig.serverSession()).progress = 0.4;
            Engine client = rig.connect();
            rig.run(1);
            assertEquals(ConnectionState.LOADING, NetRig.session(client).state());
            assertEquals(0.4, NetRig.session(client).progress());
            Probe.of(rig.serverSession()).progress = 1;
            rig.awaitPlaying(client);
        }
    }

    @Test
    void aMalformedFrameDropsItsSenderAlone() {
        try (NetRig rig = Probe.rig().start()) {
            Engine good = rig.join();
            Engine bad = rig.join();
            NetRig.session(bad).connection().send(Lane.WORLD, Channel.SPARE, new byte[] {100});
            assertEquals(Disconnect.Reason.MALFORMED, rig.awaitDisconnect(bad).reason());
            assertEquals(List.of(rig.peer(good)), rig.serverSession().peers());
        }
    }
}
