package org.ragnavoxel.net.internal.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;

class SessionTest {
    private static final NetworkConditions BAD =
            NetworkConditions.PERFECT
                    .withLoss(0.05)
                    .withDelaySeconds(0.075)
                    .withJitterSeconds(0.01)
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

    @Test
    void floodingSilentAndStalledPeersAreDropped() {
        try (NetRig rig = Probe.rig().start()) {
            List<Disconnect.Reason> reasons = new ArrayList<>();
            rig.serverSession().onLeave((_, why) -> reasons.add(why.reason()));
            Engine flooding = rig.join();
            for (int i = 0; i < 10_000; i++) {
                NetRig.session(flooding)
                        .connection()
                        .send(Lane.WORLD, Channel.SPARE, Probe.text(""));
            }
            rig.awaitDisconnect(flooding);

            Engine silent = rig.join();
            for (int seconds = 0; seconds < 62; seconds++) {
                rig.network().advance(1);
                rig.server().frame(NetRig.TICK_SECONDS);
            }
            rig.leave(silent);

            rig.join();
            rig.network().setConditions(NetworkConditions.PERFECT.withBitsPerSecond(8000));
            Probe.of(rig.serverSession()).writer =
                    peer ->
                            peer.connection()
                                    .send(Lane.WORLD, Channel.SPARE, Probe.text("x".repeat(1000)));
            rig.until(() -> reasons.size() == 3);
            assertEquals(
                    List.of(
                            Disconnect.Reason.FLOODING,
                            Disconnect.Reason.TIMED_OUT,
                            Disconnect.Reason.STALLED),
                    reasons);
        }
    }

    @Test
    void budgetsFillASlowLineAndKeepLiveDataFresh() {
        try (NetRig rig =
                Probe.rig().conditions(NetworkConditions.PERFECT.withBitsPerSecond(1e6)).start()) {
            Engine client = rig.join();
            Probe got = Probe.of(NetRig.session(client));
            for (Lane lane : List.of(Lane.WORLD, Lane.BULK)) {
                Probe.of(rig.serverSession()).writer =
                        peer -> {
                            Connection out = peer.connection();
                            out.send(Lane.WORLD, Channel.SPARE, Probe.text("live"));
                            while ((lane == Lane.BULK ? out.bulkBudget() : out.budget()) > 0) {
                                out.send(lane, Channel.SPARE, Probe.text("x".repeat(1000)));
                            }
                        };
                rig.run(4);
                got.frames.clear();
                rig.run(2);
                assertTrue(got.texts(lane).size() > 200, lane + ": " + got.texts(lane).size());
                long newest =
                        got.frames.stream()
                                .filter(frame -> frame.text().equals("live"))
                                .mapToLong(Probe.Frame::tick)
                                .max()
                                .orElseThrow();
                assertTrue(rig.serverSession().tick() - newest <= 3);
            }
        }
    }

    @Test
    void aQuietConnectionSendsNextToNothingAlsoInAPause() {
        try (NetRig rig = Probe.rig().start()) {
            Engine client = rig.join();
            rig.run(2);
            rig.server().setPaused(true);
            long before = rig.peer(client).stats().sentBytes();
            rig.run(70);
            assertTrue(8 * (rig.peer(client).stats().sentBytes() - before) / 70 < 1000);
            assertEquals(ConnectionState.PLAYING, NetRig.session(client).state());
        }
    }

    @Test
    void heldFramesWaitInOrderWhileDatagramsPass() {
        try (NetRig rig = Probe.rig().start()) {
            Engine client = rig.join();
            var done = new AtomicBoolean();
            NetRig.session(client).holdUntil(done::get);
            for (Lane lane : List.of(Lane.WORLD, Lane.BULK, Lane.DATAGRAM)) {
                rig.peer(client).connection().send(lane, Channel.SPARE, Probe.text(lane));
                rig.run(0.1);
            }
            done.set(true);
            rig.step();
            assertEquals(
                    List.of("DATAGRAM", "WORLD", "BULK"),
                    Probe.of(NetRig.session(client)).frames.stream()
                            .map(Probe.Frame::text)
                            .toList());
        }
    }

    /** Every packet of the handshake and after it is a candidate, in both directions. */
    @Test
    void mutatedPacketsHarmNoEngineAndNoOtherPlayer() {
        try (NetRig rig = Probe.rig().start()) {
            Engine good = rig.join();
            Engine victim = rig.newClient();
            ClientSession session = NetRig.session(victim);
            ClientSettings settings = rig.player("Ada").reconnectSeconds(0).build();
            Probe.of(rig.serverSession()).writer =
                    peer ->
                            peer.connection()
                                    .sendTracked(Channel.SPARE, Probe.text("pose"), _ -> {});
            int refused = 0;
            for (int seed = 0; seed < 300 * Integer.getInteger("ragna.mutations", 1); seed++) {
                var random = new SplittableRandom(seed);
                int[] left = {random.nextInt(12)};
                rig.network()
                        .tapLaterLinks(
                                (_, _, bytes) ->
                                        left[0]-- == 0 ? Mutations.mutate(bytes, random) : bytes);
                session.connect(settings);
                rig.run(0.3);
                refused += session.lastDisconnect().isPresent() ? 1 : 0;
                session.disconnect();
            }
            assertTrue(refused > 100, "" + refused);
            assertEquals(ConnectionState.PLAYING, NetRig.session(good).state());
            assertTrue(rig.peer(good).isConnected());
        }
    }
}
