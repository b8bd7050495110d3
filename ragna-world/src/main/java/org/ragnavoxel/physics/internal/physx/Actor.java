package org.ragnavoxel.physics.internal.physx;

import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import physx.common.PxMat33;
import physx.common.PxQuat;
import physx.common.PxVec3;
import physx.extensions.PxMassProperties;
import physx.physics.PxActorFlagEnum;
import physx.physics.PxForceModeEnum;
import physx.physics.PxMaterial;
import physx.physics.PxRigidBodyFlagEnum;
import physx.physics.PxRigidDynamic;

/** A body in PhysX. Any thread may make one; the rest is done between steps. */
public final class Actor implements AutoCloseable {
    /** In metres a second. */
    public static final float MAX_SPEED = 250;

    /** In radians a second, for the smallest bodies. */
    public static final float MAX_SPIN = 500;

    private static final double MAX_SPIN_OF_LARGE = 40;
    private static final double MAX_RIM_SPEED = 80;
    private static final double SHARD_CUBIC_METRES = 2;

    /** Of the sum of the moments of inertia. Less is lost in a float, and 0 would be infinite. */
    private static final double LEAST_MOMENT = 1e-6;

    /** What an actor is made from. The mass is that of the scaled shape. */
    public record Settings(
            CollisionShape shape,
            double scale,
            double mass,
            double friction,
            double bounce,
            Drag drag) {}

    /** The shares of its velocity and of its spin that an actor loses in a second. */
    public record Drag(double linear, double angular) {
        /** Voxels are rougher than their hulls, and small ones would not roll as far. */
        public static Drag usual(CollisionShape shape, double linear) {
            return new Drag(
                    linear,
                    shape instanceof VoxelShape solid && solid.cubicMetres() < 1 ? 1.2 : 0.25);
        }
    }

    /** How closely an actor is followed. */
    public enum Rigour {
        /** PhysX calms it while it is slow, by less gravity, and soon puts it to sleep. */
        USUAL,

        /** It is in a balance of forces, or swings, which either of those would spoil. */
        BALANCED,

        /** The same, with enough passes of the solver for a chain not to stretch. */
        JOINTED
    }

    /** It may be read between steps. */
    public final ActorState state;

    final PxRigidDynamic body;

    private final CollisionShape shape;
    private final ActorShapes shapes;
    private final Surfaces surfaces;
    private final Surfaces.Surface surface;
    private double scale;
    private @Nullable Filter filter;
    private @Nullable Rigour rigour;
    private final Vector3d inertia = new Vector3d();
    private boolean swept = true;
    private boolean closed;

