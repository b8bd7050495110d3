package org.ragnavoxel.voxel.vox;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Part;
import org.ragnavoxel.voxel.models.Placement;

/** Turns each path from the root of a scene graph to a shape into a part. */
final class GraphWalk {
    /** An animated transform, with what lies between it and the next such one above. */
    private record Motion(Keys<Placement> keys, Placement still, @Nullable Motion above) {}

    /** What a node takes from its ancestors; {@code still} reaches up to the nearest motion. */
    private record Context(
            String name,
            String layer,
            boolean hidden,
            Placement still,
            @Nullable Motion motion,
            int motions) {}

    private record Instance(Context context, boolean hidden, Keys<Integer> models) {}

    private final SceneGraph graph;
    private final List<Voxels> models;
    private final MemoryBudget memory;
    private final Set<Integer> ancestors = new HashSet<>();
    private final List<Instance> instances = new ArrayList<>();
    private int visits;
    private long poses;
    private long voxels;

    private GraphWalk(SceneGraph graph, List<Voxels> models, MemoryBudget memory) {
        this.graph = graph;
        this.models = models;
        this.memory = memory;
    }

    static List<Part> parts(
            SceneGraph graph, List<Voxels> models, Palette palette, MemoryBudget memory)
            throws VoxFormatException {
        var walk = new GraphWalk(graph, models, memory);
        walk.visit(0, new Context("", "0", false, Placement.IDENTITY, null, 0));
        List<VoxelVolume> volumes = models.stream().map(model -> model.paint(palette)).toList();
        return walk.instances.stream().map(instance -> walk.part(instance, volumes)).toList();
    }

    private void visit(int id, Context context) throws VoxFormatException {
        SceneGraph.Node node = graph.node(id);
        if (node == null) {
            throw new VoxFormatException(
                    "the scene graph lacks node " + id + (visits == 0 ? ", its root" : ""));
        }
        if (!ancestors.add(id)) {
            throw new VoxFormatException(
                    "the scene graph is cyclic: node " + id + " is its own ancestor");
        }
        Limit.DEPTH.require(ancestors.size());
        Limit.NODES.require(++visits);
        memory.spend(MemoryBudget.OBJECT);
        switch (node) {
            case SceneGraph.Transform transform ->
                    visit(transform.child(), below(transform, context));
            case SceneGraph.Group group -> {
                Context inside = group.hidden() ? hiding(context) : context;
                for (int child : group.children()) {
                    visit(child, inside);
                }
            }
            case SceneGraph.Shape shape -> add(shape, context);
        }
        ancestors.remove(id);
    }

    private Context below(SceneGraph.Transform node, Context above) {
        SceneGraph.Layer layer =
                node.layer() < 0
                        ? new SceneGraph.Layer(above.layer, false)
                        : graph.layer(node.layer());
        boolean moves = node.keys().isAnimated();
        return new Context(
                node.name().isEmpty() ? above.name : node.name(),
                layer.name(),
                above.hidden || node.hidden() || layer.hidden(),
                moves ? Placement.IDENTITY : node.keys().at(0).then(above.still),
                moves ? new Motion(node.keys(), above.still, above.motion) : above.motion,
                above.motions + (moves ? 1 : 0));
    }

    private static Context hiding(Context c) {
        return new Context(c.name, c.layer, true, c.still, c.motion, c.motions);
    }

    private void add(SceneGraph.Shape shape, Context context) throws VoxFormatException {
        Keys<Integer> keys = shape.models();
        Limit.PARTS.require(instances.size() + 1L);
        int frames = frameCount(context, keys);
        if (frames > 1 || keys.isAnimated()) {
            poses += (long) Math.max(frames, keys.keys().size()) * Math.max(context.motions, 1);
            Limit.POSES.require(poses);
        }
        int largest = 0;
        for (Keys.Key<Integer> key : keys.keys()) {
            if (key.value() < 0 || key.value() >= models.size()) {
                throw new VoxFormatException(
                        "a shape uses model %s, but the file has %s"
                                .formatted(key.value(), models.size()));
            }
            largest = Math.max(largest, models.get(key.value()).count());
        }
        voxels += largest;
        Limit.PLACED_VOXELS.require(voxels);
        memory.spend((3L + frames) * MemoryBudget.OBJECT);
        instances.add(new Instance(context, context.hidden || shape.hidden(), keys));
    }

    private int frameCount(Context context, Keys<Integer> keys) {
        return context.motions > 0 || keys.isAnimated() ? graph.frameCount() : 1;
    }

    private Part part(Instance instance, List<VoxelVolume> volumes) {
        Context context = instance.context;
        List<VoxelVolume> cells = new ArrayList<>();
        List<Placement> placements = new ArrayList<>();
        for (int frame = 0; frame < frameCount(context, instance.models); frame++) {
            int model = instance.models.at(frame);
            Placement placement = models.get(model).centring().then(context.still);
            for (Motion motion = context.motion; motion != null; motion = motion.above) {
                placement = placement.then(Keys.between(motion.keys, frame)).then(motion.still);
            }
            cells.add(volumes.get(model));
            placements.add(placement);
        }
        return Part.animated(cells, placements)
                .withName(context.name)
                .withLayer(context.layer)
                .withHidden(instance.hidden);
    }
}
