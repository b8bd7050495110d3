package org.ragnavoxel.vulkan.internal.section;

import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/**
 * Lays a texture and its mip levels out as {@code MipChain} in texture.glsl. A texel holds the
 * square roots of its linear red, green and blue in 10 bits each, from the lowest bit up.
 */
final class MipChain {
    private static final int LEVELS = Integer.numberOfTrailingZeros(Texture.MAX_PIXELS) + 1;
    private static final int STARTS = 5;
    private static final int HEADER = STARTS + LEVELS;
    private static final int WHITE = 1023;

    private MipChain() {}

    /** Returns an even number of words. */
    static int[] of(Texture texture) {
        int[] starts = new int[LEVELS + 1];
        for (int level = 0; level < LEVELS; level++) {
            starts[level + 1] =
                    starts[level] + at(texture.width(), level) * at(texture.height(), level);
        }
        int[] words = new int[(HEADER + starts[LEVELS] + 1) & -2];
        words[0] = texture.width();
        words[1] = texture.height();
        words[2] = turnsPerVoxel(texture.widthMetres());
        words[3] = turnsPerVoxel(texture.heightMetres());
        words[4] = texture.filter() == Texture.Filter.BLOCKY ? 1 : 0;
        System.arraycopy(starts, 0, words, STARTS, LEVELS);
        for (int i = 0; i < starts[1]; i++) {
            int rgb = texture.rgb(i % texture.width(), i / texture.width());
            for (int channel = 0; channel < 3; channel++) {
                words[HEADER + i] |= encode(Srgb.linear(rgb, channel), channel);
            }
        }
        for (int level = 0; level < LEVELS - 1; level++) {
            halve(
                    words,
                    HEADER + starts[level],
                    at(texture.width(), level),
                    at(texture.height(), level));
        }
        return words;
    }

    /** Writes the next level after one. An odd row or column joins its neighbours. */
    private static void halve(int[] words, int from, int width, int height) {
        int across = at(width, 1);
        int down = at(height, 1);
        int to = from + width * height;
        for (int i = 0; i < across * down; i++) {
            int left = i % across * width / across;
            int right = (i % across + 1) * width / across;
            int top = i / across * height / down;
            int bottom = (i / across + 1) * height / down;
            for (int channel = 0; channel < 3; channel++) {
                int sum = 0;
                for (int y = top; y < bottom; y++) {
                    for (int x = left; x < right; x++) {
                        int root = (words[from + y * width + x] >> (10 * channel)) & WHITE;
                        sum += root * root;
                    }
                }
                double area = (right - left) * (bottom - top);
                words[to + i] |= encode(sum / (area * WHITE * WHITE), channel);
            }
        }
    }

    private static int encode(double light, int channel) {
        return (int) (Math.sqrt(light) * WHITE + 0.5) << (10 * channel);
    }

    private static int at(int pixels, int level) {
        return Math.max(pixels >> level, 1);
    }

    /** A repeat is 2^32, so that a voxel's place in it is a product that may overflow. */
    private static int turnsPerVoxel(double metres) {
        return (int) Math.round(0x1p32 / (metres * Units.VOXELS_PER_METRE));
    }
}
