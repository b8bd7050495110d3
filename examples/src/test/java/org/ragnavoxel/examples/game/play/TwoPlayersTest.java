package org.ragnavoxel.examples.game.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.input.MouseButton.LEFT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.examples.village.Crystals;
import org.ragnavoxel.examples.village.Job;
import org.ragnavoxel.examples.village.Jobs;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.examples.village.Wanderer;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** A host and a guest on one lawn, each played through their input, over QUIC on 127.0.0.1. */
class TwoPlayersTest {
    private static final double STEP = 1.0 / 60;
    private static final List<Deed.Kind> HEARD_BY_HOST = new ArrayList<>();
    private static final List<Deed.Kind> HEARD_BY_GUEST = new ArrayList<>();

    @TempDir static Path folder;
    private static Playtest host;
    private static Playtest guest;

    @BeforeAll
    static void start() {
        host = Playtest.alone(new Lawn(), ChunkStore.inMemory());
        host.game
                .session()
                .host(
                        ServerSettings.builder()
                                .temporary()
                                .port(0)
                                .host("Ada")
                                .secret("open sesame")
                                .build());
        host.game.world().query(Wanderer.class).entities().forEach(host.game.world()::destroy);
        guest = new Playtest(new Lawn(), ChunkStore.inMemory());
        var _ = host.game.messages().on(Deed.class, deed -> HEARD_BY_HOST.add(deed.kind()));
        var _ = guest.game.messages().on(Deed.class, deed -> HEARD_BY_GUEST.add(deed.kind()));
        join("open sesame");
        until("both play", () -> both(play -> play.state() == Session.State.PLAYING));
    }

    @AfterAll
    static void close() {
        guest.close();
        host.close();
    }

    @BeforeEach
    void standAtTheStart() {
        awaitInputs();
        host.game.player().teleport(new Vector3d(8, Lawn.GROUND + Legs.EYE_METRES, 10));
        Vector3d feet = new Vector3d(8, Lawn.GROUND, 8);
        host.game.world().set(avatarIn(host, "Ben"), Transform.at(feet));
        host.game
                .world()
                .get(avatarIn(host, "Ben"), CharacterController.class)
                .setVelocity(new Vector3d());
        until(
                "the guest stands there",
                () -> guest.game.camera().position().distance(new Lawn().spawn()) < 0.03);
        HEARD_BY_HOST.clear();
        HEARD_BY_GUEST.clear();
    }

    @Test
    void eachSeesTheOtherWalkAndFlyAsAFigure() {
        assertEquals(1, host.game.world().children(avatarIn(host, "Ben")).size());
        assertEquals(1, guest.game.world().children(avatarIn(guest, "Ada")).size());
        assertEquals(List.of(), guest.game.world().children(avatarIn(guest, "Ben")));
        face(guest, new Vector3d(0, 5.7, 8));
        hold(guest, Key.W, "the guest walks", () -> placeIn(guest, "Ben").x < 6.5);
        until("the host sees that", () -> placeIn(host, "Ben").x < 7);
        tap(guest, Key.F);
        hold(guest, Key.C, "into the ground", () -> guestsFeet().y < Lawn.GROUND - 2);
        until("the host sees that", () -> placeIn(host, "Ben").y < Lawn.GROUND - 2);
        tap(guest, Key.F);
        until(
                "it lands",
                () ->
                        guest.game
                                .player()
                                .legs()
                                .filter(legs -> legs.body().isOnGround())
                                .isPresent());
        tap(host, Key.F);
        hold(host, Key.SPACE, "the host flies", () -> placeIn(guest, "Ada").y > Lawn.GROUND + 2);
        tap(host, Key.F);
    }

    @Test
    void aGuestDigsBuildsPaintsAndHammersAndUndoesOnlyTheirOwn() {
        var spot = new Vector3d(5.2, Lawn.GROUND, 6.2);
        var hosts = new Vector3d(3, Lawn.GROUND, 12);
        use(host, Tool.DIG, hosts);
        until("the host's hole", () -> bothHave("air", hosts, 0.5));
        for (Tool tool : List.of(Tool.DIG, Tool.BUILD, Tool.PAINT, Tool.HAMMER)) {
            double depth = tool == Tool.BUILD ? -0.1 : 0.05;
            String after = tool == Tool.BUILD ? "stone" : tool == Tool.PAINT ? "red paint" : "air";
            use(guest, tool, spot);
            until(tool.label, () -> bothHave(after, spot, depth));
            tap(guest, Key.Z);
            until("undone " + tool, () -> bothHave(depth < 0 ? "air" : "turf", spot, depth));
        }
        assertTrue(bothHave("air", hosts, 0.5));
        tap(host, Key.Z);
        until("the host's undo", () -> bothHave("turf", hosts, 0.5));
        assertEquals(List.of(Deed.Kind.DUG), HEARD_BY_GUEST);
        assertEquals(
                List.of(Deed.Kind.DUG, Deed.Kind.BUILT, Deed.Kind.PAINTED, Deed.Kind.STRUCK),
                HEARD_BY_HOST);
    }

