package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/** All moving liquid after a step. Immutable, and safe to share between threads. */
public final class FlowFrame {
    public static final FlowFrame EMPTY = new FlowFrame(0, new Books(), List.of());

    /** The tiles of a liquid, and the boxes in which it has yet to be woken. */
    record Liquid(
            String name,
            List<TileState> tiles,
            List<Box> wanted,
            List<Box> inlets,
            Map<Box, Long> displaced) {}

    /**
     * The terrain's version that it has taken in. That has the voxels of all tiles that are gone.
     */
    public final long version;

    public final Books books = new Books();
    public final List<TileState> tiles = new ArrayList<>();

    final List<Liquid> liquids;

    private final Map<TileKey, List<TileState>> byPlace = new HashMap<>();

    FlowFrame(long version, Books books, List<Liquid> liquids) {
        this.version = version;
        this.liquids = liquids;
        this.books.add(books);
        for (Liquid liquid : liquids) {
            tiles.addAll(liquid.tiles);
        }
        for (TileState tile : tiles) {
            byPlace.computeIfAbsent(tile.key, _ -> new ArrayList<>(1)).add(tile);
        }
    }

    /** Returns a frame of tiles that move in another engine. It cannot be saved. */
    public static FlowFrame of(long version, List<TileState> tiles) {
        var all = new Liquid("", tiles, List.of(), List.of(), Map.of());
        return new FlowFrame(version, new Books(), tiles.isEmpty() ? List.of() : List.of(all));
    }

    /** Has the queries of a terrain see it. */
    public void showIn(VoxelWorld terrain) {
        terrain.setLiquidOverlay(
                tiles.isEmpty()
                        ? null
                        : new FrameVoxels(this, terrain.palette(), terrain.finestLevel()));
    }

    /** Returns a snapshot with its liquid in place of the stored. */
    public WorldSnapshot over(WorldSnapshot stored) {
        return tiles.isEmpty()
                ? stored
                : new FlowSnapshot(
                        stored, new FrameVoxels(this, stored.palette(), stored.finestLevel()));
    }

    /** Returns whether all liquid is voxels, and none waits to be woken. */
    public boolean isStill() {
        return liquids.isEmpty();
    }

    /** Returns how many voxels of liquid there are more than the terrain shows. */
    long unwritten() {
        return tiles.stream().mapToLong(tile -> tile.unwritten).sum()
                + liquids.stream()
                        .flatMap(liquid -> liquid.displaced.values().stream())
                        .mapToLong(Long::longValue)
                        .sum();
    }

    /** Returns the tiles at a place, one for each liquid at most. */
    public List<TileState> at(TileKey key) {
        return byPlace.getOrDefault(key, List.of());
    }

    public @Nullable TileState tile(TileKey key, int id) {
        for (TileState tile : at(key)) {
            if (tile.id == id) {
                return tile;
            }
        }
        return null;
    }

    /** Returns whether a tile stands for a liquid at a voxel, so that the voxel is out of date. */
    public boolean replaces(int id, int x, int y, int z) {
        TileState tile = tiles.isEmpty() ? null : tile(TileKey.ofVoxel(x, z), id);
        return tile != null && y >= tile.minY && y < tile.maxY;
    }

    /** Returns whether it has anything that a save should keep. */
    boolean isWorthSaving() {
        return !isStill()
                || (books.fromSea
                                | books.toSea
                                | books.fromSources
                                | books.toDrains
                                | books.carved
                                | books.crushed)
                        != 0;
    }
}
