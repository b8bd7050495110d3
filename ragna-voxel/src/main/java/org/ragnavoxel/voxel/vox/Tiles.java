package org.ragnavoxel.voxel.vox;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.models.Placement;
import org.ragnavoxel.voxel.models.internal.SolidCells;

/** Cuts volumes into the models of a file, which are at most 256 voxels a side. */
final class Tiles {
    /** One model of the file. The empty one has no volume. */
    record Tile(int id, @Nullable VoxelVolume volume, Box box, int voxels) {
        /** Returns what takes the tile, about its pivot, to its place in the volume. */
        Placement home() {
            return Axes.centring(
                            box.maxX() - box.minX(),
                            box.maxY() - box.minY(),
                            box.maxZ() - box.minZ())
                    .inverse()
                    .then(Placement.at(box.minX(), box.minY(), box.minZ()));
        }
    }

    private final SolidCells solids;
    private final IdentityHashMap<VoxelVolume, List<Tile>> byVolume = new IdentityHashMap<>();
    private final List<Tile> all = new ArrayList<>();
    private @Nullable Tile empty;
    private long voxels;

    Tiles(SolidCells solids) {
        this.solids = solids;
    }

    /** Returns every tile so far, in the order of their ids. */
    List<Tile> all() {
        return all;
    }

    /** Returns the tile that stands in where a frame has nothing to show. */
    Tile empty() throws VoxFormatException {
        if (empty == null) {
            empty = add(null, Box.cube(0, 0, 0, 1), 0);
        }
        return empty;
    }

    /** Returns the tiles of a volume that hold anything. Parts that share it share them. */
    List<Tile> of(VoxelVolume volume) throws VoxFormatException {
        List<Tile> tiles = byVolume.get(volume);
        if (tiles == null) {
            tiles = cut(volume);
            byVolume.put(volume, tiles);
        }
        return tiles;
    }

    private List<Tile> cut(VoxelVolume volume) throws VoxFormatException {
        int edge = Limit.EDGE.most;
        Box bounds = solids.survey(volume, new BitSet());
        List<Tile> tiles = new ArrayList<>();
        for (int y = bounds.minY(); y < bounds.maxY(); y += edge) {
            for (int z = bounds.minZ(); z < bounds.maxZ(); z += edge) {
                for (int x = bounds.minX(); x < bounds.maxX(); x += edge) {
                    Box box = Box.cube(x, y, z, edge).intersect(bounds);
                    int count = (int) solids.count(volume, box);
                    if (count > 0) {
                        tiles.add(add(volume, box, count));
                    }
                }
            }
        }
        return tiles;
    }

    private Tile add(@Nullable VoxelVolume volume, Box box, int count) throws VoxFormatException {
        voxels += count;
        Limit.BYTES.require(4 * voxels);
        var tile = new Tile(Limit.MODELS.require(all.size() + 1L) - 1, volume, box, count);
        all.add(tile);
        return tile;
    }
}
