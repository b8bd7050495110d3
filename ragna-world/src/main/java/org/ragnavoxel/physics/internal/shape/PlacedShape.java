package org.ragnavoxel.physics.internal.shape;

import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.query.VoxelFilter;

/** A shape that is scaled, rotated and then moved, in the world or within a compound. */
public record PlacedShape(
        CollisionShape shape, Vector3dc position, Quaterniondc rotation, double scale) {
    /** Leaves a shape upright and at its own size. */
    public static PlacedShape at(CollisionShape shape, Vector3dc position) {
        return new PlacedShape(shape, position, new Quaterniond(), 1);
    }

    /** Writes the corners of a box around a shape that has such a place. */
    public static void bounds(
            CollisionShape shape,
            Vector3dc position,
            Quaterniondc rotation,
            double scale,
            Vector3d min,
            Vector3d max) {
        var turned = new Matrix3d().rotation(rotation);
        Vector3dc half = shape.half();
        double x = scale * reach(turned.m00, turned.m10, turned.m20, half);
        double y = scale * reach(turned.m01, turned.m11, turned.m21, half);
        double z = scale * reach(turned.m02, turned.m12, turned.m22, half);
        turned.transform(shape.middle(), max).mul(scale).add(position).sub(x, y, z, min);
        max.add(x, y, z);
    }

    public void bounds(Vector3d min, Vector3d max) {
        bounds(shape, position, rotation, scale, min, max);
    }

    /** Returns a point of the shape's own space in the outer one. */
    public Vector3d toOuter(Vector3dc local) {
        return rotation.transformUnit(local.mul(scale, new Vector3d())).add(position);
    }

    /** Returns a point of the outer space in the shape's own. */
    public Vector3d toLocal(Vector3dc outer) {
        return rotation.transformInverseUnit(outer.sub(position, new Vector3d())).div(scale);
    }

    /** Returns a part of this shape, placed in the outer space. */
    public PlacedShape place(PlacedShape part) {
        return new PlacedShape(
                part.shape,
                toOuter(part.position),
                rotation.mul(part.rotation, new Quaterniond()),
                scale * part.scale);
    }

    public double mass() {
        return shape.mass() * scale * scale * scale;
    }

    /** Does what {@link CollisionShape#enter} does, in the outer space. */
    public CollisionShape.@Nullable Entry enter(
            Vector3dc origin, Vector3dc direction, double maxMetres) {
        return enter(origin, direction, maxMetres, VoxelFilter.SOLID);
    }

    /** Does the same, and passes through the solid voxels that a filter refuses. */
    public CollisionShape.@Nullable Entry enter(
            Vector3dc origin, Vector3dc direction, double maxMetres, VoxelFilter voxels) {
        CollisionShape.Entry entry =
                shape.enter(
                        toLocal(origin),
                        rotation.transformInverseUnit(direction, new Vector3d()),
                        maxMetres / scale,
                        voxels);
        return entry == null
                ? null
                : new CollisionShape.Entry(
                        entry.distance() * scale,
                        rotation.transformUnit(entry.normal(), new Vector3d()),
                        entry.id());
    }

    private static double reach(double x, double y, double z, Vector3dc half) {
        return Math.abs(x) * half.x() + Math.abs(y) * half.y() + Math.abs(z) * half.z();
    }
}
