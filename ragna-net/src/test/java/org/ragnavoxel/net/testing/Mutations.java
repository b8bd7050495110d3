package org.ragnavoxel.net.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Seeded mutation tests of decoders. {@code -Dragna.mutations=N} multiplies their rounds. */
public final class Mutations {
    private static final int FACTOR = Integer.getInteger("ragna.mutations", 1);
    private static final long MAX_ALLOCATED_BYTES = 64 << 20;
    private static final byte[] EDGES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

    private Mutations() {}

    /**
     * Gives a decoder changed copies of valid inputs. It must return or throw an {@link
     * IllegalArgumentException}, a {@link Refusal} or an {@link EntityDataException}, and allocate
     * little. Returns how many it refused.
     */
    public static int check(List<byte[]> valid, int rounds, Consumer<ByteReader> decoder) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int refused = 0;
        for (int seed = 0; seed < rounds * FACTOR; seed++) {
            byte[] bytes = mutate(valid.get(seed % valid.size()), new SplittableRandom(seed));
            long before = threads.getCurrentThreadAllocatedBytes();
            try {
                decoder.accept(new ByteReader(bytes));
            } catch (IllegalArgumentException | Refusal | EntityDataException _) {
                refused++;
            } catch (RuntimeException | Error failure) {
                throw new AssertionError(describe(seed, bytes), failure);
            }
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            if (allocated > MAX_ALLOCATED_BYTES) {
                throw new AssertionError(
                        describe(seed, bytes) + " allocates " + allocated + " bytes");
            }
        }
        return refused;
    }

    /**
     * Returns a copy with one to three changes: bits, edge values, huge numbers, cuts and repeats.
     */
    public static byte[] mutate(byte[] original, SplittableRandom random) {
        byte[] bytes = original.clone();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(bytes.length + 1);
            int end = Math.min(at + 1 + random.nextInt(8), bytes.length);
            switch (at == bytes.length ? 6 : random.nextInt(7)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = EDGES[random.nextInt(EDGES.length)];
                case 2 -> bytes = Arrays.copyOf(bytes, at);
                case 3 -> bytes = splice(bytes, at, end, new byte[0]);
                case 4 -> bytes = splice(bytes, at, at, Arrays.copyOfRange(bytes, at, end));
                case 5 ->
                        bytes =
                                splice(
                                        bytes,
                                        at,
                                        at + 1,
                                        new ByteWriter()
                                                .unsigned(-1L >>> random.nextInt(56))
                                                .toArray());
                default -> {
                    byte[] noise = new byte[1 + random.nextInt(8)];
                    random.nextBytes(noise);
                    bytes = splice(bytes, at, end, noise);
                }
            }
        }
        return bytes;
    }

    private static byte[] splice(byte[] bytes, int from, int to, byte[] middle) {
        return new ByteWriter()
                .raw(Arrays.copyOf(bytes, from))
                .raw(middle)
                .raw(Arrays.copyOfRange(bytes, to, bytes.length))
                .toArray();
    }

    private static String describe(int seed, byte[] bytes) {
        return "Mutation "
                + seed
                + ": "
                + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 200));
    }
}
