package org.ragnavoxel.image;

import static org.lwjgl.stb.STBImage.stbi_failure_reason;
import static org.lwjgl.stb.STBImage.stbi_image_free;
import static org.lwjgl.stb.STBImage.stbi_info_from_memory;
import static org.lwjgl.stb.STBImage.stbi_load_16_from_callbacks;
import static org.lwjgl.stb.STBImage.stbi_load_from_callbacks;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAlloc;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.system.MemoryUtil.memFree;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.Arrays;
import org.lwjgl.stb.STBIEOFCallback;
import org.lwjgl.stb.STBIIOCallbacks;
import org.lwjgl.stb.STBIReadCallback;
import org.lwjgl.stb.STBISkipCallback;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImageResize;
import org.lwjgl.stb.STBImageWrite;
import org.ragnavoxel.core.internal.os.NativeCache;

/** Decodes, scales and encodes pixels with stb. Any thread may call it. */
final class Stb {
    static {
        NativeCache.prepareLwjgl();
    }

    /** Enough for a phone's 200 megapixels. */
    private static final long MAX_PIXELS = 1L << 28;

    /** stb asks for this much at a time, unless it needs a run of bytes whole. */
    private static final int READ_AHEAD = 128;

    /** A file that notes a read past its end, after which stb would make up the rest. */
    private static final class Source {
        final byte[] bytes;
        int at;
        boolean overrun;

        Source(byte[] bytes) {
            this.bytes = bytes;
        }

        int read(long to, int wanted) {
            int count = Math.clamp(wanted, 0, bytes.length - at);
            overrun |= count < wanted && (count == 0 || wanted != READ_AHEAD);
            if (count > 0) {
                memByteBuffer(to, count).put(bytes, at, count);
            }
            at += count;
            return count;
        }

        void skip(int count) {
            at = Math.clamp((long) at + count, 0, bytes.length);
        }
    }

    /** Takes pixels out of native memory. */
    private interface Copier<T> {
        T copy(int width, int height, ByteBuffer pixels);
    }

    private Stb() {}

    static Image decode(byte[] bytes, int maxSide) throws IOException {
        return decode(bytes, false, (width, height, rgba) -> fitted(width, height, rgba, maxSide));
    }

    static GreyImage decodeGrey(byte[] bytes) throws IOException {
        return decode(
                bytes,
                true,
                (width, height, grey) -> {
                    short[] values = new short[width * height];
                    grey.asShortBuffer().get(values);
                    return new GreyImage(width, height, values);
                });
    }

    /** Decodes to RGBA of 8 bits, or to grey of 16. */
    private static <T> T decode(byte[] bytes, boolean grey, Copier<T> copier) throws IOException {
        int[] width = {0};
        int[] height = {0};
        int[] channels = {0};
        ByteBuffer file = memAlloc(bytes.length).put(0, bytes);
        boolean known = stbi_info_from_memory(file, width, height, channels);
        memFree(file);
        if (!known || width[0] == 0 || height[0] == 0) {
            throw new IOException(
                    ImageTags.rareKind(bytes)
                            .map(kind -> "it is " + kind + "; save it as PNG or as a plain JPEG")
                            .orElse("its header is damaged or cut short"));
        }
        // A BMP that starts with its top row has a negative height.
        if (Math.abs((long) width[0] * height[0]) > MAX_PIXELS) {
            throw new IOException(
                    "it is %s x %s pixels, which is over 268 million"
                            .formatted(width[0], height[0]));
        }
        if (grey && Math.abs(4L * width[0] * height[0]) > Runtime.getRuntime().maxMemory()) {
            throw new IOException(
                    "its %s x %s pixels would fill half the heap; raise -Xmx"
                            .formatted(width[0], height[0]));
        }
        var source = new Source(bytes);
        ByteBuffer pixels;
        try (var read = STBIReadCallback.create((_, to, wanted) -> source.read(to, wanted));
                var skip = STBISkipCallback.create((_, count) -> source.skip(count));
                var end = STBIEOFCallback.create(_ -> source.overrun ? 1 : 0);
                var callbacks = STBIIOCallbacks.calloc()) {
            callbacks.set(read, skip, end);
            if (grey) {
                ShortBuffer wide =
                        stbi_load_16_from_callbacks(callbacks, NULL, width, height, channels, 1);
                pixels = wide == null ? null : memByteBuffer(wide);
            } else {
                pixels = stbi_load_from_callbacks(callbacks, NULL, width, height, channels, 4);
            }
        }
        try {
            if (source.overrun) {
                throw new IOException("it is cut short");
            }
            if (pixels == null) {
                throw new IOException("it is damaged (" + stbi_failure_reason() + ")");
            }
            return copier.copy(width[0], height[0], pixels);
        } finally {
            if (pixels != null) {
                stbi_image_free(pixels);
            }
        }
    }

    static Image shrink(int width, int height, int[] argb, int maxSide) {
        ByteBuffer rgba = toBytes(argb, 4);
        try {
            return fitted(width, height, rgba, maxSide);
        } finally {
            memFree(rgba);
        }
    }

    static byte[] toPng(int width, int height, int[] argb) {
        int channels = Arrays.stream(argb).allMatch(pixel -> pixel >>> 24 == 255) ? 3 : 4;
        ByteBuffer pixels = toBytes(argb, channels);
        var file = new ByteArrayOutputStream();
        try (var write =
                STBIWriteCallback.create(
                        (_, data, size) -> {
                            byte[] part = new byte[size];
                            memByteBuffer(data, size).get(part);
                            file.writeBytes(part);
                        })) {
            if (!STBImageWrite.stbi_write_png_to_func(
                    write, NULL, width, height, channels, pixels, 0)) {
                throw new OutOfMemoryError("No room to encode a PNG of " + width + " x " + height);
            }
            return file.toByteArray();
        } finally {
            memFree(pixels);
        }
    }

    private static Image fitted(int width, int height, ByteBuffer rgba, int maxSide) {
        double scale = (double) maxSide / Math.max(width, height);
        if (scale >= 1) {
            return toImage(width, height, rgba);
        }
        int across = Math.max(1, (int) Math.round(width * scale));
        int down = Math.max(1, (int) Math.round(height * scale));
        ByteBuffer small = memAlloc(4 * across * down);
        try {
            if (STBImageResize.stbir_resize_uint8_srgb(
                            rgba,
                            width,
                            height,
                            0,
                            small,
                            across,
                            down,
                            0,
                            STBImageResize.STBIR_RGBA)
                    == null) {
                throw new OutOfMemoryError(
                        "No room to scale an image of " + width + " x " + height);
            }
            return toImage(across, down, small);
        } finally {
            memFree(small);
        }
    }

    private static Image toImage(int width, int height, ByteBuffer rgba) {
        int[] argb = new int[width * height];
        rgba.duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(argb);
        for (int i = 0; i < argb.length; i++) {
            argb[i] = Integer.rotateRight(argb[i], 8);
        }
        return new Image(width, height, argb);
    }

    private static ByteBuffer toBytes(int[] argb, int channels) {
        ByteBuffer bytes = memAlloc(Math.multiplyExact(argb.length, channels));
        for (int pixel : argb) {
            bytes.put((byte) (pixel >> 16)).put((byte) (pixel >> 8)).put((byte) pixel);
            if (channels == 4) {
                bytes.put((byte) (pixel >> 24));
            }
        }
        return bytes.flip();
    }
}
