package org.ragnavoxel.importer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.ragnavoxel.files.internal.AssetFiles;
import org.ragnavoxel.image.GreyImage;
import org.ragnavoxel.importer.internal.scene.SourceFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.worldgen.TerrainField;

/**
 * A grid of heights from a file. Columns run along +X and rows along +Z, so the top of a picture is
 * to the north, at -Z. Immutable, and safe to load and use on any thread.
 */
public final class Heightmap {
    /** How a raw file stores a sample. */
    public enum Encoding {
        /** One unsigned byte. */
        UINT8(1),
        /** Two bytes, the low one first. */
        UINT16_LITTLE_ENDIAN(2),
        /** Two bytes, the high one first. */
        UINT16_BIG_ENDIAN(2),
        /** A little-endian float, which is taken as it is. */
        FLOAT32(4);

        private final int bytes;

        Encoding(int bytes) {
            this.bytes = bytes;
        }
    }

    private static final List<String> RAW = List.of("raw", "r8", "r16", "r32");

    /** Samples that differ by this much from their neighbours, on average, are noise. */
    private static final double NOISE = 0.05;

    private final int columns;
    private final int rows;
    private final TerrainField.Samples samples;

    private Heightmap(int columns, int rows, TerrainField.Samples samples) {
        this.columns = columns;
        this.rows = rows;
        this.samples = samples;
    }

    /** Returns whether a file's name ends in .png, .raw, .r8, .r16 or .r32. */
    public static boolean reads(Path file) {
        return suffixOf(file).equals("png") || RAW.contains(suffixOf(file));
    }

    /**
     * Reads an image of 8 or 16 bits, or a square raw file: .r8, .r16, .r32 of floats, or .raw of 8
     * or 16 bits, which its length tells apart. 16 bits are little-endian, unless that gives noise
     * and the other order does not.
     *
     * @throws AssetException if it cannot be read, is damaged or would fill half the heap
     */
    public static Heightmap read(Path file) {
        String suffix = suffixOf(file);
        if (!RAW.contains(suffix)) {
            GreyImage image = GreyImage.load(file);
            return new Heightmap(
                    image.width(),
                    image.height(),
                    (x, y) -> image.value(x, y) / (float) GreyImage.WHITE);
        }
        byte[] bytes = bytesOf(file);
        Encoding encoding =
                switch (suffix) {
                    case "r8" -> Encoding.UINT8;
                    case "r16" -> Encoding.UINT16_LITTLE_ENDIAN;
                    case "r32" -> Encoding.FLOAT32;
                    default ->
                            sideOf(bytes, 1) > 0 ? Encoding.UINT8 : Encoding.UINT16_LITTLE_ENDIAN;
                };
        int side = sideOf(bytes, encoding.bytes);
        if (side == 0) {
            throw refusal(
                    file,
                    "its %s bytes are no square of samples, so it is cut short or needs its size stated"
                            .formatted(bytes.length));
        }
        if (suffix.equals("raw") && encoding == Encoding.UINT8 && hasWiderSamples(bytes)) {
            throw refusal(
                    file,
                    "its samples seem wider than a byte; name it .r32 if they are floats or .r8 if"
                            + " they are bytes, and else state its size");
        }
        Heightmap map = of(file, bytes, side, side, encoding);
        if (encoding == Encoding.UINT16_LITTLE_ENDIAN && map.roughness() > NOISE) {
            Heightmap swapped = of(file, bytes, side, side, Encoding.UINT16_BIG_ENDIAN);
            return 4 * swapped.roughness() < map.roughness() ? swapped : map;
        }
        return map;
    }

    /** Reads a file that holds nothing but rows of samples. */
    public static Heightmap readRaw(Path file, int columns, int rows, Encoding encoding) {
        if (columns < 1 || rows < 1) {
            throw new IllegalArgumentException(
                    "A heightmap cannot have %s x %s samples".formatted(columns, rows));
        }
        return of(file, bytesOf(file), columns, rows, encoding);
    }

    /** Returns the number of samples along X. */
    public int columns() {
        return columns;
    }

    /** Returns the number of samples along Z. */
    public int rows() {
        return rows;
    }

