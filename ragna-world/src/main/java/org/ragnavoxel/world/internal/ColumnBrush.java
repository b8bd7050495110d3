package org.ragnavoxel.world.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ColumnHeight;

/** Lays ground in the part of a box that lies in a tile. */
record ColumnBrush(Box box, Layers layers, ColumnHeight height) implements Consumer<VolumeBuilder> {
    @Override
    public void accept(VolumeBuilder out) {
        Region tile = out.region();
        int[] tops = new int[tile.sizeX() * tile.sizeZ()];
        Arrays.fill(tops, Integer.MIN_VALUE);
        int lastX = Math.min(tile.maxX(), box.maxX());
        int lastZ = Math.min(tile.maxZ(), box.maxZ());
        for (int z = Math.max(tile.minZ(), box.minZ()); z < lastZ; z++) {
            int row = (z - tile.minZ()) * tile.sizeX() - tile.minX();
            for (int x = Math.max(tile.minX(), box.minX()); x < lastX; x++) {
                tops[row + x] = Math.min(box.maxY(), height.topAt(x, z));
            }
        }
        // Columns reach down to the tile's floor, so what is under the box has to be put back.
        VoxelVolume before = tile.minY() < box.minY() ? out.build() : null;
        out.fillColumns(tops, new byte[tops.length], List.of(layers));
        if (before != null) {
            out.pasteAt(
                    before,
                    tile.minX(),
                    tile.minY(),
                    tile.minZ(),
                    tile.maxX(),
                    box.minY(),
                    tile.maxZ(),
                    0,
                    0,
                    0);
        }
    }
}
