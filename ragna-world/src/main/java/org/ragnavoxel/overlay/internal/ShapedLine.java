package org.ragnavoxel.overlay.internal;

import java.util.Arrays;

/**
 * A line's glyphs from left to right, and where its characters lie. Lengths are ems from its left
 * end, and indices are those of the whole text. It does not change once its paragraph has made it.
 */
public final class ShapedLine {
    private final int start;
    private final int end;
    private final boolean rightToLeft;

    /** For each character the edge where it begins, and then the one where it ends. */
    private final float[] edges;

    private Typeface[] faces;
    private int[] glyphs;

    /** For each glyph its X, and its Y downwards from the baseline. */
    private float[] places;

    private int count;
    private double pen;

    ShapedLine(int start, int end, boolean rightToLeft) {
        this.start = start;
        this.end = end;
        this.rightToLeft = rightToLeft;
        edges = new float[2 * (end - start)];
        faces = new Typeface[end - start];
        glyphs = new int[end - start];
        places = new float[2 * (end - start)];
    }

    void addGlyph(Typeface face, int glyph, float offsetX, float offsetY, float advance) {
        if (count == glyphs.length) {
            faces = Arrays.copyOf(faces, 2 * count);
            glyphs = Arrays.copyOf(glyphs, 2 * count);
            places = Arrays.copyOf(places, 4 * count);
        }
        faces[count] = face;
        glyphs[count] = glyph;
        places[2 * count] = width() + offsetX;
        places[2 * count + 1] = offsetY;
        count++;
        pen += advance;
    }

    /** Shares the room between two edges out among the characters that its glyphs stand for. */
    void placeCharacters(int from, int to, float leading, float trailing) {
        float step = (trailing - leading) / (to - from);
        for (int i = from; i < to; i++) {
            edges[2 * (i - start)] = leading + step * (i - from);
            edges[2 * (i - start) + 1] = leading + step * (i - from + 1);
        }
    }

    public int start() {
        return start;
    }

    /** Returns the index after its last character, without the line break or spaces at a wrap. */
    public int end() {
        return end;
    }

    /** Returns whether its paragraph runs from right to left. */
    public boolean isRightToLeft() {
        return rightToLeft;
    }

    public float width() {
        return (float) pen;
    }

    public float leadingEdge(int index) {
        return edges[2 * (index - start)];
    }

    public float trailingEdge(int index) {
        return edges[2 * (index - start) + 1];
    }

    float advance(int index) {
        return Math.abs(trailingEdge(index) - leadingEdge(index));
    }

    public int glyphCount() {
        return count;
    }

    public Typeface face(int glyph) {
        return faces[glyph];
    }

    /** Returns a glyph's number in its face. */
    public int id(int glyph) {
        return glyphs[glyph];
    }

    public float x(int glyph) {
        return places[2 * glyph];
    }

    public float y(int glyph) {
        return places[2 * glyph + 1];
    }
}
