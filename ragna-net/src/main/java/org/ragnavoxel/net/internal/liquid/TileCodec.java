package org.ragnavoxel.net.internal.liquid;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.recipe.BitCoder;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Codes a tile's image as its differences from an earlier one, or from none. The same code writes
 * and reads. Each number is predicted from its past and from its neighbour, and the error is coded.
 */
final class TileCodec {
    // The kinds of number, after the fields of a cell that is known and of one that is new.
    private static final int NEW_FIELDS = TileImage.FIELDS;
    private static final int FALL_FIELDS = 2 * TileImage.FIELDS;
    private static final int HEADER = FALL_FIELDS + FallImages.FIELDS;
    private static final int ALIKE = HEADER + 1;
    private static final int COUNT = HEADER + 2;
    private static final int FLOOR = HEADER + 3;
    private static final int TOP = HEADER + 4;
    private static final int OUTLINE = HEADER + 5;
    private static final int CHANGED = HEADER + 6;
    private static final int KINDS = HEADER + 8;

    /** Of each kind: two for zero, the sign, and the bits of the length. */
    private static final int CONTEXTS = 36;

    private static final int EVEN = BitCoder.ONE / 2;
    private static final int METRE = Units.VOXELS_PER_METRE;
    private static final int FURTHEST_METRES = Integer.MAX_VALUE / METRE - 1024;

    private final BitCoder bits;
    private final @Nullable TileImage base;

    /** What is written, or an empty image while reading. */
    private final TileImage given;

    private final boolean[] wasZero = new boolean[KINDS];

    private TileCodec(BitCoder bits, @Nullable TileImage base, TileImage given) {
        this.bits = bits;
        this.base = base;
        this.given = given;
    }

    static byte[] write(@Nullable TileImage base, TileImage image) {
        BitCoder bits = BitCoder.writer(KINDS * CONTEXTS);
        var _ =
                new TileCodec(bits, base, image)
                        .code(TileKey.ofVoxel(image.box.minX(), image.box.minZ()));
        return bits.toArray();
    }

    static TileImage read(TileKey key, @Nullable TileImage base, byte[] bytes) {
        var empty =
                new TileImage(
                        key.box(0, METRE),
                        false,
                        new TileShape(new int[TileKey.COLUMNS + 1]),
                        new FallImages(0));
        return new TileCodec(BitCoder.reader(KINDS * CONTEXTS, bytes), base, empty).code(key);
    }

    private TileImage code(TileKey key) {
        Box was = base == null ? key.box(0, METRE) : base.box;
        int minY =
                METRE
                        * within(
                                number(HEADER, given.box.minY() / METRE, was.minY() / METRE),
                                -FURTHEST_METRES,
                                FURTHEST_METRES);
        int height =
                METRE
                        * within(
                                number(HEADER, metresOf(given.box), metresOf(was)),
                                1,
                                Region.MAX_CELLS / METRE);
        Box box = key.box(minY, minY + height);
        boolean lively = number(HEADER, given.lively ? 0 : 1, 0) == 0;
        boolean same =
                base != null
                        && box.equals(was)
                        && number(HEADER, given.shape == base.shape ? 0 : 1, 0) == 0;
        TileShape shape = same ? Objects.requireNonNull(base).shape : shape(box);
        FallImages falls = falls();
        TileImage image = bits.reads ? new TileImage(box, lively, shape, falls) : given;
        cells(image);
        return image;
    }

