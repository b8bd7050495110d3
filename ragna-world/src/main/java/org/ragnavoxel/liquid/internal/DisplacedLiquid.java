package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ChunkChange;

/**
 * What solids have displaced where there was no room for a tile. It waits with the boxes that are
 * to be woken there, and joins their liquid when they are.
 */
final class DisplacedLiquid {
    /** Voxels by box. They are under 0 where an undo has taken such a solid away. */
    final Map<Box, Long> waiting = new LinkedHashMap<>();

    private final ColumnVoxels reader;
    private final Books books;

    DisplacedLiquid(ColumnVoxels reader, Books books) {
        this.reader = reader;
        this.books = books;
    }

    /**
     * Enters in the books what a change has done within a tile that sleeps, and returns what it has
     * displaced that the sea does not take.
     */
    long measure(ChunkChange chunk, Box voxels, boolean undoing, TerrainReader terrain) {
        var region = VoxelBoxes.regionOf(0, voxels.touched(4).scaled(TileKey.COLUMN_VOXELS));
        var out = new VolumeBuilder(chunk.before().voxels().palette(), region);
        chunk.before().copyTo(out);
        VoxelVolume before = out.build();
        chunk.after().copyTo(out);
        VoxelVolume after = out.build();
        long displaced = 0;
        for (int z = region.minZ(); z < region.maxZ(); z += TileKey.COLUMN_VOXELS) {
            for (int x = region.minX(); x < region.maxX(); x += TileKey.COLUMN_VOXELS) {
                Mask[] was = reader.liquid(before, x, z);
                Mask[] is = reader.liquid(after, x, z);
                Mask[] wasOpen = reader.open(before, x, z);
                Mask[] air = reader.air(after, x, z);
                for (int i = 0; i < was.length; i++) {
                    books.carved += was[i].and(air[i]).count();
                    displaced += was[i].without(is[i]).without(air[i]).count();
                    displaced -= undoing ? is[i].without(wasOpen[i]).count() : 0;
                }
            }
        }
        if (displaced != 0
                && voxels.minY() < terrain.seaLevel()
                && reader.count(terrain.generated(region)) > 0) {
            books.addFromSea(-displaced);
            return 0;
        }
        return displaced;
    }

    /** Shares a volume out among boxes that are waiting to be woken. */
    void add(long voxels, List<Box> boxes) {
        long left = voxels;
        for (int i = 0; left != 0; i++) {
            long share = left / (boxes.size() - i);
            waiting.merge(boxes.get(i), share, Long::sum);
            left -= share;
        }
    }

    /** Gives the tiles that now cover a box what has waited for them. */
    void release(Box box, TileMap tiles) {
        Long voxels = waiting.remove(box);
        if (voxels == null) {
            return;
        }
        List<Cell> cells = new ArrayList<>();
        for (TileKey key : TileKey.across(box)) {
            Tile tile = tiles.get(key);
            if (tile != null) {
                tile.list();
                tiles.wake(tile);
                for (Cell cell : tile.cells) {
                    if (cell.floor < box.maxY() && cell.top > box.minY() && isIn(cell, box)) {
                        cells.add(cell);
                    }
                }
            }
        }
        if (voxels > 0) {
            new Overflow(reader, books).displace(voxels, cells);
            return;
        }
        long left = -voxels;
        for (Cell cell : cells) {
            int taken = (int) Math.min(left, cell.volume);
            cell.setVolume(cell.volume - taken);
            left -= taken;
        }
        // The rest has run off, in tiles that woke earlier.
        books.fromSources += left;
    }

    private static boolean isIn(Cell cell, Box box) {
        Box columns = box.touched(TileKey.COLUMN_LEVEL).scaled(TileKey.COLUMN_VOXELS);
        return columns.overlaps(cell.voxelAt(box.minY()));
    }
}
