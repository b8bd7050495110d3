package org.ragnavoxel.sections.internal;

import java.util.List;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Makes the meshes of the octree. Workers call it, many at once. */
public interface SectionSource {
    /**
     * A meshed section.
     *
     * @param refinable whether a finer level may show anything that this one does not
     */
    record Built(SectionKey key, SectionMesh mesh, boolean refinable) {}

    /** Returns the sections worth drawing in one column of sections. */
    List<Built> column(int level, int x, int z);

    /** Returns the eight children of a section, in the order of their octants. */
    List<Built> children(SectionKey parent);
}
