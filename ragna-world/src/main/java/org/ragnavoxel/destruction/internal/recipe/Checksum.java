package org.ragnavoxel.destruction.internal.recipe;

import java.util.List;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.VoxelVolume;

/** Hashes of what a recipe makes. Results are summed, so their order does not count. */
final class Checksum {
    private Checksum() {}

    static long of(List<VoxelVolume> blocks) {
        return blocks.stream().mapToLong(block -> Hash.mix(block.hashCode())).sum();
    }

    static long of(VoxelShape shape) {
        return with(Hash.mix(shape.cells().hashCode()), shape.pivot());
    }

    static long with(long hash, Vector3dc point) {
        long mixed = hash;
        for (int axis = 0; axis < 3; axis++) {
            mixed = Hash.mix(mixed + Double.doubleToLongBits(point.get(axis)));
        }
        return mixed;
    }

    static void require(long found, long wanted) {
        if (found != wanted) {
            throw new IllegalArgumentException("The recipe was made for other voxels than these");
        }
    }
}
