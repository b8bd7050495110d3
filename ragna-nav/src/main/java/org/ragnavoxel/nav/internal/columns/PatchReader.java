package org.ragnavoxel.nav.internal.columns;

import static org.ragnavoxel.nav.internal.columns.Patch.EDGE;
import static org.ragnavoxel.voxel.VoxelBlock.BRICK_CELLS;

import java.util.function.IntPredicate;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.WorldSnapshot;

/** Turns the voxels of one patch into spans, on a worker. */
final class PatchReader {
    /** So many voxels make a layer of a column hard. Physics too lets a single stalk give way. */
    private static final int LEAST_VOXELS = 3;

    private static final int MOST_CELLS_AT_ONCE = 8192;

    /** What each id of a palette is to a character. */
    record Materials(IntPredicate hard, IntPredicate liquid, boolean hasLiquid) {
        static Materials of(Palette palette, double foliageDensity) {
            boolean[] hard = new boolean[palette.size()];
            boolean[] liquid = new boolean[palette.size()];
            boolean any = false;
            for (int id = 1; id < hard.length; id++) {
                Material material = palette.material(id);
                liquid[id] = material.kind() == Material.Kind.LIQUID;
                hard[id] = !liquid[id] && material.density() >= foliageDensity;
                any |= liquid[id];
            }
            return new Materials(id -> hard[id], id -> liquid[id], any);
        }
    }

    private final WorldSnapshot world;
    private final Materials materials;
    private final int columnLevel;
    private final int cellLevel;
    private final int minX;
    private final int minZ;
    private final Columns.Builder solid = new Columns.Builder(EDGE * EDGE);
    private final Columns.Builder liquid = new Columns.Builder(EDGE * EDGE);
    private final long[] mask = new long[BRICK_CELLS];

    /** Fine columns come from the voxels themselves, and coarse ones from cells as wide. */
    PatchReader(WorldSnapshot world, Materials materials, int level, int patchX, int patchZ) {
        this.world = world;
        this.materials = materials;
        columnLevel = level;
        cellLevel = level == Patch.FINE_LEVEL ? world.finestLevel() : level;
        minX = Patch.firstColumn(patchX);
        minZ = Patch.firstColumn(patchZ);
    }

    Patch readAll() {
        Region square =
                regionAround(
                        inPatch(
                                new Box(
                                        Columns.BOTTOM,
                                        0,
                                        Columns.BOTTOM,
                                        Columns.TOP,
                                        1,
                                        Columns.TOP)));
        // A layer is 8 m high, or a brick where that is more.
        int height = Math.max(BRICK_CELLS, (EDGE << Patch.FINE_LEVEL) >> cellLevel);
        int voxels = height << cellLevel;
        int[] layers = world.surfaceLayers(withHeights(square, 0, height));
        for (int from = 0, to; from < layers.length; from = to) {
            to = from + 1;
            while (to < layers.length
                    && layers[to] == layers[to - 1] + 1
                    && (to - from) * height < MOST_CELLS_AT_ONCE) {
                to++;
            }
            if (from > 0) {
                // What lies between two runs of layers is underground if the lower one ends so.
                solid.extend((layers[from - 1] + 1) * voxels, layers[from] * voxels);
            }
            read(withHeights(square, layers[from] * height, (layers[to - 1] + 1) * height));
        }
        solid.extendDown(layers[0] * voxels);
        return new Patch(minX, minZ, solid.build(), liquid.build());
    }

    /** Reads only what has changed, and takes the rest from an older patch. */
    Patch update(Patch old, Box changed) {
        if ((long) changed.maxY() - changed.minY() > MOST_CELLS_AT_ONCE) {
            return readAll();
        }
        Region region = regionAround(inPatch(changed));
        read(region);
        var voxels =
                new Box(
                        region.minX() << cellLevel,
                        region.minY() << cellLevel,
                        region.minZ() << cellLevel,
                        region.maxX() << cellLevel,
                        region.maxY() << cellLevel,
                        region.maxZ() << cellLevel);
        copyOutside(voxels, old.solid(), solid);
        copyOutside(voxels, old.liquid(), liquid);
        return new Patch(minX, minZ, solid.build(), liquid.build());
    }

    private void copyOutside(Box hole, Columns from, Columns.Builder to) {
        for (int column = 0; column < EDGE * EDGE; column++) {
            if (!Voxels.touches(hole, columnLevel, minX + column % EDGE, minZ + column / EDGE, 1)) {
                to.addAll(column, from, column);
                continue;
            }
            for (int span = from.first(column); span < from.end(column); span++) {
                to.add(column, from.bottom(span), Math.min(from.top(span), hole.minY()));
                to.add(column, Math.max(from.bottom(span), hole.maxY()), from.top(span));
            }
        }
    }

