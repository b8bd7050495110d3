package org.ragnavoxel.objects.internal;

import java.util.HashMap;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.ParticleSink;
import org.ragnavoxel.render.internal.ParticleSink.Emission;
import org.ragnavoxel.work.ThreadGuard;

/** Hands the renderer what each emitter and each burst gives off. Main thread only. */
public final class EmitterList implements Particles {
    private static final String WHAT = "Particles";

    /** Where a steady emitter was last seen, and the part of a particle that it still owes. */
    private static final class Trail {
        Vector3dc position;
        double owed = 0.5;
        long frame;

        Trail(Vector3dc position) {
            this.position = position;
        }
    }

    private final World world;
    private final Query<?> emitters;
    private final ParticleSink sink;
    private final Camera camera;
    private final ThreadGuard guard;
    private final Map<Entity, Trail> trails = new HashMap<>();
    private double unlistedSeconds;
    private long frame;

    public EmitterList(World world, ParticleSink sink, Camera camera, ThreadGuard guard) {
        this.world = world;
        this.sink = sink;
        this.camera = camera;
        this.guard = guard;
        emitters = world.query(Transform.class).with(ParticleEmitter.class);
    }

    @Override
    public void burst(ParticleEffect effect, int count, Vector3dc position, Vector3dc direction) {
        guard.requireOwner(WHAT);
        if (!direction.isFinite() || direction.lengthSquared() == 0) {
            throw new IllegalArgumentException(
                    "The direction of a burst must be finite and not zero, not (%s, %s, %s)"
                            .formatted(direction.x(), direction.y(), direction.z()));
        }
        var turn = new Quaterniond().rotationTo(new Vector3d(0, 1, 0), direction);
        burst(ParticleEmitter.once(effect, count), Transform.at(position).withRotation(turn));
    }

    @Override
    public int count() {
        guard.requireOwner(WHAT);
        return sink.count();
    }

    /** Lets a frame's time pass, whether or not it is drawn. */
    public void advance(double seconds) {
        sink.advance(seconds);
        unlistedSeconds += seconds;
    }

    /** Emits all that is due since the last drawn frame. */
    public void emit() {
        frame++;
        if (emitters.count() > 0) {
            emitters.entities().forEach(this::emit);
        }
        trails.values().removeIf(trail -> trail.frame != frame);
        unlistedSeconds = 0;
    }

    private void emit(Entity entity) {
        ParticleEmitter emitter = world.get(entity, ParticleEmitter.class);
        Transform at = world.get(entity, Transform.class);
        if (emitter.burst() > 0) {
            burst(emitter, at);
            world.set(entity, emitter.withBurst(0));
        }
        if (emitter.perSecond() > 0 && isInReach(emitter.effect(), at)) {
            stream(emitter, at, trails.computeIfAbsent(entity, _ -> new Trail(at.position())));
        }
    }

    private void burst(ParticleEmitter emitter, Transform at) {
        if (isInReach(emitter.effect(), at)) {
            emit(emitter.effect(), emitter.burst(), at.position(), at, 0);
        }
    }

    private void stream(ParticleEmitter emitter, Transform at, Trail trail) {
        // What was due earlier than this has ended by now.
        double seconds = Math.min(unlistedSeconds, emitter.effect().maxSeconds());
        Vector3dc now = at.position();
        boolean jumped = now.distance(trail.position) > Motion.TELEPORT_METRES_A_SECOND * seconds;
        trail.owed += emitter.perSecond() * seconds;
        int count = (int) Math.min(trail.owed, MAX);
        emit(emitter.effect(), count, jumped ? now : trail.position, at, seconds);
        trail.owed %= 1;
        trail.position = now;
        trail.frame = frame;
    }

    private void emit(
            ParticleEffect effect, int count, Vector3dc from, Transform at, double seconds) {
        if (count > 0) {
            sink.emit(
                    new Emission(
                            effect,
                            count,
                            from,
                            at.position(),
                            at.rotation(),
                            at.scale(),
                            seconds));
        }
    }

    private boolean isInReach(ParticleEffect effect, Transform at) {
        return camera.position().distance(at.x(), at.y(), at.z()) <= effect.drawDistanceMetres();
    }
}
