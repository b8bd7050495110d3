package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.ragnavoxel.storage.internal.natives.ZstdLibrary;

/** Makes and unpacks zstd frames that have a checksum and say their size. */
final class Frames {
    private static final int ZSTD_LEVEL = 1;

    /** At best zstd writes 4 bytes for 128 KiB. */
    private static final long MAX_RATIO = 128 * 1024 / 4;

    private Frames() {}

    static ZstdCompressCtx compressor() {
        load();
        return new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setChecksum(true);
    }

    static ZstdDecompressCtx decompressor() {
        load();
        return new ZstdDecompressCtx();
    }

    static byte[] compress(ZstdCompressCtx zstd, byte[] plain, int length) {
        byte[] packed = new byte[Math.toIntExact(Zstd.compressBound(length))];
        return Arrays.copyOf(
                packed, zstd.compressByteArray(packed, 0, packed.length, plain, 0, length));
    }

    /** A frame within some bytes, and the length that it is said to unpack to. */
    record Frame(int start, int length, int plainLength) {
        /** Returns the array that holds the content: the one given, if it is long enough. */
        byte[] inflate(ZstdDecompressCtx zstd, byte[] bytes, long maxPlain, byte[] reusable)
                throws FormatException {
            require(
                    length > 0
                            && plainLength >= 0
                            && plainLength <= Math.min(maxPlain, length * MAX_RATIO)
                            && plainLength == Zstd.getFrameContentSize(bytes, start, length),
                    "a frame claims a wrong size");
            byte[] plain = reusable.length >= plainLength ? reusable : new byte[plainLength];
            try {
                int got = zstd.decompressByteArray(plain, 0, plainLength, bytes, start, length);
                require(got == plainLength, "a frame is shorter than it claims");
            } catch (ZstdException e) {
                throw new FormatException("a frame does not unpack: " + e.getMessage());
            }
            return plain;
        }
    }

    private static void load() {
        try {
            ZstdLibrary.load();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
