package org.ragnavoxel.objects.internal;

import java.util.List;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;

/** A section of a model's frame, and the sections of the next finer level that can replace it. */
final class MeshNode {
    /** The handle of a section that has no quads, or is not uploaded yet. */
    static final int NONE = SectionSink.NO_ROOM;

    final SectionKey key;
    final MeshNode[] children;
    final float cellMetres;
    int handle = NONE;

    private final float minX;
    private final float minY;
    private final float minZ;
    private final float maxX;
    private final float maxY;
    private final float maxZ;

    /** Makes a node of a model whose voxels lie in a box. */
    MeshNode(SectionKey key, Box voxels, List<MeshNode> children) {
        this.key = key;
        this.children = children.toArray(MeshNode[]::new);
        cellMetres = (float) Units.cellMetres(key.level());
        float edge = key.metres();
        float voxel = 1f / Units.VOXELS_PER_METRE;
        minX = key.x() * edge;
        minY = key.y() * edge;
        minZ = key.z() * edge;
        maxX = Math.min(minX + edge, voxels.maxX() * voxel);
        maxY = Math.min(minY + edge, voxels.maxY() * voxel);
        maxZ = Math.min(minZ + edge, voxels.maxZ() * voxel);
    }

    /** Returns the squared distance from a point in the model's metres. */
    float distanceSquared(float x, float y, float z) {
        float dx = beyond(x, minX, maxX);
        float dy = beyond(y, minY, maxY);
        float dz = beyond(z, minZ, maxZ);
        return dx * dx + dy * dy + dz * dz;
    }

    private static float beyond(float value, float min, float max) {
        return 0.5f * (Math.abs(value - min) + Math.abs(value - max) - (max - min));
    }
}
