package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.internal.poses.PoseTrack;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** Applies the records of {@link Wire} to a client's world. */
final class EntityReceiver {
    private static final int MAX_INTERVAL_TICKS = 10_000;

    /** A tree waits for the view no longer than this, whatever its tick. */
    private static final double MAX_DELAY_SECONDS = 1;

    /** A record of {@link Wire#ENTITY}. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Change(
            long id,
            long tick,
            int flags,
            long parent,
            PoseTrack.@Nullable Key key,
            byte @Nullable [] recipe,
            Map<Class<?>, Object> values,
            List<Class<?>> removed) {}

    private final DelayedTrees delayed = new DelayedTrees();
    private final World world;
    private final Kinds kinds;
    private final Replicas replicas;
    private final double tickSeconds;
    private final BiConsumer<Entity, byte[]> recipes;
    private double viewSeconds = Double.POSITIVE_INFINITY;

    EntityReceiver(
            World world,
            Kinds kinds,
            Replicas replicas,
            double tickSeconds,
            BiConsumer<Entity, byte[]> recipes) {
        this.world = world;
        this.kinds = kinds;
        this.replicas = replicas;
        this.tickSeconds = tickSeconds;
        this.recipes = recipes;
        replicas.handles.onNamed = this::hurry;
    }

    void read(long tick, ByteReader in) {
        while (in.remaining() > 0) {
            switch (in.octet()) {
                case Wire.ENTITY -> readEntity(tick, in);
                case Wire.DESPAWN -> despawn(NetIds.read(in));
                case Wire.LAST_POSE -> end(NetIds.read(in), readPose(tick, in), tick);
                case Wire.SHARED -> replicas.handles.readShared(in);
                case Wire.FORGET -> replicas.handles.forgetShared(in.word());
                case Wire.INTERVAL -> readInterval(in);
                default -> throw ByteReader.damaged("a record of entities is of no known type");
            }
        }
        if (replicas.handles.isDueForSweep()) {
            // What waits may hold reserved handles.
            delayed.advance(Double.POSITIVE_INFINITY);
            sweep();
        }
    }

    /** Applies the records that have waited for the view. */
    void advance(double seconds) {
        viewSeconds = seconds;
        delayed.advance(seconds);
    }

    /** Brings in an entity whose spawn waits, as something else speaks of it. */
    void hurry(long id) {
        if (replicas.find(id) == null) {
            delayed.hurry(id);
        }
    }

    void readInterval(ByteReader in) {
        replicas.intervalSeconds = Math.max(in.upTo(MAX_INTERVAL_TICKS), 1) * tickSeconds;
    }

    private void readEntity(long tick, ByteReader in) {
        long id = NetIds.read(in);
        int flags = in.octet();
        long parent = (flags & Wire.PARENT) == 0 ? CompactContext.NO_ENTITY : NetIds.read(in);
        PoseTrack.Key key = (flags & Wire.POSE) == 0 ? null : readPose(tick, in);
        byte[] recipe = (flags & Wire.RECIPE) == 0 ? null : in.bytes();
        Map<Class<?>, Object> values = new LinkedHashMap<>();
        List<Class<?>> removed = new ArrayList<>();
        for (int code; (code = in.upTo(2 * kinds.all().size() + 1)) > 1; ) {
            Kind kind = kinds.all().get(code / 2 - 1);
            if (code % 2 == 0) {
                values.put(kind.type, decode(kind, in.bytes()));
            } else {
                removed.add(kind.type);
            }
        }
        if ((flags & (Wire.SPAWN | Wire.PARENT | Wire.NO_PARENT)) != 0) {
            delayed.hurry(id);
        }
        if ((flags & Wire.SPAWN) == 0) {
            hurry(parent);
        } else if ((flags & Wire.IN_FLIGHT) != 0) {
            hold(id, tick * tickSeconds);
        } else {
            delayed.holdWith(id, parent);
        }
        var change = new Change(id, tick, flags, parent, key, recipe, values, removed);
        delayed.apply(id, () -> apply(change));
    }

    private void despawn(long id) {
        delayed.apply(
                id,
                () -> {
                    // A tree that has waited to come may now wait to go.
                    delayed.apply(id, () -> replicas.remove(id));
                });
    }

    private void end(long id, PoseTrack.Key last, long tick) {
        delayed.apply(
                id,
                () -> {
                    Replicas.Replica root = replicas.find(id);
                    if (root != null && !root.simulated && !world.has(root.entity, Avatar.class)) {
                        replicas.setPose(root, last, tick, false);
                        hold(id, last.seconds());
                        world.subtree(root.entity).stream()
                                .map(replicas.handles::idOf)
                                .filter(member -> member != CompactContext.NO_ENTITY)
                                .forEach(member -> delayed.holdWith(member, id));
                    }
                });
    }