    /** Returns a sample: from 0 for black to 1 for white, or a float as it is stored. */
    public float at(int column, int row) {
        return samples.at(Objects.checkIndex(column, columns), Objects.checkIndex(row, rows));
    }

    /**
     * Returns heights for a {@code ProceduralWorld}. They are smooth between the samples, the first
     * of which is at the origin, and those of the edges go on outside.
     *
     * @param spacingMetres from one sample to the next
     * @param lowMetres the height of a sample of 0
     * @param highMetres the height of a sample of 1
     */
    public TerrainField toField(double spacingMetres, double lowMetres, double highMetres) {
        return TerrainField.grid(columns, rows, spacingMetres, samples)
                .times(highMetres - lowMetres)
                .plus(lowMetres);
    }

    @Override
    public String toString() {
        return "Heightmap[%s x %s]".formatted(columns, rows);
    }

    private static Heightmap of(Path file, byte[] bytes, int columns, int rows, Encoding encoding) {
        if ((double) columns * rows * encoding.bytes != bytes.length) {
            throw refusal(
                    file,
                    "its %s bytes are not %s x %s samples of %s"
                            .formatted(bytes.length, columns, rows, encoding));
        }
        boolean big = encoding == Encoding.UINT16_BIG_ENDIAN;
        ByteBuffer data =
                ByteBuffer.wrap(bytes).order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; encoding == Encoding.FLOAT32 && at < bytes.length; at += 4) {
            if (!(Math.abs(data.getFloat(at)) < 1e9f)) {
                throw refusal(
                        file,
                        "the sample in column %s of row %s is %s, which is no height"
                                .formatted(at / 4 % columns, at / 4 / columns, data.getFloat(at)));
            }
        }
        return new Heightmap(
                columns,
                rows,
                switch (encoding) {
                    case UINT8 -> (x, y) -> (bytes[y * columns + x] & 255) / 255f;
                    case FLOAT32 -> (x, y) -> data.getFloat(4 * (y * columns + x));
                    default -> (x, y) -> data.getChar(2 * (y * columns + x)) / 65_535f;
                });
    }

    /** Returns the mean step between neighbours, in some of the rows. */
    private double roughness() {
        double sum = 0;
        long count = 1;
        for (int row = 0; row < rows; row += 1 + rows / 64) {
            for (int column = 1; column < columns; column++, count++) {
                sum += Math.abs(at(column, row) - at(column - 1, row));
            }
        }
        return sum / count;
    }

    /**
     * A square of floats, or an oblong of 16 bits that is twice as long as wide, has the length of
     * a square of bytes. But its high bytes are far more like each other than like their
     * neighbours.
     */
    private static boolean hasWiderSamples(byte[] bytes) {
        long toNeighbour = 0;
        long toHighByte = 0;
        for (int at = 7; at < bytes.length; at += 4) {
            toNeighbour += Math.abs((bytes[at] & 255) - (bytes[at - 1] & 255));
            toHighByte += Math.abs((bytes[at] & 255) - (bytes[at - 4] & 255));
        }
        return bytes.length >= 256
                && toNeighbour > NOISE * 255 * bytes.length / 4
                && toNeighbour > 4 * toHighByte;
    }

    /** Returns 0 unless the samples form a square. */
    private static int sideOf(byte[] bytes, int bytesASample) {
        int side = (int) Math.sqrt((double) bytes.length / bytesASample);
        return side * side * bytesASample == bytes.length ? side : 0;
    }

    private static byte[] bytesOf(Path file) {
        try {
            return HeapBudget.run(
                    HeapBudget.defaultBytes(),
                    Progress.UNWATCHED,
                    budget -> SourceFiles.readWhole(file, budget));
        } catch (IOException e) {
            throw AssetFiles.refusal("heightmap", file.toString(), e);
        } catch (UncheckedIOException e) {
            throw refusal(file, String.valueOf(e.getMessage()));
        }
    }

    private static AssetException refusal(Path file, String cause) {
        return AssetFiles.refusal("heightmap", file.toString(), new IOException(cause));
    }

    private static String suffixOf(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
