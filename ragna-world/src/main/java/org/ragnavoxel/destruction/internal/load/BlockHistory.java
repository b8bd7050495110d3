package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Versions of a block, of which none has all the hard voxels of another. Together they are the
 * block without its damage, also if it was built and cut between two solves.
 */
record BlockHistory(List<Block> versions) {
    private static final int MOST_VERSIONS = 8;

    static BlockHistory of(Block block) {
        return new BlockHistory(List.of(block));
    }

    BlockHistory and(BlockHistory other, PhysicsMaterials materials) {
        List<Block> kept = new ArrayList<>(versions);
        for (Block block : other.versions) {
            if (kept.stream().noneMatch(known -> covers(known, block, materials))) {
                kept.removeIf(known -> covers(block, known, materials));
                kept.add(block);
            }
        }
        var both = new BlockHistory(kept);
        return kept.size() > MOST_VERSIONS ? of(both.union(materials)) : both;
    }

    /** Returns whether a block lacks a hard voxel that a version has. */
    boolean exceeds(Block block, PhysicsMaterials materials) {
        return !versions.stream().allMatch(version -> covers(block, version, materials));
    }

    /** Returns a block that is hard wherever a version is, and of the first one's material. */
    Block union(PhysicsMaterials materials) {
        if (versions.size() == 1) {
            return versions.getFirst();
        }
        var out = new VolumeBuilder(materials.palette(), Region.cube(0, 0, 0, 0, Block.CELLS));
        GridBuilder grid = out.grid();
        var cells = new BrickMasks();
        long[] mask = new long[EDGE];
        for (Block block : versions.reversed()) {
            grid.bricks()
                    .forEach(
                            (x, y, z) -> {
                                cells.at(block, Block.brickIndex(x, y, z));
                                for (int i = cells.idCount() - 1; i >= 0; i--) {
                                    if (materials.is(cells.id(i), PhysicsMaterials.HARD)) {
                                        cells.select(i, mask);
                                        grid.paintBrick(x, y, z, mask, cells.id(i));
                                    }
                                }
                            });
        }
        return out.build().grid().block(0, 0, 0);
    }

    /** Returns whether one block is hard wherever another is. */
    private static boolean covers(Block outer, Block inner, PhysicsMaterials materials) {
        long[] has = new long[EDGE];
        long[] needs = new long[EDGE];
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int id = outer.brickId(brick);
            if (id != MIXED
                    && (id == inner.brickId(brick) || materials.is(id, PhysicsMaterials.HARD))) {
                continue;
            }
            materials.select(outer, brick, PhysicsMaterials.HARD, has);
            materials.select(inner, brick, PhysicsMaterials.HARD, needs);
            for (int layer = 0; layer < EDGE; layer++) {
                if ((needs[layer] & ~has[layer]) != 0) {
                    return false;
                }
            }
        }
        return true;
    }
}
