package org.ragnavoxel.sections.internal;

import org.ragnavoxel.occupancy.internal.OccupancyTree;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/**
 * Makes all that a renderer needs of a section: its quads and its occupancy. For one thread at a
 * time.
 */
public final class SectionMesher {
    private final Mesher mesher;
    private final OccupancyTree occupancy = new OccupancyTree();

    public SectionMesher(Palette palette) {
        mesher = new Mesher(palette);
    }

    /** Takes what {@link Mesher#mesh} does. */
    public SectionMesh mesh(VoxelVolume volume, SectionKey key) {
        SectionMesh mesh = mesher.mesh(volume, key);
        return mesh.quadCount() == 0 ? mesh : mesh.withOccupancy(occupancy.of(volume, key));
    }
}
