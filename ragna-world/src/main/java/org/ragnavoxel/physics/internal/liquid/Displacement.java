package org.ragnavoxel.physics.internal.liquid;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.liquid.Parcels.Parcel;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/** Where a shape pushes liquid aside, and where it keeps liquid out. Immutable. */
public final class Displacement {
    /** A hollow: its air, and where that meets the air outside. */
    record Compartment(List<Parcel> air, List<Parcel> openings, double volume) {}

    private static final int MOST_CELLS = 1 << 20;

    /** Parts of any size need a grid that is finer than their walls are apart, and no more. */
    private static final int COMPOUND_CELLS = 1 << 17;

    // The usual drag coefficients.
    private static final double FLAT = 1.05;
    private static final double ROUND = 0.47;
    private static final double ROUGH = 0.8;

    final List<Parcel> solids;
    final List<Compartment> compartments;

    /** For each of its axes, the drag coefficient times the area, over the whole volume. */
    final Vector3dc dragPerVolume;

    private final @Nullable HullGrid grid;

    private Displacement(List<Parcel> solids, Vector3d drag, @Nullable HullGrid grid, int edge) {
        this.grid = grid;
        this.solids = solids;
        compartments = grid == null ? List.of() : grid.compartments(volumeOf(solids), edge);
        dragPerVolume =
                drag.div(
                        volumeOf(solids)
                                + compartments.stream().mapToDouble(Compartment::volume).sum());
    }

    /** Returns whether {@link #of} takes long enough to belong on a worker. */
    public static boolean isCostly(CollisionShape shape) {
        return !(shape instanceof CollisionShape.Cuboid || shape instanceof CollisionShape.Capsule);
    }

    public static Displacement of(CollisionShape shape) {
        Vector3d size = shape.half().mul(2, new Vector3d());
        Vector3d corner = shape.middle().sub(shape.half(), new Vector3d());
        var faces = new Vector3d(size.y * size.z, size.x * size.z, size.x * size.y);
        if (!isCostly(shape)) {
            boolean flat = shape instanceof CollisionShape.Cuboid;
            var solids = new Parcels(corner, size, flat ? 4 : 5);
            if (flat) {
                addSlices(solids, corner, size);
            } else {
                ShapeBits.forEach(
                        shape,
                        size.x / 20,
                        (at, extent, volume, _) -> solids.add(at, extent, volume));
            }
            return new Displacement(
                    solids.toList(), faces.mul(flat ? FLAT : ROUND * Math.PI / 4), null, 0);
        }
        double cell = cellFor(shape, size);
        double length = size.get(size.maxComponent());
        int edge = length < 0.4 ? 2 : length < 1 ? 3 : 5;
        var solids = new Parcels(corner, size, edge);
        var grid = new HullGrid(corner, size, cell);
        ShapeBits.forEach(
                shape,
                cell,
                (at, extent, volume, watertight) -> {
                    solids.add(at, extent, volume);
                    grid.add(at, volume, watertight);
                });
        return new Displacement(solids.toList(), grid.shadows().mul(ROUGH), grid, edge);
    }

    @Nullable HollowColumns columns() {
        return grid == null ? null : grid.columns;
    }

    /** Returns the index of the hollow around a point of the shape's space, or −1. */
    int compartmentAt(Vector3dc point) {
        return grid == null ? -1 : grid.compartmentAt(point);
    }

    private static void addSlices(Parcels solids, Vector3dc corner, Vector3dc size) {
        Vector3d extent = size.div(4, new Vector3d());
        for (int i = 0; i < 64; i++) {
            Vector3d middle = new Vector3d(i & 3, (i >> 2) & 3, i >> 4).add(0.5, 0.5, 0.5);
            solids.add(middle.mul(extent).add(corner), extent, extent.x * extent.y * extent.z);
        }
    }

    private static double cellFor(CollisionShape shape, Vector3dc size) {
        boolean voxels = shape instanceof VoxelShape;
        double cell =
                shape instanceof VoxelShape solid ? solid.cells().region().cellMetres() : 0.004;
        while (Math.ceil(size.x() / cell) * Math.ceil(size.y() / cell) * Math.ceil(size.z() / cell)
                > (voxels ? MOST_CELLS : COMPOUND_CELLS)) {
            cell *= voxels ? 2 : 1.1;
        }
        return cell;
    }

    private static double volumeOf(List<Parcel> parcels) {
        return parcels.stream().mapToDouble(Parcel::amount).sum();
    }
}
