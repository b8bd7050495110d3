package org.ragnavoxel.importer.internal.voxelise;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.scene.SourceFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;

/** A scene's meshes where its nodes and its skins put them at rest, turned upright. */
public final class PlacedScene {
    private static final int MAX_TRIANGLES = 1 << 26;

    /**
     * A use of a mesh. A skinned one has positions of its own, and each vertex's strongest joint.
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Instance(
            int node,
            MeshScene.Mesh mesh,
            Matrix4x3dc matrix,
            float[] positions,
            int[] joints,
            float[] pulls) {}

    final MeshScene scene;
    final RestPose pose;
    final Matrix4x3dc upright;

    /** Each node's transform, which includes {@link #upright}. */
    final List<Matrix4x3dc> worlds = new ArrayList<>();

    final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);

    private final Vector3d size;
    private final HeapBudget budget;
    private final Map<String, Integer> nodesByName = new HashMap<>();
    private final Map<Integer, Shading> shadings = new HashMap<>();
    private final List<Instance> instances = new ArrayList<>();
    private long triangleCount;

    public PlacedScene(
            MeshScene scene,
            RestPose pose,
            Matrix4x3dc upright,
            SourceFiles files,
            HeapBudget budget,
            Progress progress)
            throws IOException {
        this.scene = scene;
        this.pose = pose;
        this.upright = upright;
        this.budget = budget;
        var hidden = (BitSet) pose.enlarged().clone();
        for (MeshScene.Node node : scene.nodes()) {
            if (node.parent() >= 0 && hidden.get(node.parent())) {
                hidden.set(worlds.size());
            }
            Matrix4x3dc above = node.parent() < 0 ? upright : worlds.get(node.parent());
            nodesByName.putIfAbsent(node.name(), worlds.size());
            worlds.add(above.mul(pose.locals().get(worlds.size()), new Matrix4x3d()));
        }
        // Beside faces, lines and points are an artist's leftovers.
        boolean anyArea = scene.meshes().stream().anyMatch(MeshScene.Mesh::hasArea);
        for (int node = 0; node < worlds.size(); node++) {
            for (int index : scene.nodes().get(node).meshes()) {
                MeshScene.Mesh mesh = scene.meshes().get(index);
                boolean collapsed =
                        mesh.influences().isEmpty() && RestPose.scaleOf(worlds.get(node)) == 0;
                if (mesh.hasArea() == anyArea && mesh.indices().length > 0 && !collapsed) {
                    progress.check();
                    add(node, mesh);
                }
            }
        }
        if (instances.isEmpty()) {
            throw new IOException("it has no faces, lines or points");
        }
        instances.stream().filter(each -> !hidden.get(each.node)).forEach(this::enclose);
        Vector3d shown = max.sub(min, new Vector3d());
        instances.stream().filter(each -> hidden.get(each.node)).forEach(this::enclose);
        size = shown.isFinite() ? shown : max.sub(min, new Vector3d());
        if (!min.isFinite() || !max.isFinite()) {
            throw new IOException("it is damaged: a vertex lies at no finite place");
        }
        shade(files, progress);
    }

    /** Returns the lengths of the box around all that shows at rest, in the scene's units. */
    public Vector3d size() {
        return new Vector3d(size);
    }

    /** Returns -1 if there is none. */
    int nodeNamed(String name) {
        return nodesByName.getOrDefault(name, -1);
    }

    int triangleCount() {
        return (int) triangleCount;
    }

    /** Returns all triangles, in voxels from {@link #min}. */
    Triangles toTriangles(double voxelsPerUnit, Progress progress) {
        var all =
                new Triangles(
                        shadings.values().stream().anyMatch(Shading::isTextured),
                        instances.stream().anyMatch(each -> each.mesh.colours().length > 0),
                        budget);
        all.reserve(triangleCount());
        var toVoxels = new Matrix4x3d().scaling(voxelsPerUnit).translate(-min.x, -min.y, -min.z);
        for (Instance instance : instances) {
            progress.check();
            append(instance, toVoxels.mul(instance.matrix, new Matrix4x3d()), all);
        }
        return all;
    }

    /** Returns the node that moves each triangle; for a skinned one, its complement. */
    int[] owners() {
        budget.spend(4 * triangleCount, "triangles");
        int[] owners = new int[triangleCount()];
        int next = 0;
        for (Instance instance : instances) {
            for (int first = 0; first < instance.mesh.indices().length; first += 3) {
                owners[next++] =
                        instance.joints.length == 0 ? instance.node : ~strongest(instance, first);
            }
        }
        return owners;
    }

    private static int strongest(Instance skin, int first) {
        int[] indices = skin.mesh.indices();
        int best = 0;
        float most = -1;
        for (int a = first; a < first + 3; a++) {
            int joint = skin.joints[indices[a]];
            float pull = 0;
            for (int b = first; b < first + 3; b++) {
                pull += skin.joints[indices[b]] == joint ? skin.pulls[indices[b]] : 0;
            }
            if (pull > most) {
                most = pull;
                best = joint;
            }
        }
        return best;
    }

    private void add(int node, MeshScene.Mesh mesh) {
        triangleCount += mesh.indices().length / 3;
        if (triangleCount > MAX_TRIANGLES) {
            throw new Refusal("it has more than 67 million triangles");
        }
        budget.spend(128, "meshes");
        instances.add(
                mesh.influences().isEmpty()
                        ? new Instance(
                                node,
                                mesh,
                                worlds.get(node),
                                mesh.positions(),
                                new int[0],
                                new float[0])
                        : skin(node, mesh));
    }

    private Instance skin(int node, MeshScene.Mesh mesh) {
        int vertices = mesh.positions().length / 3;
        budget.spend(24L * vertices, "skins");
        float[] positions = new float[3 * vertices];
        float[] totals = new float[vertices];
        float[] pulls = new float[vertices];
        int[] joints = new int[vertices];
        Arrays.fill(joints, node);
        var at = new Vector3d();
        for (MeshScene.Influence influence : mesh.influences()) {
            int joint = nodeNamed(influence.joint());
            if (joint < 0) {
                continue;
            }
            Matrix4x3d matrix = worlds.get(joint).mul(influence.offset(), new Matrix4x3d());
            for (int i = 0; i < influence.vertices().length; i++) {
                int vertex = influence.vertices()[i];
                float weight = influence.weights()[i];
                if (weight > 0) {
                    matrix.transformPosition(vertex(mesh.positions(), vertex, at));
                    for (int axis = 0; axis < 3; axis++) {
                        positions[3 * vertex + axis] += (float) (weight * at.get(axis));
                    }
                    totals[vertex] += weight;
                    joints[vertex] = weight > pulls[vertex] ? joint : joints[vertex];
                    pulls[vertex] = Math.max(weight, pulls[vertex]);
                }
            }
        }
        for (int vertex = 0; vertex < vertices; vertex++) {
            if (totals[vertex] > 0) {
                vertex(positions, vertex, at).div(totals[vertex]);
            } else {
                worlds.get(node).transformPosition(vertex(mesh.positions(), vertex, at));
            }
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * vertex + axis] = (float) at.get(axis);
            }
        }
        return new Instance(node, mesh, new Matrix4x3d(), positions, joints, pulls);
    }

    private void enclose(Instance instance) {
        var at = new Vector3d();
        for (int index : instance.mesh.indices()) {
            instance.matrix.transformPosition(vertex(instance.positions, index, at));
            // Unlike JOML's, these pass a NaN on.
            min.set(Math.min(min.x, at.x), Math.min(min.y, at.y), Math.min(min.z, at.z));
            max.set(Math.max(max.x, at.x), Math.max(max.y, at.y), Math.max(max.z, at.z));
        }
    }

    private void shade(SourceFiles files, Progress progress) throws IOException {
        List<Integer> used =
                instances.stream().map(each -> each.mesh.material()).distinct().toList();
        long names =
                used.stream()
                        .map(scene.materials()::get)
                        .flatMap(Shading::textureNames)
                        .distinct()
                        .count();
        var textures = new Textures(scene, (int) names, files, budget, progress);
        for (int material : used) {
            progress.reach((double) shadings.size() / used.size());
            shadings.put(
                    material,
                    new Shading(
                            scene.materials().get(material), files.format().isGltf(), textures));
        }
    }

    private void append(Instance instance, Matrix4x3dc matrix, Triangles all) {
        MeshScene.Mesh mesh = instance.mesh;
        Shading shading = Objects.requireNonNull(shadings.get(mesh.material()));
        float[] uvs = mesh.uvSets().get(Math.clamp(shading.uvSet, 0, mesh.uvSets().size() - 1));
        boolean mirrored = matrix.determinant() < 0;
        var at = new Vector3d();
        var uv = new Vector2f();
        for (int first = 0; first < mesh.indices().length; first += 3) {
            int corner = all.add(shading);
            for (int i = 0; i < 3; i++) {
                int vertex = mesh.indices()[first + (mirrored ? 2 - i : i)];
                all.setPosition(
                        corner + i,
                        matrix.transformPosition(vertex(instance.positions, vertex, at)));
                if (uvs.length > 0) {
                    shading.uvTransform.transformPosition(uvs[2 * vertex], uvs[2 * vertex + 1], uv);
                }
                int colour = mesh.colours().length > 0 ? mesh.colours()[vertex] : Shading.NO_COLOUR;
                all.setColours(corner + i, uv.x, uv.y, colour);
            }
        }
    }

    private static Vector3d vertex(float[] positions, int index, Vector3d out) {
        return out.set(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
    }
}
