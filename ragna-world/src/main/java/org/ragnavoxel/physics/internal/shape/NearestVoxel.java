package org.ragnavoxel.physics.internal.shape;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.CellPredicate;
import org.ragnavoxel.voxel.VoxelVolume;

/** Finds the cell that is nearest to a point, among those that pass a test. */
public final class NearestVoxel {
    private NearestVoxel() {}

    /** Returns the middle of the nearest hard voxel of a shape, in the shape's space. */
    public static @Nullable Vector3d in(VoxelShape shape, Vector3dc point, double reachMetres) {
        Vector3d outside = point.sub(shape.middle(), new Vector3d()).absolute().sub(shape.half());
        if (outside.get(outside.max(new Vector3d()).maxComponent()) > reachMetres) {
            return null;
        }
        VoxelVolume cells = shape.cells();
        Vector3d found =
                among(
                        (x, y, z) ->
                                cells.region().contains(x, y, z)
                                        && shape.materials()
                                                .is(cells.get(x, y, z), PhysicsMaterials.HARD),
                        cells.region().cellMetres(),
                        point.add(shape.pivot(), new Vector3d()),
                        reachMetres);
        return found == null ? null : found.sub(shape.pivot());
    }

    /** Returns the middle of the nearest cell that has any part within reach, or null. */
    public static @Nullable Vector3d among(
            CellPredicate test, double cellMetres, Vector3dc point, double reachMetres) {
        // Most are found at once, so the search widens.
        for (double reach = cellMetres / 64; ; reach *= 4) {
            Vector3d found = within(test, cellMetres, point, Math.min(reach, reachMetres));
            if (found != null || reach >= reachMetres) {
                return found;
            }
        }
    }

    private static @Nullable Vector3d within(
            CellPredicate test, double cell, Vector3dc point, double reach) {
        Vector3d best = null;
        double least = reach * reach;
        for (int y = cellAt(point.y() - reach, cell); y <= cellAt(point.y() + reach, cell); y++) {
            for (int z = cellAt(point.z() - reach, cell);
                    z <= cellAt(point.z() + reach, cell);
                    z++) {
                double across = gapSquared(point.y(), y, cell) + gapSquared(point.z(), z, cell);
                for (int x = cellAt(point.x() - reach, cell);
                        x <= cellAt(point.x() + reach, cell);
                        x++) {
                    double squared = across + gapSquared(point.x(), x, cell);
                    if (squared < least && test.test(x, y, z)) {
                        least = squared;
                        best = new Vector3d(x, y, z).add(0.5, 0.5, 0.5).mul(cell);
                    }
                }
            }
        }
        return best;
    }

    private static int cellAt(double metres, double cell) {
        return (int) Math.floor(metres / cell);
    }

    private static double gapSquared(double metres, int index, double cell) {
        double gap = Math.max(0, Math.abs(metres - (index + 0.5) * cell) - cell / 2);
        return gap * gap;
    }
}
