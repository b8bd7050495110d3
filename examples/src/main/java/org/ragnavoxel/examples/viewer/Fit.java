package org.ragnavoxel.examples.viewer;

import java.util.List;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.models.ModelInstance;
import org.ragnavoxel.voxel.models.Part;

/**
 * Where a model goes in a scene that holds all its frames, on a floor that reaches far beyond them.
 *
 * @param all the box around every frame, in the model's voxels
 * @param scale a power of two, so that the model's voxels stay whole
 */
record Fit(Bounds all, double scale) {
    static final int FLOOR_METRES = 1;

    private static final int MARGIN_CHUNKS = 6;

    /** A small model is enlarged to about this many voxels, where light and shade work best. */
    private static final int PREFERRED_VOXELS = 384;

    private static final int MOST_VOXELS = 16_384;

    static Fit of(Model model) {
        Bounds all = model.bounds(0);
        int largest = longestSide(all);
        List<Part> moving = model.parts().stream().filter(part -> part.frameCount() > 1).toList();
        Model animation = Model.of(model.palette(), moving);
        for (int frame = 1; frame < animation.frameCount(); frame++) {
            Bounds bounds = animation.bounds(frame);
            all = all.union(bounds);
            largest = Math.max(largest, longestSide(bounds));
        }
        double scale =
                Integer.highestOneBit(
                        Math.clamp(PREFERRED_VOXELS / largest, 1, Units.VOXELS_PER_METRE));
        while (longestSide(all) * scale > MOST_VOXELS) {
            scale /= 2;
        }
        return new Fit(all, scale);
    }

    /** Returns the size of the scene in chunks. */
    Vector3i chunks() {
        return metres(all.maxX(), all.maxY(), all.maxZ())
                .div(Units.CHUNK_METRES)
                .add(MARGIN_CHUNKS, 0, MARGIN_CHUNKS)
                .get(RoundingMode.CEILING, new Vector3i());
    }

    ModelInstance place(Model model) {
        Vector3d origin = metres(0, 0, 0);
        return model.at(origin.x, origin.y, origin.z).scaled(scale);
    }

    /** Returns where a point of the model lies in the scene. */
    Vector3d metres(int x, int y, int z) {
        int margin = MARGIN_CHUNKS * Units.CHUNK_METRES;
        return new Vector3d(x - all.minX(), y - all.minY(), z - all.minZ())
                .mul(scale / Units.VOXELS_PER_METRE)
                .add(margin, FLOOR_METRES, margin);
    }

    private static int longestSide(Bounds box) {
        return Math.max(Math.max(box.sizeX(), box.sizeY()), Math.max(box.sizeZ(), 1));
    }
}
