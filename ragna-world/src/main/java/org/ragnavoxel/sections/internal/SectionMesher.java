package org.ragnavoxel.sections.internal;

import org.ragnavoxel.occupancy.internal.SectionVolume;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.BrickIds;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Makes all that a renderer needs of a section: its quads, and the volume that rays pass through.
 * For one thread at a time.
 */
public final class SectionMesher {
    private final Mesher mesher;
    private final SectionVolume volumes;
    private final BrickIds shown = new BrickIds();

    public SectionMesher(Palette palette) {
        mesher = new Mesher(palette);
        volumes = new SectionVolume(palette);
    }

    /** Takes what {@link Mesher#mesh(VoxelVolume, SectionKey)} does. */
    public SectionMesh mesh(VoxelVolume volume, SectionKey key) {
        SectionMesh mesh = mesher.mesh(volume, key, shown);
        if (mesh.quadCount() == 0) {
            return mesh;
        }
        Block block = volume.grid().block(key.x(), key.y(), key.z());
        return mesh.withOccupancy(volumes.of(block, mesh, mesher, shown));
    }
}
