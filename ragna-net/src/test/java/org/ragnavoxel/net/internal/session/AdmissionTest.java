package org.ragnavoxel.net.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.Ban;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.Transform;

class AdmissionTest {
    record Health(int points) {}

    record OtherHealth(float points) {}

    record Wave(String to) {}

    private static final NetProtocol GAME =
            NetProtocol.builder("test", "1")
                    .component("game:health", Health.class)
                    .message("game:wave", Wave.class)
                    .build();

    @TempDir Path folder;

    @Test
    void anotherProtocolIsRefusedWithTheCause() {
        Map<String, NetProtocol.Builder> others =
                Map.of(
                        "the game test, and the client other", NetProtocol.builder("other", "1"),
                        "version 1 of the game, and the client version 2",
                                NetProtocol.builder("test", "2"),
                        "components differ. Only the server has game:health. Only the client has game:life.",
                                NetProtocol.builder("test", "1")
                                        .component("game:life", Health.class),
                        "The fields differ in game:health",
                                NetProtocol.builder("test", "1")
                                        .component("game:health", OtherHealth.class),
                        "messages differ. Only the server has game:wave",
                                NetProtocol.builder("test", "1")
                                        .component("game:health", Health.class));
        try (NetRig rig = NetRig.builder().protocol(GAME).start()) {
            others.forEach(
                    (cause, protocol) -> {
                        Engine client = rig.newClient(protocol.build());
                        NetRig.session(client).connect(rig.player("Ada").build());
                        assertRefused(
                                Disconnect.Reason.INCOMPATIBLE, cause, rig.awaitDisconnect(client));
                    });
            rig.network().setTap((toServer, _, bytes) -> toServer ? new byte[] {99} : bytes);
            assertRefused(
                    Disconnect.Reason.INCOMPATIBLE,
                    "the client version 99",
                    refusal(rig, rig.player("Ada")));
            assertEquals(List.of(), rig.serverSession().players());
        }
    }

    @Test
    void aServerBeyondLoopbackMustSayWhoMayJoin() {
        assertTrue(ServerSettings.defaults().address().getAddress().isLoopbackAddress());
        var refused =
                assertThrows(
                        IllegalStateException.class,
                        () -> ServerSettings.builder().allAddresses().allow(List.of()).build());
        assertTrue(refused.getMessage().contains("join secret"));
        assertThrows(IllegalArgumentException.class, () -> ServerSettings.builder().secret(" "));
        assertEquals(
                Optional.of("s"),
                ServerSettings.builder().allAddresses().secret("s").build().toBuilder()
                        .build()
                        .secret());
        assertFalse(
                ServerSettings.builder()
                        .allAddresses()
                        .makePublic()
                        .build()
                        .address()
                        .getAddress()
                        .isLoopbackAddress());
    }

    @Test
    void aSecretOrTheAllowListLetsAPlayerInAndTheSecretIsNeverSent() {
        Identity friend = Identity.generate();
        try (NetRig rig =
                NetRig.builder()
                        .serverSettings(
                                all ->
                                        all.secret("café sesame")
                                                .allow(List.of(friend.fingerprint())))
                        .start()) {
            List<byte[]> hellos = new ArrayList<>();
            rig.network()
                    .setTap(
                            (toServer, lane, bytes) -> {
                                assertFalse(new String(bytes, UTF_8).contains("sesame"));
                                if (toServer && lane == Lane.WORLD && hellos.isEmpty()) {
                                    hellos.add(bytes);
                                }
                                return bytes;
                            });
            join(rig, rig.player("Ada").secret("cafe\u0301 sesame "));
            join(rig, rig.player("Ben").temporary(friend));
            assertRefused(
                    Disconnect.Reason.NOT_ALLOWED,
                    "needs a join secret",
                    refusal(rig, rig.player("Cy")));
            assertRefused(
                    Disconnect.Reason.NOT_ALLOWED,
                    "is wrong",
                    refusal(rig, rig.player("Cy").secret("guess")));
            rig.network()
                    .setTap(
                            (toServer, lane, bytes) ->
                                    toServer && lane == Lane.WORLD ? hellos.getFirst() : bytes);
            assertRefused(
                    Disconnect.Reason.NOT_ALLOWED, "is wrong", refusal(rig, rig.player("Replay")));
        }
        try (NetRig rig =
                NetRig.builder()
                        .serverSettings(all -> all.allow(List.of(friend.fingerprint())))
                        .start()) {
            assertRefused(
                    Disconnect.Reason.NOT_ALLOWED,
                    "allow list",
                    refusal(rig, rig.player("Cy").secret("any")));
        }
    }

