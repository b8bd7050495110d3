package org.ragnavoxel.vulkan.internal.section;

import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.joml.Vector2i;
import org.ragnavoxel.occupancy.internal.OccupancyTree;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Links the occupancy of each shown section into an octree, as {@code Volumes} in trace.glsl. Shown
 * sections get coarser with distance, so the volumes form cascades that follow the camera and every
 * edit, and rays meet exactly what is drawn.
 */
public final class LightingVolumes {
    /** The root's children are cubes of this many bits of voxels, and space wraps around it. */
    public static final int ROOT_SHIFT = 24;

    /** After its eight links, a node has a word for each of so many ancestors, its parent first. */
    public static final int ANCESTORS = 7;

    private static final int SECTION_SHIFT = 6;
    private static final int ROOT = 0;
    private static final int PARENT_WORD = 16;
    private static final int CHILDREN_WORD = PARENT_WORD + ANCESTORS;

    /** The lower word of a link to a node. An address is aligned, so it never ends like this. */
    private static final int TO_NODE = 1;

    private final SectionTable table;
    private final Records nodes;
    private final BitSet free = new BitSet();

    /** How many linked sections reach up to each height. */
    private final NavigableMap<Long, Integer> tops = new TreeMap<>();

    LightingVolumes(Scope scope, Gpu gpu, Submissions submissions, SectionTable table) {
        this.table = table;
        nodes = new Records(scope, gpu, submissions, CHILDREN_WORD + 1);
        nodes.touch(ROOT);
    }

    public GpuBuffer buffer() {
        return nodes.buffer();
    }

    /** Returns a height in voxels that no linked cell reaches above. */
    public long ceiling() {
        return tops.isEmpty() ? Integer.MIN_VALUE : tops.lastKey();
    }

    /** Returns the smallest node around a voxel as x, and the bits of its children's edge as y. */
    public Vector2i nodeAround(int x, int y, int z, Vector2i dest) {
        dest.set(ROOT, ROOT_SHIFT);
        while (nodes.get(dest.x, wordOf(x, y, z, dest.y)) == TO_NODE) {
            dest.set(nodes.get(dest.x, wordOf(x, y, z, dest.y) + 1), dest.y - 1);
        }
        return dest;
    }

    /** Links a section in, unless it has no opaque cell or another has its place. */
    void add(int slot) {
        if (table.bounds(slot) == 0) {
            return;
        }
        int node = ROOT;
        int last = SECTION_SHIFT + table.level(slot);
        for (int shift = ROOT_SHIFT; shift > last; shift--) {
            int word = wordOf(slot, shift);
            if (nodes.getLong(node, word) == 0) {
                link(node, word, ((long) newNode(node) << 32) | TO_NODE);
            } else if (nodes.get(node, word) != TO_NODE) {
                return;
            }
            node = nodes.get(node, word + 1);
        }
        if (nodes.getLong(node, wordOf(slot, last)) == 0) {
            link(node, wordOf(slot, last), table.occupancy(slot));
            tops.merge(topOf(slot), 1, Integer::sum);
        }
    }

    /** Takes a section out if it is linked, with the nodes that lead to it alone. */
    void remove(int slot) {
        int node = ROOT;
        int shift = ROOT_SHIFT;
        for (; shift > SECTION_SHIFT && nodes.get(node, wordOf(slot, shift)) == TO_NODE; shift--) {
            node = nodes.get(node, wordOf(slot, shift) + 1);
        }
        if (nodes.getLong(node, wordOf(slot, shift)) != table.occupancy(slot)) {
            return;
        }
        link(node, wordOf(slot, shift), 0);
        tops.computeIfPresent(topOf(slot), (_, count) -> count > 1 ? count - 1 : null);
        while (node != ROOT && nodes.get(node, CHILDREN_WORD) == 0) {
            free.set(node);
            node = nodes.get(node, PARENT_WORD);
            link(node, wordOf(slot, ++shift), 0);
        }
    }

    void list(CopyList copies) {
        nodes.list(copies);
    }

    private long topOf(int slot) {
        long cells = OccupancyTree.high(table.bounds(slot), 1);
        return table.corner(slot, 1) + (cells << table.level(slot));
    }

    private int wordOf(int slot, int shift) {
        return wordOf(table.corner(slot, 0), table.corner(slot, 1), table.corner(slot, 2), shift);
    }

    private static int wordOf(int x, int y, int z, int shift) {
        return 2 * (((x >> shift) & 1) + 2 * ((y >> shift) & 1) + 4 * ((z >> shift) & 1));
    }

    /** Fills an empty link, or empties a full one. */
    private void link(int node, int word, long target) {
        nodes.setLong(node, word, target);
        nodes.set(node, CHILDREN_WORD, nodes.get(node, CHILDREN_WORD) + (target == 0 ? -1 : 1));
    }

    private int newNode(int parent) {
        int node = free.isEmpty() ? nodes.count() : free.nextSetBit(0);
        free.clear(node);
        nodes.set(node, PARENT_WORD, parent);
        for (int word = PARENT_WORD + 1; word < CHILDREN_WORD; word++) {
            nodes.set(node, word, nodes.get(parent, word - 1));
        }
        return node;
    }
}
