package org.ragnavoxel.net.internal.prediction;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactCodec;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.PredictionStats;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.entities.Kind;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.Connection;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * The client's half of prediction: it sends what the game asks of the own avatar, and does it at
 * once.
 */
public final class ClientPrediction implements ClientReplicator {
    /** Each input is sent again for this long, so that lost datagrams lose none. */
    private static final double REPEAT_SECONDS = 0.25;

    /** What the server has said, to be used after the next step. */
    private record Report(long id, long number, double lateSeconds, Object state) {}

    private final ClientSession client;
    private final ClientEntities entities;
    private final Engine engine;
    private final World world;
    private final StreamerFocus focus;
    private final ArrayDeque<InputFrame> recent = new ArrayDeque<>();
    private boolean connected;
    private @Nullable Entity avatar;
    private @Nullable CharacterPredictor walker;
    private @Nullable VehiclePredictor driver;
    private @Nullable CompactCodec<CharacterState> states;
    private @Nullable Report report;
    private long reportedTick;
    private PredictionStats stats = PredictionStats.NONE;

    // The input of the step under way, and what the character does of it.
    private @Nullable InputFrame frame;
    private CharacterInput allowed = CharacterInput.NONE;

    private float stepSeconds;
    private long newest;

    /** How many more datagrams are to be sent for the newest input. */
    private int repeats;

    private ClientPrediction(ClientSession client, ClientEntities entities) {
        this.client = client;
        this.entities = entities;
        engine = client.engine();
        world = engine.world();
        focus = new StreamerFocus(engine);
    }

    public static void install(
            ClientSession client, ClientEntities entities, PluginContext context) {
        var prediction = new ClientPrediction(client, entities);
        client.add(prediction);
        OwnPlayer.of(context).client = prediction;
        context.addSystem(Phase.PHYSICS, "reconcile", (_, _) -> prediction.afterPhysics());
    }

    @Override
    public Channel channel() {
        return Channel.PREDICTION;
    }

    @Override
    public void connected(ByteReader welcome) {
        stepSeconds = (float) engine.settings().fixedStepSeconds();
        if (stepSeconds < InputFrame.MIN_STEP_SECONDS
                || stepSeconds > InputFrame.MAX_STEP_SECONDS) {
            throw Refusal.incompatible("A client needs from 10 to 250 fixed steps a second");
        }
        connected = true;
        stats = PredictionStats.NONE;
        newest = 0;
        reportedTick = -1;
    }

    @Override
    public void disconnected() {
        connected = false;
        avatar = null;
        walker = null;
        driver = null;
        report = null;
        frame = null;
        recent.clear();
        focus.close();
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader in) {
        int type = in.upTo(RemoteControl.VEHICLE);
        long id = NetIds.read(in);
        long number = in.unsigned();
        double late = type == RemoteControl.VEHICLE ? in.single() : 0;
        if (!(Math.abs(late) <= 1)) {
            throw ByteReader.damaged("a report's time is out of range");
        }
        Object state = type == RemoteControl.VEHICLE ? BodyMotion.read(in) : readState(in);
        if (tick >= reportedTick) {
            reportedTick = tick;
            report = new Report(id, number, late, state);
        }
    }

    @Override
    public void update(float seconds) {
        if (avatar().isEmpty()) {
            avatar =
                    world.query(Avatar.class).with(Remote.class).entities().stream()
                            .filter(
                                    each ->
                                            world.get(each, Avatar.class).playerId()
                                                    == client.playerId())
                            .findFirst()
                            .orElse(null);
        }
        Entity own = avatar;
        CharacterController character = Seats.characterOf(world, own);
        if (own != null) {
            Seated seated = Seats.find(world, own, Seated.class);
            entities.setSimulated(
                    own, character != null || (seated != null && Seats.hasVehicle(world, seated)));
        }
        if (walker == null || !walker.character.equals(character)) {
            walker = character == null ? null : new CharacterPredictor(character);
        }
        Entity vehicle = Seats.drivenBy(world, own);
        RigidBody body = Seats.bodyOf(world, vehicle);
        if (driver != null && !driver.body.equals(body)) {
            driver.close();
            driver = null;
        }
        if (driver == null && vehicle != null && body != null && !body.isAlwaysKinematic()) {
            driver = new VehiclePredictor(engine, entities, vehicle, body);
        }
        Transform at = Seats.find(world, own, Transform.class);
        if (at != null) {
            focus.follow(at.position());
        }
    }

    /** The server's progress counts only what it sends, and the client generates the rest. */
    @Override
    public double progress() {
        return focus.awaitsGround() ? 0.9 : 1;
    }

