package org.ragnavoxel.net.internal.entities;

import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Removals;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.SharedValue;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.physics.RigidBody;

/** Notices the changes of replicated components, and encodes each once for all players. */
final class ComponentWatcher {
    private static final System.Logger LOG = System.getLogger(ComponentWatcher.class.getName());

    /** Within this time all is looked at again, for what was changed with no word to the ECS. */
    private static final double AUDIT_SECONDS = 10;

    private static final int LEAST_AUDITS_A_TICK = 16;

    private record Watch(Kind kind, Query1<?> changed, Removals removed) {}

    /** Gathers the shared values of one component. */
    private static final class Encoding implements CompactContext {
        final List<SharedValue> shared = new ArrayList<>(0);

        @Override
        public long idOf(Entity entity) {
            return entity.bits();
        }

        @Override
        public boolean keepsApart() {
            return true;
        }

        @Override
        public void keepApart(SharedValue value) {
            shared.add(value);
        }
    }

    private final World world;
    private final Kinds kinds;
    private final EntityTracker tracker;
    private final List<Watch> watches = new ArrayList<>();
    private final Query1<ParticleEmitter> emitters;
    private final Set<Kind> reported = new HashSet<>();
    private final int auditTicks;
    private final ArrayDeque<Tracked> unaudited = new ArrayDeque<>();
    private int auditsATick;

    // Drawing takes an emitter's burst away, so those of the next tick and of this one are kept
    // here.
    private Map<Entity, Integer> nextBursts = new HashMap<>();
    private Map<Entity, Integer> bursts = Map.of();

    private long tick;

    ComponentWatcher(World world, Kinds kinds, EntityTracker tracker, double stepSeconds) {
        this.world = world;
        this.kinds = kinds;
        this.tracker = tracker;
        auditTicks = (int) Math.ceil(AUDIT_SECONDS / stepSeconds);
        for (Kind kind : kinds.all()) {
            watches.add(
                    new Watch(
                            kind,
                            world.query(kind.type).readOnly(kind.type).changed(kind.type),
                            world.removals(kind.type)));
        }
        emitters =
                world.query(ParticleEmitter.class)
                        .readOnly(ParticleEmitter.class)
                        .changed(ParticleEmitter.class);
    }

    /** Runs in each frame before drawing. Where nothing draws, it uses the bursts up itself. */
    void noteBursts() {
        for (Entity entity : emitters.entities()) {
            ParticleEmitter emitter = world.get(entity, ParticleEmitter.class);
            if (emitter.burst() > 0) {
                nextBursts.put(entity, emitter.burst());
                if (world.tryResource(Particles.class).isEmpty()) {
                    world.set(entity, emitter.withBurst(0));
                }
            }
        }
    }

    void update(long now) {
        tick = now;

        bursts = nextBursts;
        nextBursts = new HashMap<>();
        for (Watch watch : watches) {
            watch.removed.forEach(
                    entity -> {
                        notice(entity, watch.kind);
                        tracker.doubt(entity);
                    });
            watch.changed.entities().forEach(entity -> notice(entity, watch.kind));
        }
        Kind figure = kinds.find(AnimationPlayer.class);
        if (figure != null) {
            // Playing marks nothing as changed, so each figure is asked.
            for (Entity entity : world.query(AnimationPlayer.class).entities()) {
                Tracked tracked = tracker.find(entity);
                if (tracked != null) {
                    sample(tracked, figure);
                }
            }
        }
        audit();
    }

    /** Looks at all components of an entity that is new to the tracker. */
    void take(Tracked tracked) {
        List.copyOf(tracked.parts).forEach(part -> sample(tracked, part.kind));
        for (Class<?> type : world.componentTypes(tracked.entity)) {
            Kind kind = kinds.find(type);
            if (kind != null && tracked.find(kind) == null) {
                sample(tracked, kind);
            }
        }
    }

    /** Takes an entity's present shape as known to its players, or as known to none. */
    void takeShape(Entity entity, boolean resend) {
        Tracked tracked = tracker.find(entity);
        if (tracked == null) {
            return;
        }
        tracked.modelDerived = !resend;
        for (Tracked.Part part : tracked.parts) {
            if (part.kind.isShape) {
                part.value = valueOf(entity, part.kind);
                part.stamp = stampOf(entity, part.value);
                part.bytes = null;
                part.encodedTick = -1;
                part.revision = resend ? tracker.nextRevision() : part.revision;
            }
        }
        tracked.touch();
    }

