package org.ragnavoxel.cells.internal;

import org.joml.Vector3ic;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Turns a game's corners and regions into boxes, and back. */
public final class VoxelBoxes {
    private VoxelBoxes() {}

    /** Returns the box {@code [min, max)}, which may be empty but not inside out. */
    public static Box between(Vector3ic min, Vector3ic max) {
        for (int axis = 0; axis < 3; axis++) {
            if (min.get(axis) > max.get(axis)) {
                throw new IllegalArgumentException(
                        "A box goes from its lowest corner to its highest, but on %c it runs from %d to %d"
                                .formatted("XYZ".charAt(axis), min.get(axis), max.get(axis)));
            }
        }
        return new Box(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    public static Box cellsOf(Region region) {
        return new Box(
                region.minX(),
                region.minY(),
                region.minZ(),
                region.maxX(),
                region.maxY(),
                region.maxZ());
    }

    /** Takes a box of whole bricks that is not empty. */
    public static Region regionOf(int level, Box cells) {
        return new Region(
                level,
                cells.minX(),
                cells.minY(),
                cells.minZ(),
                cells.maxX(),
                cells.maxY(),
                cells.maxZ());
    }
}