    @Override
    public void step(float seconds) {
        frame = null;
        Transform at = Seats.find(world, avatar, Transform.class);
        if (avatar == null || at == null) {
            return;
        }
        CharacterController character = Seats.characterOf(world, avatar);
        VehicleControls controls =
                Seats.find(world, Seats.drivenBy(world, avatar), VehicleControls.class);
        frame =
                InputFrame.of(
                        character == null ? CharacterInput.NONE : character.input(),
                        at.rotation(),
                        Objects.requireNonNullElse(controls, VehicleControls.IDLE),
                        inputsOf(avatar));
        allowed =
                Objects.requireNonNullElse(
                                Seats.find(world, avatar, MovementLimits.class),
                                MovementLimits.DEFAULT)
                        .apply(frame.character());
        if (character != null) {
            character.setInput(allowed);
        }
        if (isDriving() && driver != null) {
            driver.step(seconds);
        }
    }

    @Override
    public void write() {
        if (repeats == 0 || recent.isEmpty()) {
            return;
        }
        repeats--;
        for (int skipped = 0; ; skipped++) {
            ByteWriter out =
                    new ByteWriter()
                            .single(stepSeconds)
                            .unsigned(newest - recent.size() + 1 + skipped);
            InputFrame before = InputFrame.BLANK;
            for (InputFrame each : recent.stream().skip(skipped).toList()) {
                each.write(out, before);
                before = each;
            }
            if (out.size() <= Connection.MAX_DATAGRAM_FRAME) {
                client.connection().send(Lane.DATAGRAM, Channel.PREDICTION, out);
                return;
            }
        }
    }

    boolean isConnected() {
        return connected;
    }

    Optional<Entity> avatar() {
        return Optional.ofNullable(avatar).filter(world::alive);
    }

    double viewSeconds() {
        return entities.viewSeconds();
    }

    PredictionStats stats() {
        return stats;
    }

    private void afterPhysics() {
        if (!connected) {
            return;
        }
        CharacterPredictor walking = walker != null && !walker.character.isClosed() ? walker : null;
        VehiclePredictor driving = isDriving() ? driver : null;
        if (driving != null) {
            driving.record(newest);
        }
        // A step that has waited for the ground is none, and the server is not told of it.
        if (frame != null && (walking == null || !walking.character.isWaiting())) {
            newest++;
            recent.add(
                    walking == null
                            ? frame
                            : frame.withHash(InputFrame.hashOf(walking.character.state())));
            if (recent.size()
                    > Math.min(REPEAT_SECONDS / stepSeconds + 1, InputFrame.MAX_IN_A_DATAGRAM)) {
                recent.remove();
            }
            repeats = 1 + (int) (REPEAT_SECONDS / client.clock().stepSeconds());
            if (walking != null) {
                walking.record(newest, allowed);
            }
        }
        frame = null;
        Report said = report;
        Entity subject = said == null ? null : entities.entity(said.id);
        double metres = -1;
        if (said != null
                && said.state instanceof CharacterState state
                && walking != null
                && Objects.equals(subject, avatar)) {
            metres = walking.reconcile(said.number, state, stepSeconds);
            report = null;
        } else if (said != null
                && said.state instanceof BodyMotion motion
                && driving != null
                && driving.vehicle.equals(subject)) {
            metres = driving.reconcile(said.number, said.lateSeconds, motion, stepSeconds);
            report = null;
        }
        if (metres >= 0) {
            stats =
                    new PredictionStats(
                            stats.corrections() + 1,
                            stats.totalMetres() + metres,
                            Math.max(stats.maxMetres(), metres));
        }
        Seats.follow(world);
    }

    private boolean isDriving() {
        return driver != null
                && !driver.body.isClosed()
                && Seats.find(world, driver.vehicle, Transform.class) != null;
    }

    private CharacterState readState(ByteReader in) {
        states =
                states == null ? ComponentRegistry.of(world).compact(CharacterState.class) : states;
        CharacterState state = states.decode(in.rest(), entities.context());
        if (!(state.position().length() < Units.WORLD_LIMIT_METRES)) {
            throw ByteReader.damaged("an avatar is outside the world");
        }
        return state;
    }

    private byte[] inputsOf(Entity own) {
        var out = new ByteWriter();
        for (Kind kind : entities.kinds().inputs()) {
            if (world.has(own, kind.type)) {
                out.unsigned(kind.number)
                        .bytes(kind.codec.encode(world.get(own, kind.type), entities.context()));
            }
        }
        if (out.size() > InputFrame.MAX_COMPONENT_BYTES) {
            throw new IllegalStateException(
                    "An avatar's AvatarInput components take %d bytes, and may take 256; send more as a message"
                            .formatted(out.size()));
        }
        return out.toArray();
    }
}
