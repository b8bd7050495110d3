package org.ragnavoxel.physics.internal.body;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.ActorState;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/** Hands a body's state to its PhysX actor before a step, and takes the result after it. */
final class ActorSync {
    // CCD stops a whole body when its thinnest hull touches, and makes a tipping house hop. So a
    // piece of this volume does without up to this speed, at which it gets through nothing.
    private static final double BULKY_CUBIC_METRES = 2;
    private static final double UNSWEPT_SPEED = 8;

    private ActorSync() {}

    /** Returns whether a piece of a shape does without CCD while it is slow. */
    static boolean isBulky(CollisionShape shape) {
        return shape instanceof VoxelShape voxels && voxels.cubicMetres() > BULKY_CUBIC_METRES;
    }

    /** Puts its actor into its scene as it now is, and holds that still or lets it go. */
    static void enterStep(Body body, double seconds) {
        body.stepSeconds = seconds;
        PhysxScene in = body.scene;
        if (body.actor == null || in == null || (body.waiting && !body.inScene)) {
            return;
        }
        if (!body.filter.equals(body.applied)) {
            body.applied = body.filter;
            body.actor.setFilter(body.filter);
            body.keepAwake();
            in.stir();
        }
        if (body.teleported) {
            body.actor.setScale(body.scale, body.mass());
        }
        if (!body.inScene) {
            // A kinematic body that comes from another scene still has this step's way to go.
            if (!(body.kinematic && body.held)) {
                body.before.set(body.pose);
                body.teleported = false;
            }
            body.actor.addTo(in, body.before);
            body.inScene = true;
        }
        boolean hold = body.kinematic || body.pinned || body.waiting || body.frozen;
        if (hold != body.held) {
            body.held = hold;
            body.actor.setHeld(hold);
            if (body.frozen) {
                body.gentle = true;
                body.actor.setGentle(true);
            } else if (!body.heldFrozen) {
                body.disturb();
            }
            in.stir();
        }
        body.heldFrozen = body.frozen;
        if (body.kinematic) {
            KinematicMoves.followGame(body, body.actor, in, seconds);
        } else if (body.teleported) {
            body.actor.setPose(in, body.pose);
        }
        if (body.teleported) {
            in.stir();
        }
        body.teleported = false;
    }

    /** Hands PhysX its velocities and forces. */
    static void drive(Body body, StepParameters step, boolean keepsForces) {
        if (body.actor == null || body.scene == null || !body.inScene || body.held) {
            if (body.loaded && !body.frozen) {
                body.loads.skip(step.seconds());
            }
        } else if (!body.asleep && !body.frozen) {
            driveFree(body, body.actor, body.scene, step);
        }
        if (body.loaded) {
            if (body.frozen || !keepsForces) {
                body.loads.dropForces();
            }
            body.loaded = !body.loads.isStill();
        }
    }

    /** Takes the result of the step that has just finished. */
    static void read(Body body, @Nullable GroundColliders ground) {
        if (body.actor == null
                || body.scene == null
                || !body.inScene
                || body.held
                || !body.scene.ran()) {
            return;
        }
        ActorState state = body.actor.state;
        boolean sleeping = state.isAsleep();
        if (!(sleeping && body.asleep)) {
            state.readMotion(body.velocity, body.spin);
            if (!body.teleported) {
                body.before.set(body.pose);
                state.readPose(body.scene, body.pose);
                body.measure();
                body.moved = true;
                BodyGround.keepTo(ground, body, body.scene);
            }
            if (sleeping) {
                body.sleepDetector.wake();
            }
        }
        body.asleep = sleeping && !body.roused;
    }

    /** Takes its actor out of its scene. */
    static void leaveScene(Body body) {
        if (body.actor != null && body.scene != null && body.inScene) {
            body.actor.removeFrom(body.scene);
            body.inScene = false;
            // Only a body that has been awake in a scene knows there what it rests on.
            body.keepAwake();
        }
    }

    private static void driveFree(Body body, Actor free, PhysxScene in, StepParameters step) {
        in.stir();
        if (body.interlocked) {
            body.interlocked = false;
            free.setInterlocked();
        }
        if (body.gentle ? body.disturbed : body.sleepDetector.isChurning()) {
            body.gentle = !body.gentle;
            free.setGentle(body.gentle);
        }
        if (body.disturbed) {
            body.loads.take();
            free.setMotion(in, body.velocity, body.spin);
        }
        body.loads.applyForces(free, in, step.seconds());
        if (body.bulky) {
            free.setSwept(body.scale < 1 || body.velocity.length() > UNSWEPT_SPEED);
        }
        body.sleepDetector.setSwinging(body.jointed || body.loads.isForced());
        free.setRigour(
                body.jointed
                        ? Actor.Rigour.JOINTED
                        : body.loads.isForced() ? Actor.Rigour.BALANCED : Actor.Rigour.USUAL);
        double least = body.jointed ? Math.max(body.jointInertia, 0.97 * body.leastInertia) : 0;
        body.jointInertia = 0;
        if (least != body.leastInertia) {
            body.leastInertia = least;
            free.setLeastInertia(in, least);
        }
        SleepDetector.Verdict verdict =
                body.roused
                        ? SleepDetector.Verdict.GOES_ON
                        : body.sleepDetector.follow(
                                body.pose, body.velocity, body.spin, body.radius(), step);
        if (verdict == SleepDetector.Verdict.GOES_ON) {
            free.wake();
        } else if (verdict == SleepDetector.Verdict.RESTS && step.lulls()) {
            free.sleep();
            body.sleepDetector.stop();
        }
        body.disturbed = false;
        body.roused = false;
    }
}
