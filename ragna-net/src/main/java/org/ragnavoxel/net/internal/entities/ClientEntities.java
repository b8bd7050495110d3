package org.ragnavoxel.net.internal.entities;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.poses.PoseTrack;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.ServerClock;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The client's half of the replication of entities. */
public final class ClientEntities implements ClientReplicator {
    /** The view runs up to this much faster or slower than time, to get to where it should be. */
    private static final double MAX_DRIFT = 0.1;

    private static final double JUMP_SECONDS = 0.4;
    private static final double MAX_JITTER_SECONDS = 0.1;

    /** All that lasts for one connection. */
    private record Joined(Kinds kinds, Replicas replicas, EntityReceiver receiver) {}

    private final ClientSession client;
    private final World world;
    private BiConsumer<Entity, byte[]> recipes =
            (_, _) -> {
                throw ByteReader.damaged("an entity has a recipe that nothing reads");
            };
    private @Nullable Joined joined;
    private double viewSeconds;

    private ClientEntities(ClientSession client) {
        this.client = client;
        world = client.engine().world();
    }

    public static ClientEntities install(ClientSession client, PluginContext context) {
        Kinds.register(ComponentRegistry.of(context.world()));
        var entities = new ClientEntities(client);
        client.add(entities);
        return entities;
    }

    /** Sets what gives a spawned entity the components of its recipe, at once or later. */
    public void onRecipe(BiConsumer<Entity, byte[]> reader) {
        recipes = reader;
    }

    /**
     * Takes an entity that has just been made with its transform as the copy of one that the server
     * has introduced in some tick.
     */
    public void adopt(long id, Entity entity, long tick) {
        Replicas replicas = joined().replicas;
        replicas.remove(id);
        replicas.handles.put(id, entity);
        world.add(entity, new Remote());
        world.add(entity, Saved.NEVER);
        Transform pose = world.get(entity, Transform.class);
        replicas.setPose(
                replicas.add(id, entity, tick),
                new PoseTrack.Key(
                        tick * client.clock().stepSeconds(), pose, Poses.of(pose, 0, 0), false),
                tick,
                true);
    }

    /** Returns the living copy of an entity of the server, or null. */
    public @Nullable Entity entity(long id) {
        applyDelayed(receiver -> receiver.hurry(id));
        Replicas.Replica replica = joined == null ? null : joined.replicas.find(id);
        return replica == null ? null : replica.entity;
    }

    /** Returns the server's id of an entity, or {@link CompactContext#NO_ENTITY}. */
    public long idOf(Entity entity) {
        return joined == null ? CompactContext.NO_ENTITY : joined.replicas.handles.idOf(entity);
    }

    /** Returns the context of what is sent to the server or comes from it. */
    public CompactContext context() {
        return new CompactContext() {
            @Override
            public long idOf(Entity entity) {
                return ClientEntities.this.idOf(entity);
            }

            @Override
            public Entity entityOf(long id) {
                return joined().replicas.handles.entityOf(id);
            }
        };
    }

    public Kinds kinds() {
        return joined().kinds;
    }

    /** Returns the server's time of the poses that the last step has written. */
    public double viewSeconds() {
        return viewSeconds;
    }

    /** Leaves a copy to this side's physics, or has it follow the server's poses again. */
    public void setSimulated(Entity entity, boolean simulated) {
        Replicas.Replica replica = joined == null ? null : joined.replicas.find(idOf(entity));
        if (replica != null) {
            joined().replicas.setSimulated(replica, simulated);
        }
    }

    @Override
    public Channel channel() {
        return Channel.ENTITIES;
    }

    @Override
    public void hello(ByteWriter hello) {
        new Kinds(client).write(hello);
    }

    @Override
    public void connected(ByteReader welcome) {
        var kinds = new Kinds(client);
        double tickSeconds = client.clock().stepSeconds();
        var replicas = new Replicas(world, tickSeconds);
        joined =
                new Joined(
                        kinds,
                        replicas,
                        new EntityReceiver(
                                world,
                                kinds,
                                replicas,
                                tickSeconds,
                                (entity, bytes) -> recipes.accept(entity, bytes)));
        joined.receiver.readInterval(welcome);
        viewSeconds = wantedSeconds();
    }

    @Override
    public void disconnected() {
        Joined last = joined;
        joined = null;
        if (last != null && !world.isClosed()) {
            last.replicas.clear();
        }
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        if (lane == Lane.DATAGRAM) {
            joined().replicas.readPoses(tick, frame);
        } else {
            joined().receiver.read(tick, frame);
        }
    }

    @Override
    public void update(float seconds) {
        applyDelayed(receiver -> receiver.advance(viewSeconds));
    }

    @Override
    public void step(float seconds) {
        double error = wantedSeconds() - (viewSeconds + seconds);
        viewSeconds +=
                seconds
                        + (Math.abs(error) > JUMP_SECONDS
                                ? error
                                : seconds * Math.clamp(error, -MAX_DRIFT, MAX_DRIFT));
        try {
            joined().replicas.step(viewSeconds, seconds);
        } catch (IllegalArgumentException _) {
            // Poses that are each valid can still lead to one between them that is not.
            client.drop(
                    new Disconnect(
                            Disconnect.Reason.MALFORMED,
                            "The server has sent poses that cannot be shown"));
        }
    }

    /** A record that fails ends the connection, as it would have on arrival. */
    private void applyDelayed(Consumer<EntityReceiver> work) {
        try {
            if (joined != null) {
                work.accept(joined.receiver);
            }
        } catch (RuntimeException failure) {
            client.drop(
                    new Disconnect(
                            Disconnect.Reason.MALFORMED,
                            "The server has sent an entity that cannot be used. "
                                    + failure.getMessage()));
        }
    }

    /** Two intervals let one datagram be lost with no halt. */
    private double wantedSeconds() {
        ServerClock clock = client.clock();
        return clock.arrivingSeconds()
                - 2 * joined().replicas.intervalSeconds
                - clock.stepSeconds() / 2
                - 2 * Math.min(clock.jitterSeconds(), MAX_JITTER_SECONDS);
    }

    private Joined joined() {
        if (joined == null) {
            throw new IllegalStateException("The client is not connected");
        }
        return joined;
    }
}
