package org.ragnavoxel.render.internal;

import org.joml.Vector3dc;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.query.VoxelFilter;
import org.ragnavoxel.voxel.query.VoxelReader;

/** Finds out whether the camera is in a liquid, and how deep. */
public final class Immersion {
    private static final int MAX_DEPTH_VOXELS = 64 * Units.VOXELS_PER_METRE;

    private Immersion() {}

    /** Tells a renderer what the camera is in. */
    public static void report(VoxelReader world, Camera camera, SectionSink sink) {
        Vector3dc at = camera.position();
        int x = Units.voxelAt(at.x());
        int y = Units.voxelAt(at.y());
        int z = Units.voxelAt(at.z());
        int id = world.voxelAt(x, y, z);
        if (!VoxelFilter.LIQUID.accepts(world.palette(), id)) {
            sink.setImmersion(Palette.AIR, 0);
            return;
        }
        int depth = 0;
        for (int step = Units.VOXELS_PER_METRE; step > 0; step /= 8) {
            while (depth < MAX_DEPTH_VOXELS && world.voxelAt(x, y + depth + step, z) == id) {
                depth += step;
            }
        }
        sink.setImmersion(id, (float) ((y + depth + 1.0) / Units.VOXELS_PER_METRE - at.y()));
    }
}