    @Test
    void theRulesAllowTheLargestBrushAndTheLargestChargeFromAfar() {
        var far = new Vector3d(-12, Lawn.GROUND, 4);
        tap(guest, Tool.DIG.key(), Key.E, Key.E, Key.R);
        use(guest, Tool.DIG, far);
        until("a cube of 8 m", () -> bothHave("air", far, 3));
        tap(guest, Key.Z, Key.Q, Key.Q, Key.R, Key.R, Tool.CHARGE.key(), Key.E);
        until("undone", () -> bothHave("turf", far, 3));
        use(guest, Tool.CHARGE, Charges.lob(guest.game.camera().position(), far));
        until("the host sees it fly", () -> host.count(Charges.Charge.class) == 1);
        until(
                "a crater and rubble",
                () -> bothHave("air", far, 2.5) && guest.count(Debris.class) > 5);
        assertEquals(List.of(Deed.Kind.DUG, Deed.Kind.THROWN, Deed.Kind.BLASTED), HEARD_BY_HOST);
        tap(guest, Key.Z);
        until("undone", () -> bothHave("turf", far, 0.1) && guest.count(Debris.class) == 0);
    }

    @Test
    void aGuestFellsATreeAndPlacesATorch() {
        use(guest, Tool.AXE, Lawn.TRUNK);
        until("it comes loose", () -> guest.count(Debris.class) == 1);
        Entity log = guest.game.world().query(Debris.class).entities().getFirst();
        until(
                "it falls away",
                () -> guest.game.world().get(log, Transform.class).x() > Lawn.TRUNK.x() + 0.8);
        use(guest, Tool.TORCH, new Vector3d(10.5, Lawn.GROUND, 8));
        until(
                "it burns for both",
                () ->
                        both(
                                play ->
                                        play.count(Torch.class) == 1
                                                && play.count(PointLight.class) == 1));
        tap(guest, Key.Z, Key.Z);
        until(
                "undone",
                () ->
                        both(play -> play.count(PointLight.class) == 0)
                                && bothHave("bark", Lawn.TRUNK, -3));
    }

    @Test
    void theGuestDrivesWithTheHostAsAPassenger() {
        face(guest, new Vector3d(0, 5.7, 8));
        tap(guest, Key.V);
        until("the guest sits", () -> guest.count(Seated.class) == 1);
        tap(host, Key.V);
        until("both sit", () -> guest.count(Seated.class) == 2);
        assertEquals(1, host.count(Ride.class));
        hold(
                guest,
                Key.W,
                "they drive",
                () -> placeIn(host, "Ada").x < 4 && placeIn(guest, "Ada").x < 4);
        tap(guest, Key.V);
        tap(host, Key.V);
        until(
                "they stand",
                () ->
                        both(
                                play ->
                                        play.game.player().legs().isPresent()
                                                && play.count(Ride.class) == 0));
    }

    @Test
    void theyShareTheTimeTheJobsAndTheChat() {
        double hours = host.game.day().hours();
        hold(guest, Key.T, "the sun hurries", () -> host.game.day().hours() > hours + 1);
        until(
                "they agree",
                () -> Math.abs(host.game.day().hours() - guest.game.day().hours()) < 0.01);
        host.game.world().query(Jobs.Done.class).update(_ -> new Jobs.Done(Set.of(Job.DAM)));
        host.game.world().query(Crystals.Found.class).update(_ -> new Crystals.Found(Set.of(2)));
        List<String> lines = new ArrayList<>();
        var _ =
                host.game
                        .world()
                        .resource(NetClient.class)
                        .chat()
                        .onMessage(line -> lines.add(line.toString()));
        guest.game.world().resource(NetClient.class).chat().say("Hello");
        until(
                "the news",
                () -> !lines.isEmpty() && guest.game.world().resource(Jobs.class).isDone(Job.DAM));
        assertEquals(Set.of(2), guest.only(Crystals.Found.class).indices());
        assertTrue(lines.getFirst().contains("Ben") && lines.getFirst().endsWith("Hello"));
    }