    public Actor(Settings settings) {
        Natives natives = Natives.load();
        shape = settings.shape;
        scale = settings.scale;
        surfaces = natives.surfaces;
        surface = new Surfaces.Surface((float) settings.friction, (float) settings.bounce);
        PxMaterial material = surfaces.acquire(surface);
        try (var scratch = Scratch.forOneCall()) {
            body = natives.physics.createRigidDynamic(scratch.pose(0, 0, 0));
            shapes = new ActorShapes(scratch, body, material, shape, scale);
            setMass(scratch, settings.mass);
        }
        state = new ActorState(body);
        measureReach();
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, true);
        body.setMaxLinearVelocity(MAX_SPEED);
        body.setActorFlag(PxActorFlagEnum.eSEND_SLEEP_NOTIFIES, true);
        setGentle(false);
        body.setLinearDamping((float) settings.drag.linear);
        body.setAngularDamping((float) settings.drag.angular);
        setRigour(Rigour.USUAL);
    }

    /** Returns how fast a body can spin. A small ball or a wheel must, to roll at any speed. */
    public static double maxSpin(CollisionShape shape, double scale) {
        return shape instanceof VoxelShape
                ? MAX_SPIN_OF_LARGE
                : Math.clamp(
                        MAX_RIM_SPEED / scale / shape.half().length(), MAX_SPIN_OF_LARGE, MAX_SPIN);
    }

    /** Returns the number that a contact knows it by. */
    public long id() {
        return body.getAddress();
    }

    public void addTo(PhysxScene scene, BodyPose pose) {
        setPose(scene, pose);
        scene.scene.addActor(body);
        scene.states.put(id(), state);
        scene.stir();
    }

    /** Takes it out of its scene, and wakes what it touched. It keeps its velocities. */
    public void removeFrom(PhysxScene scene) {
        scene.scene.removeActor(body);
        scene.states.remove(id());
        scene.stir();
    }

    public void setFilter(Filter filter) {
        if (!filter.equals(this.filter)) {
            this.filter = filter;
            shapes.setFilter(
                    filter,
                    shape instanceof VoxelShape solid && solid.cubicMetres() < SHARD_CUBIC_METRES);
        }
    }

    /** Gives it another size, and the mass that goes with that. */
    public void setScale(double next, double mass) {
        if (next != scale) {
            scale = next;
            try (var scratch = Scratch.forOneCall()) {
                shapes.setScale(scratch, next);
                setMass(scratch, mass);
            }
            measureReach();
        }
    }

    public void setPose(PhysxScene scene, BodyPose pose) {
        body.setGlobalPose(scene.local(pose), false);
        state.inDoubt = true;
    }

    /** Makes a held actor arrive at a pose by the end of the next step. */
    public void moveTo(PhysxScene scene, BodyPose pose) {
        body.setKinematicTarget(scene.local(pose));
        state.guided = true;
    }

    /** Holds it still, so that it stops others and nothing moves it, or lets it go. */
    public void setHeld(boolean held) {
        // PhysX refuses the two flags together.
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, false);
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eKINEMATIC, held);
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, swept && !held);
        state.held = held;
        state.guided = false;
        state.inDoubt = true;
    }

    /** Sets whether an actor that is not held has continuous collision detection (CCD). */
    public void setSwept(boolean next) {
        if (next != swept) {
            swept = next;
            body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, next);
        }
    }

    /** Sets the velocities of an actor that is not held. */
    public void setMotion(PhysxScene scene, Vector3dc velocity, Vector3dc spin) {
        body.setLinearVelocity(scene.scratch.vector(velocity));
        body.setAngularVelocity(scene.scratch.vector(spin));
        state.setMotion(velocity, spin);
    }

    /** Adds to them during the next step, without keeping it awake. */
    public void accelerate(PhysxScene scene, Vector3dc velocity, Vector3dc spin) {
        body.addForce(scene.scratch.vector(velocity), PxForceModeEnum.eVELOCITY_CHANGE, false);
        body.addTorque(scene.scratch.vector(spin), PxForceModeEnum.eVELOCITY_CHANGE, false);
    }

    /** Sets whether it is eased out of what it overlaps, or pushed out briskly. */
    public void setGentle(boolean gentle) {
        body.setMaxDepenetrationVelocity(gentle ? 0.15f : 3);
    }

    /** Has it part at a pace between those: briskly a cracked wall bursts, and gently it melts. */
    public void setInterlocked() {
        body.setMaxDepenetrationVelocity(0.9f);
    }

    public void setRigour(Rigour next) {
        if (next != rigour) {
            rigour = next;
            // Both are energies for a kilogram.
            body.setSleepThreshold(next == Rigour.USUAL ? 0.01f : 5e-5f);
            body.setStabilizationThreshold(next == Rigour.USUAL ? 0.0025f : 0);
            boolean jointed = next == Rigour.JOINTED;
            body.setSolverIterationCounts(jointed ? 32 : 4, jointed ? 4 : 1);
        }
    }

    /** Raises its inertia about each axis to a value, or with 0 gives it its own again. */
    public void setLeastInertia(PhysxScene scene, double least) {
        body.setMassSpaceInertiaTensor(
                scene.scratch.vector(inertia.max(new Vector3d(least), new Vector3d())));
    }

    /** Keeps an actor that is not held from sleeping for the next 0.4 s. */
    public void wake() {
        body.wakeUp();
        state.inDoubt |= state.isAsleep();
    }

    public void sleep() {
        body.putToSleep();
        state.inDoubt = true;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            body.release();
            surfaces.release(surface);
        }
    }

    private void measureReach() {
        state.reach =
                (float)
                        (scale
                                * (shape.half().length()
                                        + shape.middle().distance(shape.centreOfMass())));
    }

    private void setMass(Scratch scratch, double mass) {
        Matrix3dc tensor = shape.inertiaPerKg();
        // Brought to a size of about one, since PhysX's tolerances are absolute.
        double size = tensor.m00() + tensor.m11() + tensor.m22();
        var axes = PxQuat.createAt(scratch, Scratch::allocate);
        PxMat33 matrix = scratch.matrix(tensor.scale(1 / size, new Matrix3d()));
        PxVec3 principal = PxMassProperties.getMassSpaceInertia(matrix, axes);
        Vector3d moments = Scratch.read(principal, new Vector3d()).max(new Vector3d(LEAST_MOMENT));
        Vector3d centre = shape.centreOfMass().mul(scale, new Vector3d());
        var rotation = new Quaterniond(axes.getX(), axes.getY(), axes.getZ(), axes.getW());
        body.setCMassLocalPose(scratch.pose(centre.x, centre.y, centre.z, rotation));
        body.setMass((float) mass);
        body.setMaxAngularVelocity((float) maxSpin(shape, scale));
        body.setMassSpaceInertiaTensor(
                scratch.vector(moments.mul(size * mass * scale * scale, inertia)));
    }
}
