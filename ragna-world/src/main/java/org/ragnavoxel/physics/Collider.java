package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/**
 * The shape of a {@link RigidBody}, around its entity's position. Sizes are in metres, from 0.01 to
 * 100. Immutable: make it on any thread, and share it between bodies.
 */
public final class Collider {
    static final double MIN_METRES = 0.01;
    static final double MAX_METRES = 100;

    /** The saved form: voxels, or else a box by half its size, or else a capsule. */
    record Data(
            @Nullable VoxelShape voxels,
            double halfX,
            double halfY,
            double halfZ,
            double radius,
            double height) {}

    final CollisionShape shape;

    Collider(CollisionShape shape) {
        this.shape = shape;
    }

    /** Returns a box of a size. */
    public static Collider box(double sizeXMetres, double sizeYMetres, double sizeZMetres) {
        var size =
                new Vector3d(
                        size("sizeXMetres", sizeXMetres),
                        size("sizeYMetres", sizeYMetres),
                        size("sizeZMetres", sizeZMetres));
        return new Collider(new CollisionShape.Cuboid(size.mul(0.5)));
    }

    /** Returns a ball. */
    public static Collider sphere(double radiusMetres) {
        return capsule(radiusMetres, 2 * radiusMetres);
    }

    /** Returns an upright cylinder with round ends, which count towards its height. */
    public static Collider capsule(double radiusMetres, double heightMetres) {
        Checks.within("radiusMetres", radiusMetres, MIN_METRES / 2, MAX_METRES / 2);
        Checks.within("heightMetres", heightMetres, 2 * radiusMetres, MAX_METRES);
        return new Collider(
                new CollisionShape.Capsule(radiusMetres, heightMetres / 2 - radiusMetres));
    }

    /**
     * Fits convex hulls to the first frame of a model, with its pivot at the entity's position and
     * its mass from its materials. Rays hit the voxels themselves. It visits every brick, so give a
     * large model to a worker.
     *
     * @throws IllegalArgumentException if the frame has no solid voxel
     */
    public static Collider of(ObjectModel model) {
        VoxelShape solid =
                VoxelShape.of(
                        model.frame(0), new PhysicsMaterials(model.palette(), 0), model.pivot());
        if (solid == null) {
            throw new IllegalArgumentException(model + " has no solid voxel to collide with");
        }
        size("A model's size", 2 * solid.half().get(solid.half().maxComponent()));
        return new Collider(requireNearPivot(solid));
    }

    static VoxelShape requireNearPivot(VoxelShape shape) {
        Checks.within(
                "The distance from a model's pivot", shape.middle().length(), 0, 10 * MAX_METRES);
        return shape;
    }

    Data toData() {
        return switch (shape) {
            case VoxelShape voxels -> new Data(voxels, 0, 0, 0, 0, 0);
            case CollisionShape.Cuboid(Vector3dc half) ->
                    new Data(null, half.x(), half.y(), half.z(), 0, 0);
            case CollisionShape.Capsule(double radius, double reach) ->
                    new Data(null, 0, 0, 0, radius, Math.min(2 * (radius + reach), MAX_METRES));
        };
    }

    static Collider fromData(Data data) {
        if (data.voxels != null) {
            return new Collider(data.voxels);
        }
        return data.radius == 0
                ? box(2 * data.halfX, 2 * data.halfY, 2 * data.halfZ)
                : capsule(data.radius, data.height);
    }

    private static double size(String name, double metres) {
        return Checks.within(name, metres, MIN_METRES, MAX_METRES);
    }
}
