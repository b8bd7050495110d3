package org.ragnavoxel.vulkan.internal.fit;

/**
 * Shares the budget out between the picture, which is the render targets and the window's images,
 * and the meshes. Both can give way, by render scale and by detail. The other buffers cannot, so a
 * tenth of the budget is kept free for them to grow into.
 *
 * @param otherBytes what neither the picture nor the meshes have taken
 */
record MemoryPlan(long budgetBytes, long otherBytes, long pictureBytes, long meshBytes) {
    private static final double HEADROOM = 0.1;
    private static final double MOST_FOR_PICTURE = 2.0 / 3;

    /** Meshes leave this much even to a small picture, since its window may be enlarged. */
    private static final double LEAST_FOR_PICTURE = 0.25;

    /** Returns how much a new picture may take now. */
    long pictureRoom() {
        return forPicture(shared() - meshBytes);
    }

    /** Returns how much the meshes may take, if the picture would like {@code wantedBytes}. */
    long meshRoom(long wantedBytes) {
        return shared() - Math.max(pictureBytes, forPicture(wantedBytes));
    }

    /** Returns how far either may be above its room before it has to give memory back. */
    long slack() {
        return (long) (HEADROOM * budgetBytes / 2);
    }

    private long forPicture(long bytes) {
        return Math.clamp(
                bytes, (long) (LEAST_FOR_PICTURE * shared()), (long) (MOST_FOR_PICTURE * shared()));
    }

    private long shared() {
        return Math.max(0, budgetBytes - otherBytes - 2 * slack());
    }
}
