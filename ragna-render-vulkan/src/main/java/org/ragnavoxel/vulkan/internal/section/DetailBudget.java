package org.ragnavoxel.vulkan.internal.section;

import org.ragnavoxel.render.GraphicsException;

/** Decides how much detail to ask for, so that the meshes fit the GPU's memory. */
final class DetailBudget {
    /** A step up waits for this many reviews, in which the meshes of the last one can arrive. */
    static final int REVIEWS_TO_GROW = 120;

    /** Long enough for unused models to lose their meshes, at any usual frame rate. */
    static final int REFUSALS_TO_GIVE_UP = 2000;

    private static final double STEP = 0.8;
    private static final int MOST_STEPS = 18;

    /** Detail grows again only below this share of what was in use when memory ran out. */
    private static final double ROOM_TO_GROW = 0.5;

    private int stepsDown;
    private long room;

    // How far below the room memory ran out: at the last refusal, and at the last step down.
    private long unusedWhenRefused;
    private long unusedWhenFull;

    private boolean refused;
    private int roomyReviews;
    private int hopelessReviews;

    /** Notes that a mesh found no room, with this many bytes in use. */
    void refuse(long bytes) {
        refused = true;
        unusedWhenRefused = room - bytes;
    }

    /** Notes how much memory the meshes may have. They will be full that much later or sooner. */
    void setRoom(long bytes) {
        room = bytes;
    }

    /**
     * Returns the share of the wanted detail to draw next.
     *
     * @param freeing whether meshes are on their way out, which may make room
     * @throws GraphicsException if meshes go on finding no room at the least detail
     */
    double review(long bytes, boolean freeing) {
        boolean stuck = refused && !freeing;
        boolean roomy = !refused && stepsDown > 0 && bytes < ROOM_TO_GROW * (room - unusedWhenFull);
        refused = false;
        hopelessReviews = stuck && stepsDown == MOST_STEPS ? hopelessReviews + 1 : 0;
        roomyReviews = roomy ? roomyReviews + 1 : 0;
        if (hopelessReviews >= REFUSALS_TO_GIVE_UP) {
            throw new GraphicsException(
                    ("The graphics device has memory for only %d MiB of meshes, and the world needs"
                                    + " more even at the least detail. Use fewer or smaller models,"
                                    + " or a shorter view distance.")
                            .formatted(bytes >> 20));
        }
        if (stuck) {
            // Any other refusal leaves out the meshes that still take room on their way out.
            unusedWhenFull = unusedWhenRefused;
            stepsDown = Math.min(MOST_STEPS, stepsDown + 1);
        } else if (roomyReviews == REVIEWS_TO_GROW) {
            stepsDown--;
            roomyReviews = 0;
        }
        return Math.pow(STEP, stepsDown);
    }
}
