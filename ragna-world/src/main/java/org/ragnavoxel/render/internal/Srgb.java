package org.ragnavoxel.render.internal;

/** The linear channels of a colour that is given as 0xRRGGBB in sRGB. */
public final class Srgb {
    private static final float[] LINEAR = new float[256];

    static {
        for (int i = 0; i < LINEAR.length; i++) {
            double srgb = i / 255.0;
            LINEAR[i] =
                    (float)
                            (srgb <= 0.04045
                                    ? srgb / 12.92
                                    : Math.pow((srgb + 0.055) / 1.055, 2.4));
        }
    }

    private Srgb() {}

    public static float red(int rgb) {
        return LINEAR[(rgb >> 16) & 0xFF];
    }

    public static float green(int rgb) {
        return LINEAR[(rgb >> 8) & 0xFF];
    }

    public static float blue(int rgb) {
        return LINEAR[rgb & 0xFF];
    }
}
