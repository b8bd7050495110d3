package org.ragnavoxel.vulkan.internal.pass;

/**
 * The size of the picture, and the size at which the world is drawn before it is upscaled to that.
 */
public record Resolution(int pictureWidth, int pictureHeight, int width, int height) {
    /** Pixels stay square, so the world may be drawn up to a pixel wider than the picture shows. */
    public static Resolution of(int pictureWidth, int pictureHeight, double scale) {
        int height = Math.max(1, (int) Math.round(pictureHeight * scale));
        int width = (int) Math.ceilDiv((long) pictureWidth * height, pictureHeight);
        return new Resolution(pictureWidth, pictureHeight, width, height);
    }

    double scale() {
        return (double) height / pictureHeight;
    }

    /** Returns how many pixels of the world are drawn. */
    public long pixels() {
        return (long) width * height;
    }
}
