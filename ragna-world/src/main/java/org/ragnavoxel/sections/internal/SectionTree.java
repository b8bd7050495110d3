package org.ragnavoxel.sections.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/**
 * Swaps sections for their children and back, and keeps the seams closed: a leaf draws its cap on
 * every side where the section of its own level is not a leaf too. Each change is whole when its
 * method returns, so no frame sees half of one.
 */
final class SectionTree {
    private final SectionSink sink;
    private final BooleanSupplier sinkIsUsable;
    private final Map<SectionKey, Section> roots = new HashMap<>();
    private final @Nullable Section[] around = new @Nullable Section[Quad.FACES];
    private int drawn;

    /** Once the sink is not usable, the tree can still be taken down. */
    SectionTree(SectionSink sink, BooleanSupplier sinkIsUsable) {
        this.sink = sink;
        this.sinkIsUsable = sinkIsUsable;
    }

    /** Returns how many leaves have a mesh. */
    int drawn() {
        return drawn;
    }

    @Nullable Section root(SectionKey key) {
        return roots.get(key);
    }

    void addRoot(Section root) {
        roots.put(root.key, root);
        refreshAround(root);
    }

    /** Removes a root that is a leaf. */
    void removeRoot(Section root) {
        roots.remove(root.key);
        release(root);
        findNeighbours(root);
        refreshNeighbours(false, false);
    }

    void split(Section leaf, Section[] children) {
        for (Section child : children) {
            child.parent = leaf;
        }
        leaf.children = children;
        if (leaf.capMask != Section.HIDDEN) {
            sink.hide(leaf.handle);
            leaf.capMask = Section.HIDDEN;
            drawn--;
        }
        refreshAround(leaf);
    }

    /** Makes a leaf of a section whose children are leaves. */
    void merge(Section section, Section[] children) {
        for (Section child : children) {
            release(child);
        }
        section.children = null;
        refreshAround(section);
    }

    /** Gives a section the mesh of one that was made for the same place. */
    void replaceMesh(Section section, Section fresh) {
        freeMesh(section);
        section.handle = fresh.handle;
        section.quads = fresh.quads;
        section.refinable = fresh.refinable;
        section.capMask = Section.HIDDEN;
        if (section.children == null) {
            findNeighbours(section);
            show(section, capsAgainst(around));
        }
    }

    /** Frees the mesh of a section that is not in the tree, or is about to leave it. */
    void release(Section section) {
        section.released = true;
        freeMesh(section);
    }

    private void freeMesh(Section section) {
        if (section.capMask != Section.HIDDEN) {
            drawn--;
        }
        if (section.handle != Section.NO_MESH && sinkIsUsable.getAsBoolean()) {
            sink.release(section.handle);
        }
    }

    /** Sets the caps of a section or its children, and of the leaves that touch them. */
    private void refreshAround(Section section) {
        findNeighbours(section);
        Section[] children = section.children;
        if (children == null) {
            show(section, capsAgainst(around));
        }
        for (int octant = 0; children != null && octant < children.length; octant++) {
            int capMask = 0;
            for (int face = 0; face < Quad.FACES; face++) {
                capMask |= isLeaf(beside(section, octant, face, around[face])) ? 0 : 1 << face;
            }
            show(children[octant], capMask);
        }
        refreshNeighbours(children == null, children != null);
    }

    /** Tells the sections in {@link #around}, and their children, which of them now face a leaf. */
    private void refreshNeighbours(boolean isLeaf, boolean childrenAreLeaves) {
        for (int face = 0; face < Quad.FACES; face++) {
            Section next = around[face];
            int back = face ^ 1;
            if (next != null && next.children == null) {
                setCap(next, back, !isLeaf);
            } else if (next != null && next.children != null) {
                for (int octant = 0; octant < next.children.length; octant++) {
                    if (isOnFace(octant, back)) {
                        setCap(next.children[octant], back, !childrenAreLeaves);
                    }
                }
            }
        }
    }

    private void findNeighbours(Section section) {
        for (int face = 0; face < Quad.FACES; face++) {
            around[face] = neighbour(section, face);
        }
    }

    private static int capsAgainst(@Nullable Section[] neighbours) {
        int capMask = 0;
        for (int face = 0; face < Quad.FACES; face++) {
            capMask |= isLeaf(neighbours[face]) ? 0 : 1 << face;
        }
        return capMask;
    }

    private void setCap(Section section, int face, boolean drawn) {
        if (section.capMask != Section.HIDDEN) {
            show(section, drawn ? section.capMask | (1 << face) : section.capMask & ~(1 << face));
        }
    }

    private void show(Section leaf, int capMask) {
        if (leaf.handle != Section.NO_MESH && capMask != leaf.capMask) {
            drawn += leaf.capMask == Section.HIDDEN ? 1 : 0;
            leaf.capMask = capMask;
            if (sinkIsUsable.getAsBoolean()) {
                sink.show(leaf.handle, capMask);
            }
        }
    }

    private static boolean isLeaf(@Nullable Section section) {
        return section != null && section.children == null;
    }

    private static boolean isOnFace(int octant, int face) {
        return ((octant >> (face >> 1)) & 1) != (face & 1);
    }

    /** Returns what lies across a face of a child, given what lies across that of its parent. */
    private static @Nullable Section beside(
            Section parent, int octant, int face, @Nullable Section besideParent) {
        Section holder = isOnFace(octant, face) ? besideParent : parent;
        return holder == null || holder.children == null
                ? null
                : holder.children[octant ^ (1 << (face >> 1))];
    }

    /** Returns the section of the same level across a face, if the tree has it. */
    private @Nullable Section neighbour(Section section, int face) {
        Section parent = section.parent;
        if (parent == null) {
            return roots.get(section.key.neighbour(face));
        }
        int octant = section.key.octant();
        return beside(
                parent, octant, face, isOnFace(octant, face) ? neighbour(parent, face) : null);
    }
}
