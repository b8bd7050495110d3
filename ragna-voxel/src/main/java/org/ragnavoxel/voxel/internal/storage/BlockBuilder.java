package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A block that can be painted. Not to be used after {@link #build}, which takes its arrays. */
final class BlockBuilder {
    private final char[] uniformIds = new char[BRICKS];
    private final @Nullable BrickBuilder[] mixed = new @Nullable BrickBuilder[BRICKS];
    private final Block start;
    private boolean changed;

    BlockBuilder(Block start) {
        this.start = start;
        if (start.uniformId() != MIXED) {
            Arrays.fill(uniformIds, (char) start.uniformId());
            return;
        }
        for (int brick = 0; brick < BRICKS; brick++) {
            copy(start, brick);
        }
        changed = false;
    }

    /** Returns {@link Bricks#MIXED} for any brick that was painted in part. */
    int brickId(int brick) {
        return mixed[brick] == null ? uniformIds[brick] : MIXED;
    }

    BrickBuilder mixedBrick(int brick) {
        return Objects.requireNonNull(mixed[brick]);
    }

    void fill(int brick, int id) {
        changed |= brickId(brick) != id;
        uniformIds[brick] = (char) id;
        if (mixed[brick] != null) {
            mixed[brick] = null;
        }
    }

    void copy(Block from, int brick) {
        int id = from.brickId(brick);
        if (id == MIXED) {
            mixed[brick] = new BrickBuilder().load(from, brick);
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

    private BrickBuilder open(int brick) {
        BrickBuilder builder = mixed[brick];
        if (builder == null) {
            builder = new BrickBuilder().reset(uniformIds[brick]);
            mixed[brick] = builder;
        }
        return builder;
    }

    /** Returns the block that it started from if no cell ever changed. */
    Block build() {
        if (!changed) {
            return start;
        }
        int mixedCount = 0;
        int idCount = 0;
        int planeCount = 0;
        int differences = 0;
        for (int brick = 0; brick < BRICKS; brick++) {
            BrickBuilder builder = mixed[brick];
            if (builder != null) {
                builder.compact();
                if (builder.idCount() == 1) {
                    fill(brick, builder.id(0));
                } else {
                    mixedCount++;
                    idCount += builder.idCount();
                    planeCount += Bricks.planesFor(builder.idCount());
                }
            }
            differences |= uniformIds[brick] ^ uniformIds[0];
        }
        if (mixedCount == 0 && differences == 0) {
            return Block.uniform(uniformIds[0]);
        }
        return pack(new int[mixedCount + 1], new char[idCount], new long[planeCount * EDGE]);
    }

    private Block pack(int[] starts, char[] ids, long[] planes) {
        long[] mixedBits = new long[BRICKS / Long.SIZE];
        int slot = 0;
        int firstId = 0;
        int firstPlane = 0;
        for (int brick = 0; brick < BRICKS; brick++) {
            BrickBuilder builder = mixed[brick];
            if (builder != null) {
                builder.copyTo(ids, firstId, planes, firstPlane * EDGE);
                mixedBits[brick >> 6] |= 1L << brick;
                uniformIds[brick] = (char) slot;
                firstId += builder.idCount();
                firstPlane += Bricks.planesFor(builder.idCount());
                starts[++slot] = (firstPlane << Block.PLANE_START_SHIFT) | firstId;
            }
        }
        return new Block(mixedBits, uniformIds, starts, ids, planes);
    }
}
