package org.ragnavoxel.physics;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The load on one cross-section of a structure. Each stress is a share of the strength against it,
 * and is that of the worst point, so bending counts as tension and compression. Immutable.
 *
 * @param centre the section's centroid, in world metres
 * @param outline up to eight corners around it, in order
 * @param squareMetres the area of the voxel faces that are joined
 * @param tension 1 at the tensile strength; low where a thrust holds a crack shut
 * @param compression 1 at the compressive strength
 * @param shear 1 at the shear strength, which pressure raises
 */
public record BondLoad(
        Vector3dc centre,
        List<Vector3dc> outline,
        double squareMetres,
        double tension,
        double compression,
        double shear) {
    /** Copies the points. */
    public BondLoad {
        centre = new Vector3d(centre);
        outline = outline.stream().<Vector3dc>map(Vector3d::new).toList();
    }

    /** Returns the greatest of its three stresses. Above 1 it is overloaded. */
    public double utilisation() {
        return Math.max(tension, Math.max(compression, shear));
    }
}
