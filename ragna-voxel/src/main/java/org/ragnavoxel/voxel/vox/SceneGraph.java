package org.ragnavoxel.voxel.vox;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.models.Placement;

/** The nodes and layers of a file as they are read, which may refer to ones that come later. */
final class SceneGraph {
    sealed interface Node {
        boolean hidden();
    }

    record Transform(boolean hidden, String name, int child, int layer, Keys<Placement> keys)
            implements Node {}

    record Group(boolean hidden, List<Integer> children) implements Node {}

    record Shape(boolean hidden, Keys<Integer> models) implements Node {}

    record Layer(String name, boolean hidden) {}

    private final MemoryBudget memory;
    private final Map<Integer, Node> nodes = new HashMap<>();
    private final Map<Integer, Layer> layers = new HashMap<>();
    private int frameCount = 1;

    SceneGraph(MemoryBudget memory) {
        this.memory = memory;
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    int frameCount() {
        return frameCount;
    }

    @Nullable Node node(int id) {
        return nodes.get(id);
    }

    Layer layer(int id) {
        Layer layer = layers.get(id);
        return layer != null ? layer : new Layer(Integer.toString(id), false);
    }

    void readTransform(ChunkInput in) throws IOException {
        int id = in.int32();
        Map<String, String> attributes = in.attributes();
        int child = in.int32();
        in.int32(); // Reserved.
        int layer = in.int32();
        List<Keys.Key<Placement>> keys = new ArrayList<>();
        for (int left = keyCount(in, 4); left > 0; left--) {
            Map<String, String> key = in.attributes();
            keys.add(new Keys.Key<>(frameOf(key), Axes.read(key)));
        }
        if (keys.isEmpty()) {
            keys.add(new Keys.Key<>(0, Placement.IDENTITY));
        }
        String name = memory.keep(attributes.getOrDefault("_name", ""));
        add(id, new Transform(isHidden(attributes), name, child, layer, track(keys, attributes)));
    }

    void readGroup(ChunkInput in) throws IOException {
        int id = in.int32();
        boolean hidden = isHidden(in.attributes());
        int count = Limit.NODES.require(in.count("children", 4));
        memory.spend((long) count * MemoryBudget.OBJECT);
        List<Integer> children = new ArrayList<>(count);
        while (children.size() < count) {
            children.add(in.int32());
        }
        add(id, new Group(hidden, children));
    }

    void readShape(ChunkInput in) throws IOException {
        int id = in.int32();
        Map<String, String> attributes = in.attributes();
        List<Keys.Key<Integer>> keys = new ArrayList<>();
        for (int left = keyCount(in, 8); left > 0; left--) {
            int model = in.int32();
            keys.add(new Keys.Key<>(frameOf(in.attributes()), model));
        }
        boolean hidden = isHidden(attributes);
        add(
                id,
                keys.isEmpty()
                        ? new Group(hidden, List.of())
                        : new Shape(hidden, track(keys, attributes)));
    }

    void readLayer(ChunkInput in) throws IOException {
        int id = in.int32();
        Map<String, String> attributes = in.attributes();
        String name = memory.keep(attributes.getOrDefault("_name", Integer.toString(id)));
        layers.put(id, new Layer(name, isHidden(attributes)));
        Limit.LAYERS.require(layers.size());
    }

    private int keyCount(ChunkInput in, int leastBytesEach) throws IOException {
        int count = Limit.FRAMES.require(in.count("frames", leastBytesEach));
        memory.spend((long) count * MemoryBudget.OBJECT);
        return count;
    }

    private <T> Keys<T> track(List<Keys.Key<T>> keys, Map<String, String> attributes) {
        var track = new Keys<>(keys, Attributes.flag(attributes, "_loop"));
        frameCount = Math.max(frameCount, track.frameCount());
        return track;
    }

    private void add(int id, Node node) throws VoxFormatException {
        if (nodes.put(id, node) != null) {
            throw new VoxFormatException("two nodes of the scene graph have the id " + id);
        }
        Limit.NODES.require(nodes.size());
        memory.spend(3 * MemoryBudget.OBJECT);
    }

    private static int frameOf(Map<String, String> key) throws VoxFormatException {
        int frame = Attributes.whole(key, "_f", 0);
        Limit.FRAMES.require(frame < 0 ? frame : frame + 1L);
        return frame;
    }

    private static boolean isHidden(Map<String, String> attributes) {
        return Attributes.flag(attributes, "_hidden");
    }
}
