package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.physics.internal.BrickMasks;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * One cell of the world that a piece filled, which tells whether an undo has put the piece back.
 * The game may have filled that cell again since, so going back to such a state does not count.
 */
final class Home {
    /** After this many fillings it stops counting, and no undo takes the piece away. */
    private static final int MOST_FILLINGS = 64;

    private final Vector3i cell;
    private final int level;
    private final int id;

    /** Each block that has had the piece's id in the cell since the piece left. */
    private final List<Block> fillings = new ArrayList<>();

    private boolean returned;

    /** Takes a fragment of the world. */
    Home(Fragment fragment) {
        VoxelShape solid = fragment.solid();
        Region region = solid.cells().region();
        cell = solid.cellNearCore();
        level = region.level();
        id = solid.cells().get(cell.x, cell.y, cell.z);
        Vector3d corner = fragment.position().sub(solid.pivot(), new Vector3d());
        cell.add(new Vector3i(corner.div(region.cellMetres()), RoundingMode.HALF_EVEN));
    }

    /** Follows an edit, and returns whether the world has the piece's own voxels again. */
    boolean isBackAfter(AttachedTerrain.News news) {
        VoxelVolume chunk = news.chunkAfter();
        Box changed = news.edit().change().voxels();
        if (!returned
                && fillings.size() < MOST_FILLINGS
                && changed.contains(cell.x << level, cell.y << level, cell.z << level)
                && chunk != null
                && chunk.get(cell.x, cell.y, cell.z) == id) {
            Block block = chunk.grid().block(cell.x >> 6, cell.y >> 6, cell.z >> 6);
            if (news.restores()) {
                returned = fillings.stream().noneMatch(filling -> haveSameCells(filling, block));
            } else if (!fillings.contains(block)) {
                fillings.add(block);
            }
        }
        return returned;
    }

    /** A chunk that has been to its store and back has other blocks with the same cells. */
    private static boolean haveSameCells(Block one, Block other) {
        char[] ones = new char[Block.BRICKS];
        char[] others = new char[Block.BRICKS];
        for (int brick = 0; brick < Block.BRICKS && !one.equals(other); brick++) {
            BrickMasks.unpack(one, brick, ones);
            BrickMasks.unpack(other, brick, others);
            if (!Arrays.equals(ones, others)) {
                return false;
            }
        }
        return true;
    }
}
