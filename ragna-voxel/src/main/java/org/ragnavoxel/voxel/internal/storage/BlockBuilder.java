package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;

/** A block that can be painted. Not to be used after {@link #build}, which takes its arrays. */
final class BlockBuilder {
    private static final BrickBuilder[] NO_BUILDERS = {};

    /** A bit for each brick that has a builder. */
    private final long[] mixed = new long[BRICKS / Long.SIZE];

    /** For a uniform brick its id, for a mixed one its place in {@link #builders}. */
    private final char[] bricks = new char[BRICKS];

    private final Block start;
    private BrickBuilder[] builders = NO_BUILDERS;
    private int mixedCount;
    private boolean changed;

    BlockBuilder(Block start) {
        this.start = start;
        if (start.uniformId() != MIXED) {
            Arrays.fill(bricks, (char) start.uniformId());
            return;
        }
        for (int brick = 0; brick < BRICKS; brick++) {
            copy(start, brick);
        }
        changed = false;
    }

    /** Returns {@link Bricks#MIXED} for any brick that was painted in part. */
    int brickId(int brick) {
        return isMixed(brick) ? MIXED : bricks[brick];
    }

    BrickBuilder mixedBrick(int brick) {
        return builders[bricks[brick]];
    }

    void fill(int brick, int id) {
        changed |= brickId(brick) != id;
        if (isMixed(brick)) {
            BrickBuilder last = builders[--mixedCount];
            builders[bricks[brick]] = last;
            bricks[last.brick] = bricks[brick];
            mixed[brick >> 6] &= ~(1L << brick);
        }
        bricks[brick] = (char) id;
    }

    void copy(Block from, int brick) {
        int id = from.brickId(brick);
        if (id == MIXED) {
            open(brick).load(from, brick);
            changed |= from != start;
        } else {
            fill(brick, id);
        }
    }

    void paint(int brick, long[] mask, int id) {
        changed |= open(brick).paint(mask, id);
    }

    void set(int brick, int cell, int id) {
        changed |= open(brick).set(cell, id);
    }

    private boolean isMixed(int brick) {
        return ((mixed[brick >> 6] >>> brick) & 1) != 0;
    }

    private BrickBuilder open(int brick) {
        if (isMixed(brick)) {
            return mixedBrick(brick);
        }
        if (mixedCount == builders.length) {
            builders = Arrays.copyOf(builders, Math.max(EDGE, 4 * mixedCount));
        }
        var builder = new BrickBuilder(brick, bricks[brick]);
        builders[mixedCount] = builder;
        bricks[brick] = (char) mixedCount++;
        mixed[brick >> 6] |= 1L << brick;
        return builder;
    }

    /** Returns the block that it started from if no cell ever changed. */
    Block build() {
        if (!changed) {
            return start;
        }
        int idCount = 0;
        int planeCount = 0;
        for (int slot = mixedCount - 1; slot >= 0; slot--) {
            BrickBuilder builder = builders[slot];
            builder.compact();
            if (builder.idCount() == 1) {
                fill(builder.brick, builder.id(0));
            } else {
                idCount += builder.idCount();
                planeCount += Bricks.planesFor(builder.idCount());
            }
        }
        if (mixedCount == 0 && Arrays.equals(bricks, 0, BRICKS - 1, bricks, 1, BRICKS)) {
            return Block.uniform(bricks[0]);
        }
        return pack(new int[mixedCount + 1], new char[idCount], new long[planeCount * EDGE]);
    }

    private Block pack(int[] starts, char[] ids, long[] planes) {
        int slot = 0;
        int firstId = 0;
        int firstPlane = 0;
        for (int word = 0; word < mixed.length; word++) {
            for (long left = mixed[word]; left != 0; left &= left - 1) {
                int brick = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                BrickBuilder builder = mixedBrick(brick);
                builder.copyTo(ids, firstId, planes, firstPlane * EDGE);
                bricks[brick] = (char) slot;
                firstId += builder.idCount();
                firstPlane += Bricks.planesFor(builder.idCount());
                starts[++slot] = (firstPlane << Block.PLANE_START_SHIFT) | firstId;
            }
        }
        return new Block(mixed, bricks, starts, ids, planes);
    }
}
