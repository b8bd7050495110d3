package org.ragnavoxel.net.internal.messages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ClientMessages;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.PlayerInfo;
import org.ragnavoxel.net.PlayerList;
import org.ragnavoxel.net.ServerMessages;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

class MessagesTest {
    sealed interface Order {}

    record Move(List<Integer> steps, String note) implements Order {}

    record Flag() {}

    record Follow(Entity leader) implements Order {}

    @SuppressWarnings("ArrayRecordComponent")
    record Aim(float yaw, byte[] extra) {}

    private static final NetProtocol GAME =
            NetProtocol.builder("test", "1")
                    .component("game:flag", Flag.class)
                    .message("game:order", Order.class)
                    .unreliableMessage("game:aim", Aim.class)
                    .build();

    /** Has a host, whose engine has both sides. */
    private static NetRig.Builder rig() {
        return NetRig.builder()
                .protocol(GAME)
                .serverPlugins(new ClientPlugin(GAME))
                .serverSettings(all -> all.host("Host"));
    }

    @Test
    void messagesGoBothWaysInOrderAndTheHostIsAPlayerLikeAnyOther() {
        try (NetRig rig =
                rig().conditions(NetworkConditions.PERFECT.withLoss(0.2).withDelaySeconds(0.05))
                        .start()) {
            ServerMessages server = rig.serverSession().messages();
            server.on(
                    Move.class,
                    (player, move) -> server.send(player, new Move(move.steps, player.name())));
            for (Engine engine : List.of(rig.join(), rig.server())) {
                List<Order> heard = heard(engine);
                String name = engine.equals(rig.server()) ? "Host" : "Player 1";
                for (int i = 0; i < 50; i++) {
                    assertTrue(NetRig.session(engine).messages().send(new Move(List.of(i), "")));
                    rig.step();
                }
                rig.until(() -> heard.size() == 50);
                assertEquals(
                        IntStream.range(0, 50).mapToObj(i -> new Move(List.of(i), name)).toList(),
                        heard);
            }
            assertFalse(NetRig.session(rig.newClient()).messages().send(new Move(List.of(), "")));
        }
    }

    @Test
    void aMessageGoesToAllOrToThoseNear() {
        try (NetRig rig = rig().start()) {
            Engine near = rig.join();
            Engine far = rig.join();
            rig.peer(near).setPosition(new Vector3d(5010, 0, -3));
            rig.peer(far).setPosition(new Vector3d(5000, 30, 0));
            List<List<Order>> heard =
                    Stream.of(near, far, rig.server()).map(MessagesTest::heard).toList();
            rig.serverSession()
                    .messages()
                    .sendNear(new Vector3d(5000, 0, 0), 20, new Move(List.of(), "near"));
            rig.serverSession().messages().broadcast(new Move(List.of(), "all"));
            rig.run(0.2);
            assertEquals(List.of(2, 1, 1), heard.stream().map(List::size).toList());
        }
    }

    @Test
    void unreliableMessagesMayBeLostAndMustBeSmall() {
        try (NetRig rig = rig().conditions(NetworkConditions.PERFECT.withLoss(0.3)).start()) {
            ClientMessages client = NetRig.session(rig.join()).messages();
            var count = new AtomicInteger();
            rig.serverSession().messages().on(Aim.class, (_, _) -> count.incrementAndGet());
            for (int i = 0; i < 100; i++) {
                client.send(new Aim(i, new byte[1000]));
                rig.step();
            }
            assertEquals(70, count.get(), 20);
            assertThrows(
                    IllegalArgumentException.class, () -> client.send(new Aim(0, new byte[1100])));
            assertThrows(IllegalArgumentException.class, () -> client.send("no message"));
        }
    }

    @Test
    void aMessageThatNamesAnEntityWaitsForTheWorld() {
        try (NetRig rig =
                rig().conditions(NetworkConditions.PERFECT.withBitsPerSecond(1e6)).start()) {
            Engine client = rig.join();
            rig.serverSession()
                    .replicator(ServerMessenger.class)
                    .setContexts(_ -> MessageCodec.SAME_WORLD);
            ClientMessenger messenger = NetRig.session(client).replicator(ClientMessenger.class);
            messenger.setContext(MessageCodec.SAME_WORLD);
            List<Order> heard = heard(client);
            List<Order> sent =
                    List.of(
                            new Follow(rig.server().world().create()),
                            new Move(List.of(), "later"));
            rig.network()
                    .setTap(
                            (toServer, lane, bytes) ->
                                    toServer || lane != Lane.WORLD ? bytes : new byte[] {0});
            sent.forEach(rig.serverSession().messages()::broadcast);
            rig.run(0.5);
            assertEquals(List.of(), heard);
            messenger.receive(Lane.WORLD, 0, new ByteReader(new byte[0]));
            messenger.endOfTick(0);
            assertEquals(sent, heard);
        }
    }

