package org.ragnavoxel.net.internal.prediction;

import java.util.ArrayDeque;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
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

    /** A larger difference is taken at once. */
    private static final double SNAP_METRES = 8;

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
    double reconcile(long number, double lateSeconds, BodyMotion confirmed) {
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
        return isPending() ? pending.position().length() : -1;
    }

    /** Runs before the physics' step. */
    void step(double seconds) {
        if (!stepped) {
            return;
        }
        nearby.update(vehicle, body);
        if (isPending()) {
            BodyMotion change =
                    pending.times(
                            pending.position().length() > SNAP_METRES
                                    ? 1
                                    : 1 - Math.exp(-seconds / EASING_SECONDS));
            body.shift(change.position(), change.rotation());
            body.applyImpulse(change.velocity().mul(body.massKg(), new Vector3d()));
            body.applyAngularImpulse(body.inertia().transform(change.spin(), new Vector3d()));
            nearby.shift(change.position());
            applied = applied.plus(change);
            pending = pending.minus(change);
        }
    }

    @Override
    public void close() {
        nearby.release();
        entities.setSimulated(vehicle, false);
    }

    private boolean isPending() {
        Quaterniondc turn = pending.rotation();
        return pending.position().length()
                        + pending.velocity().length() * EASING_SECONDS
                        + 2 * Vector3d.length(turn.x(), turn.y(), turn.z())
                > LEAST_ERROR;
    }
}
