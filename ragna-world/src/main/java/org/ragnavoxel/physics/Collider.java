package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.shape.Shape;
import org.ragnavoxel.physics.internal.shape.Solid;

/**
 * The shape of a {@link RigidBody}, around its entity's position. Sizes are in metres, from 0.01 to
 * 100. Immutable: make it on any thread, and share it between bodies.
 */
public final class Collider {
    static final double MIN_METRES = 0.01;
    static final double MAX_METRES = 100;

    final Shape shape;

    Collider(Shape shape) {
        this.shape = shape;
    }

    /** Returns a box of a size. */
    public static Collider box(double sizeX, double sizeY, double sizeZ) {
        var size = new Vector3d(size("sizeX", sizeX), size("sizeY", sizeY), size("sizeZ", sizeZ));
        return new Collider(new Shape.Cuboid(size.mul(0.5)));
    }

    /** Returns a ball. */
    public static Collider sphere(double radius) {
        return capsule(radius, 2 * radius);
    }

    /** Returns an upright cylinder with round ends, which count towards its height. */
    public static Collider capsule(double radius, double height) {
        Checks.within("radius", radius, MIN_METRES / 2, MAX_METRES / 2);
        Checks.within("height", height, 2 * radius, MAX_METRES);
        return new Collider(new Shape.Capsule(radius, height / 2 - radius));
    }

    /**
     * Fits convex hulls to the first frame of a model, with its pivot at the entity's position and
     * its mass from its materials. Rays hit the voxels themselves. It visits every brick, so give a
     * large model to a worker.
     *
     * @throws IllegalArgumentException if the frame has no solid voxel
     */
    public static Collider of(ObjectModel model) {
        Solid solid = Solid.of(model.frame(0), new Matter(model.palette(), 0), model.pivot());
        if (solid == null) {
            throw new IllegalArgumentException(model + " has no solid voxel to collide with");
        }
        size("A model's size", 2 * solid.half().get(solid.half().maxComponent()));
        Checks.within(
                "The distance from a model's pivot", solid.middle().length(), 0, 10 * MAX_METRES);
        return new Collider(solid);
    }

    private static double size(String name, double metres) {
        return Checks.within(name, metres, MIN_METRES, MAX_METRES);
    }
}
