package org.ragnavoxel.voxel;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.colour.Srgb;

/**
 * A picture that tiles the faces of a {@link Material}, with its size in the world. Two textures
 * are equal if their pixels, sizes and filters are. Immutable, and safe to share between threads.
 */
public final class Texture {
    /** The most pixels along either side. */
    public static final int MAX_PIXELS = 4096;

    private static final double LEAST_METRES = 1.0 / 16;
    private static final double MOST_METRES = 1024;

    /** How pixels look from close by. From afar both kinds are mip-mapped. */
    public enum Filter {
        /** Blends into its neighbours, as suits a photograph. */
        SMOOTH,
        /** Stays a square, as suits pixel art. */
        BLOCKY
    }

    private final int width;
    private final int[] pixels;
    private final int meanColour;

    /** Of the pixels. Palettes are compared often, and must not read them each time. */
    private final String digest;

    private final double widthMetres;
    private final double heightMetres;
    private final Filter filter;

    private Texture(int width, int[] pixels) {
        this.width = width;
        this.pixels = pixels;
        meanColour = Srgb.mean(pixels);
        digest = digestOf(width, pixels);
        widthMetres = 1;
        heightMetres = Math.clamp((double) height() / width, LEAST_METRES, MOST_METRES);
        filter = Filter.SMOOTH;
    }

    private Texture(Texture picture, double widthMetres, double heightMetres, Filter filter) {
        width = picture.width;
        pixels = picture.pixels;
        meanColour = picture.meanColour;
        digest = picture.digest;
        this.widthMetres = widthMetres;
        this.heightMetres = heightMetres;
        this.filter = filter;
    }

    /**
     * Returns a smooth texture that is 1 m wide, with square pixels.
     *
     * @param pixels sRGB colours as {@code 0xRRGGBB}, row by row from the top. They are copied, and
     *     an alpha in the highest byte is ignored.
     */
    public static Texture of(int width, int height, int[] pixels) {
        requireSize(width, height);
        if (pixels.length != width * height) {
            throw new IllegalArgumentException(
                    "A texture of %d x %d needs %d pixels, not %d"
                            .formatted(width, height, width * height, pixels.length));
        }
        return of(width, height, (x, y) -> pixels[y * width + x]);
    }

    /**
     * Returns a smooth texture that is 1 m wide, with square pixels.
     *
     * @param colourAt gives {@code 0xRRGGBB} for a column and a row, counted from the top left
     */
    public static Texture of(int width, int height, IntBinaryOperator colourAt) {
        requireSize(width, height);
        int[] pixels = new int[width * height];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = colourAt.applyAsInt(i % width, i / width) & 0xFFFFFF;
        }
        return new Texture(width, pixels);
    }

    /** Returns a copy that repeats after other lengths, each from 1/16 m to 1,024 m. */
    public Texture withSizeMetres(double across, double down) {
        if (!(Math.min(across, down) >= LEAST_METRES && Math.max(across, down) <= MOST_METRES)) {
            throw new IllegalArgumentException(
                    "A texture is from 1/16 m to 1,024 m each way, not %s x %s"
                            .formatted(across, down));
        }
        return new Texture(this, across, down, filter);
    }

    /** Returns a copy with another filter. */
    public Texture withFilter(Filter other) {
        return new Texture(
                this, widthMetres, heightMetres, Objects.requireNonNull(other, "filter"));
    }

    /** Returns the number of columns. */
    public int width() {
        return width;
    }

    /** Returns the number of rows. */
    public int height() {
        return pixels.length / width;
    }

    /** Returns a pixel as {@code 0xRRGGBB}, counted from the top left. */
    public int rgb(int x, int y) {
        return pixels[Objects.checkIndex(y, height()) * width + Objects.checkIndex(x, width)];
    }

    /** Returns the colour that it has from afar, as {@code 0xRRGGBB}. */
    public int meanColour() {
        return meanColour;
    }

    /** Returns the length after which it repeats along its rows. */
    public double widthMetres() {
        return widthMetres;
    }

    /** Returns the length after which it repeats along its columns. */
    public double heightMetres() {
        return heightMetres;
    }

    /** Returns how its pixels look from close by. */
    public Filter filter() {
        return filter;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Texture texture
                && digest.equals(texture.digest)
                && widthMetres == texture.widthMetres
                && heightMetres == texture.heightMetres
                && filter == texture.filter;
    }

    @Override
    public int hashCode() {
        return Objects.hash(digest, widthMetres, heightMetres, filter);
    }

    @Override
    public String toString() {
        return "Texture[%d x %d pixels, %s x %s m, %s]"
                .formatted(width, height(), widthMetres, heightMetres, filter);
    }

    private static void requireSize(int width, int height) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_PIXELS) {
            throw new IllegalArgumentException(
                    "A texture has from 1 to 4,096 pixels each way, not %d x %d"
                            .formatted(width, height));
        }
    }

    private static String digestOf(int width, int[] pixels) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            ByteBuffer row = ByteBuffer.allocate(width * Integer.BYTES);
            for (int first = 0; first < pixels.length; first += width) {
                row.asIntBuffer().put(pixels, first, width);
                sha.update(row.array());
            }
            return width + " " + HexFormat.of().formatHex(sha.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
