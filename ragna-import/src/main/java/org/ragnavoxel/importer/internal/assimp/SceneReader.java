package org.ragnavoxel.importer.internal.assimp;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.ragnavoxel.importer.internal.scene.MaterialProperties;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/** Takes in what {@link SceneWriter} sends, and trusts none of it. */
final class SceneReader {
    /** The most nodes, meshes, materials or channels. */
    static final int MAX_ITEMS = 1 << 20;

    private static final int BYTES_AN_ITEM = 256;

    private interface Item<T> {
        T read(int index) throws IOException;
    }

    private final DataInputStream in;
    private final HeapBudget budget;
    private final Progress progress;
    private final boolean linearColours;

    SceneReader(DataInputStream in, HeapBudget budget, Progress progress, boolean linearColours) {
        this.in = in;
        this.budget = budget;
        this.progress = progress;
        this.linearColours = linearColours;
    }

    MeshScene read() throws IOException {
        double unit = in.readDouble();
        List<MeshScene.Embedded> images =
                list(_ -> new MeshScene.Embedded(text(), text(), in.readInt(), bytes()));
        List<MaterialProperties> materials = list(_ -> material());
        List<MeshScene.Mesh> meshes = list(_ -> mesh(materials.size()));
        List<MeshScene.Node> nodes = list(index -> node(index, meshes.size()));
        List<MeshScene.Take> takes =
                list(_ -> new MeshScene.Take(text(), in.readDouble(), list(_ -> channel())));
        return new MeshScene(unit, images, materials, meshes, nodes, takes);
    }

    private MaterialProperties material() throws IOException {
        var material = new MaterialProperties();
        for (int left = count(); left > 0; left--) {
            material.put(text(), in.readInt(), blob());
        }
        return material;
    }

    private MeshScene.Mesh mesh(int materials) throws IOException {
        int material = in.readInt();
        require(material >= 0 && material < materials, "a mesh has a material that is not there");
        FloatBuffer xyz = blob().asFloatBuffer();
        int vertices = xyz.limit() / 3;
        float[] positions = new float[3 * vertices];
        xyz.get(positions);
        List<float[]> uvSets = list(_ -> uvs(vertices));
        int[] colours = colours(vertices);
        boolean hasArea = in.readBoolean();
        int[] indices = indices(vertices, "a face has a vertex that is not there");
        require(indices.length % 3 == 0, "a face is not whole");
        if (indices.length == 0) {
            budget.spend(12L * vertices, "points");
            indices = IntStream.range(0, 3 * vertices).map(i -> i / 3).toArray();
        }
        return new MeshScene.Mesh(
                material, positions, uvSets, colours, indices, hasArea, list(_ -> joint(vertices)));
    }

    private float[] uvs(int vertices) throws IOException {
        FloatBuffer uvw = blob().asFloatBuffer();
        float[] uvs = new float[uvw.limit() == 3 * vertices ? 2 * vertices : 0];
        for (int i = 0; i < uvs.length; i++) {
            uvs[i] = uvw.get(i + (i >> 1));
        }
        budget.refund(2L * uvs.length);
        return uvs;
    }

    /** All white is what tools write for no colours. Some write 0 to 255 where 0 to 1 is due. */
    private int[] colours(int vertices) throws IOException {
        FloatBuffer rgba = blob().asFloatBuffer();
        int[] colours = new int[rgba.limit() == 4L * vertices ? vertices : 0];
        float most = 0;
        for (int i = 0; i < 4 * colours.length; i++) {
            most = i % 4 < 3 && rgba.get(i) > most ? rgba.get(i) : most;
        }
        float scale = most > 4 ? 1 : 255;
        for (int i = 0; i < colours.length; i++) {
            for (int channel = 0; channel < 3; channel++) {
                float value = rgba.get(4 * i + channel);
                colours[i] =
                        (colours[i] << 8)
                                | (linearColours
                                        ? Srgb.encode(value)
                                        : Math.clamp(Math.round(scale * value), 0, 255));
            }
        }
        budget.refund(12L * colours.length);
        return Arrays.stream(colours).allMatch(colour -> colour == 0xFFFFFF) ? new int[0] : colours;
    }

    private MeshScene.Influence joint(int vertexCount) throws IOException {
        String name = text();
        Matrix4x3d offset = matrix();
        ByteBuffer pairs = blob();
        int[] vertices = new int[pairs.limit() / 8];
        float[] weights = new float[vertices.length];
        for (int i = 0; i < vertices.length; i++) {
            vertices[i] = pairs.getInt();
            weights[i] = pairs.getFloat();
            require(
                    vertices[i] >= 0 && vertices[i] < vertexCount,
                    "a joint moves a vertex that is not there");
        }
        return new MeshScene.Influence(name, offset, vertices, weights);
    }

    private MeshScene.Node node(int index, int meshes) throws IOException {
        String name = text();
        int parent = in.readInt();
        require(parent >= -1 && parent < index, "a node has a parent that is not there");
        return new MeshScene.Node(
                name, parent, matrix(), indices(meshes, "a node has a mesh that is not there"));
    }

    private MeshScene.Channel channel() throws IOException {
        return new MeshScene.Channel(text(), blob(), blob(), blob());
    }

    private int[] indices(int bound, String fault) throws IOException {
        ByteBuffer bytes = blob();
        int[] indices = new int[bytes.limit() / 4];
        bytes.asIntBuffer().get(indices);
        for (int index : indices) {
            require(index >= 0 && index < bound, fault);
        }
        return indices;
    }

    /** Assimp's are stored row by row. */
    private Matrix4x3d matrix() throws IOException {
        FloatBuffer rows = blob().asFloatBuffer();
        require(rows.limit() == 16, "a matrix is not whole");
        double[] columns = new double[12];
        Arrays.setAll(columns, i -> rows.get(4 * (i % 3) + i / 3));
        return new Matrix4x3d().set(columns);
    }

    private <T> List<T> list(Item<T> item) throws IOException {
        List<T> items = new ArrayList<>();
        for (int i = 0, count = count(); i < count; i++) {
            items.add(item.read(i));
        }
        return items;
    }

    private int count() throws IOException {
        int count = in.readInt();
        if (Integer.compareUnsigned(count, MAX_ITEMS) > 0) {
            throw new Refusal("it has more than 1,048,576 nodes, meshes or materials");
        }
        budget.spend((long) count * BYTES_AN_ITEM, "nodes and meshes");
        return count;
    }

    private String text() throws IOException {
        String text = in.readUTF();
        budget.spend(2L * text.length(), "names");
        return text;
    }

    private ByteBuffer blob() throws IOException {
        return ByteBuffer.wrap(bytes()).order(ByteOrder.nativeOrder());
    }

    /** The bytes count for what is made of them, and twice while both exist. */
    private byte[] bytes() throws IOException {
        progress.check();
        long length = in.readLong();
        require(length >= 0 && length < Integer.MAX_VALUE - 8, "an array of it is over 2 GiB");
        budget.spend(length, "meshes");
        budget.requireRoom(length, "meshes");
        byte[] bytes = new byte[(int) length];
        for (long at = 0; at < length; at += 1 << 16) {
            in.readFully(bytes, (int) at, (int) Math.min(length - at, 1 << 16));
        }
        return bytes;
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new Refusal("it is damaged: " + fault);
        }
    }
}
