package org.ragnavoxel.importer.internal.voxelise;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationTrack;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.animation.RigBone;
import org.ragnavoxel.importer.internal.scene.GltfNames;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Units;

/** Makes a rig with a bone for each node of a scene, and a part of the triangles that it moves. */
public final class RigAssembler {
    private static final int MAX_BONES = 4096;

    private final PlacedScene scene;
    private final Voxeliser voxeliser;
    private final List<BoneSpace> spaces = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    public RigAssembler(PlacedScene scene, Voxeliser voxeliser) {
        this.scene = scene;
        this.voxeliser = voxeliser;
    }

    public Rig assemble(Progress progress) {
        List<MeshScene.Node> nodes = scene.scene.nodes();
        if (nodes.size() > MAX_BONES) {
            throw new Refusal("it has %s nodes, and a rig may have 4,096".formatted(nodes.size()));
        }
        Map<Integer, Triangles> parts = split(progress);
        var top = BoneSpace.top(scene.upright, voxeliser.voxelsPerUnit() / Units.VOXELS_PER_METRE);
        Set<String> taken = new HashSet<>();
        try {
            for (MeshScene.Node node : nodes) {
                BoneSpace parent = node.parent() < 0 ? top : spaces.get(node.parent());
                spaces.add(parent.child(scene.pose.locals().get(spaces.size())));
                names.add(unique(node.name(), "bone", taken));
            }
            Map<Integer, ObjectModel> models = voxelise(parts, progress);
            List<RigBone> bones = new ArrayList<>();
            for (int i = 0; i < nodes.size(); i++) {
                String parent =
                        nodes.get(i).parent() < 0 ? Rig.ROOT : names.get(nodes.get(i).parent());
                LocalTransform rest = spaces.get(i).rest(scene.pose.enlarged().get(i));
                bones.add(new RigBone(names.get(i), parent, rest, models.get(i)));
            }
            taken.clear();
            return Rig.of(bones)
                    .withClips(
                            scene.scene.takes().stream()
                                    .filter(t -> !t.channels().isEmpty())
                                    .map(t -> clip(t, taken))
                                    .toList());
        } catch (IllegalArgumentException e) {
            throw new Refusal("its nodes or keys are damaged. " + e.getMessage());
        }
    }

    private Map<Integer, Triangles> split(Progress progress) {
        Triangles all = voxeliser.triangles(scene, progress);
        int[] owners = scene.owners();
        Map<Integer, Triangles> parts = new TreeMap<>();
        for (int triangle = 0; triangle < all.count; triangle++) {
            int node = Math.max(owners[triangle], ~owners[triangle]);
            Triangles part = parts.computeIfAbsent(node, _ -> all.emptyCopy());
            int first = part.add(all.shadings[triangle]);
            for (int i = 0; i < 3; i++) {
                part.copyCorner(all, 3 * triangle + i, first + i);
            }
        }
        SkinCaps.add(all, owners, parts, voxeliser.budget());
        all.release();
        return parts;
    }

    private Map<Integer, ObjectModel> voxelise(Map<Integer, Triangles> parts, Progress progress) {
        Vector3d corner = new Vector3d(scene.min).mul(voxeliser.voxelsPerUnit());
        var at = new Vector3d();
        parts.forEach(
                (node, part) -> {
                    Matrix4x3dc toBone =
                            new Matrix4x3d()
                                    .scaling(Units.VOXELS_PER_METRE)
                                    .mul(spaces.get(node).frame().invert(new Matrix4x3d()))
                                    .scale(1.0 / Units.VOXELS_PER_METRE)
                                    .translate(corner);
                    for (int i = 0; i < 3 * part.count; i++) {
                        part.setPosition(i, toBone.transformPosition(part.position(i, at)));
                    }
                });
        Iterator<Integer> nodes = parts.keySet().iterator();
        Map<Integer, ObjectModel> models = new HashMap<>();
        for (Voxeliser.Piece piece : voxeliser.voxelise(List.copyOf(parts.values()), progress)) {
            Vector3d pivot = piece.corner().div(-Units.VOXELS_PER_METRE, new Vector3d());
            models.put(nodes.next(), ObjectModel.of(piece.cells(), pivot));
        }
        return models;
    }

    private AnimationClip clip(MeshScene.Take take, Set<String> taken) {
        double ticks = take.ticksPerSecond() > 0 ? take.ticksPerSecond() : 25;
        List<AnimationTrack> tracks = new ArrayList<>();
        Set<Integer> moved = new HashSet<>();
        for (MeshScene.Channel channel : take.channels()) {
            int node = scene.nodeNamed(channel.node());
            if (node >= 0 && moved.add(node)) {
                tracks.addAll(spaces.get(node).tracks(names.get(node), channel, ticks));
            }
        }
        double seconds = tracks.stream().mapToDouble(AnimationTrack::seconds).max().orElse(0);
        AnimationClip.Builder clip =
                AnimationClip.builder(unique(take.name(), "clip", taken), seconds);
        tracks.forEach(clip::track);
        return clip.build();
    }

    private static String unique(String stated, String absent, Set<String> taken) {
        String base = GltfNames.original(stated).isEmpty() ? absent : GltfNames.original(stated);
        String name = base;
        for (int number = 2; !taken.add(name); number++) {
            name = base + " " + number;
        }
        return name;
    }
}