    @Test
    void anEntityThatWasJustMadeArrivesAsTheClientsOwnHandle() {
        try (NetRig rig =
                rig().conditions(NetworkConditions.PERFECT.withLoss(0.3).withDelaySeconds(0.03))
                        .start()) {
            Engine client = rig.join();
            List<Double> places = new ArrayList<>();
            NetRig.session(client)
                    .messages()
                    .on(
                            Follow.class,
                            follow ->
                                    places.add(
                                            client.world()
                                                    .get(follow.leader, Transform.class)
                                                    .x()));
            for (int i = 0; i < 20; i++) {
                rig.serverSession()
                        .messages()
                        .broadcast(
                                new Follow(
                                        rig.server()
                                                .world()
                                                .create(Transform.at(i, 0, 0), new Flag())));
                rig.step();
            }
            rig.until(() -> places.size() == 20);
            assertEquals(IntStream.range(0, 20).asDoubleStream().boxed().toList(), places);
        }
    }

    @Test
    void aNumberThatIsNotFiniteOrAListenerThatThrowsDropsThatPlayerAlone() {
        try (NetRig rig = rig().start()) {
            Engine good = rig.join();
            rig.serverSession()
                    .messages()
                    .on(Move.class, (_, move) -> assertNotNull(move.steps.getFirst()));
            for (Object bad : List.of(new Aim(Float.NaN, new byte[0]), new Move(List.of(), ""))) {
                Engine client = rig.join();
                NetRig.session(client).messages().send(bad);
                assertEquals(Disconnect.Reason.MALFORMED, rig.awaitDisconnect(client).reason());
            }
            assertEquals(List.of(rig.peer(good)), rig.serverSession().peers());
        }
    }

    @Test
    void aClientThatSendsMuchAtOnceIsSlowedAndNotDropped() {
        try (NetRig rig = rig().start()) {
            ClientMessages client = NetRig.session(rig.join()).messages();
            List<Integer> heard = new ArrayList<>();
            rig.serverSession()
                    .messages()
                    .on(Move.class, (_, move) -> heard.add(move.steps.getFirst()));
            String large = "x".repeat(900_000);
            for (int i = 0; i < 9000; i++) {
                client.send(new Move(List.of(i), i < 6 ? large : ""));
                client.send(new Aim(i, new byte[0]));
            }
            rig.until(() -> heard.size() == 9000);
            assertEquals(IntStream.range(0, 9000).boxed().toList(), heard);
        }
    }

    @Test
    void itemsOfOneBitCountAgainstTheLimits() {
        try (NetRig rig = rig().start()) {
            Engine good = rig.join();
            var most = new Move(Collections.nCopies(1 << 20, null), "");
            var tooMany = new Move(Collections.nCopies((1 << 20) + 1, null), "");
            assertThrows(
                    IllegalArgumentException.class,
                    () -> NetRig.session(good).messages().send(tooMany));
            var codec = ComponentRegistry.of(good.world()).compact(Order.class);
            Function<Move, ByteWriter> frame =
                    move ->
                            new ByteWriter()
                                    .unsigned(1)
                                    .raw(codec.encode(move, CompactContext.NONE));

            Engine oversized = rig.join();
            NetRig.session(oversized)
                    .connection()
                    .send(Lane.MESSAGES, Channel.MESSAGES, frame.apply(tooMany));
            assertEquals(Disconnect.Reason.MALFORMED, rig.awaitDisconnect(oversized).reason());

            Engine flooding = rig.join();
            for (int i = 0; i < 4; i++) {
                NetRig.session(flooding)
                        .connection()
                        .send(Lane.MESSAGES, Channel.MESSAGES, frame.apply(most));
            }
            assertEquals(Disconnect.Reason.FLOODING, rig.awaitDisconnect(flooding).reason());

            rig.peer(good).connection().send(Lane.MESSAGES, Channel.MESSAGES, frame.apply(tooMany));
            assertEquals(Disconnect.Reason.MALFORMED, rig.awaitDisconnect(good).reason());
        }
    }

    @Test
    void whatAPlayerIsToldJustBeforeAKickArrives() {
        try (NetRig rig = rig().start()) {
            Engine client = rig.join();
            List<Order> heard = heard(client);
            var reasons = new Move(List.of(), "why");
            ServerMessages server = rig.serverSession().messages();
            server.on(
                    Move.class,
                    (player, _) -> {
                        server.send(player, reasons);
                        player.kick("Out");
                    });
            NetRig.session(client).messages().send(new Move(List.of(), "cheat"));
            assertEquals(Disconnect.Reason.KICKED, rig.awaitDisconnect(client).reason());
            assertEquals(List.of(reasons), heard);
        }
    }

