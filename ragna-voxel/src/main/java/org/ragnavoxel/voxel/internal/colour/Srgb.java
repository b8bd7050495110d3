package org.ragnavoxel.voxel.internal.colour;

/** Converts between colours as {@code 0xRRGGBB} and linear light. */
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

    /** Made on first use. Its steps are finer than the darkest of sRGB. */
    private static final class Encoding {
        static final int STEPS = 16_384;
        static final byte[] VALUES = new byte[STEPS + 1];

        static {
            for (int step = 0, value = 0; step <= STEPS; step++) {
                while (value < 255 && 2f * step / STEPS > LINEAR[value] + LINEAR[value + 1]) {
                    value++;
                }
                VALUES[step] = (byte) value;
            }
        }

        private Encoding() {}
    }

    private Srgb() {}

    /** Returns the value of a channel, from 0 to 255, whose light is nearest. */
    public static int encode(float light) {
        int step = Math.clamp((int) (light * Encoding.STEPS + 0.5f), 0, Encoding.STEPS);
        return Encoding.VALUES[step] & 255;
    }

    /** Returns a channel's value by the formula, which is slower and does not clamp. */
    public static int encodeExactly(double light) {
        double srgb =
                light <= 0.0031308 ? 12.92 * light : 1.055 * StrictMath.pow(light, 1 / 2.4) - 0.055;
        return (int) Math.round(255 * srgb);
    }

    /** Returns the light of a colour's channel: 0 for red, 1 for green and 2 for blue. */
    public static float linear(int rgb, int channel) {
        return LINEAR[(rgb >> (16 - 8 * channel)) & 255];
    }

    public static float red(int rgb) {
        return linear(rgb, 0);
    }

    public static float green(int rgb) {
        return linear(rgb, 1);
    }

    public static float blue(int rgb) {
        return linear(rgb, 2);
    }

    /** Returns the colour whose light is the mean of theirs. */
    public static int mean(int[] colours) {
        int rgb = 0;
        for (int channel = 0; channel < 3; channel++) {
            double sum = 0;
            for (int colour : colours) {
                sum += linear(colour, channel);
            }
            rgb = (rgb << 8) | encodeExactly(sum / colours.length);
        }
        return rgb;
    }
}
