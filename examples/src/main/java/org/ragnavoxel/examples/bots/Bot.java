package org.ragnavoxel.examples.bots;

import java.util.Optional;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.net.ClientDamage;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.ColliderCache;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.query.VoxelHit;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/** A client with no picture, which plays through the calls of a single-player game. */
final class Bot extends Engine {
    static final double STEP_SECONDS = 1.0 / 30;

    private static final double DIG_METRES = 0.5;
    private static final double BLAST_METRES = 1;
    private static final double REACH_METRES = 8;
    private static final double RING_METRES = 16;
    private static final double EYE_METRES = 1.7;

    /** It gives up on a place that it has not reached in the time that this way takes. */
    private static final double WALK_METRES = 40;

    /** It catches up on its digs no faster than this. */
    private static final double SECONDS_BETWEEN_DIGS = 1;

    /** The multiples of this spread evenly, however many bots there are. */
    private static final double GOLDEN_RATIO = 0.618_033_988_75;

    /** It keeps only the chunks within its reach, and is sent all that a player's game is. */
    private static final StreamingConfig RINGS =
            StreamingConfig.builder()
                    .rings(RING_METRES, 0, 0, 2 * RING_METRES)
                    .voxelHeightMetres(RING_METRES)
                    .build();

    /** A bot's voxels at one moment, and where it stands. */
    record View(WorldSnapshot voxels, Vector3dc position, SharedTerrain land) {}

    private final Play play;
    private final Pace pace;
    private final int number;
    private final SharedTerrain land;
    private final SplittableRandom random;
    private final Vector3d position = new Vector3d(Double.NaN);
    private @Nullable Vector3d goal;
    private double goalUntil;
    private double staysUntil;
    private double lastDig;
    private double nextDig;
    private double nextBlast;
    private double metres;
    private double playingSince = Double.NaN;
    private long connectedNanos;
    private long correctionsBefore;
    private boolean asked;
    private boolean joined;

    Bot(Play play, int number, SharedTerrain land) {
        super(
                EngineSettings.builder()
                        .fixedStepSeconds(STEP_SECONDS)
                        .plugins(
                                all ->
                                        all.with(
                                                new PhysicsPlugin(),
                                                new LiquidPlugin(),
                                                new ClientPlugin(SharedWorld.PROTOCOL)))
                        .build());
        this.play = play;
        pace = play.scenario.pace;
        this.number = number;
        this.land = land;
        random = new SplittableRandom(play.scenario.seed * 4096 + number);
        double turn = number * GOLDEN_RATIO % 1;
        nextDig = turn * pace.secondsPerDig;
        nextBlast = 0.5 + turn * pace.secondsPerBlast;
    }

    /** Returns whether it is in the game, with an avatar that has its ground. */
    boolean hasJoined() {
        return joined;
    }

    /** Returns what it waits for, or nothing once the server has answered all that it has asked. */
    Optional<String> awaited() {
        if (!joined || resource(NetClient.class).state() != ConnectionState.PLAYING) {
            return Optional.of("A bot is still joining.");
        }
        return resource(ClientTerrain.class).unconfirmedEdits() > 0 || voxels().hasPendingEdits()
                ? Optional.of("A bot's edit has not been answered.")
                : Optional.empty();
    }

    View view() {
        return new View(voxels().snapshot(), new Vector3d(position), land);
    }

    @Override
    protected void onStart() {
        world().setResource(ColliderCache.class, play.colliders);
        terrain().set(new ChunkStreamer(land, RINGS));
        resource(Physics.class).configure(PhysicsConfig.defaults().withFocusRadiusMetres(0));
        ClientTerrain terrain = resource(ClientTerrain.class);
        terrain.setRange(TerrainRange.of(StreamingConfig.defaults()));
        var _ = terrain.onRefusal(play.tally::refused);
        var _ = resource(ClientDamage.class).onRefusal(no -> play.tally.refused(no.why()));
        NetClient client = resource(NetClient.class);
        var _ = client.onStateChange(this::stateChanged);
    }

    private void stateChanged(ConnectionState state) {
        if (state == ConnectionState.RECONNECTING || state == ConnectionState.DISCONNECTED) {
            resource(NetClient.class).lastDisconnect().ifPresent(play::disconnected);
        }
    }

