package org.ragnavoxel.physics.internal.shape;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.query.VoxelFilter;

/** Several shapes that move as one. No part is a compound itself. */
public record Compound(
        List<PlacedShape> parts,
        double mass,
        Vector3dc centreOfMass,
        Matrix3dc inertiaPerKg,
        Vector3dc core,
        Vector3dc middle,
        Vector3dc half)
        implements CollisionShape {
    /** Measures at least one part. */
    public static Compound of(List<PlacedShape> parts) {
        double mass = 0;
        var centre = new Vector3d();
        var min = new Vector3d(Double.POSITIVE_INFINITY);
        var max = new Vector3d(Double.NEGATIVE_INFINITY);
        var low = new Vector3d();
        var high = new Vector3d();
        for (PlacedShape part : parts) {
            mass += part.mass();
            centre.fma(part.mass(), part.toOuter(part.shape().centreOfMass()));
            part.bounds(low, high);
            min.min(low);
            max.max(high);
        }
        centre.div(mass);
        var inertia = new Matrix3d().zero();
        for (PlacedShape part : parts) {
            double share = part.mass() / mass;
            inertia.add(
                    Inertia.rotated(part.shape().inertiaPerKg(), part.rotation(), new Matrix3d())
                            .scale(share * part.scale() * part.scale()));
            inertia.add(
                    Inertia.ofPoint(share, part.toOuter(part.shape().centreOfMass()).sub(centre)));
        }
        PlacedShape heaviest =
                Collections.max(parts, Comparator.comparingDouble(PlacedShape::mass));
        return new Compound(
                List.copyOf(parts),
                mass,
                centre,
                inertia,
                heaviest.toOuter(heaviest.shape().core()),
                min.add(max, new Vector3d()).mul(0.5),
                max.sub(min).mul(0.5));
    }

    @Override
    public @Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres) {
        return enter(origin, direction, maxMetres, VoxelFilter.SOLID);
    }

    @Override
    public @Nullable Entry enter(
            Vector3dc origin, Vector3dc direction, double maxMetres, VoxelFilter voxels) {
        Entry nearest = null;
        for (PlacedShape part : parts) {
            Entry entry =
                    part.enter(
                            origin,
                            direction,
                            nearest == null ? maxMetres : nearest.distance(),
                            voxels);
            nearest = entry == null ? nearest : entry;
        }
        return nearest;
    }
}
