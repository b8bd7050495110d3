package org.ragnavoxel.occupancy.internal;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * The ids of those cells of a section that a ray can meet. Other cells get whichever id is
 * cheapest, so a lawn costs nothing for the soil under it. The table has words of 32 bits:
 *
 * <ol>
 *   <li>for each 32 bricks, the mask of those that have an entry, and the index of the first entry;
 *   <li>at {@link #COMMON_WORD}, the id of the bricks that have none;
 *   <li>the entries: an id, or a number of planes at {@link #PLANES_SHIFT} above a record's index;
 *   <li>the records: planes as in {@link Bricks}, and then ids, two to a word.
 * </ol>
 */
public final class CellIds {
    /** Stands in place of a table, together with the id of all cells. */
    public static final int ALIKE = 1 << 30;

    public static final int COMMON_WORD = 2 * Block.BRICKS / Integer.SIZE;
    public static final int PLANES_SHIFT = 24;

    private static final long[] NO_TABLE = {};

    // For the quads of one face: their lower words, and the bricks of their first and last cells.
    private int[] places = {};
    private int[] firsts = {};
    private int[] lasts = {};

    /**
     * For each brick, the bits that are set in any noted id, and above them those that are clear.
     */
    private final int[] seen = new int[Block.BRICKS];

    /** For each brick: air if nothing was noted, its one id, or {@link Bricks#MIXED}. */
    private final int[] noted = new int[Block.BRICKS];

    private final long[] mask = new long[Bricks.EDGE];
    private int[] words = new int[1024];
    private int length;
    private int commonId;

    CellIds() {}

    /** Notes the cells behind a mesh's opaque faces. */
    void noteFaces(SectionMesh mesh) {
        long[] quads = mesh.quads();
        for (int face = 0; face < Quad.FACES; face++) {
            noteQuads(
                    quads,
                    mesh.groupStart(SectionMesh.OPAQUE + face),
                    mesh.groupStart(SectionMesh.OPAQUE + face + 1),
                    face >> 1 == 0 ? Quad.Z_SHIFT : Quad.X_SHIFT,
                    face >> 1 == 1 ? Quad.Z_SHIFT : Quad.Y_SHIFT);
        }
        // Only a seam between levels shows the caps, so any of their ids is good enough.
        int firstCap = mesh.groupStart(SectionMesh.CAPS);
        boolean capped = firstCap < mesh.groupStart(SectionMesh.TRANSLUCENT);
        commonId = capped ? Quad.id(quads[firstCap]) : Palette.AIR;
    }

    /** The shifts are those of the coordinates along which the width and the height run. */
    private void noteQuads(long[] quads, int from, int to, int widthShift, int heightShift) {
        int count = to - from;
        if (places.length < count) {
            places = new int[2 * count];
            firsts = new int[2 * count];
            lasts = new int[2 * count];
        }
        for (int i = 0; i < count; i++) {
            places[i] = (int) quads[from + i];
        }
        findBricks(count, widthShift, heightShift);
        int nextColumn = brickAt(Bricks.EDGE << widthShift);
        int nextRow = brickAt(Bricks.EDGE << heightShift);
        for (int i = 0; i < count; i++) {
            int id = Quad.id(quads[from + i]);
            int first = firsts[i];
            int span = lasts[i] - first;
            // Nearly every quad lies in one or two bricks, and which of those is hard to predict.
            note(first, id);
            note(first + span, id);
            if (Math.min(span & ~nextColumn, span & ~nextRow) != 0) {
                for (int row = 0; row <= (span & (7 * nextRow)); row += nextRow) {
                    for (int column = 0;
                            column <= (span & (7 * nextColumn));
                            column += nextColumn) {
                        note(first + row + column, id);
                    }
                }
            }
        }
    }

    /** Each loop is small enough for the JIT to vectorise. */
    private void findBricks(int count, int widthShift, int heightShift) {
        for (int i = 0; i < count; i++) {
            firsts[i] = brickAt(places[i]);
        }
        for (int i = 0; i < count; i++) {
            int place = places[i];
            places[i] =
                    place
                            + (((place >> Quad.WIDTH_SHIFT) & Quad.FIELD_MASK) << widthShift)
                            + (((place >> Quad.HEIGHT_SHIFT) & Quad.FIELD_MASK) << heightShift);
        }
        for (int i = 0; i < count; i++) {
            lasts[i] = brickAt(places[i]);
        }
    }

    private static int brickAt(int place) {
        return Block.brickIndex(
                place >> (Quad.X_SHIFT + 3),
                place >> (Quad.Y_SHIFT + 3),
                place >> (Quad.Z_SHIFT + 3));
    }

    /** Notes all the wanted cells, for those that rays go on through. */
    void noteCells(Block block, IntPredicate wanted) {
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int uniform = block.brickId(brick);
            int count = uniform == Bricks.MIXED ? block.idCount(brick) : 1;
            for (int i = 0; i < count; i++) {
                int id = uniform == Bricks.MIXED ? block.id(brick, i) : uniform;
                if (wanted.test(id)) {
                    note(brick, id);
                }
            }
        }
    }

    /** Returns the table of what was noted, which is empty if all has the {@link #commonId}. */
    long[] pack(Block block, IntPredicate wanted) {
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int both = seen[brick] & (seen[brick] >>> Character.SIZE);
            noted[brick] = (seen[brick] & Character.MAX_VALUE) | (-both >> 31);
        }
        Arrays.fill(seen, 0);
        chooseCommonId();
        int entries = 0;
        for (int id : noted) {
            entries += needsEntry(id) ? 1 : 0;
        }
        return entries == 0 ? NO_TABLE : table(block, wanted, entries);
    }

    /** Returns the id that most bricks of the last table had. */
    int commonId() {
        return commonId;
    }

    private void note(int brick, int id) {
        int bits = id | (~id << Character.SIZE);
        // Most notes add nothing, and a store would hold up the loads that follow it.
        if ((bits & ~seen[brick]) != 0) {
            seen[brick] |= bits;
        }
    }

    private boolean needsEntry(int id) {
        return id != Palette.AIR && id != commonId;
    }

    /** Boyer and Moore's majority vote. */
    private void chooseCommonId() {
        int lead = 0;
        for (int id : noted) {
            if (id > Palette.AIR) {
                commonId = lead == 0 ? id : commonId;
                lead += id == commonId ? 1 : -1;
            }
        }
    }

    private long[] table(Block block, IntPredicate wanted, int entries) {
        words[COMMON_WORD] = commonId;
        int entry = COMMON_WORD + 1;
        length = entry + entries;
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int pair = 2 * (brick / Integer.SIZE);
            if (brick % Integer.SIZE == 0) {
                words[pair] = 0;
                words[pair + 1] = entry;
            }
            int id = noted[brick];
            if (needsEntry(id)) {
                int value = id == Bricks.MIXED ? addRecord(block, brick, wanted) : id;
                words[pair] |= 1 << brick;
                words[entry++] = value;
            }
        }
        words[length] = 0;
        var table = new long[(length + 1) / 2];
        for (int i = 0; i < table.length; i++) {
            table[i] = Integer.toUnsignedLong(words[2 * i]) | ((long) words[2 * i + 1] << 32);
        }
        return table;
    }

    /** Returns the entry. */
    private int addRecord(Block block, int brick, IntPredicate wanted) {
        int count = block.idCount(brick);
        int planes = Bricks.planesFor(count);
        int start = length;
        int most = start + 2 * Bricks.EDGE * planes + count;
        words = most < words.length ? words : Arrays.copyOf(words, 2 * most);
        // Air and two materials, as most such bricks have, need only one plane.
        int wantedCount = 0;
        int lastTwo = 0;
        for (int i = 0; i < count; i++) {
            if (wanted.test(block.id(brick, i))) {
                lastTwo = (lastTwo << Character.SIZE) | block.id(brick, i);
                wantedCount++;
            }
        }
        if (wantedCount == 2) {
            int second = lastTwo >>> Character.SIZE;
            block.select(brick, id -> id == second, mask);
            addPlanes(mask, 0, 1);
            words[length++] = lastTwo;
            return (1 << PLANES_SHIFT) | start;
        }
        addPlanes(block.planes(), block.firstWord(brick), planes);
        for (int i = 0; i < count; i += 2) {
            int next = i + 1 < count ? block.id(brick, i + 1) : 0;
            words[length++] = block.id(brick, i) | (next << Character.SIZE);
        }
        return (planes << PLANES_SHIFT) | start;
    }

    private void addPlanes(long[] from, int first, int planes) {
        for (int i = first; i < first + planes * Bricks.EDGE; i++) {
            words[length++] = (int) from[i];
            words[length++] = (int) (from[i] >>> 32);
        }
    }
}
