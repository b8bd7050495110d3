package org.ragnavoxel.sections.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Task;

/** A node of the octree. Leaves are drawn; the others keep their meshes so that they can merge. */
final class Section {
    static final int NO_MESH = -1;
    static final int HIDDEN = -1;

    final SectionKey key;
    int handle;
    int quads;
    boolean refinable;
    @Nullable Section parent;
    Section @Nullable [] children;

    /** The caps that it is drawn with, or {@link #HIDDEN}. */
    int capMask = HIDDEN;

    /** Whether its mesh is older than an edit that touches it. */
    boolean stale;

    /** Whether it has left the tree, or will never enter it. */
    boolean released;

    /** For a leaf the task that makes its children, for another the one that renews its mesh. */
    @Nullable Task task;

    int watchIndex = Watchlist.UNWATCHED;

    Section(SectionKey key, int handle, int quads, boolean refinable) {
        this.key = key;
        this.handle = handle;
        this.quads = quads;
        this.refinable = refinable;
    }
}
