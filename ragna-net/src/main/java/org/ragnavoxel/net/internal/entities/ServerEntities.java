package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.EntitySettings;
import org.ragnavoxel.net.NetEntities;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.internal.poses.PoseTrack;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerReplicator;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.physics.Hitboxes;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The server's half of the replication of entities. */
public final class ServerEntities implements ServerReplicator, NetEntities {
    /** Poses leave this share of a scarce budget to spawns and changes. */
    private static final double RELIABLE_SHARE = 0.3;

    /** Poses get this much in a round, even when all else has used the budget up. */
    private static final int LEAST_POSE_BYTES = 200;

    /** Fewer take less time than waking other threads does. */
    private static final int LEAST_POSES_IN_PARALLEL = 2000;

    /** All that lasts from listening until stopping. */
    private record Running(Kinds kinds, EntityTracker tracker, EntitySender sender) {}

    private final ServerSession server;
    private final World world;
    private final Map<Peer, Viewer> viewers = new HashMap<>();
    private final Rewinder rewinder;
    private EntitySettings settings = EntitySettings.DEFAULT;
    private @Nullable Recipes recipes;
    private @Nullable Running running;
    private long tick = -1;
    private long tickBefore = -1;

    private ServerEntities(ServerSession server) {
        this.server = server;
        world = server.engine().world();
        rewinder = new Rewinder(world);
    }

    public static ServerEntities install(ServerSession server, PluginContext context) {
        Kinds.register(ComponentRegistry.of(context.world()));
        var entities = new ServerEntities(server);
        server.add(entities);
        context.provide(NetEntities.class, entities);
        context.addSystem(
                Phase.TRANSFORM_PROPAGATION,
                "bursts",
                (_, _) -> {
                    if (entities.running != null) {
                        entities.running.tracker.components.noteBursts();
                    }
                });
        return entities;
    }

    public void setRecipes(Recipes source) {
        recipes = source;
    }

    public Kinds kinds() {
        return running().kinds;
    }

    public boolean knows(Peer peer, Entity entity) {
        Viewer viewer = viewers.get(peer);
        Viewer.View view = viewer == null ? null : viewer.views.get(entity);
        return view != null && view.known;
    }

    /** Returns the players who have an entity. */
    public List<Peer> watchers(Entity entity) {
        Tracked tracked = running().tracker.find(entity);
        return tracked == null
                ? List.of()
                : tracked.views.stream()
                        .filter(view -> view.known)
                        .map(view -> view.viewer.peer)
                        .toList();
    }

    /** Returns the players who are sent the entities at a place. */
    public List<Peer> wanting(Vector3dc place) {
        return running().tracker.grid.watchersAt(place).stream()
                .map(viewer -> viewer.peer)
                .toList();
    }

    /** Notes that those who have an entity have its present object and body too. */
    public void modelSent(Entity entity) {
        running().tracker.components.takeShape(entity, false);
    }

    /** Sends an entity's object and body again. */
    public void resendModel(Entity entity) {
        running().tracker.components.takeShape(entity, true);
    }

    /** Does that at a client's request, and so only once after each {@link #modelSent}. */
    public void repairModel(Entity entity) {
        Tracked tracked = running().tracker.find(entity);
        if (tracked != null && tracked.modelDerived) {
            resendModel(entity);
        }
    }

    /**
     * Notes that a client has been told to make an entity with its present transform, and to adopt
     * it. All else about it follows as for any other.
     */
    public void introduce(Peer peer, Entity entity) {
        EntityTracker tracker = running().tracker;
        tracker.poses.setTick(server.tick());
        Tracked tracked = tracker.obtain(entity);
        Viewer viewer = viewers.get(peer);
        if (viewer != null && tracked != null) {
            Viewer.View view = viewer.viewOf(tracked);
            view.known = true;
            view.owns = viewer.owns(tracked);
            view.adopted = true;
            view.revision = 0;
            view.enqueue();
        }
    }

    /**
     * Returns the context of what is sent to a player or comes from one, who can name only entities
     * that they have.
     */
    public CompactContext context(Peer peer) {
        return new CompactContext() {
            @Override
            public long idOf(Entity entity) {
                return entity.bits();
            }

            @Override
            public Entity entityOf(long id) {
                return knows(peer, Entity.ofBits(id)) ? Entity.ofBits(id) : Entity.NONE;
            }
        };
    }

    /**
     * Returns whether this tick carries a player's poses. Other datagrams do well to go with them.
     */
    public boolean isPoseTick(Peer peer) {
        return Math.floorDiv(tick + peer.id(), intervalTicks())
                != Math.floorDiv(tickBefore + peer.id(), intervalTicks());
    }

    public int intervalTicks() {
        return (int) Math.max(Math.round(1 / settings.posesPerSecond() / server.stepSeconds()), 1);
    }

