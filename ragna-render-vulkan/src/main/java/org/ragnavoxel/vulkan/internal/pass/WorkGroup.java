package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.overlay.Tiles;
import org.ragnavoxel.vulkan.internal.section.SectionTable;

/** The sizes of the compute shaders' work groups, {@code GROUP_NAME} in GLSL. */
public final class WorkGroup {
    public static final int SOURCES = 64;
    public static final int QUADS = SectionTable.CLUSTER_QUADS;
    public static final int WIDTH = 8;
    public static final int HEIGHT = 8;

    /** The overlay's groups are the largest, each a quarter of a tile. */
    static final int MOST_THREADS = Tiles.EDGE * Tiles.EDGE / 4;

    private WorkGroup() {}
}
