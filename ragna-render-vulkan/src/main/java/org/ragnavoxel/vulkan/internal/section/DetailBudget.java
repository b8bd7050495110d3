package org.ragnavoxel.vulkan.internal.section;

/** Decides how much detail to ask for, so that the meshes fit the GPU's memory. */
final class DetailBudget {
    private static final double STEP = 0.8;
    private static final double LEAST = 0.02;

    /** Detail grows again only below this share of what was in use when memory ran out. */
    private static final double ROOM_TO_GROW = 0.5;

    private double detail = 1;
    private long bytesWhenFull;
    private boolean refused;

    /** Notes that a mesh found no room, with this many bytes in use. */
    void refuse(long bytes) {
        refused = true;
        bytesWhenFull = bytes;
    }

    /**
     * Returns the share of the wanted detail to draw next.
     *
     * @param freeing whether meshes are on their way out, which may make room
     */
    double review(long bytes, boolean freeing) {
        if (refused && !freeing) {
            detail = Math.max(LEAST, detail * STEP);
        } else if (!refused && detail < 1 && bytes < ROOM_TO_GROW * bytesWhenFull) {
            detail = Math.min(1, detail / STEP);
            // The next step waits until the world has thinned out again.
            bytesWhenFull = (long) (bytes / ROOM_TO_GROW * STEP);
        }
        refused = false;
        return detail;
    }
}
