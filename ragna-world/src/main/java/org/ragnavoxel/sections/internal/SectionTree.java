package org.ragnavoxel.sections.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.SectionSink;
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
        refreshNeighbours(root);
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
            refresh(section);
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

    private void refreshAround(Section section) {
        refreshWithChildren(section);
        refreshNeighbours(section);
    }

    private void refreshNeighbours(Section section) {
        for (int face = 0; face < Quad.FACES; face++) {
            Section next = neighbour(section, face);
            if (next != null) {
                refreshWithChildren(next);
            }
        }
    }

    private void refreshWithChildren(Section section) {
        Section[] children = section.children;
        if (children == null) {
            refresh(section);
            return;
        }
        for (Section child : children) {
            if (child.children == null) {
                refresh(child);
            }
        }
    }

    private void refresh(Section leaf) {
        if (leaf.handle == Section.NO_MESH || !sinkIsUsable.getAsBoolean()) {
            return;
        }
        int capMask = 0;
        for (int face = 0; face < Quad.FACES; face++) {
            Section next = neighbour(leaf, face);
            capMask |= next == null || next.children != null ? 1 << face : 0;
        }
        if (capMask != leaf.capMask) {
            drawn += leaf.capMask == Section.HIDDEN ? 1 : 0;
            leaf.capMask = capMask;
            sink.show(leaf.handle, capMask);
        }
    }

    /** Returns the section of the same level across a face, if the tree has it. */
    private @Nullable Section neighbour(Section section, int face) {
        Section parent = section.parent;
        if (parent == null) {
            return roots.get(section.key.neighbour(face));
        }
        int octant = section.key.octant();
        int axisBit = 1 << (face >> 1);
        boolean leavesParent = ((octant & axisBit) != 0) == ((face & 1) == 0);
        Section holder = leavesParent ? neighbour(parent, face) : parent;
        return holder == null || holder.children == null ? null : holder.children[octant ^ axisBit];
    }
}
