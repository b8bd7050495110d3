package org.ragnavoxel.physics.internal.shape;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.query.VoxelFilter;

/**
 * The shape of some voxels: convex hulls to collide with, and the voxels themselves for rays.
 *
 * @param pivot the point of the cells' own space that is zero in the shape's
 * @param count how many solid cells there are
 * @param ids their ids
 * @param mainId that which has the most hard cells
 * @param friction the mean over those
 * @param hulls for each, the X, Y and Z of the points that span it
 */
public record VoxelShape(
        VoxelVolume cells,
        PhysicsMaterials materials,
        Vector3dc pivot,
        long count,
        BitSet ids,
        int mainId,
        double friction,
        double mass,
        Vector3dc centreOfMass,
        Matrix3dc inertiaPerKg,
        Vector3dc core,
        Vector3dc middle,
        Vector3dc half,
        List<float[]> hulls)
        implements CollisionShape {
    /**
     * Measures cells, and returns null if none is solid.
     *
     * @param pivot null for the centre of mass
     */
    public static @Nullable VoxelShape of(
            VoxelVolume cells, PhysicsMaterials materials, @Nullable Vector3dc pivot) {
        return of(cells, materials, pivot, HullFitter.MOST_HULLS, null);
    }

    /** Returns the same shape, with the help of workers if it is large. */
    public static @Nullable VoxelShape of(
            VoxelVolume cells,
            PhysicsMaterials materials,
            @Nullable Vector3dc pivot,
            JobSystem jobs) {
        return of(cells, materials, pivot, HullFitter.MOST_HULLS, jobs);
    }

    /** Does the same with a few rough hulls, for what is about to break. */
    public static @Nullable VoxelShape rough(VoxelVolume cells, PhysicsMaterials materials) {
        return of(cells, materials, null, HullFitter.ROUGH_HULLS, null);
    }

    private static @Nullable VoxelShape of(
            VoxelVolume cells,
            PhysicsMaterials materials,
            @Nullable Vector3dc pivot,
            int mostHulls,
            @Nullable JobSystem jobs) {
        var properties = new MassProperties(cells, materials);
        long count = properties.hardCells + properties.softCells;
        if (count == 0) {
            return null;
        }
        Vector3dc zero = pivot == null ? properties.centre : pivot;
        var fitted = new HullFitter(cells, materials, properties, zero, mostHulls, jobs);
        return new VoxelShape(
                cells,
                materials,
                zero,
                count,
                properties.ids,
                properties.mainId(),
                properties.friction(),
                properties.mass,
                properties.centre.sub(zero, new Vector3d()),
                properties.inertiaPerKg,
                fitted.core,
                properties.min.add(properties.max, new Vector3d()).mul(0.5).sub(zero),
                properties.max.sub(properties.min, new Vector3d()).mul(0.5),
                List.copyOf(fitted.hulls));
    }

    /** Returns a shape with its cells' box, but no count, mass or hull. It takes no time. */
    public static VoxelShape unmeasured(
            VoxelVolume cells, PhysicsMaterials materials, Vector3dc pivot) {
        Region all = cells.region();
        Vector3d half =
                new Vector3d(all.sizeX(), all.sizeY(), all.sizeZ()).mul(all.cellMetres() / 2);
        Vector3d middle =
                new Vector3d(all.minX(), all.minY(), all.minZ())
                        .mul(all.cellMetres())
                        .add(half)
                        .sub(pivot);
        return new VoxelShape(
                cells,
                materials,
                pivot,
                0,
                new BitSet(),
                Palette.AIR,
                0,
                0,
                middle,
                new Matrix3d(),
                middle,
                middle,
                half,
                List.of());
    }

    /** Returns this, or if it is {@link #unmeasured} and has solid cells, their shape. */
    public VoxelShape measured() {
        return count > 0 ? this : Objects.requireNonNullElse(of(cells, materials, pivot), this);
    }

    public double cubicMetres() {
        double cell = cells.region().cellMetres();
        return count * (cell * cell * cell);
    }

    /** Returns a distance from its pivot that no cell lies beyond. */
    public double reachMetres() {
        return middle.length() + half.length();
    }

    /** Returns about how much heap it keeps alive. */
    public long bytes() {
        return cells.bytes() + 512L * (1 + hulls.size());
    }

    @Override
    public @Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres) {
        return enter(origin, direction, maxMetres, VoxelFilter.SOLID);
    }

    @Override
    public @Nullable Entry enter(
            Vector3dc origin, Vector3dc direction, double maxMetres, VoxelFilter voxels) {
        RayInterval span = RayInterval.through(middle, half, origin, direction);
        if (span == null) {
            return null;
        }
        double size = cells.region().cellMetres();
        double distance = Math.max(0, span.from());
        int[] cell = new int[3];
        double[] leaving = new double[3];
        for (int axis = 0; axis < 3; axis++) {
            double start = origin.get(axis) + pivot.get(axis);
            double speed = direction.get(axis);
            cell[axis] = (int) Math.floor((start + distance * speed) / size);
            leaving[axis] =
                    speed == 0
                            ? Double.POSITIVE_INFINITY
                            : ((cell[axis] + (speed > 0 ? 1 : 0)) * size - start) / speed;
        }
        for (int axis = span.axis(); distance <= Math.min(span.to(), maxMetres); ) {
            if (cells.region().contains(cell[0], cell[1], cell[2])) {
                int id = cells.get(cell[0], cell[1], cell[2]);
                if (materials.is(id, PhysicsMaterials.SOLID)
                        && voxels.accepts(materials.palette(), id)) {
                    return new Entry(distance, RayInterval.normal(axis, direction), id);
                }
            }
            axis = leaving[0] <= leaving[1] ? 0 : 1;
            axis = leaving[axis] <= leaving[2] ? axis : 2;
            distance = leaving[axis];
            cell[axis] += direction.get(axis) > 0 ? 1 : -1;
            leaving[axis] += size / Math.abs(direction.get(axis));
        }
        return null;
    }
}
