package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;

/** A block of 64³ cells, and what a search has found out about it so far. */
final class SearchNode {
    static final long[] FULL = {-1, -1, -1, -1, -1, -1, -1, -1};

    private static final BrickPart[] NO_PARTS = {};

    final int x;
    final int y;
    final int z;

    /** Whether the search ends here: whatever touches it is held up. Its cells are not read. */
    final boolean anchor;

    /** By {@code 9 * dy + 3 * dz + dx + 13}. */
    final @Nullable SearchNode[] around = new @Nullable SearchNode[27];

    final @Nullable FoliageClump[] clumps = new @Nullable FoliageClump[8];

    /**
     * Whether it is hard throughout and stands on more of that down to an anchor; null if unknown.
     */
    @Nullable Boolean founded;

    private final ConnectivitySearch connectivity;
    private @Nullable VoxelVolume source;
    private @Nullable Block block;
    private BrickPart @Nullable [] @Nullable [] parts;
    private long @Nullable [] @Nullable [] carved;

    SearchNode(ConnectivitySearch connectivity, int x, int y, int z, boolean anchor) {
        this.connectivity = connectivity;
        this.x = x;
        this.y = y;
        this.z = z;
        this.anchor = anchor;
    }

    Block block() {
        if (block == null) {
            source = connectivity.blocks.around(x, y, z);
            block = source == null ? Block.AIR : source.grid().block(x, y, z);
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
    BrickPart[] parts(int brick) {
        BrickPart[] known = knownParts(brick);
        if (known != null) {
            return known;
        }
        PhysicsMaterials materials = connectivity.materials;
        if (!materials.has(block(), brick, PhysicsMaterials.HARD)) {
            return NO_PARTS;
        }
        if (block().brickId(brick) != MIXED) {
            return remember(
                    brick, new BrickPart[] {new BrickPart(this, brick, FULL, BrickPart.UNBROKEN)});
        }
        long[] hard = new long[EDGE];
        materials.select(block(), brick, PhysicsMaterials.HARD, hard);
        List<BrickPart> found = new ArrayList<>(2);
        split(brick, hard, BrickPart.UNBROKEN, found);
        return remember(brick, found.toArray(NO_PARTS));
    }

    BrickPart @Nullable [] knownParts(int brick) {
        return parts == null ? null : parts[brick];
    }

    /** Adds the connected parts of a mask, which is used up. */
    void split(int brick, long[] mask, int shard, List<BrickPart> out) {
        if (CellMasks.count(mask) == Block.BRICKS) {
            out.add(new BrickPart(this, brick, FULL, shard));
            return;
        }
        while (!CellMasks.isEmpty(mask)) {
            out.add(new BrickPart(this, brick, CellMasks.takeConnected(mask), shard));
        }
    }

    /** Takes what a blast leaves of a brick, before any search. */
    void blast(int brick, long[] gone, List<BrickPart> left) {
        remember(brick, left.toArray(NO_PARTS));
        if (!CellMasks.isEmpty(gone)) {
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
        if (!connectivity.materials.has(block(), brick, PhysicsMaterials.SOFT)) {
            return false;
        }
        connectivity.materials.select(block(), brick, PhysicsMaterials.SOFT, mask);
        long[] gone = carved(brick);
        for (int layer = 0; gone != null && layer < EDGE; layer++) {
            mask[layer] &= ~gone[layer];
        }
        return gone == null || !CellMasks.isEmpty(mask);
    }

    boolean isHardThroughout() {
        Block cells = block();
        for (int index = 0; index < cells.listedIds(); index++) {
            if (!connectivity.materials.is(cells.listedId(index), PhysicsMaterials.HARD)) {
                return false;
            }
        }
        for (int brick = cells.uniformId() == MIXED ? Block.BRICKS - 1 : 0; brick >= 0; brick--) {
            if (!connectivity.materials.has(cells, brick, PhysicsMaterials.HARD)) {
                return false;
            }
        }
        return true;
    }

    private BrickPart[] remember(int brick, BrickPart[] found) {
        if (parts == null) {
            parts = new BrickPart[Block.BRICKS][];
        }
        parts[brick] = found;
        return found;
    }
}
