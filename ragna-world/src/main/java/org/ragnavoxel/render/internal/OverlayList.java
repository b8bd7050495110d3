package org.ragnavoxel.render.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Camera;

/**
 * What is drawn over the next picture, from back to front, in the picture's pixels. Each item is
 * {@link #WORDS} words, which the shader reads as they are: the shader build turns the public
 * {@code int} constants into macros. Main thread only.
 */
public final class OverlayList {
    // The kinds of item.

    /** Fills between two corners, rounded by the radius; with a thickness, only the border. */
    public static final int RECTANGLE = 0;

    /** Joins two points, with round ends of the radius. */
    public static final int LINE = 1;

    /** Lays coverage on whole pixels between two corners. */
    public static final int GLYPH = 2;

    /** Stretches colours between two corners, blending neighbouring texels. */
    public static final int IMAGE = 3;

    /** Stretches colours between two corners, each texel a sharp square. */
    public static final int PIXELATED = 4;

    /** Fills a rounded rectangle that fades out to its corners, over twice the thickness. */
    public static final int SHADOW = 5;

    // The words of an item. From X0 to THICKNESS they hold floats.
    public static final int KIND = 0;
    public static final int COLOUR = 1;
    public static final int X0 = 2;
    public static final int Y0 = 3;
    public static final int X1 = 4;
    public static final int Y1 = 5;
    public static final int RADIUS = 6;
    public static final int THICKNESS = 7;

    /** The bitmap's width, and its height in the upper half. */
    public static final int SIZE = 8;

    /** Where the back end has put the bitmap. */
    public static final int TEXELS = 9;

    /** The first column that may be drawn to, and the first row in the upper half. */
    public static final int CLIP_START = 10;

    /** The column and the row at which drawing ends, packed in the same way. */
    public static final int CLIP_END = 11;

    public static final int WORDS = 12;

    /** The end of a clip that cuts nothing off. */
    public static final int UNCLIPPED = 0xFFFF;

    private final WorldLines worldLines = new WorldLines();
    private int[] words = new int[64 * WORDS];
    private @Nullable Bitmap[] bitmaps = new Bitmap[64];
    private int count;
    private int clipStart;
    private int clipEnd = -1;

    public int count() {
        return count;
    }

    /** Returns the list's own array, valid until the next item is added. */
    public int[] words() {
        return words;
    }

    public float floatAt(int item, int word) {
        return Float.intBitsToFloat(words[item * WORDS + word]);
    }

    public @Nullable Bitmap bitmap(int item) {
        return bitmaps[item];
    }

    /** Returns the lines that wait for the frame's camera. */
    public WorldLines worldLines() {
        return worldLines;
    }

    /** Confines the items that follow to some pixels, each edge from 0 to {@link #UNCLIPPED}. */
    public void setClip(int left, int top, int right, int bottom) {
        clipStart = left | (top << 16);
        clipEnd = right | (bottom << 16);
    }

    /** Turns the world's lines into items, under all the others. */
    public void projectWorldLines(Camera camera, int width, int height) {
        int others = count;
        setClip(0, 0, UNCLIPPED, UNCLIPPED);
        worldLines.project(camera, width, height, this);
        int lines = count - others;
        if (lines > 0) {
            reserve(count + lines);
            System.arraycopy(words, 0, words, lines * WORDS, count * WORDS);
            System.arraycopy(words, count * WORDS, words, 0, lines * WORDS);
            System.arraycopy(bitmaps, 0, bitmaps, lines, others);
            Arrays.fill(bitmaps, 0, lines, null);
        }
    }

    public void clear() {
        Arrays.fill(bitmaps, 0, count, null);
        count = 0;
        worldLines.clear();
    }

    public void addShape(
            int kind,
            int argb,
            float x0,
            float y0,
            float x1,
            float y1,
            float radius,
            float thickness) {
        reserve(count + 1);
        int at = count++ * WORDS;
        words[at + KIND] = kind;
        words[at + COLOUR] = argb;
        words[at + X0] = Float.floatToRawIntBits(x0);
        words[at + Y0] = Float.floatToRawIntBits(y0);
        words[at + X1] = Float.floatToRawIntBits(x1);
        words[at + Y1] = Float.floatToRawIntBits(y1);
        words[at + RADIUS] = Float.floatToRawIntBits(radius);
        words[at + THICKNESS] = Float.floatToRawIntBits(thickness);
        words[at + CLIP_START] = clipStart;
        words[at + CLIP_END] = clipEnd;
    }

    public void addBitmap(
            int kind, int argb, float x0, float y0, float x1, float y1, Bitmap bitmap) {
        addShape(kind, argb, x0, y0, x1, y1, 0, 0);
        bitmaps[count - 1] = bitmap;
        words[(count - 1) * WORDS + SIZE] = bitmap.width() | (bitmap.height() << 16);
    }

    /** Adds the items of another list from one on, with their own clips. */
    public void addAll(OverlayList other, int first) {
        int added = other.count - first;
        reserve(count + added);
        System.arraycopy(other.words, first * WORDS, words, count * WORDS, added * WORDS);
        System.arraycopy(other.bitmaps, first, bitmaps, count, added);
        count += added;
    }

    private void reserve(int items) {
        if (items > bitmaps.length) {
            bitmaps = Arrays.copyOf(bitmaps, 2 * items);
            words = Arrays.copyOf(words, 2 * items * WORDS);
        }
    }
}