    /** Returns the entities around a player as they were at a time of the server. */
    public Hitboxes rewind(NetPlayer player, double seconds) {
        var boxes = new Hitboxes(server.engine().resource(Physics.class));
        Viewer viewer = player instanceof Peer peer ? viewers.get(peer) : null;
        double earliest = server.tick() * server.stepSeconds() - settings.rewindSeconds();
        running()
                .tracker
                .grid
                .forEachNear(
                        player.position(),
                        settings.interestMetres(),
                        root ->
                                rewinder.add(
                                        boxes,
                                        root,
                                        Math.max(seconds - lagOf(viewer, root), earliest)
                                                / server.stepSeconds()));
        return boxes;
    }

    @Override
    public EntitySettings settings() {
        return settings;
    }

    @Override
    public void configure(EntitySettings next) {
        server.requireOwner();
        settings = Objects.requireNonNull(next, "settings");
    }

    @Override
    public boolean isKnownTo(NetPlayer player, Entity entity) {
        server.requireOwner();
        return player instanceof Peer peer ? knows(peer, entity) : world.alive(entity);
    }

    @Override
    public Channel channel() {
        return Channel.ENTITIES;
    }

    @Override
    public void started() {
        var kinds = new Kinds(server);
        var tracker = new EntityTracker(world, kinds, server.stepSeconds());
        running = new Running(kinds, tracker, new EntitySender(world, tracker));
    }

    @Override
    public void stopped() {
        running().tracker.close();
        running = null;
    }

    @Override
    public void admit(ByteReader hello) {
        kinds().requireSame(hello);
    }

    @Override
    public void joined(Peer peer, ByteWriter welcome) {
        var viewer = new Viewer(peer);
        viewer.tick = server.tick();
        viewer.sentInterval = intervalTicks();
        viewers.put(peer, viewer);
        welcome.unsigned(viewer.sentInterval);
    }

    @Override
    public void left(Peer peer) {
        Viewer viewer = viewers.remove(peer);
        if (viewer != null) {
            running().tracker.grid.leave(viewer);
            List.copyOf(viewer.views.values()).forEach(viewer::forget);
        }
    }

    @Override
    public void tick() {
        tickBefore = tick;
        tick = server.tick();
        running().tracker.update(tick, settings.rewindSeconds());
    }

    @Override
    public void writeAll(List<Peer> peers) {
        List<Viewer> all =
                peers.stream().map(peer -> Objects.requireNonNull(viewers.get(peer))).toList();
        List<Viewer> posed = new ArrayList<>();
        int poses = 0;
        for (Viewer viewer : all) {
            follow(viewer);
            if (isPoseTick(viewer.peer) && !viewer.moving.isEmpty()) {
                posed.add(viewer);
                poses += viewer.moving.size();
            }
        }
        // The workers would not do: they run below this thread's priority, and it waits.
        (poses < LEAST_POSES_IN_PARALLEL ? posed.stream() : posed.parallelStream())
                .forEach(this::sendPoses);
        for (Viewer viewer : all) {
            if (!viewer.pending.isEmpty() || !viewer.loaded) {
                running().sender.write(viewer, tick, recipes);
            }
        }
    }

    @Override
    public double progress(Peer peer) {
        Viewer viewer = Objects.requireNonNull(viewers.get(peer));
        return viewer.loaded
                ? 1
                : (double) viewer.treesSent / (viewer.treesSent + viewer.treesAwaited);
    }

    private void follow(Viewer viewer) {
        viewer.tick = tick;
        running().tracker.grid.follow(viewer, settings.interestMetres());
        if (viewer.sentInterval != intervalTicks()) {
            viewer.sentInterval = intervalTicks();
            viewer.peer
                    .connection()
                    .send(
                            Lane.WORLD,
                            Channel.ENTITIES,
                            new ByteWriter().octet(Wire.INTERVAL).unsigned(viewer.sentInterval));
        }
    }

    /** Changes nothing but the viewer and its connection, so any thread may do it. */
    private void sendPoses(Viewer viewer) {
        double share =
                settings.poseBitsPerSecond() / Byte.SIZE * intervalTicks() * server.stepSeconds();
        double budget =
                viewer.peer.connection().budget()
                        * (viewer.pending.isEmpty() ? 1 : 1 - RELIABLE_SHARE);
        viewer.poses.send(
                tick, Math.min(share, Math.max(budget, LEAST_POSE_BYTES)), server.stepSeconds());
    }

    /** Returns how much later than others a player is shown an entity whose poses are rare. */
    private double lagOf(@Nullable Viewer viewer, Tracked tracked) {
        Viewer.View view = viewer == null ? null : viewer.views.get(tracked.entity);
        return view == null || !view.listed
                ? 0
                : PoseTrack.lagSeconds(view.gapSeconds, intervalTicks() * server.stepSeconds());
    }

    private Running running() {
        if (running == null) {
            throw new IllegalStateException("The server is not listening");
        }
        return running;
    }
}