    /**
     * Makes sure that a part has the bytes of this tick, unless it is removed or cannot be written.
     */
    void encode(Tracked tracked, Tracked.Part part) {
        if (part.encodedTick == tracker.updates() || (part.bytes != null && !part.kind.isRunning)) {
            return;
        }
        part.encodedTick = tracker.updates();
        part.bytes = null;
        part.shared = List.of();
        Object value = valueOf(tracked.entity, part.kind);
        if (value == null) {
            return;
        }
        try {
            var context = new Encoding();
            byte[] bytes = part.kind.codec.encode(value, context);
            if (bytes.length > Wire.MAX_COMPONENT_BYTES
                    || SharedSender.sizeOf(context.shared) > Wire.MAX_SHARED_BYTES / 2) {
                throw new IllegalArgumentException(
                        "It is over 4 MiB, or its models are over 128 MiB");
            }
            part.bytes = bytes;
            part.shared = context.shared;
        } catch (EntityDataException | IllegalArgumentException failure) {
            if (reported.add(part.kind)) {
                LOG.log(
                        Level.WARNING,
                        "The \"%s\" of %s is not replicated: %s"
                                .formatted(part.kind.name, tracked.entity, failure.getMessage()));
            }
        }
    }

    private void notice(Entity entity, Kind kind) {
        Tracked tracked = tracker.find(entity);
        if (tracked == null) {
            tracker.doubt(entity);
        } else if (world.alive(entity)) {
            sample(tracked, kind);
        }
    }

    private void sample(Tracked tracked, Kind kind) {
        Object value = valueOf(tracked.entity, kind);
        Tracked.Part part = tracked.find(kind);
        if (part == null) {
            if (value == null) {
                return;
            }
            part = new Tracked.Part(kind);
            tracked.parts.add(part);
        }
        Object before = part.value;
        long stamp = stampOf(tracked.entity, value);
        byte[] bytes = part.bytes;
        part.value = value;
        if (before == null
                ? value == null
                : value != null
                        && kind.isRunning
                        && stamp == part.stamp
                        && Kind.follows(
                                before,
                                value,
                                value instanceof VoxelObject
                                        && world.has(tracked.entity, Animation.class))) {
            return;
        }
        part.stamp = stamp;
        part.bytes = null;
        part.encodedTick = -1;
        if (bytes != null && !kind.isRunning && !tracked.views.isEmpty()) {
            encode(tracked, part);
            if (Arrays.equals(bytes, part.bytes)) {
                return;
            }
        }
        part.revision = tracker.nextRevision();
        tracked.touch();
    }

    private long stampOf(Entity entity, @Nullable Object value) {
        return switch (value) {
            // Now and then a figure is sent again, since the two sides' clocks drift apart.
            case AnimationPlayer player ->
                    player.revision()
                            + (player.activeClips().isEmpty()
                                    ? 0
                                    : (tick + entity.index()) / auditTicks);
            case RigidBody body when !body.isClosed() -> System.identityHashCode(body.collider());
            case null, default -> 0;
        };
    }

    private @Nullable Object valueOf(Entity entity, Kind kind) {
        if (!world.alive(entity) || !world.has(entity, kind.type)) {
            return null;
        }
        Object value = world.get(entity, kind.type);
        return value instanceof ParticleEmitter emitter
                ? emitter.withBurst(bursts.getOrDefault(entity, 0))
                : value;
    }

    private void audit() {
        if (unaudited.isEmpty() && tracker.updates() % auditTicks == 0) {
            unaudited.addAll(tracker.all());
            auditsATick = Math.max(unaudited.size() / auditTicks + 1, LEAST_AUDITS_A_TICK);
        }
        for (int left = auditsATick; left > 0 && !unaudited.isEmpty(); left--) {
            Tracked tracked = unaudited.remove();
            for (int i = 0; !tracked.gone && i < tracked.parts.size(); i++) {
                Kind kind = tracked.parts.get(i).kind;
                if (kind.codec.isMutable()
                        && !kind.isRunning
                        && tracked.parts.get(i).bytes != null) {
                    sample(tracked, kind);
                }
            }
        }
    }
}
