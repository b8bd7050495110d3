package org.ragnavoxel.net.internal.entities;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.internal.poses.PoseInbox;
import org.ragnavoxel.net.internal.poses.PoseTrack;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** A client's copies of the server's entities during one connection, and their motion. */
final class Replicas {
    /** What was predicted gets back to its track over about this long. */
    private static final double BLEND_SECONDS = 0.15;

    private static final double LEAST_BLEND_METRES = 1e-3;

    static final class Replica {
        final Entity onServer;
        final Entity entity;
        final long firstTick;
        @Nullable PoseTrack track;
        boolean local;

        /** How far it is from its track since this side last simulated it. */
        @Nullable Transform offset;

        boolean simulated;

        Replica(long id, Entity entity, long firstTick) {
            onServer = Entity.ofBits(id);
            this.entity = entity;
            this.firstTick = firstTick;
        }
    }

    private record Cue(double seconds, Entity figure, AnimationPlayer player) {}

    final Handles handles;
    final Set<Replica> moving = new LinkedHashSet<>();
    double intervalSeconds;

    private final World world;
    private final double tickSeconds;
    private final PoseInbox inbox;
    private final Map<Long, Replica> byId = new HashMap<>();
    private final Map<Integer, Replica> byIndex = new HashMap<>();
    private final ArrayDeque<Cue> cues = new ArrayDeque<>();

    Replicas(World world, double tickSeconds) {
        this.world = world;
        this.tickSeconds = tickSeconds;
        handles = new Handles(world);
        inbox = new PoseInbox(tickSeconds);
    }

    /** Returns null also for one that this side has destroyed. */
    @Nullable Replica find(long id) {
        Replica replica = byId.get(id);
        return replica != null && world.alive(replica.entity) ? replica : null;
    }

    List<Entity> entities() {
        return byId.values().stream().map(replica -> replica.entity).filter(world::alive).toList();
    }

    Replica add(long id, Entity entity, long tick) {
        var replica = new Replica(id, entity, tick);
        byId.put(id, replica);
        byIndex.put(replica.onServer.index(), replica);
        return replica;
    }

    void remove(long id) {
        Replica replica = byId.remove(id);
        if (replica == null) {
            return;
        }
        byIndex.remove(replica.onServer.index(), replica);
        moving.remove(replica);
        if (world.alive(replica.entity)) {
            // The server says of each of its own children what becomes of it.
            for (Entity child : world.children(replica.entity)) {
                if (find(handles.idOf(child)) == null) {
                    world.destroy(child);
                } else {
                    world.removeParent(child);
                }
            }
        }
        handles.remove(replica.entity);
    }

    void clear() {
        List.copyOf(byId.keySet()).forEach(this::remove);
        handles.sweep(Set.of());
    }

    /** Gives a replica a pose that came reliably in some tick. One in a new space shows at once. */
    void setPose(Replica replica, PoseTrack.Key key, long tick, boolean anew) {
        PoseTrack track = replica.track;
        boolean local = Poses.isLocal(key.details());
        if (track == null || anew || local != replica.local) {
            track = new PoseTrack(key);
            replica.track = track;
            replica.local = local;
            if (!local) {
                world.remove(replica.entity, LocalTransform.class);
            }
            if (!replica.simulated) {
                show(replica, key.pose());
            }
            if (key.resting()) {
                track.rest(key, tick * tickSeconds);
            }
            inbox.of(replica.onServer.index()).forEach(this::take);
        } else if (key.resting()) {
            track.rest(key, tick * tickSeconds);
        } else {
            track.add(key, intervalSeconds);
        }
        moving.add(replica);
    }

    void readPoses(long tick, ByteReader frame) {
        inbox.read(tick, frame, this::take);
    }

    /** Has a figure play as the server's did in some tick, once the view has got there. */
    void cue(Entity figure, AnimationPlayer player, long tick) {
        cues.add(new Cue(tick * tickSeconds, figure, player));
        if (cues.size() > byId.size() * 64L) {
            play(cues.remove(), 0);
        }
    }

    void setSimulated(Replica replica, boolean simulated) {
        if (simulated == replica.simulated) {
            return;
        }
        replica.simulated = simulated;
        PoseTrack track = replica.track;
        if (simulated) {
            world.remove(replica.entity, Remote.class);
            return;
        }
        world.add(replica.entity, new Remote());
        if (track != null && !replica.local && world.has(replica.entity, Transform.class)) {
            Transform here = world.get(replica.entity, Transform.class);
            Transform there = track.shown().pose();
            replica.offset =
                    Transform.at(here.position().sub(there.position()))
                            .withRotation(here.rotation().mul(there.rotation().conjugate()));
            moving.add(replica);
        }
    }

    /** Moves all to a time of the server. */
    void step(double viewSeconds, double seconds) {
        while (!cues.isEmpty() && cues.element().seconds <= viewSeconds) {
            Cue cue = cues.remove();
            play(cue, viewSeconds - cue.seconds);
        }
        moving.removeIf(replica -> !advance(replica, viewSeconds, seconds));
    }

    private void play(Cue cue, double lateSeconds) {
        if (world.alive(cue.figure) && world.has(cue.figure, AnimationPlayer.class)) {
            cue.player.skip(lateSeconds);
            world.set(cue.figure, cue.player);
        }
    }

    private void take(PoseInbox.Received received) {
        Replica replica = byIndex.get(received.index());
        PoseTrack track = replica == null ? null : replica.track;
        if (replica != null
                && track != null
                && received.isOf(replica.onServer)
                && received.tick() > replica.firstTick
                && Poses.isLocal(received.pose()) == replica.local) {
            track.add(
                    new PoseTrack.Key(
                            received.tick() * tickSeconds,
                            Poses.toTransform(received.pose()),
                            received.pose(),
                            false),
                    intervalSeconds);
            moving.add(replica);
        }
    }

    /** Returns whether it has further to go. */
    private boolean advance(Replica replica, double viewSeconds, double seconds) {
        PoseTrack track = replica.track;
        if (track == null || !world.alive(replica.entity)) {
            return false;
        }
        track.advance(viewSeconds, seconds, intervalSeconds);
        if (!replica.simulated) {
            show(replica, blend(replica, track.shown().pose(), seconds));
            PoseDetails.apply(world, replica.entity, track, seconds);
        }
        return !track.isResting() || (replica.offset != null && !replica.simulated);
    }

    private static Transform blend(Replica replica, Transform pose, double seconds) {
        Transform offset = replica.offset;
        if (offset == null) {
            return pose;
        }
        double kept = Math.exp(-seconds / BLEND_SECONDS);
        Vector3d way = offset.position().mul(kept);
        Quaterniond turn = new Quaterniond().slerp(offset.rotation(), kept);
        if (way.length() + Vector3d.length(turn.x, turn.y, turn.z) < LEAST_BLEND_METRES) {
            replica.offset = null;
            return pose;
        }
        replica.offset = Transform.at(way).withRotation(turn);
        return pose.withPosition(way.add(pose.position())).withRotation(turn.mul(pose.rotation()));
    }

    private void show(Replica replica, Transform pose) {
        world.add(replica.entity, replica.local ? LocalTransform.of(pose) : pose);
    }
}
