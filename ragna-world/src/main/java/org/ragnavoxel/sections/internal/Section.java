package org.ragnavoxel.sections.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Task;

/** A node of the octree. Leaves are drawn; the others keep their meshes so that they can merge. */
final class Section {
    static final int NO_MESH = -1;
    static final int HIDDEN = -1;

    final SectionKey key;
    final int handle;
    final boolean refinable;
    @Nullable Section parent;
    Section @Nullable [] children;

    /** The caps that it is drawn with, or {@link #HIDDEN}. */
    int capMask = HIDDEN;

    /** The task that makes its children. */
    @Nullable Task splitting;

    /** Nothing at or below it can want to change until the camera has travelled this far in all. */
    double quietUntil;

    Section(SectionKey key, int handle, boolean refinable) {
        this.key = key;
        this.handle = handle;
        this.refinable = refinable;
    }
}
