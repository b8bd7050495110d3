package org.ragnavoxel.vulkan.internal.section;

import java.util.Arrays;
import org.joml.Vector3fc;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Sorts the boxes of a frame's instances along a Morton curve and halves them into a tree, as
 * {@code Boxes} in trace.glsl. It takes voxels from the camera.
 */
final class ObjectBoxes {
    private static final int INDEX_BITS = 17;
    private static final int AXIS_BITS = 15;

    /** The curve's step. It spans 8 km, and boxes further out share its rim. */
    private static final float STEP_VOXELS = 16;

    private static final int NODE_WORDS = 4;
    private static final int LINK = 3;

    /** Moves an end of a box out by more than rounding to a half can take back. */
    private static final float SLACK = 0x1p-10f;

    private static final float MOST_METRES = 6e4f;

    private final Records nodes;
    private long[] keys = new long[256];

    /** By instance: the middle of its box, and half its size. */
    private float[] boxes = new float[6 * 256];

    private int count;

    ObjectBoxes(Scope scope, Gpu gpu, Submissions submissions) {
        nodes = new Records(scope, gpu, submissions, NODE_WORDS);
    }

    Records nodes() {
        return nodes;
    }

    void add(int instance, Vector3fc middle, Vector3fc half) {
        if (instance >= keys.length) {
            keys = Arrays.copyOf(keys, 2 * instance);
            boxes = Arrays.copyOf(boxes, 6 * keys.length);
        }
        long code = 0;
        for (int axis = 0; axis < 3; axis++) {
            boxes[6 * instance + axis] = middle.get(axis);
            boxes[6 * instance + 3 + axis] = half.get(axis);
            long step = (long) (middle.get(axis) / STEP_VOXELS) + (1 << (AXIS_BITS - 1));
            code |= spread(Math.clamp(step, 0, (1 << AXIS_BITS) - 1)) << axis;
        }
        keys[count++] = (code << INDEX_BITS) | instance;
    }

    /** Builds the tree of the boxes added since the last call. */
    void list(CopyList copies) {
        nodes.clear();
        if (count > 0) {
            Arrays.sort(keys, 0, count);
            nodes.touch(2 * count - 2);
            build(0, 0, count);
            nodes.touchAll();
        }
        count = 0;
        nodes.list(copies);
    }

    /** Moves each bit to three times its place. */
    private static long spread(long bits) {
        bits = (bits | (bits << 16)) & 0x0000FF0000FFL;
        bits = (bits | (bits << 8)) & 0x00F00F00F00FL;
        bits = (bits | (bits << 4)) & 0x0C30C30C30C3L;
        return (bits | (bits << 2)) & 0x249249249249L;
    }

    /** A tree of n boxes has 2n - 1 nodes, which gives each subtree its place. */
    private void build(int node, int first, int end) {
        int[] words = nodes.words();
        int at = NODE_WORDS * node;
        if (end - first == 1) {
            int instance = (int) keys[first] & ((1 << INDEX_BITS) - 1);
            words[at + LINK] = ~instance;
            for (int axis = 0; axis < 3; axis++) {
                float middle = boxes[6 * instance + axis] / Units.VOXELS_PER_METRE;
                float half = boxes[6 * instance + 3 + axis] / Units.VOXELS_PER_METRE;
                half += SLACK * (Math.abs(middle) + half + 1);
                words[at + axis] = pack(middle - half, middle + half);
            }
            return;
        }
        // The halves differ in the highest bit that any two keys do.
        long border = keys[end - 1] & -Long.highestOneBit(keys[first] ^ keys[end - 1]);
        int found = Arrays.binarySearch(keys, first, end, border);
        int split = found < 0 ? ~found : found;
        int second = node + 2 * (split - first);
        build(node + 1, first, split);
        build(second, split, end);
        words[at + LINK] = node + 2 * (end - first) - 1;
        for (int axis = 0; axis < 3; axis++) {
            int a = nodes.get(node + 1, axis);
            int b = nodes.get(second, axis);
            words[at + axis] = pack(Math.min(low(a), low(b)), Math.max(high(a), high(b)));
        }
    }

    private static int pack(float low, float high) {
        return Short.toUnsignedInt(Float.floatToFloat16(Math.clamp(low, -MOST_METRES, MOST_METRES)))
                | Float.floatToFloat16(Math.clamp(high, -MOST_METRES, MOST_METRES)) << 16;
    }

    private static float low(int ends) {
        return Float.float16ToFloat((short) ends);
    }

    private static float high(int ends) {
        return Float.float16ToFloat((short) (ends >>> 16));
    }
}