    private Box inPatch(Box box) {
        return new Box(
                Math.max(box.minX(), minX << columnLevel),
                box.minY(),
                Math.max(box.minZ(), minZ << columnLevel),
                Math.min(box.maxX(), (minX + EDGE) << columnLevel),
                box.maxY(),
                Math.min(box.maxZ(), (minZ + EDGE) << columnLevel));
    }

    /** Whole blocks of voxels are shared with the world, and not copied. */
    private Region regionAround(Box box) {
        int last = (cellLevel == 0 ? VoxelBlock.CELLS : BRICK_CELLS) - 1;
        return new Region(
                cellLevel,
                (box.minX() >> cellLevel) & ~last,
                (box.minY() >> cellLevel) & ~last,
                (box.minZ() >> cellLevel) & ~last,
                (((box.maxX() - 1) >> cellLevel) | last) + 1,
                (((box.maxY() - 1) >> cellLevel) | last) + 1,
                (((box.maxZ() - 1) >> cellLevel) | last) + 1);
    }

    private static Region withHeights(Region region, int minY, int maxY) {
        return new Region(
                region.level(),
                region.minX(),
                minY,
                region.minZ(),
                region.maxX(),
                maxY,
                region.maxZ());
    }

    private void read(Region region) {
        int id = world.classify(region);
        if (id != VoxelVolume.MIXED) {
            fill(id, region);
            return;
        }
        for (VoxelBlock block : world.read(region).blocks()) {
            id = block.uniformId();
            if (id == VoxelVolume.MIXED) {
                read(block);
            } else {
                fill(id, block.region());
            }
        }
    }

    private void read(VoxelBlock block) {
        Region cells = block.region();
        for (int y = cells.minY(); y < cells.maxY(); y += BRICK_CELLS) {
            for (int z = cells.minZ(); z < cells.maxZ(); z += BRICK_CELLS) {
                for (int x = cells.minX(); x < cells.maxX(); x += BRICK_CELLS) {
                    int id = block.brickId(x, y, z);
                    if (id == VoxelVolume.MIXED) {
                        block.selectInBrick(x, y, z, materials.hard, mask);
                        addMask(solid, x, y, z);
                        if (materials.hasLiquid) {
                            block.selectInBrick(x, y, z, materials.liquid, mask);
                            addMask(liquid, x, y, z);
                        }
                    } else if (materials.hard.test(id)) {
                        add(solid, x, z, BRICK_CELLS, BRICK_CELLS, y, y + BRICK_CELLS);
                    } else if (materials.liquid.test(id)) {
                        add(liquid, x, z, BRICK_CELLS, BRICK_CELLS, y, y + BRICK_CELLS);
                    }
                }
            }
        }
    }

    private void fill(int id, Region cells) {
        if (materials.hard.test(id) || materials.liquid.test(id)) {
            add(
                    materials.hard.test(id) ? solid : liquid,
                    cells.minX(),
                    cells.minZ(),
                    cells.sizeX(),
                    cells.sizeZ(),
                    cells.minY(),
                    cells.maxY());
        }
    }

    /** Adds the cells of {@link #mask}, by the squares of them that share a column. */
    private void addMask(Columns.Builder out, int x, int y, int z) {
        int edge = 1 << Math.max(0, columnLevel - cellLevel);
        int least = edge == BRICK_CELLS ? LEAST_VOXELS : 1;
        long square =
                (0x0101010101010101L >>> (Long.SIZE - BRICK_CELLS * edge)) * ((1 << edge) - 1);
        for (int dz = 0; dz < BRICK_CELLS; dz += edge) {
            for (int dx = 0; dx < BRICK_CELLS; dx += edge) {
                long own = square << (BRICK_CELLS * dz + dx);
                int layers = 0;
                for (int layer = 0; layer < BRICK_CELLS; layer++) {
                    layers |= Long.bitCount(mask[layer] & own) >= least ? 1 << layer : 0;
                }
                while (layers != 0) {
                    int from = Integer.numberOfTrailingZeros(layers);
                    int to = from + Integer.numberOfTrailingZeros(~(layers >> from));
                    add(out, x + dx, z + dz, edge, edge, y + from, y + to);
                    layers &= -1 << to;
                }
            }
        }
    }

    /** Adds a box of cells to the columns that it covers. */
    private void add(Columns.Builder out, int x, int z, int sizeX, int sizeZ, int bottom, int top) {
        int fromX = Math.max(0, (x << cellLevel >> columnLevel) - minX);
        int toX = Math.min(EDGE, ((x + sizeX) << cellLevel >> columnLevel) - minX);
        int toZ = Math.min(EDGE, ((z + sizeZ) << cellLevel >> columnLevel) - minZ);
        for (int row = Math.max(0, (z << cellLevel >> columnLevel) - minZ); row < toZ; row++) {
            for (int column = fromX; column < toX; column++) {
                out.add(row * EDGE + column, bottom << cellLevel, top << cellLevel);
            }
        }
    }
}
