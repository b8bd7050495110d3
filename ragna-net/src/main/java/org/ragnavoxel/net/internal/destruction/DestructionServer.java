package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.PieceExchange;
import org.ragnavoxel.destruction.internal.PieceMirror;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.ServerDamage;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.net.internal.entities.Recipes;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.terrain.TerrainServer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Joints;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The server's half of destruction: takes players' damage, and tells them what comes of it. */
public final class DestructionServer implements ServerReplicator, Recipes {
    /** Destruction's place among the terrain's recipes. */
    static final int RECIPE_KIND = 0;

    /** What an honest client asks for during a stall of its line arrives at once. */
    private static final int MOST_IDS_AT_ONCE = 20 * Wire.IDS_A_SECOND;

    private final ServerSession server;
    private final World world;
    private final ServerEntities entities;
    private final DamageJudge judge;
    private final ExchangeSender exchanges;
    private final BreakSender breaks;
    private final ShapeSender shapes = new ShapeSender(JobSystem.global());
    private final List<Subscription> subscriptions = new ArrayList<>();

    private final Map<Peer, RateLimit> asking = new HashMap<>();

    /** The pieces that it no longer claims. */
    private final Set<Entity> changed = new HashSet<>();

    /** Null unless the server listens, in an engine with physics. */
    private @Nullable Physics physics;

    private DestructionServer(ServerSession server, PluginContext context) {
        this.server = server;
        world = context.world();
        entities = server.replicator(ServerEntities.class);
        judge = new DamageJudge(server);
        exchanges = new ExchangeSender(server, entities, piece -> !changed.contains(piece));
        breaks = new BreakSender(server, entities);
        entities.setRecipes(this);
        server.replicator(TerrainServer.class).encodeWith(RECIPE_KIND, exchanges::encode);
        context.provide(ServerDamage.class, judge);
        context.addSystem(
                Phase.INPUT, Stage.POST_UPDATE, "damage", (_, _) -> judge.judgeAll(physics));
    }

    /** Adds it to a server that has the replicators of the terrain and of entities. */
    public static void install(ServerSession server, PluginContext context) {
        server.add(new DestructionServer(server, context));
    }

    static boolean hasPhysics(Engine engine) {
        return engine.settings().plugins().inOrder().stream()
                .anyMatch(PhysicsPlugin.class::isInstance);
    }

    @Override
    public Channel channel() {
        return Channel.DESTRUCTION;
    }

    @Override
    public void started() {
        if (hasPhysics(server.engine())) {
            physics = server.engine().resource(Physics.class);
            subscriptions.add(Destruction.of(physics).onBreak(breaks::broke));
            subscriptions.add(world.onRemove(Debris.class, (piece, _) -> forget(piece)));
            subscriptions.add(Joints.of(physics).onBreak(breaks::broke));
            subscriptions.add(PieceExchange.listenersOf(world).add(exchanges::heard));
        }
    }

    @Override
    public void stopped() {
        subscriptions.forEach(Subscription::close);
        subscriptions.clear();
        judge.clear();
        changed.clear();
        exchanges.missing.clear();
        tick();
        physics = null;
    }

    @Override
    public void admit(ByteReader hello) {
        if (hello.upTo(1) == 0 && physics != null) {
            throw Refusal.incompatible(
                    "The server has physics, and this game has no PhysicsPlugin");
        }
    }

    @Override
    public void joined(Peer peer, ByteWriter welcome) {
        PieceExchange.wantRecipes(world, true);
        asking.put(peer, new RateLimit(2 * Wire.IDS_A_SECOND, MOST_IDS_AT_ONCE));
    }

    @Override
    public boolean hasRequestsOf(Peer peer) {
        return judge.hasRequestsOf(peer);
    }

    @Override
    public void left(Peer peer) {
        shapes.left(peer);
        exchanges.missing.forget(peer);
        asking.remove(peer);
        PieceExchange.wantRecipes(world, !server.peers().isEmpty());
    }

    @Override
    public void receive(Peer peer, Lane lane, ByteReader frame) {
        switch (Wire.oneOf(frame, Wire.Up.values())) {
            case DAMAGE ->
                    judge.add(peer, Wire.damage(frame, peer.author()), DestructionCauses.DAMAGE);
            case BLAST ->
                    judge.add(peer, Wire.damage(frame, peer.author()), DestructionCauses.BLAST);
            case SHAPES_WANTED ->
                    knownTo(peer, frame).stream()
                            .filter(this::claims)
                            .forEach(piece -> shapes.ask(peer, shapeOf(piece)));
            case ENTITIES_LOST -> describe(peer, knownTo(peer, frame));
            case SHAPES_HELD ->
                    entitiesIn(frame).forEach(piece -> exchanges.missing.confirm(peer, piece));
        }
        frame.requireEnd();
    }

    @Override
    public void tick() {
        exchanges.flush();
        breaks.flush();
    }

    @Override
    public void write(Peer peer) {
        shapes.write(peer, this::isTerrains);
    }

    /** A piece whose model or body the game has changed goes as any other entity from then on. */
    @Override
    public boolean claims(Entity entity) {
        if (physics == null || !world.has(entity, Debris.class) || changed.contains(entity)) {
            return false;
        }
        boolean asMade =
                world.has(entity, Transform.class)
                        && world.has(entity, RigidBody.class)
                        && world.has(entity, VoxelObject.class)
                        && world.get(entity, VoxelObject.class)
                                .model()
                                .frame(0)
                                .equals(shapeOf(entity).cells());
        if (!asMade) {
            changed.add(entity);
        }
        return asMade;
    }

    @Override
    public byte[] recipe(Entity entity, Peer peer) {
        exchanges.missing.add(peer, entity);
        return lookOf(entity).write(new ByteWriter()).toArray();
    }

    private void forget(Entity piece) {
        changed.remove(piece);
        exchanges.missing.forget(piece);
    }

    private void describe(Peer peer, List<Entity> lost) {
        List<Exchange.Spawn> spawns = new ArrayList<>();
        for (Entity entity : lost) {
            if (claims(entity)) {
                spawns.add(
                        new Exchange.Spawn(
                                entity.bits(), lookOf(entity), world.get(entity, Transform.class)));
            } else {
                entities.repairModel(entity);
            }
        }
        if (!spawns.isEmpty()) {
            exchanges.describe(peer, spawns);
        }
    }

    /** A player learns nothing of entities that are out of range. */
    private List<Entity> knownTo(Peer peer, ByteReader ids) {
        List<Entity> named = entitiesIn(ids);
        if (!Objects.requireNonNull(asking.get(peer)).take(named.size(), server.now())) {
            throw new IllegalArgumentException("The client asks about too many pieces");
        }
        return named.stream()
                .distinct()
                .filter(entity -> entities.knows(peer, entity) && world.alive(entity))
                .toList();
    }

    private static List<Entity> entitiesIn(ByteReader ids) {
        return Wire.list(ids, in -> Entity.ofBits(NetIds.read(in)));
    }

    private Exchange.Look lookOf(Entity piece) {
        return new Exchange.Look(shapeOf(piece).key(), new PieceMirror(world).traitsOf(piece));
    }

    private PieceShape shapeOf(Entity piece) {
        return Objects.requireNonNull(new PieceMirror(world).shapeOf(piece));
    }

    private boolean isTerrains(Palette palette) {
        return server.engine()
                .terrain()
                .current()
                .filter(terrain -> terrain.palette().equals(palette))
                .isPresent();
    }
}