    @Test
    void chatIsCleanedFilteredAndLimited() {
        try (NetRig rig = rig().start()) {
            Engine ada = rig.join();
            List<String> atHost = lines(rig.server());
            List<String> atAda = lines(ada);
            rig.serverSession().chat().setFilter((_, text) -> !text.startsWith("/"));
            NetRig.session(ada)
                    .connection()
                    .send(
                            Lane.MESSAGES,
                            Channel.PLAYERS,
                            new ByteWriter().text("hi\n<Host> \u001B\u202Ebye"));
            NetRig.session(ada).chat().say("/command");
            rig.run(0.2);
            NetRig.session(rig.server()).chat().say("welcome");
            rig.run(0.2);
            rig.serverSession().chat().say("closing");
            rig.run(0.2);
            assertEquals(List.of("<Player 1> hi <Host> bye", "<Host> welcome", "* closing"), atAda);
            assertEquals(atAda, atHost);
            IntStream.range(0, 50).forEach(i -> NetRig.session(ada).chat().say("spam " + i));
            rig.run(0.2);
            assertTrue(atHost.size() < 12, atHost.toString());
            assertTrue(atAda.getLast().contains("too fast"));
        }
    }

    @Test
    void allKnowWhoIsThere() {
        try (NetRig rig = rig().start()) {
            Engine first = rig.join();
            PlayerList list = NetRig.session(first).players();
            List<String> news = new ArrayList<>();
            list.onJoin(player -> news.add("+" + player.name()));
            list.onLeave(player -> news.add("-" + player.name()));
            Engine second = rig.join();
            var all =
                    List.of(
                            new PlayerInfo(1, "Host", true),
                            new PlayerInfo(2, "Player 1", false),
                            new PlayerInfo(3, "Player 2", false));
            Stream.of(first, second, rig.server())
                    .forEach(engine -> assertEquals(all, NetRig.session(engine).players().all()));
            rig.leave(second);
            rig.until(() -> list.find(3).isEmpty());
            rig.serverSession().stop();
            rig.run(0.1);
            assertEquals(List.of("+Player 2", "-Player 2", "-Player 1", "-Host"), news);
            assertEquals(List.of(), NetRig.session(rig.server()).players().all());
        }
    }

    @Test
    void mutatedFramesAreRefusedOnBothSides() {
        try (NetRig rig = rig().start()) {
            Engine client = rig.join();
            ClientSession session = NetRig.session(client);
            Peer peer = rig.peer(client);
            var codec = new MessageCodec(session);
            List<byte[]> messages =
                    Stream.of(
                                    new Move(List.of(1, 300), "note"),
                                    new Follow(Entity.NONE),
                                    new Aim(1, new byte[9]))
                            .map(message -> codec.encode(message, CompactContext.NONE).bytes())
                            .toList();
            List<byte[]> lobby =
                    IntStream.rangeClosed(0, ServerLobby.SAID)
                            .mapToObj(
                                    kind ->
                                            new ByteWriter()
                                                    .unsigned(kind)
                                                    .unsigned(2)
                                                    .text("Ada")
                                                    .toArray())
                            .toList();
            ServerSession server = rig.serverSession();
            assertTrue(
                    Mutations.check(
                                    messages,
                                    1500,
                                    in ->
                                            server.replicator(ServerMessenger.class)
                                                    .receive(peer, Lane.MESSAGES, in))
                            > 500);
            assertTrue(
                    Mutations.check(
                                    messages,
                                    1500,
                                    in ->
                                            session.replicator(ClientMessenger.class)
                                                    .receive(Lane.DATAGRAM, 0, in))
                            > 500);
            assertTrue(
                    Mutations.check(
                                    List.of(new ByteWriter().text("hello").toArray()),
                                    500,
                                    in ->
                                            server.replicator(ServerLobby.class)
                                                    .receive(peer, Lane.MESSAGES, in))
                            > 100);
            assertTrue(
                    Mutations.check(
                                    lobby,
                                    1000,
                                    in ->
                                            session.replicator(ClientLobby.class)
                                                    .receive(Lane.MESSAGES, 0, in))
                            > 300);
        }
    }

    private static List<Order> heard(Engine engine) {
        List<Order> heard = new ArrayList<>();
        NetRig.session(engine).messages().on(Order.class, heard::add);
        return heard;
    }

    private static List<String> lines(Engine engine) {
        List<String> lines = new ArrayList<>();
        NetRig.session(engine).chat().onMessage(line -> lines.add(line.toString()));
        return lines;
    }
}
