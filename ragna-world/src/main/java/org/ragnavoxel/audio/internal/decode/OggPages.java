package org.ragnavoxel.audio.internal.decode;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Walks an Ogg file and compares its checksums. stb compares none and can crash on a damaged page,
 * and FFmpeg passes over one in silence.
 */
final class OggPages {
    /** A page of the stream with a serial number; {@code body} is where its packets start. */
    record Page(int serial, long start, long body, int length, boolean first) {}

    // Where a page's header keeps these.
    private static final int FLAGS = 5;
    private static final int SERIAL = 14;
    private static final int SEQUENCE = 18;
    private static final int CHECKSUM = 22;
    private static final int SEGMENTS = 26;
    private static final int HEADER_BYTES = 27;

    private static final int FIRST_PAGE = 2;
    private static final int LAST_PAGE = 4;
    private static final int POLYNOMIAL = 0x04C11DB7;
    private static final int[] REMAINDERS =
            IntStream.range(0, 256).map(OggPages::remainder).toArray();

    private OggPages() {}

    /** Returns the pages, or throws unless every stream is whole. Tags may follow the last. */
    static List<Page> verify(SoundFile file) throws IOException {
        List<Page> pages = new ArrayList<>();
        Map<Integer, Integer> expected = new HashMap<>();
        for (long at = 0; !expected.isEmpty() || file.text(at, 4).equals("OggS"); ) {
            ByteBuffer page = pageAt(file, at);
            if (checksum(page) != page.getInt(CHECKSUM)) {
                throw new IOException(
                        "it is damaged: the page at byte " + at + " fails its checksum");
            }
            int serial = page.getInt(SERIAL);
            int sequence = page.getInt(SEQUENCE);
            Integer wanted = expected.put(serial, sequence + 1);
            if (wanted != null && wanted != sequence) {
                throw new IOException("it is damaged: a page is missing before byte " + at);
            }
            if ((page.get(FLAGS) & LAST_PAGE) != 0) {
                expected.remove(serial);
            }
            long body = at + HEADER_BYTES + (page.get(SEGMENTS) & 255);
            pages.add(
                    new Page(serial, at, body, page.limit(), (page.get(FLAGS) & FIRST_PAGE) != 0));
            at += page.limit();
        }
        return pages;
    }

    private static ByteBuffer pageAt(SoundFile file, long at) throws IOException {
        int segments = whole(file, at, HEADER_BYTES).get(SEGMENTS) & 255;
        int length = HEADER_BYTES + segments;
        for (ByteBuffer sizes = whole(file, at + HEADER_BYTES, segments); sizes.hasRemaining(); ) {
            length += sizes.get() & 255;
        }
        return whole(file, at, length);
    }

    private static ByteBuffer whole(SoundFile file, long at, int length) throws IOException {
        ByteBuffer bytes = file.read(at, length);
        if (bytes.limit() < length) {
            throw new IOException("it is cut short");
        }
        return bytes;
    }

    private static int checksum(ByteBuffer page) {
        int sum = 0;
        for (int i = 0; i < page.limit(); i++) {
            boolean own = i >= CHECKSUM && i < SEGMENTS;
            sum = (sum << 8) ^ REMAINDERS[(sum >>> 24) ^ (own ? 0 : page.get(i) & 255)];
        }
        return sum;
    }

    private static int remainder(int value) {
        int bits = value << 24;
        for (int i = 0; i < 8; i++) {
            bits = (bits << 1) ^ (bits < 0 ? POLYNOMIAL : 0);
        }
        return bits;
    }
}
