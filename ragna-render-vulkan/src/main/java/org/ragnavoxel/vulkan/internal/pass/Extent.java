package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Quality;

/** The size of an image, in texels. */
record Extent(int width, int height) {
    /** How an image's size follows from the largest resolution that is drawn at. */
    @FunctionalInterface
    interface Rule {
        Extent of(Resolution size, Quality quality);
    }

    /** A texel for each pixel that the world is drawn at. */
    static final Rule DRAWN = (size, _) -> new Extent(size.width(), size.height());

    /** A texel for each pixel of the finished picture. */
    static final Rule PICTURE = (size, _) -> new Extent(size.pictureWidth(), size.pictureHeight());
}
