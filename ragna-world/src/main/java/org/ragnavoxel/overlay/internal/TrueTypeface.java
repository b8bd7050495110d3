package org.ragnavoxel.overlay.internal;

import static org.lwjgl.stb.STBTruetype.stbtt_GetCodepointBitmapBoxSubpixel;
import static org.lwjgl.stb.STBTruetype.stbtt_GetCodepointHMetrics;
import static org.lwjgl.stb.STBTruetype.stbtt_GetCodepointKernAdvance;
import static org.lwjgl.stb.STBTruetype.stbtt_GetFontVMetrics;
import static org.lwjgl.stb.STBTruetype.stbtt_InitFont;
import static org.lwjgl.stb.STBTruetype.stbtt_MakeCodepointBitmapSubpixel;
import static org.lwjgl.stb.STBTruetype.stbtt_ScaleForMappingEmToPixels;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import org.lwjgl.BufferUtils;
import org.lwjgl.stb.STBTTFontinfo;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.render.internal.Bitmap;

/** A TrueType or OpenType font, drawn by stb. The garbage collector frees its memory. */
public final class TrueTypeface implements Typeface {
    static {
        NativeCache.prepareLwjgl();
    }

    private static final Set<String> VERSIONS = Set.of("\0\1\0\0", "true", "OTTO");
    private static final Set<String> NEEDED = Set.of("cmap", "head", "hhea", "hmtx", "maxp");

    /** The tables whose offsets stb follows without checking them. */
    private static final Set<String> SUMMED =
            Set.of("cmap", "hhea", "hmtx", "maxp", "glyf", "loca", "CFF ", "kern", "GPOS");

    private static final int HEADER_BYTES = 12;
    private static final int ENTRY_BYTES = 16;
    private static final int MAX_GLYPH_PIXELS = 8192;

    /** The native side points into it, and every call holds this object's lock to keep it alive. */
    private final ByteBuffer data;

    private final STBTTFontinfo info = STBTTFontinfo.create();
    private final int[] advanceOut = {0};
    private final float unit;
    private final float ascent;
    private final float lineHeight;

    /** Throws with the reason if the bytes are no whole font. */
    public TrueTypeface(byte[] bytes) throws IOException {
        checkTables(bytes);
        data = BufferUtils.createByteBuffer(bytes.length).put(0, bytes);
        if (!stbtt_InitFont(info, data)) {
            throw new IOException("it has no outlines or no Unicode character map");
        }
        int[] above = {0};
        int[] below = {0};
        int[] gap = {0};
        stbtt_GetFontVMetrics(info, above, below, gap);
        unit = stbtt_ScaleForMappingEmToPixels(info, 1);
        ascent = (above[0] + gap[0] / 2f) * unit;
        lineHeight = (above[0] - below[0] + gap[0]) * unit;
        if (!(lineHeight > 0 && Float.isFinite(lineHeight))) {
            throw new IOException("its lines have no height");
        }
    }

    @Override
    public float ascent() {
        return ascent;
    }

    @Override
    public float lineHeight() {
        return lineHeight;
    }

    @Override
    public synchronized float advance(int codePoint) {
        stbtt_GetCodepointHMetrics(info, codePoint, advanceOut, null);
        return advanceOut[0] * unit;
    }

    @Override
    public synchronized float kerning(int before, int after) {
        return stbtt_GetCodepointKernAdvance(info, before, after) * unit;
    }

    @Override
    public synchronized Glyph rasterise(int codePoint, float sizePixels, float shiftPixels) {
        float scale = sizePixels * unit;
        int[] left = {0};
        int[] top = {0};
        int[] right = {0};
        int[] bottom = {0};
        stbtt_GetCodepointBitmapBoxSubpixel(
                info, codePoint, scale, scale, shiftPixels, 0, left, top, right, bottom);
        int width = right[0] - left[0];
        int height = bottom[0] - top[0];
        if (Math.min(width, height) <= 0 || Math.max(width, height) > MAX_GLYPH_PIXELS) {
            return Glyph.BLANK;
        }
        byte[] coverage = new byte[width * height];
        ByteBuffer out = MemoryUtil.memCalloc(coverage.length);
        try {
            stbtt_MakeCodepointBitmapSubpixel(
                    info, out, width, height, width, scale, scale, shiftPixels, 0, codePoint);
            out.get(coverage);
        } finally {
            MemoryUtil.memFree(out);
        }
        return new Glyph(Bitmap.ofCoverage(width, height, coverage), left[0], top[0]);
    }

    private static void checkTables(byte[] bytes) throws IOException {
        if (bytes.length < HEADER_BYTES || !VERSIONS.contains(tag(bytes, 0))) {
            throw new IOException("it is not a single TrueType or OpenType font");
        }
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int end = HEADER_BYTES + file.getChar(4) * ENTRY_BYTES;
        if (end > bytes.length) {
            throw new IOException("it is cut short in its list of tables");
        }
        Set<String> found = new HashSet<>();
        for (int entry = HEADER_BYTES; entry < end; entry += ENTRY_BYTES) {
            String name = tag(bytes, entry);
            int start = file.getInt(entry + 8);
            int length = file.getInt(entry + 12);
            if (start < end || length < 0 || length > bytes.length - start) {
                throw new IOException("it is cut short or damaged: a table lies outside the file");
            }
            if (SUMMED.contains(name) && sum(bytes, start, length) != file.getInt(entry + 4)) {
                throw new IOException("its table '" + name + "' fails its checksum");
            }
            found.add(name);
        }
        if (!found.containsAll(NEEDED)) {
            throw new IOException("it lacks a table that every font has");
        }
    }

    private static String tag(byte[] bytes, int at) {
        return new String(bytes, at, 4, StandardCharsets.ISO_8859_1);
    }

    /** Adds up big-endian words, the last padded with zeros. */
    private static int sum(byte[] bytes, int start, int length) {
        int sum = 0;
        for (int i = 0; i < length; i++) {
            sum += (bytes[start + i] & 255) << (24 - 8 * (i & 3));
        }
        return sum;
    }
}
