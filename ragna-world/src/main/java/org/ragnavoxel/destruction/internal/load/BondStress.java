package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The load of a bond, as shares of its strengths. Lengths are in metres.
 *
 * @param outline the corners of its section, in order
 */
public record BondStress(
        Vector3dc centre,
        List<Vector3dc> outline,
        double squareMetres,
        double tension,
        double compression,
        double shear) {
    static BondStress of(Spring spring, Grades grades) {
        Bond bond = spring.bond;
        CrossSection section = bond.section();
        List<Vector3dc> outline = new ArrayList<>();
        for (int corner = 0; corner < CrossSection.CORNERS; corner++) {
            Vector3d point =
                    new Vector3d()
                            .setComponent(CellVoxels.bitAxis(bond.axis()), section.cornerU(corner))
                            .setComponent(CellVoxels.rowAxis(bond.axis()), section.cornerV(corner))
                            .mul(grades.voxelMetres)
                            .add(bond.centre());
            if (!outline.contains(point)) {
                outline.add(point);
            }
        }
        return new BondStress(
                bond.centre(),
                outline,
                section.area * grades.voxelMetres * grades.voxelMetres,
                spring.tension,
                spring.compression,
                spring.shear);
    }
}