    @Test
    void namesAndBansOutlastTheServer() {
        Identity ada = Identity.generate();
        Identity ben = Identity.generate();
        try (NetRig rig = NetRig.builder().serverSettings(all -> all.folder(folder)).start()) {
            rig.network().setClientAddress(InetAddress.ofLiteral("192.0.2.1"));
            rig.leave(join(rig, rig.player("Alice").temporary(ada)));
            Engine banned = join(rig, rig.player("Ben").temporary(ben));
            rig.serverSession().bans().add(ben.fingerprint(), "griefing\nagain");
            assertRefused(Disconnect.Reason.BANNED, "griefing again", rig.awaitDisconnect(banned));
            rig.restartServer();

            assertEquals(
                    List.of(new Ban(ben.fingerprint(), "Ben", "griefing again")),
                    rig.serverSession().bans().list());
            assertRefused(
                    Disconnect.Reason.BANNED,
                    "griefing",
                    refusal(rig, rig.player("Bob").temporary(ben)));
            rig.serverSession().bans().add(ben.fingerprint(), "another reason");
            assertRefused(Disconnect.Reason.BANNED, "address", refusal(rig, rig.player("Bob")));
            rig.leave(join(rig, rig.player("Alice").temporary(ada)));
            assertTrue(rig.serverSession().bans().remove(ben.fingerprint()));
            join(rig, rig.player("Ben").temporary(ben));
            for (String alike :
                    List.of("alice", "AIice", "\u0410lice", "Al ice", "Ali\u200Dce", "Ａlíce")) {
                assertRefused(
                        Disconnect.Reason.NAME_TAKEN,
                        "another player",
                        refusal(rig, rig.player(alike)));
            }
        }
    }

    @Test
    void aPlayerWhoComesBackTakesTheirOwnPlaceInAFullServer() {
        Identity ada = Identity.generate();
        try (NetRig rig =
                NetRig.builder().serverSettings(all -> all.maxPlayers(2).host("Host")).start()) {
            Engine first = join(rig, rig.player("Ada").temporary(ada));
            Peer before = rig.peer(first);
            assertRefused(Disconnect.Reason.FULL, "full", refusal(rig, rig.player("Ben")));
            Engine second = rig.newClient();
            NetRig.session(second).connect(rig.player("Ada").temporary(ada).build());
            assertEquals(Disconnect.Reason.REPLACED, rig.awaitDisconnect(first).reason());
            rig.awaitPlaying(second);
            assertEquals(before.author(), rig.peer(second).author());
            assertFalse(before.isConnected());
        }
    }

    @Test
    void theGameHasTheLastWord() {
        try (NetRig rig = NetRig.builder().start()) {
            rig.serverSession()
                    .setJoinRule((name, _, _) -> Optional.of("The match has begun, " + name));
            assertRefused(
                    Disconnect.Reason.NOT_ALLOWED, "begun, Ada", refusal(rig, rig.player("Ada")));
        }
    }

    @Test
    void aHookThatThrowsOverOnePlayerCostsOnlyThatPlayerTheirPlace() {
        try (NetRig rig = NetRig.builder().start()) {
            Engine good = rig.join();
            ServerSession server = rig.serverSession();
            BiConsumer<String, String> hook =
                    (name, bad) -> {
                        if (name.startsWith(bad)) {
                            throw new IllegalArgumentException("a private path");
                        }
                    };
            server.setJoinRule(
                    (name, _, _) -> {
                        hook.accept(name, "Rule");
                        return Optional.empty();
                    });
            rig.server()
                    .resource(Avatars.class)
                    .spawnWith(
                            player -> {
                                hook.accept(player.name(), "Spawn");
                                return rig.server().world().create(Transform.at(0, 0, 0));
                            });
            server.onJoin(player -> hook.accept(player.name(), "Join"));
            server.onReady(player -> hook.accept(player.name(), "Ready"));
            server.onLeave((player, _) -> hook.accept(player.name(), "Ready"));
            for (String name : List.of("Rule", "Spawn", "Join", "Ready")) {
                Disconnect why = refusal(rig, rig.player(name));
                assertFalse(why.message().contains("private"), why.message());
            }
            rig.run(0.2);
            assertEquals(List.of(rig.peer(good)), server.peers());
            assertEquals(1, NetRig.session(good).players().all().size());
            assertEquals(1, rig.server().world().query(Avatar.class).count());
        }
    }

