package org.ragnavoxel.physics.internal.ground;

import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** Gives a tile the mean friction of the materials under its triangles, as seen from above. */
final class TileFriction {
    /** It is rounded to these, so that a few roots in a meadow change nothing. */
    private static final double STEPS_A_UNIT = 20;

    private static final int CELLS_DEEP = 3;

    private TileFriction() {}

    static TriangleMesh of(
            TriangleMesh mesh, SectionKey key, VoxelVolume cells, PhysicsMaterials materials) {
        Vector3d corner = new Vector3d(key.x(), key.y(), key.z()).mul(key.metres());
        Vector3d[] at = {new Vector3d(), new Vector3d(), new Vector3d()};
        double area = 0;
        double sum = 0;
        for (int i = 0; i < mesh.count(); i++) {
            Vector3d first = mesh.point(i, 0, at[0]);
            Vector3d one = mesh.point(i, 1, at[1]).sub(first);
            Vector3d other = mesh.point(i, 2, at[2]).sub(first);
            double fromAbove = one.z * other.x - one.x * other.z;
            Vector3d middle =
                    one.add(other)
                            .div(3)
                            .add(first)
                            .add(corner)
                            .div(cells.region().cellMetres())
                            .floor();
            for (int depth = 0; depth < CELLS_DEEP && fromAbove > 0; depth++) {
                int x = (int) middle.x;
                int y = (int) middle.y - depth;
                int z = (int) middle.z;
                int id = cells.region().contains(x, y, z) ? cells.get(x, y, z) : 0;
                if (materials.is(id, PhysicsMaterials.HARD)) {
                    area += fromAbove;
                    sum += fromAbove * materials.palette().material(id).friction();
                    break;
                }
            }
        }
        return area == 0
                ? mesh
                : new TriangleMesh(
                        mesh.points(),
                        mesh.corners(),
                        (float) (Math.rint(STEPS_A_UNIT * sum / area) / STEPS_A_UNIT));
    }
}
