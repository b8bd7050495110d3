package org.ragnavoxel.physics.internal.physx;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import physx.PxTopLevelFunctions;
import physx.common.PxQuat;
import physx.common.PxTransform;
import physx.cooking.PxConvexFlagEnum;
import physx.cooking.PxConvexMeshDesc;
import physx.extensions.PxRigidBodyExt;
import physx.geometry.PxBoxGeometry;
import physx.geometry.PxCapsuleGeometry;
import physx.geometry.PxConvexMesh;
import physx.geometry.PxConvexMeshGeometry;
import physx.geometry.PxGeometry;
import physx.geometry.PxSphereGeometry;
import physx.physics.PxForceModeEnum;
import physx.physics.PxMaterial;
import physx.physics.PxRigidBodyFlagEnum;
import physx.physics.PxRigidDynamic;
import physx.physics.PxShape;

/** A body in PhysX. Any thread may make one; the rest is done between steps. */
public final class Actor implements AutoCloseable {
    /** In metres a second. */
    public static final float MAX_SPEED = 250;

    /** In radians a second. */
    public static final float MAX_SPIN = 40;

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

    private final PxRigidDynamic body;
    private final Surfaces surfaces;
    private final Surfaces.Surface surface;
    private boolean closed;

    public Actor(Settings settings) {
        Natives natives = Natives.load();
        surfaces = natives.surfaces;
        surface = new Surfaces.Surface((float) settings.friction, (float) settings.bounce);
        PxMaterial material = surfaces.acquire(surface);
        try (var scratch = Scratch.forOneCall()) {
            body = natives.physics.createRigidDynamic(scratch.pose(0, 0, 0));
            new Shapes(natives, scratch, material, body)
                    .add(settings.shape, (float) settings.scale);
            Vector3d centre = settings.shape.centreOfMass().mul(settings.scale, new Vector3d());
            PxRigidBodyExt.setMassAndUpdateInertia(
                    body, (float) settings.mass, scratch.vector(centre));
        }
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, true);
        body.setMaxLinearVelocity(MAX_SPEED);
        body.setMaxAngularVelocity(MAX_SPIN);
        setGentle(false);
        body.setLinearDamping((float) settings.drag.linear);
        body.setAngularDamping((float) settings.drag.angular);
        body.setSleepThreshold(0.01f);
    }

    /** Returns the number that a contact knows it by. */
    public long id() {
        return body.getAddress();
    }

    public void addTo(PhysxScene scene) {
        scene.scene.addActor(body);
    }

    public void setPose(PhysxScene scene, BodyPose pose) {
        body.setGlobalPose(scene.local(pose), false);
    }

    /** Makes a held actor arrive at a pose by the end of the next step. */
    public void moveTo(PhysxScene scene, BodyPose pose) {
        body.setKinematicTarget(scene.local(pose));
    }

    /** Holds it still, so that it stops others and nothing moves it, or lets it go. */
    public void setHeld(boolean held) {
        // PhysX refuses the two flags together.
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, false);
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eKINEMATIC, held);
        body.setRigidBodyFlag(PxRigidBodyFlagEnum.eENABLE_CCD, !held);
    }

    /** Sets the velocities of an actor that is not held, adds an angular impulse, and wakes it. */
    public void setMotion(PhysxScene scene, Vector3dc velocity, Vector3dc spin, Vector3dc twist) {
        body.setLinearVelocity(scene.scratch.vector(velocity));
        body.setAngularVelocity(scene.scratch.vector(spin));
        if (twist.lengthSquared() > 0) {
            body.addTorque(scene.scratch.vector(twist), PxForceModeEnum.eIMPULSE);
        }
        body.wakeUp();
    }

    /** Sets whether it is eased out of what it overlaps, or pushed out briskly. */
    public void setGentle(boolean gentle) {
        body.setMaxDepenetrationVelocity(gentle ? 0.15f : 3);
    }

    public boolean isAsleep() {
        return body.isSleeping();
    }

    public void sleep() {
        body.putToSleep();
    }

    public void read(PhysxScene scene, BodyPose pose, Vector3d velocity, Vector3d spin) {
        PxTransform now = body.getGlobalPose();
        Scratch.read(now.getP(), pose.position).add(scene.origin());
        PxQuat q = now.getQ();
        pose.rotation.set(q.getX(), q.getY(), q.getZ(), q.getW()).normalize();
        Scratch.read(body.getLinearVelocity(), velocity);
        Scratch.read(body.getAngularVelocity(), spin);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            body.release();
            surfaces.release(surface);
        }
    }

    /** Gives a body its shapes. */
    private record Shapes(
            Natives natives, Scratch scratch, PxMaterial material, PxRigidDynamic body) {
        void add(CollisionShape shape, float scale) {
            switch (shape) {
                case CollisionShape.Cuboid(Vector3dc half) ->
                        box(new Vector3d(), half.mul(scale, new Vector3d()));
                case CollisionShape.Capsule capsule ->
                        capsule((float) capsule.radius() * scale, (float) capsule.reach() * scale);
                case VoxelShape solid -> solid.hulls().forEach(points -> hull(points, scale));
            }
        }

        private void box(Vector3d at, Vector3d half) {
            attach(
                    PxBoxGeometry.createAt(
                            scratch,
                            Scratch::allocate,
                            (float) half.x,
                            (float) half.y,
                            (float) half.z),
                    scratch.pose(at.x, at.y, at.z));
        }

        private void capsule(float radius, float reach) {
            // PhysX lays a capsule along X.
            attach(
                    reach > 0
                            ? PxCapsuleGeometry.createAt(scratch, Scratch::allocate, radius, reach)
                            : PxSphereGeometry.createAt(scratch, Scratch::allocate, radius),
                    scratch.pose(0, 0, 0, new Quaterniond().rotateZ(Math.PI / 2)));
        }

        private void hull(float[] given, float scale) {
            float[] points = new float[given.length];
            var min = new Vector3d(Double.POSITIVE_INFINITY);
            var max = new Vector3d(Double.NEGATIVE_INFINITY);
            for (int i = 0; i < points.length; i++) {
                points[i] = scale * given[i];
                min.setComponent(i % 3, Math.min(min.get(i % 3), points[i]));
                max.setComponent(i % 3, Math.max(max.get(i % 3), points[i]));
            }
            PxConvexMeshDesc desc = PxConvexMeshDesc.createAt(scratch, Scratch::allocate);
            desc.setPoints(scratch.triples(points));
            desc.getFlags().raise(PxConvexFlagEnum.eCOMPUTE_CONVEX);
            desc.getFlags().raise(PxConvexFlagEnum.eSHIFT_VERTICES);
            PxConvexMesh mesh = PxTopLevelFunctions.CreateConvexMesh(natives.cooking, desc);
            if (mesh == null) {
                box(min.add(max, new Vector3d()).mul(0.5), max.sub(min).mul(0.5));
            } else {
                attach(
                        PxConvexMeshGeometry.createAt(scratch, Scratch::allocate, mesh),
                        scratch.pose(0, 0, 0));
                mesh.release();
            }
        }

        private void attach(PxGeometry geometry, PxTransform pose) {
            PxShape shape = natives.physics.createShape(geometry, material, true);
            shape.setLocalPose(pose);
            shape.setSimulationFilterData(scratch.filter());
            body.attachShape(shape);
            shape.release();
        }
    }
}