    @Test
    void aClientRejoinsItsOwnServerAndRefusesAnother() throws IOException {
        Path player = folder.resolve("player");
        try (NetRig rig = NetRig.builder().serverSettings(all -> all.folder(folder)).start()) {
            Engine client = join(rig, rig.player("Ada").folder(player));
            List<ConnectionState> states = new ArrayList<>();
            NetRig.session(client).onStateChange(states::add);
            rig.network().cutAll();
            rig.restartServer();
            rig.until(() -> states.size() == 3);
            assertEquals(
                    List.of(
                            ConnectionState.RECONNECTING,
                            ConnectionState.LOADING,
                            ConnectionState.PLAYING),
                    states);
            String identity = NetRig.session(client).identity().orElseThrow();
            rig.leave(client);

            Files.delete(folder.resolve("server.pem"));
            rig.restartServer();
            String now = rig.serverSession().fingerprint();
            assertRefused(
                    Disconnect.Reason.CERTIFICATE_CHANGED,
                    now,
                    refusal(rig, rig.player("Ada").folder(player)));
            rig.leave(join(rig, rig.player("Ada").folder(player).pin(now)));
            assertEquals(
                    identity, rig.peer(join(rig, rig.player("Ada").folder(player))).identity());
        }
    }

    @Test
    void aClientGivesUpOnAServerThatStaysAwayAndNeverRejoinsAfterAKick() {
        try (NetRig rig = NetRig.builder().start()) {
            Engine kicked = rig.join();
            rig.peer(kicked).kick("Out");
            assertRefused(Disconnect.Reason.KICKED, "Out", rig.awaitDisconnect(kicked));
            assertEquals(ConnectionState.DISCONNECTED, NetRig.session(kicked).state());
            Engine client = join(rig, rig.player("Ada").reconnectSeconds(5));
            rig.serverSession().stop();
            rig.run(2);
            assertEquals(ConnectionState.RECONNECTING, NetRig.session(client).state());
            rig.run(6);
            assertEquals(ConnectionState.DISCONNECTED, NetRig.session(client).state());
        }
    }

    @Test
    void aListenerMayLeaveAndJoinAgain() {
        try (NetRig rig = NetRig.builder().start()) {
            Engine engine = rig.join();
            NetClient client = NetRig.session(engine);
            client.chat()
                    .onMessage(
                            _ -> {
                                client.disconnect();
                                client.connect(rig.player("Other").build());
                            });
            rig.serverSession().chat().say("Move on");
            rig.until(
                    () ->
                            rig.serverSession().players().stream()
                                    .map(NetPlayer::name)
                                    .toList()
                                    .equals(List.of("Other")));
        }
    }

    private static Engine join(NetRig rig, ClientSettings.Builder settings) {
        Engine client = rig.newClient();
        NetRig.session(client).connect(settings.build());
        rig.awaitPlaying(client);
        return client;
    }

    private static Disconnect refusal(NetRig rig, ClientSettings.Builder settings) {
        Engine client = rig.newClient();
        NetRig.session(client).connect(settings.build());
        Disconnect why = rig.awaitDisconnect(client);
        assertEquals(ConnectionState.DISCONNECTED, NetRig.session(client).state());
        rig.leave(client);
        return why;
    }

    private static void assertRefused(Disconnect.Reason reason, String part, Disconnect why) {
        assertEquals(reason, why.reason(), why.message());
        assertTrue(why.message().contains(part), why.message());
    }
}