    private void hold(long id, double seconds) {
        if (seconds > viewSeconds) {
            delayed.hold(id, Math.min(seconds, viewSeconds + MAX_DELAY_SECONDS));
        }
    }

    private void apply(Change change) {
        long id = change.id;
        long tick = change.tick;
        int flags = change.flags;
        PoseTrack.Key key = change.key;
        Map<Class<?>, Object> values = change.values;
        Replicas.Replica parent = replicas.find(change.parent);
        Replicas.Replica replica =
                (flags & Wire.SPAWN) == 0
                        ? replicas.find(id)
                        : spawn(id, tick, parent, key, values);
        if (replica == null || !world.alive(replica.entity)) {
            return;
        }
        Entity entity = replica.entity;
        boolean reparented = (flags & (Wire.PARENT | Wire.NO_PARENT)) != 0;
        if (parent != null && world.alive(parent.entity)) {
            world.setParent(entity, parent.entity);
        } else if (reparented) {
            world.removeParent(entity);
        }
        if (key != null) {
            replicas.setPose(replica, key, tick, reparented);
        } else if ((flags & Wire.NO_POSE) != 0) {
            replica.track = null;
            world.remove(entity, LocalTransform.class);
            world.remove(entity, Transform.class);
        }
        change.removed.forEach(type -> world.remove(entity, type));
        for (Object value : values.values()) {
            if (value instanceof AnimationPlayer player
                    && world.has(entity, AnimationPlayer.class)) {
                replicas.cue(
                        entity,
                        ComponentRegistry.of(world).copy(player, UnaryOperator.identity()),
                        tick);
            } else if ((flags & Wire.SPAWN) == 0) {
                world.add(entity, value);
            }
        }
        if (change.recipe != null) {
            recipes.accept(entity, change.recipe);
        }
    }

    private Object decode(Kind kind, byte[] bytes) {
        try {
            return kind.codec.decode(bytes, replicas.handles);
        } catch (EntityDataException failure) {
            throw Refusal.incompatible(
                    "The server's \"%s\" cannot be used here: %s"
                            .formatted(kind.name, failure.getMessage()));
        }
    }

    /** Makes the entity whole, so that observers of one component find the others. */
    private Replicas.Replica spawn(
            long id,
            long tick,
            Replicas.@Nullable Replica parent,
            PoseTrack.@Nullable Key key,
            Map<Class<?>, Object> values) {
        replicas.remove(id);
        Entity above = parent != null && world.alive(parent.entity) ? parent.entity : null;
        List<Object> components = new ArrayList<>(values.values());
        components.add(new Remote());
        components.add(Saved.NEVER);
        if (key != null && Poses.isLocal(key.details())) {
            LocalTransform local = LocalTransform.of(key.pose());
            components.add(local);
            components.add(
                    above != null && world.has(above, Transform.class)
                            ? local.in(world.get(above, Transform.class))
                            : key.pose());
        } else if (key != null) {
            components.add(key.pose());
        }
        Replicas.Replica replica = replicas.add(id, replicas.handles.obtain(id), tick);
        world.restore(List.of(new EntityState(replica.entity, above, components)));
        return replica;
    }

    private PoseTrack.Key readPose(long tick, ByteReader in) {
        int rested = in.upTo(Integer.MAX_VALUE);
        Transform pose = Poses.readExact(in);
        long[] details = new long[Poses.EXTRAS + in.upTo(Poses.MAX_LENGTH - Poses.EXTRAS)];
        for (int i = Poses.FLAGS; i < details.length; i++) {
            details[i] = in.signed();
        }
        return new PoseTrack.Key(
                (tick - Math.max(rested - 1, 0)) * tickSeconds, pose, details, rested > 0);
    }

    private void sweep() {
        var registry = ComponentRegistry.of(world);
        Set<Entity> used = new HashSet<>();
        for (Entity entity : replicas.entities()) {
            for (Class<?> type : world.componentTypes(entity)) {
                Kind kind = kinds.find(type);
                if (kind != null && !kind.isRunning) {
                    var _ =
                            registry.copy(
                                    world.get(entity, type),
                                    other -> {
                                        used.add(other);
                                        return other;
                                    });
                }
            }
        }
        replicas.handles.sweep(used);
    }
}
