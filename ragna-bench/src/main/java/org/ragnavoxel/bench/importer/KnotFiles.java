package org.ragnavoxel.bench.importer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.joml.Vector3d;
import org.ragnavoxel.image.Image;

/** Writes a closed, bumpy trefoil knot that fills a cube, with a texture or with vertex colours. */
@SuppressWarnings("ByteBufferBackingArray") // It allocates every buffer itself.
final class KnotFiles {
    private static final int TEXTURE_SIDE = 1024;

    private final int along;
    private final int around;
    private final int vertices;
    private final ByteBuffer positions;
    private final ByteBuffer uvs;
    private final ByteBuffer indices;

    /** It has twice the product in triangles. */
    KnotFiles(int along, int around) {
        this.along = along;
        this.around = around;
        vertices = (along + 1) * (around + 1);
        positions = buffer(12 * vertices);
        uvs = buffer(8 * vertices);
        indices = buffer(24 * along * around);
        for (int i = 0; i <= along; i++) {
            for (int j = 0; j <= around; j++) {
                Vector3d at =
                        surface(Math.TAU * (i % along) / along, Math.TAU * (j % around) / around);
                positions.putFloat((float) at.x).putFloat((float) at.y).putFloat((float) at.z);
                uvs.putFloat((float) i / along).putFloat((float) j / around);
                int a = i * (around + 1) + j;
                int b = a + around + 1;
                if (i < along && j < around) {
                    indices.putInt(a).putInt(a + 1).putInt(b).putInt(b).putInt(a + 1).putInt(b + 1);
                }
            }
        }
    }

    Path writeGltf(Path folder) throws IOException {
        writeTexture(folder);
        Path data = Files.write(folder.resolve("knot.bin"), positions.array());
        Files.write(data, uvs.array(), StandardOpenOption.APPEND);
        Files.write(data, indices.array(), StandardOpenOption.APPEND);
        return Files.writeString(
                folder.resolve("knot.gltf"),
                """
                {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [
                   {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
                 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
                 "textures": [{"source": 0}], "images": [{"uri": "knot.png"}],
                 "buffers": [{"uri": "knot.bin", "byteLength": %1$s}],
                 "bufferViews": [{"buffer": 0, "byteLength": %1$s}],
                 "accessors": [
                   {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %2$s},
                   {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": %2$s, "byteOffset": %3$s},
                   {"bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": %4$s, "byteOffset": %5$s}]}
                """
                        .formatted(
                                Files.size(data),
                                vertices,
                                12 * vertices,
                                6 * along * around,
                                20 * vertices));
    }

    Path writeObj(Path folder) throws IOException {
        writeTexture(folder);
        Files.writeString(folder.resolve("knot.mtl"), "newmtl knot\nmap_Kd knot.png\n");
        Path file = folder.resolve("knot.obj");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("mtllib knot.mtl\nusemtl knot\n");
            for (int v = 0; v < vertices; v++) {
                out.write(
                        "v " + coordinate(v, 0) + " " + coordinate(v, 1) + " " + coordinate(v, 2));
                out.write(
                        "\nvt " + uvs.getFloat(8 * v) + " " + (1 - uvs.getFloat(8 * v + 4)) + "\n");
            }
            for (int corner = 0; corner < 6 * along * around; corner++) {
                int v = indices.getInt(4 * corner) + 1;
                out.write((corner % 3 == 0 ? "\nf " : " ") + v + "/" + v);
            }
        }
        return file;
    }

    Path writePly(Path folder) throws IOException {
        int faces = 2 * along * around;
        byte[] header =
                """
                ply
                format binary_little_endian 1.0
                element vertex %s
                property float x
                property float y
                property float z
                property uchar red
                property uchar green
                property uchar blue
                element face %s
                property list uchar int vertex_indices
                end_header
                """
                        .formatted(vertices, faces)
                        .getBytes(US_ASCII);
        ByteBuffer out = buffer(header.length + 15 * vertices + 13 * faces).put(header);
        for (int v = 0; v < vertices; v++) {
            int rgb = colour(uvs.getFloat(8 * v), uvs.getFloat(8 * v + 4));
            out.put(positions.array(), 12 * v, 12)
                    .put((byte) (rgb >> 16))
                    .put((byte) (rgb >> 8))
                    .put((byte) rgb);
        }
        for (int face = 0; face < faces; face++) {
            out.put((byte) 3).put(indices.array(), 12 * face, 12);
        }
        return Files.write(folder.resolve("knot.ply"), out.array());
    }

    private float coordinate(int vertex, int axis) {
        return positions.getFloat(12 * vertex + 4 * axis);
    }

    private static void writeTexture(Path folder) throws IOException {
        int[] pixels = new int[TEXTURE_SIDE * TEXTURE_SIDE];
        for (int y = 0, i = 0; y < TEXTURE_SIDE; y++) {
            for (int x = 0; x < TEXTURE_SIDE; x++) {
                pixels[i++] = colour((double) x / TEXTURE_SIDE, (double) y / TEXTURE_SIDE);
            }
        }
        Files.write(
                folder.resolve("knot.png"), Image.of(TEXTURE_SIDE, TEXTURE_SIDE, pixels).toPng());
    }

    private static int colour(double u, double v) {
        int argb = 255;
        for (int waves : new int[] {3, 11, 40}) {
            argb =
                    (argb << 8)
                            | (int) (128 + 110 * Math.sin(Math.TAU * (waves * u + waves % 4 * v)));
        }
        return argb;
    }

    private static Vector3d surface(double t, double turn) {
        Vector3d ahead = centre(t + 1e-4).sub(centre(t)).normalize();
        Vector3d side = ahead.cross(0, 1, 0, new Vector3d()).normalize();
        Vector3d up = ahead.cross(side, new Vector3d());
        double radius = 0.7 + 0.04 * Math.sin(60 * t) * Math.sin(7 * turn);
        return centre(t).fma(radius * Math.cos(turn), side).fma(radius * Math.sin(turn), up);
    }

    private static Vector3d centre(double t) {
        return new Vector3d(
                Math.sin(t) + 2 * Math.sin(2 * t),
                2.7 * Math.sin(3 * t),
                Math.cos(t) - 2 * Math.cos(2 * t));
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
