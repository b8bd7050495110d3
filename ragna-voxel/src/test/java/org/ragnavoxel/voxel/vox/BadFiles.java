package org.ragnavoxel.voxel.vox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.vox.VoxBytes.dict;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.ragnavoxel.voxel.models.Model;

/** A program that feeds the reader what it must refuse, to be run with a small heap. */
final class BadFiles {
    private static final int[] EDGE_VALUES = {
        0, 1, -1, 2, 255, 256, 257, 65_536, 1 << 29, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE
    };

    private BadFiles() {}

    public static void main(String[] args) throws IOException {
        foreignAndTruncated();
        damaged();
        graphs();
        pastALimit();
        pastTheMemory();
        mutated();
        System.out.println("all refused in " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB");
    }

    private static void foreignAndTruncated() {
        refused("it is empty", new byte[0]);
        refused("not a MagicaVoxel file", "VOX".getBytes(UTF_8));
        refused("not a MagicaVoxel file", new byte[] {39, 0, 0, 0, 13, 0, 0, 0, 43, 0, 0, 0});
        refused("version 300", VoxBytes.dot().version(300));
        refused("'RIFF' instead of 'MAIN'", "VOX \310\0\0\0RIFF".getBytes(ISO_8859_1));
        refused("'TDCZ'", new VoxBytes().chunk("SIZE", 1, 1, 1).chunk("TDCZ", 1, 1, 1, 0));
        refused("'RLE8'", new VoxBytes().chunk("SIZE", 1, 1, 1).chunk("RLE8", 0).model(1, 1, 1));
        refused("'RLE8'", VoxBytes.dot().chunk("SIZE", 1, 1, 1).chunk("RLE8", 0));
        refused("'GRID'", new VoxBytes().chunk("GRID", 0).transform(0, 1).group(1));
        refused("no chunk 'XYZI'", new VoxBytes());
        byte[] whole = VoxBytes.sampler().bytes();
        for (int length = 4; length < whole.length; length++) {
            refused("truncated", Arrays.copyOf(whole, length));
        }
    }

    private static void damaged() {
        refused("no 'SIZE'", new VoxBytes().chunk("XYZI", 0));
        refused("(0, 2, 0) lies outside", new VoxBytes().model(3, 2, 3, 0, 2, 0, 1));
        refused("negative", new VoxBytes().model(1, -1, 1));
        refused(
                "declares 1073741825 voxels",
                new VoxBytes().chunk("SIZE", 1, 1, 1).chunk("XYZI", (1 << 30) + 1, 0));
        refused("past the end", VoxBytes.dot().raw("JUNK".getBytes(UTF_8), -12, 0));
        refused("'RGBA' ends", VoxBytes.dot().chunk("RGBA", 0));
        refused("declares 2147483647 bytes", VoxBytes.dot().chunk("LAYR", 0, 1, -1 >>> 1, 0));
        refused("declares -1 children", VoxBytes.dot().chunk("nGRP", 0, dict(), -1));
        refused("declares 2 frames", VoxBytes.dot().chunk("PACK", 2));
        refused("no rotation", VoxBytes.dot().transform(0, 1, "_r", "5"));
        refused("'1 2' instead of 3", VoxBytes.dot().transform(0, 1, "_t", "1 2"));
        refused("'a?b' instead of a", VoxBytes.dot().transform(0, 1, "_f", "a\nb"));
    }

    private static void graphs() throws IOException {
        refused("cyclic", VoxBytes.dot().transform(0, 0));
        refused("cyclic: node 1", VoxBytes.dot().transform(0, 1).group(1, 2).transform(2, 1));
        refused("lacks node 0", VoxBytes.dot().shape(1, 0));
        refused("lacks node 2147483647", VoxBytes.dot().transform(0, Integer.MAX_VALUE));
        refused("two nodes", VoxBytes.dot().transform(0, 1).shape(1, 0).shape(1, 0));
        refused("uses model 1", VoxBytes.dot().transform(0, 1).shape(1, 1));
        assertEquals(1, chain(511).read().parts().size());
        refused("512 nodes deep", chain(512));
        refused("512 nodes deep", chain(100_000));
        assertEquals(65_536, doubling(VoxBytes.dot(), 16).shape(16, 0).read().parts().size());
        refused("65,536 instances", doubling(VoxBytes.dot(), 60).shape(60, 0));
        refused("262,144 nodes", doubling(VoxBytes.dot(), 60).group(60));
    }

    private static void pastALimit() {
        refused("256 voxels along", new VoxBytes().model(1, 1, 257));
        refused("256 voxels along", new VoxBytes().model(Integer.MAX_VALUE, 1, 1));
        refused("65,536 models", VoxBytes.dot().chunk("PACK", Integer.MAX_VALUE));
        var many = new VoxBytes();
        IntStream.range(0, 65_537).forEach(_ -> many.model(256, 256, 256));
        refused("65,536 models", many);
        refused("65,536 animation frames", VoxBytes.dot().transform(0, 1, "_f", "2147483647"));
        refused("translation", VoxBytes.dot().transform(0, 1, "_t", "0 -99999999999 0"));
        refused("distance", VoxBytes.dot().transform(0, 1, "_t", "0 0 1048576").shape(1, 0));
        refused("4,096 bytes", VoxBytes.dot().chunk("LAYR", 0, dict("_name", "n".repeat(4097))));
        refused("256 attributes", VoxBytes.dot().chunk("LAYR", 0, 257, new byte[257 * 8]));
        List<Map<String, String>> keys = List.of(dict(), dict("_f", "65535"));
        refused(
                "1,048,576 poses",
                doubling(VoxBytes.dot(), 10).transform(10, 11, 0, dict(), keys).shape(11, 0));
        VoxBytes crowd = new VoxBytes().model(1, 1, 1, new int[4 << 15]);
        refused("voxels over all instances", doubling(crowd, 16).shape(16, 0));
    }

    private static void pastTheMemory() throws IOException {
        // A voxel in every brick costs the most memory for its bytes.
        var sparse = new int[4 * 32 * 32 * 32];
        for (int i = 0; i < sparse.length; i++) {
            sparse[i] = i % 4 == 3 ? 1 : 8 * (((i / 4) >> (5 * (i % 4))) & 31);
        }
        refused("bytes of memory", repeated(new VoxBytes().model(256, 256, 256, sparse), 5000));
        VoxBytes corners = new VoxBytes().model(256, 256, 256, 0, 0, 0, 1, 255, 255, 255, 1);
        refused("bytes of memory", repeated(corners, 65_000));
        assertEquals(30_000, VoxFile.read(repeated(corners, 30_000)).parts().size());
        var keyed = VoxBytes.dot();
        for (int id = 0; id < 40; id++) {
            keyed.chunk("nTRN", id, dict(), id + 1, -1, -1, 65_536, new byte[4 * 65_536]);
        }
        refused("bytes of memory", keyed);
    }

    /** Whatever is done to a file, it is refused in one line or gives a model that can be saved. */
    private static void mutated() throws IOException {
        var random = new Random(4);
        byte[][] originals = {
            VoxBytes.sampler().bytes(),
            VoxBytes.dot().model(9, 9, 9, 8, 8, 8, 8).chunk("PACK", 2).bytes(),
        };
        int read = 0;
        int rounds = 10_000;
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = originals[round % 5 == 0 ? 1 : 0].clone();
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                mutate(bytes, random);
            }
            Model model;
            try {
                model = VoxFile.read(new ByteArrayInputStream(bytes));
            } catch (VoxFormatException e) {
                assertEquals(1, e.getMessage().lines().count(), e.getMessage());
                continue;
            } catch (RuntimeException e) {
                throw new AssertionError("round " + round, e);
            }
            if (read++ % 5 == 0) {
                Scenes.roundTrip(model);
            }
        }
        assertTrue(read > rounds / 20 && read < rounds - rounds / 20, read + " were read");
    }

    private static void mutate(byte[] bytes, Random random) {
        int at = random.nextInt(bytes.length - 4);
        switch (random.nextInt(5)) {
            case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            case 1 -> bytes[at] = (byte) random.nextInt(12);
            case 2 -> bytes[at] = (byte) "0123456789- .e".charAt(random.nextInt(14));
            case 3 ->
                    ByteBuffer.wrap(bytes)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt(at, EDGE_VALUES[random.nextInt(EDGE_VALUES.length)]);
            default -> {
                int from = random.nextInt(bytes.length);
                int most = Math.min(40, bytes.length - Math.max(at, from));
                System.arraycopy(bytes, from, bytes, at, 1 + random.nextInt(most));
            }
        }
    }

    private static VoxBytes chain(int transforms) {
        var file = VoxBytes.dot();
        IntStream.range(0, transforms).forEach(id -> file.transform(id, id + 1, "_t", "1 0 0"));
        return file.shape(transforms, 0);
    }

    /** Adds groups that each use the next twice. */
    private static VoxBytes doubling(VoxBytes file, int levels) {
        IntStream.range(0, levels).forEach(id -> file.group(id, id + 1, id + 1));
        return file;
    }

    /** Returns a file that holds the chunks of another many times, without keeping it all. */
    private static InputStream repeated(VoxBytes chunks, int times) {
        byte[] once = chunks.bytes();
        int length = once.length - 20;
        ByteBuffer.wrap(once).order(ByteOrder.LITTLE_ENDIAN).putInt(16, length * times);
        List<InputStream> pieces = new ArrayList<>();
        pieces.add(new ByteArrayInputStream(once, 0, 20));
        for (int i = 0; i < times; i++) {
            pieces.add(new ByteArrayInputStream(once, 20, length));
        }
        return new SequenceInputStream(Collections.enumeration(pieces));
    }

    private static void refused(String cause, VoxBytes file) {
        refused(cause, file.bytes());
    }

    private static void refused(String cause, byte[] file) {
        refused(cause, new ByteArrayInputStream(file));
    }

    private static void refused(String cause, InputStream file) {
        String message =
                assertThrows(VoxFormatException.class, () -> VoxFile.read(file), cause)
                        .getMessage();
        assertTrue(message.contains(cause), "'" + message + "' does not say '" + cause + "'");
    }
}