    @Override
    protected void onFixedStep(float seconds) {
        NetClient client = resource(NetClient.class);
        if (!asked && play.mayJoin(number)) {
            asked = true;
            connectedNanos = System.nanoTime();
            client.connect(
                    ClientSettings.builder(play.server(), Scenario.nameOf(number))
                            .temporary()
                            .build());
        }
        if (client.state() == ConnectionState.PLAYING) {
            resource(LocalPlayer.class)
                    .avatar()
                    .map(avatar -> world().get(avatar, CharacterController.class))
                    .ifPresent(this::steer);
        }
    }

    private void steer(CharacterController legs) {
        if (!joined && !legs.isWaiting() && voxels().settled()) {
            joined = true;
            play.tally.joined((System.nanoTime() - connectedNanos) * 1e-9);
        }
        Vector3d feet = legs.state().position();
        metres += Double.isNaN(playingSince) ? 0 : feet.distance(position);
        position.set(feet);
        double now = play.seconds();
        if (play.isOver()) {
            legs.move(new Vector3d());
        } else if (joined) {
            Vector3d heading = walk(legs);
            if (play.hasBegun()) {
                if (Double.isNaN(playingSince)) {
                    beginPlay(now);
                }
                act(heading, now);
            }
        }
    }

    private void beginPlay(double now) {
        playingSince = now;
        correctionsBefore = corrections();
        if (play.scenario.joinsLate(number)) {
            // It does not make up for what it has missed.
            nextDig +=
                    pace.secondsPerDig
                            * Math.max(0, Math.ceil((now - nextDig) / pace.secondsPerDig));
            nextBlast +=
                    pace.secondsPerBlast
                            * Math.max(0, Math.ceil((now - nextBlast) / pace.secondsPerBlast));
        }
    }

    /** Adds its walking to the tally, and returns whether it has played. */
    boolean endPlay() {
        boolean played = !Double.isNaN(playingSince);
        if (played) {
            play.tally.walked(
                    metres, play.seconds() - playingSince, corrections() - correctionsBefore);
        }
        return played;
    }

    private long corrections() {
        return resource(LocalPlayer.class).predictionStats().corrections();
    }

    /** Returns the direction in which it goes, or is about to. */
    private Vector3d walk(CharacterController legs) {
        double now = time().elapsedSeconds();
        if (goal == null
                || now > goalUntil
                || (!isStaying() && Math.hypot(goal.x - position.x, goal.z - position.z) < 1)) {
            staysUntil = goal == null || play.isRestless(number) ? now : now + pace.staySeconds;
            goal = play.scenario.placeOf(number, play.seconds(), random);
            goalUntil = staysUntil + WALK_METRES / pace.metresPerSecond;
        }
        var heading =
                new Vector3d(0, 0, 1).rotateY(Math.atan2(goal.x - position.x, goal.z - position.z));
        boolean wasWalking = legs.input().move().length() > 0;
        legs.move(heading.mul(isStaying() ? 0 : pace.metresPerSecond, new Vector3d()));
        if (wasWalking
                && !isStaying()
                && legs.isOnGround()
                && legs.velocity().length() < pace.metresPerSecond / 4) {
            legs.jump(1.2);
        }
        return heading;
    }

    private boolean isStaying() {
        return time().elapsedSeconds() < staysUntil;
    }

    private void act(Vector3dc heading, double now) {
        if (play.walksOnly(number)) {
            return;
        }
        if (now >= nextBlast) {
            aim(heading, 0.35).ifPresent(this::blast);
        } else if (now >= Math.max(nextDig, lastDig + SECONDS_BETWEEN_DIGS)
                && (isStaying() || play.isRestless(number))) {
            aim(heading, 0.7).ifPresent(this::dig);
        }
    }

    /** Looks down to one side. If there is no ground within reach, the next step tries again. */
    private Optional<Vector3dc> aim(Vector3dc heading, double down) {
        Vector3d look = heading.rotateY(random.nextDouble(0.8, 2 * Math.PI - 0.8), new Vector3d());
        look.y = -down;
        return voxels().raycast(position.add(0, EYE_METRES, 0, new Vector3d()), look, REACH_METRES)
                .map(VoxelHit::point);
    }

    private void dig(Vector3dc point) {
        nextDig += pace.secondsPerDig;
        lastDig = play.seconds();
        voxels().checkpoint();
        var _ = voxels().stamp(Primitive.sphere(point, DIG_METRES, Palette.AIR));
        play.tally.dug();
    }

    private void blast(Vector3dc point) {
        nextBlast += pace.secondsPerBlast;
        voxels().checkpoint();
        resource(Physics.class).blast(point, BLAST_METRES);
        play.tally.blasted();
    }

    private VoxelWorld voxels() {
        return terrain().current().orElseThrow();
    }
}