    private TileShape shape(Box box) {
        TileShape old = base == null ? null : base.shape;
        var alike = new boolean[TileKey.COLUMNS];
        var starts = new int[TileKey.COLUMNS + 1];
        for (int column = 0, count = 1; column < TileKey.COLUMNS; column++) {
            alike[column] =
                    old != null && number(ALIKE, given.shape.isAlike(old, column) ? 0 : 1, 0) == 0;
            count =
                    old != null && alike[column]
                            ? old.countIn(column)
                            : number(COUNT, given.shape.countIn(column), count);
            starts[column + 1] =
                    starts[column] + within(count, 0, TileImage.MOST_CELLS - starts[column]);
        }
        TileShape shape = bits.reads ? new TileShape(starts) : given.shape;
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            // The column before it in its row, or else in the last row.
            int next = column == 0 ? 0 : column - ((column & 15) == 0 ? 16 : 1);
            for (int i = 0; i < shape.countIn(column); i++) {
                int cell = starts[column] + i;
                int like = starts[next] + Math.min(i, shape.countIn(next) - 1);
                like = like < cell ? like : cell - 1;
                int top = like < 0 ? box.maxY() : shape.tops[like];
                if (old != null && alike[column]) {
                    int theirs = old.starts[column] + i;
                    shape.floors[cell] = old.floors[theirs];
                    shape.outlines[cell] = old.outlines[theirs];
                    top =
                            old.tops[theirs] == Objects.requireNonNull(base).box.maxY()
                                    ? box.maxY()
                                    : old.tops[theirs];
                } else {
                    shape.floors[cell] =
                            number(
                                    FLOOR,
                                    shape.floors[cell],
                                    like < 0 ? box.minY() : shape.floors[like]);
                    shape.outlines[cell] =
                            (char) (number(OUTLINE, shape.outlines[cell] ^ 0xF0F0, 0) ^ 0xF0F0);
                }
                int floor = within(shape.floors[cell], box.minY(), box.maxY() - 1);
                shape.tops[cell] =
                        within(number(TOP, shape.tops[cell], top), floor + 1, box.maxY());
            }
        }
        return shape;
    }

    private FallImages falls() {
        int[] old = base == null ? new int[0] : base.falls.values;
        int count =
                within(
                        number(HEADER, given.falls.count(), old.length / FallImages.FIELDS),
                        0,
                        TileImage.MOST_FALLS);
        FallImages falls = bits.reads ? new FallImages(count) : given.falls;
        int[] values = falls.values;
        for (int i = 0; i < values.length; i++) {
            int guess =
                    old.length == values.length
                            ? old[i]
                            : i < FallImages.FIELDS ? 0 : values[i - FallImages.FIELDS];
            values[i] = number(FALL_FIELDS + i % FallImages.FIELDS, values[i], guess);
        }
        return falls;
    }

    private void cells(TileImage image) {
        int fields = TileImage.FIELDS;
        int[] values = image.values;
        int[] match = image.shape.match(base == null ? null : base.shape);
        int[] old = base == null ? new int[0] : base.values;
        int lastWet = -1;
        int rise = 0;
        for (int cell = 0; cell < match.length; cell++) {
            int at = fields * cell;
            int was = fields * match[cell];
            boolean known = was >= 0 && old[was] != 0;
            boolean changed =
                    known
                            ? !Arrays.equals(values, at, at + fields, old, was, was + fields)
                            : values[at] != 0;
            if (number(CHANGED + (known ? 0 : 1), changed ? 1 : 0, 0) == 0) {
                if (known) {
                    System.arraycopy(old, was, values, at, fields);
                    rise = 0;
                }
            } else if (known) {
                values[at] = number(TileImage.FLAGS, values[at], old[was]);
                for (int field = 1; field < fields && values[at] != 0; field++) {
                    int guess = old[was + field] + (field == TileImage.LEVEL ? rise : 0);
                    values[at + field] = number(field, values[at + field], guess);
                }
                rise =
                        values[at] == 0
                                ? 0
                                : values[at + TileImage.LEVEL] - old[was + TileImage.LEVEL];
            } else {
                for (int field = 0; field < fields; field++) {
                    values[at + field] =
                            number(
                                    NEW_FIELDS + field,
                                    values[at + field],
                                    lastWet < 0 ? 0 : guess(image, lastWet, cell, field));
                }
            }
            lastWet = values[at] != 0 ? cell : lastWet;
        }
    }

    /** Deep liquid is about as high as in the last wet cell, and a film as thick. */
    private static int guess(TileImage image, int last, int cell, int field) {
        int value = image.values[TileImage.FIELDS * last + field];
        int step = TileImage.STEPS_A_VOXEL * (image.shape.floors[cell] - image.shape.floors[last]);
        return switch (field) {
            case TileImage.LEVEL -> value > 2 * Math.abs(step) ? value - step : value;
            case TileImage.REST_LEVEL, TileImage.BOUNDS -> 0;
            default -> value;
        };
    }

    /** Writes a number and returns it, or ignores it and returns the one that is read. */
    private int number(int kind, int value, int guess) {
        int contexts = kind * CONTEXTS;
        int error = value - guess;
        boolean zero =
                bits.code(
                        contexts + (wasZero[kind] ? 1 : 0),
                        wasZero[kind] ? BitCoder.ONE * 7 / 8 : EVEN,
                        error == 0);
        wasZero[kind] = zero;
        if (zero) {
            return guess;
        }
        boolean negative = bits.code(contexts + 2, EVEN, error < 0);
        int size = Math.abs(error);
        int length = 0;
        while (length < Integer.SIZE - 1
                && bits.code(contexts + 4 + length, EVEN, size >>> (length + 1) != 0)) {
            length++;
        }
        int read = 1;
        for (int bit = length - 1; bit >= 0; bit--) {
            read = 2 * read + (bits.code(contexts + 3, EVEN, ((size >>> bit) & 1) != 0) ? 1 : 0);
        }
        return negative ? guess - read : guess + read;
    }

    private static int metresOf(Box box) {
        return (box.maxY() - box.minY()) / METRE;
    }

    private static int within(int value, int least, int most) {
        if (value < least || value > most) {
            throw ByteReader.damaged(
                    "a tile of liquid has %d where %d to %d is possible"
                            .formatted(value, least, most));
        }
        return value;
    }
}
