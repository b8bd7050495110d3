package org.ragnavoxel.physics.internal.physx;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.Compound;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import physx.PxTopLevelFunctions;
import physx.common.PxTransform;
import physx.cooking.PxConvexFlagEnum;
import physx.cooking.PxConvexMeshDesc;
import physx.geometry.PxBoxGeometry;
import physx.geometry.PxCapsuleGeometry;
import physx.geometry.PxConvexMesh;
import physx.geometry.PxConvexMeshGeometry;
import physx.geometry.PxGeometry;
import physx.geometry.PxMeshScale;
import physx.physics.PxMaterial;
import physx.physics.PxRigidActor;
import physx.physics.PxShape;

/** The convex shapes that stand for a collider in PhysX. Their actor owns them. */
final class ActorShapes {
    /** PhysX lays a capsule along X. */
    private static final Quaterniondc UPRIGHT = new Quaterniond().rotateZ(Math.PI / 2);

    /** A ball is a very short capsule, since PhysX's spheres hop at the border of every mesh. */
    private static final float LEAST_REACH = 1e-5f;

    // Contacts are sought within a share of a body's size. PhysX's own 2 cm for all, which is the
    // most here, makes a heap of shards cost nearly twice as much.
    private static final double CONTACT_SHARE = 0.01;
    private static final double LEAST_CONTACT_METRES = 0.004;
    private static final double MOST_CONTACT_METRES = 0.02;

    /** Makes a geometry at a multiple of its first size. */
    private interface Form {
        PxGeometry scaled(Scratch scratch, float factor);
    }

    private record Part(PxShape shape, Form form, Vector3dc position, Quaterniondc rotation) {
        PxTransform pose(Scratch scratch, double factor) {
            return scratch.pose(
                    factor * position.x(), factor * position.y(), factor * position.z(), rotation);
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final PxRigidActor actor;
    private final PxMaterial material;
    private final double firstScale;
    private final double size;

    ActorShapes(
            Scratch scratch,
            PxRigidActor actor,
            PxMaterial material,
            CollisionShape shape,
            double scale) {
        this.actor = actor;
        this.material = material;
        firstScale = scale;
        size = shape.longestEdge();
        add(scratch, new PlacedShape(shape, new Vector3d(), new Quaterniond(), scale));
        setContactOffset(scale);
    }

    void setScale(Scratch scratch, double scale) {
        double factor = scale / firstScale;
        for (Part part : parts) {
            part.shape.setGeometry(part.form.scaled(scratch, (float) factor));
            part.shape.setLocalPose(part.pose(scratch, factor));
        }
        setContactOffset(scale);
    }

    void setFilter(Filter filter, boolean small) {
        filter.applyTo(parts.stream().map(Part::shape).toList(), small);
    }

    private void setContactOffset(double scale) {
        double metres =
                Math.clamp(CONTACT_SHARE * size * scale, LEAST_CONTACT_METRES, MOST_CONTACT_METRES);
        parts.forEach(part -> part.shape.setContactOffset((float) metres));
    }

    private void add(Scratch scratch, PlacedShape placed) {
        float scale = (float) placed.scale();
        switch (placed.shape()) {
            case CollisionShape.Cuboid(Vector3dc half) ->
                    attach(
                            scratch,
                            box(half.mul(scale, new Vector3d())),
                            placed.position(),
                            placed.rotation());
            case CollisionShape.Capsule(double radius, double reach) ->
                    attach(
                            scratch,
                            capsule((float) radius * scale, (float) reach * scale),
                            placed.position(),
                            placed.rotation().mul(UPRIGHT, new Quaterniond()));
            case VoxelShape solid -> solid.hulls().forEach(points -> hull(scratch, placed, points));
            case Compound compound ->
                    compound.parts().forEach(part -> add(scratch, placed.place(part)));
        }
    }

    private void hull(Scratch scratch, PlacedShape placed, float[] given) {
        float[] points = new float[given.length];
        var min = new Vector3d(Double.POSITIVE_INFINITY);
        var max = new Vector3d(Double.NEGATIVE_INFINITY);
        for (int i = 0; i < points.length; i++) {
            points[i] = (float) placed.scale() * given[i];
            min.setComponent(i % 3, Math.min(min.get(i % 3), given[i]));
            max.setComponent(i % 3, Math.max(max.get(i % 3), given[i]));
        }
        PxConvexMesh mesh = cook(scratch, points);
        if (mesh == null) {
            Vector3d middle = placed.toOuter(min.add(max, new Vector3d()).mul(0.5));
            attach(scratch, box(max.sub(min).mul(placed.scale() / 2)), middle, placed.rotation());
        } else {
            attach(scratch, convex(mesh), placed.position(), placed.rotation());
            mesh.release();
        }
    }

    private void attach(Scratch scratch, Form form, Vector3dc position, Quaterniondc rotation) {
        PxShape shape = Natives.load().physics.createShape(form.scaled(scratch, 1), material, true);
        var part = new Part(shape, form, position, rotation);
        shape.setLocalPose(part.pose(scratch, 1));
        actor.attachShape(shape);
        shape.release();
        parts.add(part);
    }

    private static @Nullable PxConvexMesh cook(Scratch scratch, float[] points) {
        PxConvexMeshDesc desc = PxConvexMeshDesc.createAt(scratch, Scratch::allocate);
        desc.setPoints(scratch.triples(points));
        desc.getFlags().raise(PxConvexFlagEnum.eCOMPUTE_CONVEX);
        desc.getFlags().raise(PxConvexFlagEnum.eSHIFT_VERTICES);
        return PxTopLevelFunctions.CreateConvexMesh(Natives.load().cooking, desc);
    }

    private static Form box(Vector3dc half) {
        return (scratch, factor) ->
                PxBoxGeometry.createAt(
                        scratch,
                        Scratch::allocate,
                        factor * (float) half.x(),
                        factor * (float) half.y(),
                        factor * (float) half.z());
    }

    private static Form capsule(float radius, float reach) {
        return (scratch, factor) ->
                PxCapsuleGeometry.createAt(
                        scratch,
                        Scratch::allocate,
                        factor * radius,
                        Math.max(factor * reach, LEAST_REACH));
    }

    private static Form convex(PxConvexMesh mesh) {
        return (scratch, factor) ->
                PxConvexMeshGeometry.createAt(
                        scratch,
                        Scratch::allocate,
                        mesh,
                        PxMeshScale.createAt(scratch, Scratch::allocate, factor));
    }
}
