package org.ragnavoxel.objects.internal;

import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Deals with the faces on a section's borders, which an object has no way to switch. */
final class Caps {
    private Caps() {}

    /**
     * Makes the caps ordinary faces, or drops them. A coarse section covers all that its children
     * do, so if it is closed it can lie beside any finer one with no crack.
     */
    static SectionMesh fold(SectionMesh mesh, boolean keep) {
        int caps = mesh.groupStart(SectionMesh.TRANSLUCENT) - mesh.groupStart(SectionMesh.CAPS);
        if (caps == 0) {
            return mesh;
        }
        long[] quads = new long[mesh.quadCount() - (keep ? 0 : caps)];
        int[] starts = new int[SectionMesh.GROUPS + 1];
        int end = 0;
        for (int group = 0; group < SectionMesh.GROUPS; group++) {
            if (group < SectionMesh.CAPS || group >= SectionMesh.TRANSLUCENT) {
                end = append(mesh, group, quads, end);
            }
            if (keep && group < Quad.FACES) {
                end = append(mesh, SectionMesh.CAPS + group, quads, end);
            }
            starts[group + 1] = end;
        }
        return new SectionMesh(quads, starts, keep ? 0 : mesh.minY(), mesh.maxY())
                .withOccupancy(mesh.occupancy());
    }

    private static int append(SectionMesh mesh, int group, long[] quads, int at) {
        int count = mesh.groupStart(group + 1) - mesh.groupStart(group);
        System.arraycopy(mesh.quads(), mesh.groupStart(group), quads, at, count);
        return at + count;
    }
}