    @Test
    void theHostsQuickLoadTakesTheGuestBackToo() {
        var spot = new Vector3d(5, Lawn.GROUND, 8);
        var saved = host.game.world().resource(QuickSaves.class).save("quick");
        until("it is saved", saved::isDone);
        use(guest, Tool.DIG, spot);
        until("the hole", () -> bothHave("air", spot, 0.5));
        hold(guest, Key.S, "the guest backs off", () -> placeIn(host, "Ben").x > 9);
        awaitInputs();
        host.game.session().quickLoad("quick");
        until(
                "both are back",
                () -> bothHave("turf", spot, 0.5) && guest.game.camera().position().x() < 8.7);
        until("both play", () -> both(play -> play.state() == Session.State.PLAYING));
        assertEquals(1, host.game.world().children(avatarIn(host, "Ben")).size());
    }

    @Test
    void aGuestIsToldOfAKickAndOfAWrongSecretAndThenResumes() {
        tap(guest, Tool.PAINT.key(), Key.F);
        hold(guest, Key.SPACE, "the guest rises", () -> guest.game.camera().position().y() > 8);
        awaitInputs();
        until("the avatar follows", () -> placeIn(host, "Ben").distance(guestsFeet()) < 0.01);
        Vector3d feet = guestsFeet();
        server().players().getLast().kick("Bedtime");
        assertTrue(awaitLoss().contains("Bedtime"));
        assertEquals(0, guest.count(Avatar.class) + guest.count(Animation.class));
        join("open barley");
        assertEquals("The join secret is wrong", awaitLoss());
        join("open sesame");
        until("the guest plays", () -> guest.state() == Session.State.PLAYING);
        assertEquals(feet.y + Legs.EYE_METRES, guest.game.camera().position().y(), 0.01);
        assertEquals(Tool.PAINT, guest.game.tools().tool.get());
        assertTrue(guest.game.player().flies());
        tap(guest, Key.F);
        until("it has legs", () -> guest.game.player().legs().isPresent());
    }

    private static NetServer server() {
        return host.game.world().resource(NetServer.class);
    }

    private static void join(String secret) {
        guest.game
                .session()
                .join(
                        ClientSettings.builder(server().address(), "Ben")
                                .folder(folder)
                                .secret(secret)
                                .build());
    }

    /** Inputs are applied in order, so once the host sees this turn, no step is on its way. */
    private static void awaitInputs() {
        guest.input.mouseMoved(1 / guest.game.player().sensitivity(), 0);
        step();
        Vector3d ahead = Transform.at(0, 0, 0).withYaw(guest.game.camera().yaw()).forward();
        World world = host.game.world();
        until(
                "the host sees the guest turn",
                () ->
                        world.get(avatarIn(host, "Ben"), Transform.class)
                                .forward()
                                .equals(ahead, 0.01));
    }

    private static Vector3d guestsFeet() {
        return guest.game.camera().position().sub(0, Legs.EYE_METRES, 0, new Vector3d());
    }

    private static String awaitLoss() {
        until("the guest is out", () -> guest.state() == Session.State.IDLE);
        return guest.game.session().loss().orElseThrow().message();
    }

    private static Entity avatarIn(Playtest play, String name) {
        World world = play.game.world();
        return world.query(Avatar.class).entities().stream()
                .filter(avatar -> world.get(avatar, Avatar.class).name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Vector3d placeIn(Playtest play, String name) {
        return play.game.world().get(avatarIn(play, name), Transform.class).position();
    }

    private static boolean both(Predicate<Playtest> condition) {
        return condition.test(host) && condition.test(guest);
    }

    private static boolean bothHave(String material, Vector3dc point, double depth) {
        return both(
                play -> play.materialAt(point.sub(0, depth, 0, new Vector3d())).equals(material));
    }

    private static void face(Playtest play, Vector3dc point) {
        play.turnTo(point);
        step();
    }

    private static void use(Playtest play, Tool tool, Vector3dc point) {
        tap(play, tool.key());
        face(play, point);
        play.input.click(LEFT);
        step();
    }

    private static void tap(Playtest play, Key... keys) {
        for (Key key : keys) {
            play.input.tap(key);
            step();
        }
    }

    private static void hold(Playtest play, Key key, String what, BooleanSupplier condition) {
        play.input.key(key, true);
        until(what, condition);
        play.input.key(key, false);
        step();
    }

    private static void until(String what, BooleanSupplier condition) {
        for (int steps = 0; !condition.getAsBoolean(); steps++) {
            assertTrue(
                    steps < 20 / STEP,
                    () -> what + ", with the guest at " + guest.game.camera().position());
            step();
        }
    }

    /** The network runs by the wall clock, so the games keep to that. */
    private static void step() {
        long due = System.nanoTime() + (long) (STEP * 1e9);
        host.game.step(STEP);
        guest.game.step(STEP);
        LockSupport.parkNanos(due - System.nanoTime());
    }
}
