package org.ragnavoxel.cells.internal;

import java.util.HashMap;
import java.util.Map;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.Face;

/**
 * Takes out of coarsened chunks the small things that their source leaves out at that level, such
 * as flowers, which coarsening has swollen to whole cells. A cell gives way to the generated one if
 * the source has nothing like it near by, and it would be the same had the chunk never been edited.
 * So all that was built stays, however thin. For one region, on one thread.
 */
final class DetailFilter {
    /**
     * Above this level a region spans too many chunks to generate their finest cells, so leafy
     * cells are taken for the source's and all others for a builder's.
     */
    private static final int LAST_EXACT_LEVEL = 7;

    /** Unedited cells are generated in columns that are 4 m wide, or else a brick. */
    private static final int COLUMN_LEVEL = 8;

    private final CheckedTerrain terrain;
    private final Palette palette;
    private final VoxelVolume generated;
    private final VoxelVolume changed;
    private final int level;
    private final Map<Region, VoxelVolume> columns = new HashMap<>();

    /** Takes a region as the source makes it, and the same with the chunks laid over it. */
    DetailFilter(CheckedTerrain terrain, VoxelVolume generated, VoxelVolume changed) {
        this.terrain = terrain;
        this.generated = generated;
        this.changed = changed;
        palette = changed.palette();
        level = changed.region().level();
    }

    /** Mends a builder that holds the changed cells, but for the outermost of its region. */
    @SuppressWarnings("ReferenceEquality") // A builder keeps the very blocks that it leaves alone.
    void applyTo(VolumeBuilder out) {
        Box all = VoxelBoxes.cellsOf(changed.region());
        Box inner = all.moved(1, 1, 1).intersect(all.moved(-1, -1, -1));
        changed.grid()
                .bricks()
                .forEach(
                        (x, y, z) -> {
                            Block made = generated.grid().block(x >> 3, y >> 3, z >> 3);
                            Block now = changed.grid().block(x >> 3, y >> 3, z >> 3);
                            int brick = Block.brickIndex(x, y, z);
                            int id = now.brickId(brick);
                            boolean mayDiffer =
                                    id == VoxelVolume.MIXED || id != made.brickId(brick);
                            if (now != made && id != Palette.AIR && mayDiffer) {
                                Box.cube(8 * x, 8 * y, 8 * z, 8)
                                        .intersect(inner)
                                        .forEach((i, j, k) -> filter(i, j, k, out));
                            }
                        });
    }

    private void filter(int x, int y, int z, VolumeBuilder out) {
        int id = changed.get(x, y, z);
        int made = generated.get(x, y, z);
        if (id == made || id == Palette.AIR || isGeneratedNear(x, y, z, id)) {
            return;
        }
        if (level > LAST_EXACT_LEVEL ? palette.material(id).leafy() : unedited(x, y, z) == id) {
            out.set(x, y, z, palette.isOpaque(made) ? made : closing(x, y, z, id, made));
        }
    }

    private boolean isGeneratedNear(int x, int y, int z, int id) {
        for (int i = 0; i < 27; i++) {
            if (generated.get(x + i % 3 - 1, y + i / 9 - 1, z + i / 3 % 3 - 1) == id) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns the id for a cell that the source leaves open. Besides its flower it may hold a part
     * of the wall next to it, or the roof of a tunnel under it.
     */
    private int closing(int x, int y, int z, int id, int made) {
        for (Face face : Face.values()) {
            int i = x + face.normalX();
            int j = y + face.normalY();
            int k = z + face.normalZ();
            int next = changed.get(i, j, k);
            if (next == generated.get(i, j, k)) {
                continue;
            }
            if (next != Palette.AIR && isBuilt(i, j, k, next)) {
                return next;
            }
            if (next == Palette.AIR && j < y && unedited(i, j, k) != Palette.AIR) {
                return id;
            }
        }
        return made;
    }

    private boolean isBuilt(int x, int y, int z, int id) {
        int before = unedited(x, y, z);
        return id != before
                && !palette.isOpaque(before)
                && (level <= LAST_EXACT_LEVEL || !palette.material(id).leafy());
    }

    private int unedited(int x, int y, int z) {
        if (level > LAST_EXACT_LEVEL) {
            return generated.get(x, y, z);
        }
        int finest = terrain.finestLevel();
        int wide = 1 << Math.max(COLUMN_LEVEL - finest, Units.BRICK_LEVEL);
        int high = 1 << (Units.CHUNK_LEVEL - finest);
        int minX = (x << (level - finest)) & -wide;
        int minY = (y << (level - finest)) & -high;
        int minZ = (z << (level - finest)) & -wide;
        var column = new Region(finest, minX, minY, minZ, minX + wide, minY + high, minZ + wide);
        return columns.computeIfAbsent(column, key -> terrain.unedited(key).coarsen(level))
                .get(x, y, z);
    }
}
