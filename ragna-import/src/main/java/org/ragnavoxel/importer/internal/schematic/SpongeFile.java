package org.ragnavoxel.importer.internal.schematic;

import java.io.BufferedInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.NumberBinaryTag;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Refusal;

/**
 * The blocks of a Sponge schematic, of versions 1 to 3.
 *
 * @param states the block state of each number
 * @param blocks those numbers, with X running fastest and Y slowest
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record SpongeFile(
        int width, int height, int length, SortedMap<Integer, String> states, char[] blocks) {
    public static final int MAX_SIDE = 16_384;

    private static final int GZIP_START = 0x1F;

    /** Tags take at most this many times the bytes that the NBT library counts for them. */
    private static final int HEAP_A_BYTE = 12;

    public static SpongeFile read(Path file, HeapBudget budget) throws IOException {
        CompoundBinaryTag root = tagsOf(file, budget);
        CompoundBinaryTag schematic = root.getCompound("Schematic", root);
        int version = schematic.getInt("Version");
        if (schematic.contains("Materials") || schematic.contains("Regions") || version == 0) {
            throw new IOException(
                    "it is no Sponge schematic; save an MCEdit or a Litematica one as .schem with WorldEdit");
        }
        if (version < 1 || version > 3) {
            throw new IOException("it is of version %s, and 1 to 3 are read".formatted(version));
        }
        int width = (char) schematic.getShort("Width");
        int height = (char) schematic.getShort("Height");
        int length = (char) schematic.getShort("Length");
        if (Math.min(width, Math.min(height, length)) == 0
                || Math.max(width, Math.max(height, length)) > MAX_SIDE) {
            throw new IOException(
                    "it is %s x %s x %s blocks, and a side must be 1 to 16,384"
                            .formatted(width, height, length));
        }
        CompoundBinaryTag holder = version == 3 ? schematic.getCompound("Blocks") : schematic;
        SortedMap<Integer, String> states = statesOf(holder.getCompound("Palette"));
        byte[] data = holder.getByteArray(version == 3 ? "Data" : "BlockData");
        return new SpongeFile(
                width,
                height,
                length,
                states,
                decode(data, (long) width * height * length, states));
    }

    private static CompoundBinaryTag tagsOf(Path file, HeapBudget budget) throws IOException {
        long limit = budget.limit() / HEAP_A_BYTE;
        AssetFiles.requirePlain(file);
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            raw.mark(1);
            boolean packed = raw.read() == GZIP_START;
            raw.reset();
            try (var in =
                    new DataInputStream(
                            new BufferedInputStream(
                                    counted(packed ? new GZIPInputStream(raw) : raw, budget)))) {
                CompoundBinaryTag root = BinaryTagIO.reader(limit).read((DataInput) in);
                // The checksum is compared at the end.
                var _ = in.read();
                return root;
            }
        } catch (EOFException e) {
            throw new IOException("it is cut short", e);
        } catch (FileSystemException | HeapBudget.Crowded e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            boolean large =
                    e instanceof Refusal
                            || String.valueOf(e.getMessage()).contains("maximum allowed size");
            throw new IOException(
                    large
                            ? "it is damaged, or unpacks to more than the %s MiB that this heap allows; raise -Xmx"
                                    .formatted(limit >> 20)
                            : "it is damaged, or is no schematic (%.200s)"
                                    .formatted(e.getMessage()),
                    e);
        }
    }

    /** Serves a buffered stream, which reads no single bytes. */
    private static InputStream counted(InputStream unpacked, HeapBudget budget) {
        return new FilterInputStream(unpacked) {
            @Override
            public int read(byte[] bytes, int from, int most) throws IOException {
                int count = in.read(bytes, from, most);
                budget.spend((long) HEAP_A_BYTE * Math.max(count, 0), "tags");
                return count;
            }
        };
    }

    private static SortedMap<Integer, String> statesOf(CompoundBinaryTag palette)
            throws IOException {
        SortedMap<Integer, String> states = new TreeMap<>();
        for (Map.Entry<String, ? extends BinaryTag> entry : palette) {
            int number = entry.getValue() instanceof NumberBinaryTag tag ? tag.intValue() : -1;
            if (number != (char) number
                    || entry.getKey().isBlank()
                    || states.put(number, entry.getKey()) != null) {
                throw new IOException(
                        "it is damaged: '%.100s' has no number of its own below 65,536"
                                .formatted(entry.getKey()));
            }
        }
        if (states.isEmpty()) {
            throw new IOException("it has no palette of blocks");
        }
        return states;
    }

    /** Each number has seven bits a byte, the lowest first. */
    private static char[] decode(byte[] data, long count, SortedMap<Integer, String> states)
            throws IOException {
        boolean[] known = new boolean[states.lastKey() + 1];
        states.keySet().forEach(number -> known[number] = true);
        char[] blocks = new char[(int) Math.min(count, data.length)];
        int filled = 0;
        int at = 0;
        for (int number = 0, shift = 0; at < data.length && filled < blocks.length; at++) {
            number |= (data[at] & 127) << shift;
            shift += 7;
            if (data[at] >= 0 || shift > 21) {
                if (data[at] < 0 || number >= known.length || !known[number]) {
                    throw new IOException("it is damaged: a block is not in its palette");
                }
                blocks[filled++] = (char) number;
                number = 0;
                shift = 0;
            }
        }
        if (filled != count || at != data.length) {
            throw new IOException(
                    "it is damaged: it does not have the %s blocks of its size".formatted(count));
        }
        return blocks;
    }
}
