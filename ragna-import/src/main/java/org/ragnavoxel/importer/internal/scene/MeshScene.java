package org.ragnavoxel.importer.internal.scene;

import java.nio.ByteBuffer;
import java.util.List;
import org.joml.Matrix4x3dc;

/**
 * What Assimp has read, with every index checked.
 *
 * @param metresPerUnit the length of 1 in the root's parent
 * @param nodes parents first
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing here is compared.
public record MeshScene(
        double metresPerUnit,
        List<Embedded> images,
        List<MaterialProperties> materials,
        List<Mesh> meshes,
        List<Node> nodes,
        List<Take> takes) {
    /** The bytes of an image file, or with a width above 0, rows of BGRA. */
    public record Embedded(String name, String suffix, int width, byte[] bytes) {}

    /**
     * Vertices and triangles. Points and lines are triangles with no area.
     *
     * @param uvSets two floats a vertex in each that is not empty, with V up
     * @param colours none, or sRGB for each vertex
     * @param hasArea whether it has faces, and not just points and lines
     */
    public record Mesh(
            int material,
            float[] positions,
            List<float[]> uvSets,
            int[] colours,
            int[] indices,
            boolean hasArea,
            List<Influence> influences) {}

    /** The pull of one joint on some vertices. The offset takes the mesh to the joint's space. */
    public record Influence(String joint, Matrix4x3dc offset, int[] vertices, float[] weights) {}

    /** A node, whose parent is -1 if it is the root. */
    public record Node(String name, int parent, Matrix4x3dc local, int[] meshes) {}

    /** An animation. */
    public record Take(String name, double ticksPerSecond, List<Channel> channels) {}

    /** A node's keys, as arrays of {@code aiVectorKey} and {@code aiQuatKey}. */
    public record Channel(
            String node, ByteBuffer positions, ByteBuffer rotations, ByteBuffer scales) {}
}
