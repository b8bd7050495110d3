package org.ragnavoxel.net.internal.prediction;

import java.util.ArrayDeque;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.RigidBody;

/**
 * Has the client's physics drive the own vehicle, and steers it towards the server's. PhysX cannot
 * replay, so the difference that a report shows for its moment is added to the present, a little in
 * each step.
 */
final class VehiclePredictor implements AutoCloseable {
    private static final int MAX_STEPS = 512;
    private static final double EASING_SECONDS = 0.15;

    /** With a larger difference it is put in the server's place at once. */
    private static final double SNAP_METRES = 8;

    private static final double SNAP_RADIANS = 1;

    /** So it is after a smaller one has lasted, since a wall or the ground may be in the way. */
    private static final double STUCK_METRES = 0.5;

    private static final double STUCK_RADIANS = 0.3;
    private static final double STUCK_SECONDS = 1;

    /**
     * Smaller differences, in metres, radians and those a second, are left, so that it can rest.
     */
    private static final double LEAST_ERROR = 0.004;

    /**
     * The share of a difference in velocity that is taken. It is a round trip old, and in full it
     * would rock the springs.
     */
    private static final double VELOCITY_GAIN = 0.5;

    /** A step's motion, less all corrections until then. */
    private record Step(long number, BodyMotion uncorrected) {}

    final Entity vehicle;
    final RigidBody body;

    private final World world;
    private final ClientEntities entities;
    private final NearbyBodies nearby;
    private final ArrayDeque<Step> steps = new ArrayDeque<>();
    private BodyMotion applied = BodyMotion.NONE;
    private BodyMotion pending = BodyMotion.NONE;
    private @Nullable BodyMotion snap;
    private boolean far;
    private double farSeconds;
    private boolean stepped;

    VehiclePredictor(Engine engine, ClientEntities entities, Entity vehicle, RigidBody body) {
        world = engine.world();
        this.entities = entities;
        this.vehicle = vehicle;
        this.body = body;
        nearby = new NearbyBodies(engine, entities);
        entities.setSimulated(vehicle, true);
    }

    /**
     * Notes the motion that the physics has just written, which includes the inputs up to a number.
     */
    void record(long number) {
        steps.add(
                new Step(
                        number,
                        BodyMotion.of(world.get(vehicle, Transform.class), body)
                                .plus(applied.times(-1))));
        if (steps.size() > MAX_STEPS) {
            steps.remove();
        }
        stepped = true;
    }

    /**
     * Takes the server's motion a little after an input, and returns how far off the prediction
     * was, or -1 if it cannot tell or was right.
     */
    double reconcile(long number, double lateSeconds, BodyMotion confirmed, double stepSeconds) {
        while (steps.size() > 1 && steps.element().number < number) {
            steps.remove();
        }
        if (steps.isEmpty() || steps.element().number > number) {
            return -1;
        }
        BodyMotion error = confirmed.minus(steps.element().uncorrected.plus(applied));
        pending =
                new BodyMotion(
                        error.position().fma(-lateSeconds, confirmed.velocity(), new Vector3d()),
                        error.rotation(),
                        error.velocity().mul(VELOCITY_GAIN, new Vector3d()),
                        error.spin().mul(0, VELOCITY_GAIN, 0, new Vector3d()));
        double metres = pending.position().length();
        far = metres > STUCK_METRES || error.radians() > STUCK_RADIANS;
        if (metres > SNAP_METRES
                || error.radians() > SNAP_RADIANS
                || (far && farSeconds > STUCK_SECONDS)) {
            double age = (steps.getLast().number - number) * stepSeconds - lateSeconds;
            Vector3d way = confirmed.velocity().mul(age, new Vector3d());
            // What was falling may have landed since.
            way.y = Math.max(way.y, 0);
            snap =
                    new BodyMotion(
                            way.add(confirmed.position()),
                            confirmed.rotation(),
                            confirmed.velocity(),
                            confirmed.spin());
        }
        return isPending() ? metres : -1;
    }

    /** Runs before the physics' step. */
    void step(double seconds) {
        if (!stepped) {
            return;
        }
        nearby.update(vehicle, body);
        farSeconds = far ? farSeconds + seconds : 0;
        if (snap != null) {
            move(snap.minus(BodyMotion.of(world.get(vehicle, Transform.class), body)));
            // The steps so far are of another course, and say nothing of this one.
            steps.clear();
            applied = BodyMotion.NONE;
            pending = BodyMotion.NONE;
            snap = null;
            far = false;
        } else if (isPending()) {
            BodyMotion change = pending.times(1 - Math.exp(-seconds / EASING_SECONDS));
            move(change);
            applied = applied.plus(change);
            pending = pending.minus(change);
        }
    }

    @Override
    public void close() {
        nearby.release();
        entities.setSimulated(vehicle, false);
    }

    private void move(BodyMotion change) {
        body.shift(change.position(), change.rotation());
        body.applyImpulse(change.velocity().mul(body.massKg(), new Vector3d()));
        body.applyAngularImpulse(body.inertia().transform(change.spin(), new Vector3d()));
        nearby.shift(change.position());
    }

    private boolean isPending() {
        return pending.position().length()
                        + pending.velocity().length() * EASING_SECONDS
                        + pending.radians()
                > LEAST_ERROR;
    }
}
