package org.ragnavoxel.scene;

import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** A box of voxels copied from a scene, to be pasted into any with the same palette. Immutable. */
public final class VoxelClip {
    private static final int MAX_VOXELS = Region.MAX_CELLS - 2 * Bricks.EDGE;

    private final VoxelVolume cells;

    /** The part of {@link #cells} that was asked for. */
    private final Box box;

    private VoxelClip(VoxelVolume cells, Box box) {
        this.cells = cells;
        this.box = box;
    }

    static VoxelClip copy(SceneChunks chunks, Box box) {
        requireSize('X', box.minX(), box.maxX());
        requireSize('Y', box.minY(), box.maxY());
        requireSize('Z', box.minZ(), box.maxZ());
        Region region = VoxelBoxes.regionOf(0, box.touched(Units.BRICK_LEVEL).scaled(Bricks.EDGE));
        return new VoxelClip(chunks.read(region).build(), box);
    }

    /** Returns the size in voxels. */
    public Vector3ic sizeVoxels() {
        return new Vector3i(
                box.maxX() - box.minX(), box.maxY() - box.minY(), box.maxZ() - box.minZ());
    }

    /** Returns the voxels that it covers from a lowest corner, as far as an int reaches. */
    Box placedAt(Vector3ic at) {
        Vector3ic size = sizeVoxels();
        return new Box(
                at.x(),
                at.y(),
                at.z(),
                end(at.x(), size.x()),
                end(at.y(), size.y()),
                end(at.z(), size.z()));
    }

    void paste(VolumeBuilder out, Vector3ic at) {
        out.pasteAt(
                cells,
                box.minX(),
                box.minY(),
                box.minZ(),
                box.maxX(),
                box.maxY(),
                box.maxZ(),
                at.x() - box.minX(),
                at.y() - box.minY(),
                at.z() - box.minZ());
    }

    private static int end(int start, int size) {
        return (int) Math.min((long) start + size, Integer.MAX_VALUE);
    }

    private static void requireSize(char axis, long min, long max) {
        if (max - min < 1 || max - min > MAX_VOXELS) {
            throw new IllegalArgumentException(
                    "A copy is 1 to %d voxels a side, but along %c it is %d"
                            .formatted(MAX_VOXELS, axis, max - min));
        }
    }
}
