package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;
import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.voxel.internal.storage.Assembly;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Turns the blocks of one level of a chunk into bytes and back, on one thread. A block is 0 and its
 * id, or 1 and three lists: how many ids each brick holds, those ids, and the mixed bricks' planes.
 */
final class BlockCodec {
    private static final int CELLS_A_BRICK = EDGE * EDGE * EDGE;
    private static final int MAX_PLANES = 9;

    /** The size of a block in which every cell of every brick has an id of its own. */
    static final int MAX_BYTES =
            Character.BYTES
                    + BRICKS
                            * ((1 + CELLS_A_BRICK) * Character.BYTES
                                    + MAX_PLANES * EDGE * Long.BYTES);

    private static final int UNIFORM = 0;
    private static final int BY_BRICK = 1;

    /** The bricks of a block that belong to the chunk, in rising order. */
    private final int[] stored;

    private final char[] counts = new char[BRICKS];
    private char[] ids = new char[4 * BRICKS];
    private long[] planes = new long[0];

    BlockCodec(Layout layout) {
        Box blocks = layout.blocks();
        Box part = layout.bricks().inBlock(blocks.minX(), blocks.minY(), blocks.minZ());
        int[] indices = new int[part.count()];
        part.forEach((x, y, z) -> indices[part.indexOf(x, y, z)] = Block.brickIndex(x, y, z));
        stored = indices;
    }

    /** Writes a block, and adds the ids in it to a set. */
    void write(Block block, Output out, BitSet used) {
        if (block.uniformId() != MIXED) {
            out.u16(UNIFORM).u16(block.uniformId());
            used.set(block.uniformId());
            return;
        }
        if (ids.length < BRICKS + block.listedIds()) {
            ids = new char[2 * (BRICKS + block.listedIds())];
        }
        if (planes.length < block.planes().length) {
            planes = new long[2 * block.planes().length];
        }
        int idCount = 0;
        int words = 0;
        for (int i = 0; i < stored.length; i++) {
            int brick = stored[i];
            int id = block.brickId(brick);
            if (id != MIXED) {
                counts[i] = 1;
                ids[idCount++] = (char) id;
                continue;
            }
            int count = block.idCount(brick);
            counts[i] = (char) count;
            for (int index = 0; index < count; index++) {
                ids[idCount++] = (char) block.id(brick, index);
            }
            int length = Bricks.planesFor(count) * EDGE;
            System.arraycopy(block.planes(), block.firstWord(brick), planes, words, length);
            words += length;
        }
        for (int i = 0; i < idCount; i++) {
            if (i == 0 || ids[i] != ids[i - 1]) {
                used.set(ids[i]);
            }
        }
        out.u16(BY_BRICK);
        out.chars(counts, stored.length);
        out.chars(ids, idCount);
        out.longs(planes, words);
    }

    Block read(Input in, IdMap idMap) throws FormatException {
        int kind = in.u16();
        if (kind == UNIFORM) {
            return Block.uniform(idMap.get(in.u16()));
        }
        require(kind == BY_BRICK, "a block is of no known kind");
        char[] idCounts = in.chars(stored.length);
        int idCount = 0;
        int words = 0;
        for (char count : idCounts) {
            require(count >= 1 && count <= CELLS_A_BRICK, "a brick holds too few or too many ids");
            idCount += count;
            words += Bricks.planesFor(count) * EDGE;
        }
        char[] listed = in.chars(idCount);
        for (int i = 0; i < idCount; i++) {
            listed[i] = (char) idMap.get(listed[i]);
        }
        long[] bits = in.longs(words);
        requireListed(idCounts, bits);
        return stored.length == BRICKS
                ? Assembly.block(idCounts, listed, bits)
                : amidAir(idCounts, listed, bits);
    }

    /** Checks that no cell's index lies past its brick's list of ids. */
    private static void requireListed(char[] idCounts, long[] bits) throws FormatException {
        int word = 0;
        long past = 0;
        for (char count : idCounts) {
            int planeCount = Bricks.planesFor(count);
            if (count != 1 << planeCount) {
                for (int y = 0; y < EDGE; y++) {
                    // Compares 64 indices with the count at once, from the lowest bit up.
                    long atLeast = -1;
                    for (int p = 0; p < planeCount; p++) {
                        long plane = bits[word + p * EDGE + y];
                        atLeast = ((count >> p) & 1) != 0 ? plane & atLeast : plane | atLeast;
                    }
                    past |= atLeast;
                }
            }
            word += planeCount * EDGE;
        }
        require(past == 0, "a cell has an id that its brick does not list");
    }

    private Block amidAir(char[] idCounts, char[] listed, long[] bits) {
        Arrays.fill(counts, (char) 1);
        char[] all = new char[listed.length + BRICKS - stored.length];
        int from = 0;
        for (int i = 0; i < stored.length; i++) {
            counts[stored[i]] = idCounts[i];
            System.arraycopy(listed, from, all, from + stored[i] - i, idCounts[i]);
            from += idCounts[i];
        }
        return Assembly.block(counts, all, bits);
    }
}
