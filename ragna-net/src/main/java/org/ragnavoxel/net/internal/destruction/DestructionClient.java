package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.ClientDamage;
import org.ragnavoxel.net.DamageRefusal;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.terrain.TerrainClient;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointBreak;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.physics.Replica;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.world.Cause;

/** The client's half of destruction: hands damage to the server, and replays what it breaks. */
public final class DestructionClient implements ClientReplicator, ClientDamage {
    /** The server drops a client that sends thousands of frames, and would refuse these anyway. */
    private static final int DAMAGES_A_SECOND = 200;

    private final ClientSession client;
    private final World world;
    private final ClientEntities entities;
    private final ShapeFetcher fetcher = new ShapeFetcher(JobSystem.global());
    private final ClientPieces pieces;
    private final ExchangeReplay replay;
    private final RateLimit damages = new RateLimit(DAMAGES_A_SECOND, 2 * DAMAGES_A_SECOND);
    private final RateLimit asking = new RateLimit(Wire.IDS_A_SECOND, Wire.IDS_A_SECOND);
    private final Listeners<Consumer<? super DamageRefusal>> refusalListeners = new Listeners<>();

    /** What the game is yet to hear. Its listeners run apart from the decoder. */
    private final Queue<Runnable> untold = new ArrayDeque<>();

    private List<Subscription> subscriptions = List.of();

    private DestructionClient(ClientSession client, PluginContext context) {
        this.client = client;
        world = context.world();
        entities = client.replicator(ClientEntities.class);
        pieces = new ClientPieces(client, entities, fetcher);
        replay = new ExchangeReplay(client, pieces, JobSystem.global());
        entities.onRecipe(this::dress);
        client.replicator(TerrainClient.class)
                .decodeWith(DestructionServer.RECIPE_KIND, replay::decode);
        context.provide(ClientDamage.class, this);
        context.addWork(BackgroundWork.of(() -> {}, () -> job() == null, this::awaitJob));
    }

    /** Adds it to a client that has the replicators of the terrain and of entities. */
    public static void install(ClientSession client, PluginContext context) {
        client.add(new DestructionClient(client, context));
    }

    /** Returns how many shapes have come whole, for want of a recipe that fits. */
    long shapesFetched() {
        return fetcher.fetched;
    }

    @Override
    public Channel channel() {
        return Channel.DESTRUCTION;
    }

    @Override
    public Subscription onRefusal(Consumer<? super DamageRefusal> listener) {
        client.requireOwner();
        return refusalListeners.add(Objects.requireNonNull(listener, "listener"));
    }

    @Override
    public void hello(ByteWriter hello) {
        hello.unsigned(DestructionServer.hasPhysics(client.engine()) ? 1 : 0);
    }

    @Override
    public void connected(ByteReader welcome) {
        subscriptions =
                List.of(
                        Replica.of(world).begin(this::ask),
                        world.onRemove(Remote.class, (entity, _) -> pieces.forget(entity)),
                        client.engine().terrain().subscribe(replay));
        replay.start();
    }

    @Override
    public void disconnected() {
        subscriptions.forEach(Subscription::close);
        subscriptions = List.of();
        untold.clear();
        replay.clear();
        fetcher.clear();
        pieces.clear();
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        replay.takeFailures();
        switch (Wire.oneOf(frame, Wire.Down.values())) {
            case EXCHANGES -> replay.receive(frame, tick);
            case SHAPE -> fetcher.receive(frame, () -> pieces.terrain().palette());
            case BREAKS -> Wire.list(frame, BreakNews::read).forEach(this::report);
            case JOINT_BREAK ->
                    report(
                            entities.entity(NetIds.read(frame)),
                            Wire.oneOf(frame, JointBreak.Why.values()),
                            Wire.roughPoint(frame));
            case REFUSAL -> {
                DamageRefusal.Why why = Wire.oneOf(frame, DamageRefusal.Why.values());
                refuse(Wire.damage(frame, client.author()), why);
            }
        }
        frame.requireEnd();
    }

    @Override
    public void update(float seconds) {
        try {
            replay.takeFailures();
            fetcher.update(pieces::give);
        } catch (IllegalArgumentException damaged) {
            client.drop(
                    new Disconnect(
                            Disconnect.Reason.MALFORMED,
                            "The server has sent a piece that cannot be used. "
                                    + damaged.getMessage()));
        }
        for (int left = untold.size(); left > 0 && !untold.isEmpty(); left--) {
            untold.remove().run();
        }
    }

    @Override
    public void write() {
        askAbout(Wire.Up.ENTITIES_LOST, pieces.lost);
        askAbout(Wire.Up.SHAPES_WANTED, pieces.unshaped);
        sendIds(Wire.Up.SHAPES_HELD, pieces.shaped, Wire.IDS_A_SECOND);
    }

    private void ask(Damage damage, Cause cause) {
        if (damages.take(1, client.now())) {
            Wire.Up kind = cause.equals(DestructionCauses.BLAST) ? Wire.Up.BLAST : Wire.Up.DAMAGE;
            client.connection()
                    .send(Lane.WORLD, Channel.DESTRUCTION, Wire.write(Wire.frame(kind), damage));
        } else {
            refuse(damage.by(client.author()), DamageRefusal.Why.TOO_FAST);
        }
    }

    private void refuse(Damage damage, DamageRefusal.Why why) {
        var refusal = new DamageRefusal(damage, why);
        untold.add(() -> refusalListeners.tell(listener -> listener.accept(refusal)));
    }

    private void dress(Entity entity, byte[] recipe) {
        var in = new ByteReader(recipe);
        Exchange.Look look = Exchange.Look.read(in);
        in.requireEnd();
        pieces.dress(entity, look);
    }

    /** What has broken off something unknown here is told as if it were of the terrain. */
    private void report(BreakNews news) {
        Optional<ClientPieces.Broken> of =
                Optional.ofNullable(
                        news.id().isPresent() ? pieces.find(news.id().getAsLong()) : null);
        of.map(ClientPieces.Broken::palette)
                .or(() -> client.engine().terrain().current().map(terrain -> terrain.palette()))
                .flatMap(palette -> news.toEvent(of.map(ClientPieces.Broken::entity), palette))
                .ifPresent(Replica.of(world)::report);
    }

    private void report(@Nullable Entity entity, JointBreak.Why why, Vector3d point) {
        if (entity != null && world.has(entity, Joint.class)) {
            var event = new JointBreak(entity, world.get(entity, Joint.class), why, point);
            untold.add(() -> Replica.of(world).report(event));
        }
    }

    private void askAbout(Wire.Up kind, List<Long> ids) {
        sendIds(kind, ids, (int) asking.takeUpTo(ids.size(), client.now()));
    }

    private void sendIds(Wire.Up kind, List<Long> ids, int most) {
        List<Long> first = ids.subList(0, Math.min(most, ids.size()));
        if (!first.isEmpty()) {
            ByteWriter frame =
                    Wire.write(Wire.frame(kind), first, (id, out) -> NetIds.write(out, id));
            client.connection().send(Lane.WORLD, Channel.DESTRUCTION, frame);
            first.clear();
        }
    }

    private @Nullable CompletableFuture<?> job() {
        CompletableFuture<?> cutting = replay.busy();
        return cutting == null ? fetcher.busy() : cutting;
    }

    private void awaitJob() {
        CompletableFuture<?> job = job();
        if (job != null) {
            var _ = job.handle((_, _) -> true).join();
        }
    }
}
