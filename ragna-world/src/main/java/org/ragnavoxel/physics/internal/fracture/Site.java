package org.ragnavoxel.physics.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.Masks;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** A block of 64³ cells, and what a search has found out about it so far. */
final class Site {
    static final long[] FULL = {-1, -1, -1, -1, -1, -1, -1, -1};

    private static final Part[] NO_PARTS = {};

    final int x;
    final int y;
    final int z;

    /** Whether the search ends here: whatever touches it is held up. Its cells are not read. */
    final boolean anchor;

    /** By {@code 9 * dy + 3 * dz + dx + 13}. */
    final @Nullable Site[] around = new @Nullable Site[27];

    final @Nullable Clump[] clumps = new @Nullable Clump[8];

    /**
     * Whether it is hard throughout and stands on more of that down to an anchor; null if unknown.
     */
    @Nullable Boolean founded;

    private final Quarry quarry;
    private @Nullable VoxelVolume source;
    private @Nullable Block block;
    private Part @Nullable [] @Nullable [] parts;
    private long @Nullable [] @Nullable [] carved;

    Site(Quarry quarry, int x, int y, int z, boolean anchor) {
        this.quarry = quarry;
        this.x = x;
        this.y = y;
        this.z = z;
        this.anchor = anchor;
    }

    Block block() {
        if (block == null) {
            source = quarry.blocks.around(x, y, z);
            block = source == null ? Block.AIR : Grid.of(source).block(x, y, z);
        }
        return block;
    }

    @Nullable VoxelVolume source() {
        block();
        return source;
    }

    int brickX(int brick) {
        return (x << 3) + (brick & 7);
    }

    int brickY(int brick) {
        return (y << 3) + (brick >> 6);
    }

    int brickZ(int brick) {
        return (z << 3) + ((brick >> 3) & 7);
    }

    /** Returns the connected parts of a brick's hard cells. */
    Part[] parts(int brick) {
        Part[] known = knownParts(brick);
        if (known != null) {
            return known;
        }
        Matter matter = quarry.matter;
        if (!matter.has(block(), brick, Matter.HARD)) {
            return NO_PARTS;
        }
        if (block().brickId(brick) != MIXED) {
            return remember(brick, new Part[] {new Part(this, brick, FULL, Part.UNBROKEN)});
        }
        long[] hard = new long[EDGE];
        matter.select(block(), brick, Matter.HARD, hard);
        List<Part> found = new ArrayList<>(2);
        split(brick, hard, Part.UNBROKEN, found);
        return remember(brick, found.toArray(NO_PARTS));
    }

    Part @Nullable [] knownParts(int brick) {
        return parts == null ? null : parts[brick];
    }

    /** Adds the connected parts of a mask, which is used up. */
    void split(int brick, long[] mask, int shard, List<Part> out) {
        if (Masks.count(mask) == Block.BRICKS) {
            out.add(new Part(this, brick, FULL, shard));
            return;
        }
        while (!Masks.isEmpty(mask)) {
            out.add(new Part(this, brick, Masks.takeConnected(mask), shard));
        }
    }

    /** Takes what a blast leaves of a brick, before any search. */
    void blast(int brick, long[] gone, List<Part> left) {
        remember(brick, left.toArray(NO_PARTS));
        if (!Masks.isEmpty(gone)) {
            if (carved == null) {
                carved = new long[Block.BRICKS][];
            }
            carved[brick] = gone;
        }
        founded = false;
    }

    /** Returns the solid cells of a brick that a blast destroys, if any. */
    long @Nullable [] carved(int brick) {
        return carved == null ? null : carved[brick];
    }

    boolean isCarved() {
        return carved != null;
    }

    /** Writes the mask of the soft cells that are left in a brick, and returns whether any are. */
    boolean selectSoft(int brick, long[] mask) {
        if (!quarry.matter.has(block(), brick, Matter.SOFT)) {
            return false;
        }
        quarry.matter.select(block(), brick, Matter.SOFT, mask);
        long[] gone = carved(brick);
        for (int layer = 0; gone != null && layer < EDGE; layer++) {
            mask[layer] &= ~gone[layer];
        }
        return gone == null || !Masks.isEmpty(mask);
    }

    boolean isHardThroughout() {
        Block cells = block();
        for (int index = 0; index < cells.listedIds(); index++) {
            if (!quarry.matter.is(cells.listedId(index), Matter.HARD)) {
                return false;
            }
        }
        for (int brick = cells.uniformId() == MIXED ? Block.BRICKS - 1 : 0; brick >= 0; brick--) {
            if (!quarry.matter.has(cells, brick, Matter.HARD)) {
                return false;
            }
        }
        return true;
    }

    private Part[] remember(int brick, Part[] found) {
        if (parts == null) {
            parts = new Part[Block.BRICKS][];
        }
        parts[brick] = found;
        return found;
    }
}
