package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.VoxelVolume;

/** Makes the cells of a column from its voxels and from where its liquid is. */
final class ColumnBuilder {
    private static final int DEEPEST_HOLLOW = 128;

    private ColumnBuilder() {}

    /** Makes a column's cells. Liquid with a dry layer under it becomes drops. */
    static void build(
            ColumnVoxels reader,
            Tile tile,
            int column,
            VoxelVolume voxels,
            Mask[] wet,
            Mask[] beds,
            Cell[] old) {
        int x = tile.key.voxelX(column);
        int z = tile.key.voxelZ(column);
        int minY = voxels.region().minY();
        var scan = new ColumnScan(reader.open(voxels, x, z), minY);
        Mask[] liquid = reader.liquid(voxels, x, z);
        Mask[] other = reader.otherLiquids(voxels, x, z);
        Mask[] denser = reader.denserLiquids(voxels, x, z);
        var cells = new Cell[scan.parts.size()];
        for (ColumnScan.Part part : scan.parts) {
            var span = new Span(column, scan, part);
            var cell = new Cell(tile, span);
            int standing = 0;
            int asVoxels = 0;
            int bed = 0;
            int bedAsVoxels = 0;
            boolean aloft = false;
            List<Drop> drops = new ArrayList<>(0);
            Drop drop = null;
            for (int run = 0; run < part.masks.size(); run++) {
                Mask mask = part.masks.get(run);
                for (int y = span.heights[run]; y < span.heights[run + 1]; y++) {
                    Mask layer = wet[y - minY].and(mask);
                    asVoxels += liquid[y - minY].and(mask).count();
                    bedAsVoxels += denser[y - minY].and(mask).count();
                    bed += aloft ? 0 : beds[y - minY].and(mask).count();
                    if (layer.isEmpty()) {
                        aloft |= !beds[y - minY].meets(mask) && !other[y - minY].meets(mask);
                        drop = null;
                    } else if (!aloft) {
                        standing += layer.count();
                    } else {
                        if (drop == null) {
                            int place = layer.firstPlace();
                            drop = new Drop(cell, x + (place & 15), z + (place >> 4), y, y, 0);
                            drops.add(drop);
                        }
                        drop.volume += layer.count();
                        drop.top++;
                    }
                }
            }
            cell.setBed(bed);
            cell.setVolume(standing);
            drops.forEach(each -> dropOrSettle(each, tile));
            cell.hadVoxels = asVoxels > 0;
            cell.restHead = span.levelOf(asVoxels + bedAsVoxels);
            inherit(cell, old);
            cells[part.index] = cell;
        }
        tile.fill(column, cells, scan);
    }

    /**
     * Deep liquid over a new hollow sinks into it at once. As a drop it would leave its column
     * empty, and the next columns would fill that before it lands.
     */
    private static void dropOrSettle(Drop drop, Tile tile) {
        if (drop.bottom - drop.cell.head < Math.min(drop.top - drop.bottom, DEEPEST_HOLLOW)) {
            drop.cell.setVolume(drop.cell.volume + drop.volume);
        } else {
            tile.drops.add(drop);
        }
    }

    private static void inherit(Cell cell, Cell[] old) {
        for (Cell earlier : old) {
            if (earlier.volume > 0
                    && earlier.span.floor < cell.head
                    && earlier.head > cell.span.floor) {
                cell.velocityX = earlier.velocityX;
                cell.velocityZ = earlier.velocityZ;
                cell.churn = earlier.churn;
            }
        }
    }
}
