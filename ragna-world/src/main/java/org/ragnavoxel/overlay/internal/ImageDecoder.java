package org.ragnavoxel.overlay.internal;

import static org.lwjgl.stb.STBImage.stbi_failure_reason;
import static org.lwjgl.stb.STBImage.stbi_image_free;
import static org.lwjgl.stb.STBImage.stbi_info_from_memory;
import static org.lwjgl.stb.STBImage.stbi_load_from_memory;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.core.internal.os.NativeCache;

/** Reads PNG and JPEG files with stb. Any thread may call it. */
public final class ImageDecoder {
    static {
        NativeCache.prepareLwjgl();
    }

    /** Makes something of pixels that are 0xAARRGGBB, row by row from the top. */
    public interface Receiver<T> {
        T receive(int width, int height, int[] argb);
    }

    private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int PNG_END = 0x49454E44;
    private static final char JPEG_START = 0xFFD8;

    private ImageDecoder() {}

    /** Throws with the reason if the bytes are no whole image, or one with too long a side. */
    public static <T> T decode(byte[] bytes, int maxSide, Receiver<T> receiver) throws IOException {
        checkContainer(bytes);
        ByteBuffer file = MemoryUtil.memAlloc(bytes.length).put(0, bytes);
        try {
            int[] width = {0};
            int[] height = {0};
            int[] channels = {0};
            if (!stbi_info_from_memory(file, width, height, channels)) {
                throw new IOException("its header is damaged, or of a kind that is not supported");
            }
            if (Math.max(width[0], height[0]) > maxSide) {
                throw new IOException(
                        "it is %s x %s pixels, and no side may be over %s"
                                .formatted(width[0], height[0], maxSide));
            }
            ByteBuffer rgba = stbi_load_from_memory(file, width, height, channels, 4);
            if (rgba == null) {
                throw new IOException("it is damaged or cut short (" + stbi_failure_reason() + ")");
            }
            try {
                int[] argb = new int[width[0] * height[0]];
                rgba.duplicate().order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(argb);
                for (int i = 0; i < argb.length; i++) {
                    argb[i] = Integer.rotateRight(argb[i], 8);
                }
                return receiver.receive(width[0], height[0], argb);
            } finally {
                stbi_image_free(rgba);
            }
        } finally {
            MemoryUtil.memFree(file);
        }
    }

    /** stb reads more formats, checks no checksum, and makes up what a short JPEG lacks. */
    private static void checkContainer(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        if (bytes.length >= Long.BYTES && file.getLong(0) == PNG_SIGNATURE) {
            checkChunks(file);
        } else if (bytes.length >= 2 && file.getChar(0) == JPEG_START) {
            checkJpegEnds(file);
        } else {
            throw new IOException("it is neither a PNG nor a JPEG file");
        }
    }

    private static void checkChunks(ByteBuffer file) throws IOException {
        int at = Long.BYTES;
        for (int type = 0; type != PNG_END; ) {
            int left = file.limit() - at - 12;
            int length = left < 0 ? -1 : file.getInt(at);
            if (length < 0 || length > left) {
                throw new IOException("it is cut short");
            }
            type = file.getInt(at + 4);
            var crc = new CRC32();
            crc.update(file.slice(at + 4, length + 4));
            if ((int) crc.getValue() != file.getInt(at + 8 + length)) {
                throw new IOException(
                        "it is damaged: the chunk at byte " + at + " fails its checksum");
            }
            at += length + 12;
        }
    }

    /** Looks for the end marker after the start of the last scan. */
    private static void checkJpegEnds(ByteBuffer file) throws IOException {
        for (int at = file.limit() - 2; at > 0 && file.getChar(at) != 0xFFDA; at--) {
            if (file.getChar(at) == 0xFFD9) {
                return;
            }
        }
        throw new IOException("it is cut short");
    }
}
