package org.ragnavoxel.nav.internal.mesh;

import org.jspecify.annotations.Nullable;

/** What the last search that came to a polygon knows of it. */
final class Node {
    final Polygon polygon;

    int search;
    boolean closed;

    /** Whether the way here takes a link that has no way back. */
    boolean committed;

    double spent;
    double estimate;
    double atX;
    double atZ;
    @Nullable Node parent;
    @Nullable Portal entry;

    Node(Polygon polygon) {
        this.polygon = polygon;
    }
}
