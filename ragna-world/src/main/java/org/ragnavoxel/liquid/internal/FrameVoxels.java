package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;
import org.ragnavoxel.voxel.internal.storage.LazyBlocks;
import org.ragnavoxel.world.LiquidOverlay;

/** Shows the liquid of a frame as voxels: those whose middles are in it. Immutable. */
public final class FrameVoxels implements LiquidOverlay {
    /** A chunk as it is stored, and as it is shown. */
    private record Shown(@Nullable VoxelVolume stored, @Nullable VoxelVolume cells) {}

    private final FlowFrame frame;
    private final Palette palette;
    private final int finestLevel;
    private final IntPredicate open;
    private final Map<ChunkCoord, Shown> chunks = new ConcurrentHashMap<>();

    public FrameVoxels(FlowFrame frame, Palette palette, int finestLevel) {
        this.frame = frame;
        this.palette = palette;
        this.finestLevel = finestLevel;
        open = id -> id == Palette.AIR || palette.material(id).flowing();
    }

    @Override
    public long version() {
        return frame.version;
    }

    @Override
    public boolean overlaps(Vector3ic minVoxel, Vector3ic maxVoxel) {
        return !tilesIn(Box.between(minVoxel, maxVoxel)).isEmpty();
    }

    @Override
    public void paint(VolumeBuilder stored, Vector3ic minVoxel, Vector3ic maxVoxel) {
        int level = stored.region().level();
        Box bricks =
                Box.between(minVoxel, maxVoxel)
                        .touched(Units.BRICK_LEVEL + level)
                        .intersect(stored.grid().bricks());
        if (!bricks.isEmpty()) {
            paint(stored.build().grid(), bricks, level, stored.grid());
        }
    }

    @Override
    public int voxelAt(int x, int y, int z, int stored) {
        if (!open.test(stored)) {
            return stored;
        }
        int middleX = middleOf(x >> finestLevel, finestLevel);
        int middleY = middleOf(y >> finestLevel, finestLevel);
        int middleZ = middleOf(z >> finestLevel, finestLevel);
        int id = stored;
        for (TileState tile : frame.at(TileKey.ofVoxel(x, z))) {
            if (y < tile.minY || y >= tile.maxY) {
                continue;
            }
            if (wasEdited(tile, x, y, z, stored)) {
                return stored;
            }
            boolean wet =
                    tile.wetLayer(TileKey.columnAt(middleX, middleZ), middleY)
                            .has(middleX, middleZ);
            id = wet ? tile.id : id == tile.id ? Palette.AIR : id;
        }
        return id;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Comparing the cells would make them all.
    public @Nullable VoxelVolume chunkAt(ChunkCoord chunk, @Nullable VoxelVolume stored) {
        Shown known = chunks.get(chunk);
        if (known == null || known.stored != stored) {
            known = new Shown(stored, lazily(chunk, stored));
            chunks.put(chunk, known);
        }
        return known.cells;
    }

    /** Returns the tiles that reach into a box of voxels. */
    List<TileState> tilesIn(Box voxels) {
        Box places = voxels.touched(TileKey.LEVEL);
        long count = (long) (places.maxX() - places.minX()) * (places.maxZ() - places.minZ());
        List<TileState> found = new ArrayList<>();
        if (count > frame.tiles.size()) {
            found.addAll(frame.tiles);
        } else {
            TileKey.across(voxels).forEach(key -> found.addAll(frame.at(key)));
        }
        found.removeIf(tile -> !tile.box().overlaps(voxels));
        return found;
    }

    /** Returns some bricks of a grid with the liquid where it is now. */
    Grid paint(Grid stored, Box bricks, int level) {
        var out = new GridBuilder(bricks);
        out.paste(stored);
        paint(stored, bricks, level, out);
        return out.build();
    }

    private void paint(Grid stored, Box bricks, int level, GridBuilder out) {
        int shift = Units.BRICK_LEVEL + level;
        for (TileState tile : tilesIn(bricks.scaled(1 << shift))) {
            tile.box()
                    .touched(shift)
                    .intersect(bricks)
                    .forEach((x, y, z) -> paint(tile, stored, out, level, x, y, z));
        }
    }

    private @Nullable VoxelVolume lazily(ChunkCoord chunk, @Nullable VoxelVolume stored) {
        if (tilesIn(VoxelBoxes.voxelsOf(chunk)).isEmpty()) {
            return stored;
        }
        // A uniform chunk comes as one coarse block.
        int uniform =
                stored == null
                        ? Palette.AIR
                        : stored.region().level() == Units.BLOCK_LEVEL
                                        && finestLevel < Units.BLOCK_LEVEL
                                ? stored.grid().uniformId(stored.grid().bricks())
                                : Bricks.MIXED;
        VoxelVolume base =
                stored != null && uniform == Bricks.MIXED
                        ? stored
                        : new VolumeBuilder(palette, Region.ofChunk(chunk, finestLevel))
                                .fill(uniform)
                                .build();
        return base.with(new LazyBlocks(base.grid().bricks(), new Blocks(base)).grid());
    }

    private void paint(
            TileState tile, Grid stored, GridBuilder out, int level, int x, int y, int z) {
        Block block = stored.block(x >> 3, y >> 3, z >> 3);
        int brick = Block.brickIndex(x, y, z);
        int id = block.brickId(brick);
        if (id != Bricks.MIXED && !open.test(id)) {
            return;
        }
        int column = TileKey.columnAt(x << 3, z << 3);
        if (level == 0
                && id == Palette.AIR
                && !tile.reaches(column, y << 3)
                && !tile.hasDrops(column)) {
            return;
        }
        var old = new long[Bricks.EDGE];
        var wet = new long[Bricks.EDGE];
        var kept = new long[Bricks.EDGE];
        select(block, brick, each -> each == tile.id, old);
        if (level == 0) {
            readVoxels(tile, x, y, z, old, wet, kept);
        } else {
            readCells(tile, level, x, y, z, old, wet, kept);
        }
        for (int i = 0; i < Bricks.EDGE; i++) {
            old[i] &= ~wet[i] & ~kept[i];
            wet[i] &= ~kept[i];
        }
        if (id == Bricks.MIXED) {
            out.keepWhere(x, y, z, open, wet);
        }
        if (frame.at(tile.key).size() > 1) {
            out.keepWhere(x, y, z, each -> each == tile.id, old);
        }
        out.paintBrick(x, y, z, old, Palette.AIR);
        out.paintBrick(x, y, z, wet, tile.id);
    }

    /** Finds the voxels of a brick that are wet, and those that an edit has changed since. */
    private static void readVoxels(
            TileState tile, int x, int y, int z, long[] old, long[] wet, long[] kept) {
        if (tile.voxels != null) {
            Block known = tile.voxels.grid().block(x >> 3, y >> 3, z >> 3);
            select(known, Block.brickIndex(x, y, z), each -> each == tile.id, kept);
            Arrays.setAll(kept, i -> kept[i] ^ old[i]);
        }
        int column = TileKey.columnAt(x << 3, z << 3);
        for (int i = 0; i < Bricks.EDGE; i++) {
            wet[i] = tile.wetLayer(column, (y << 3) + i).word((x & 1) + 2 * (z & 1));
        }
    }

    /** The same for larger cells, of which a brick may reach out of the tile. */
    private void readCells(
            TileState tile, int level, int x, int y, int z, long[] old, long[] wet, long[] kept) {
        Box box = tile.box();
        for (int i = 0; i < Bricks.EDGE; i++) {
            int middleY = middleOf((y << 3) + i, level);
            for (int bit = 0; bit < Long.SIZE; bit++) {
                int middleX = middleOf((x << 3) + (bit & 7), level);
                int middleZ = middleOf((z << 3) + (bit >> 3), level);
                int stored = ((old[i] >>> bit) & 1) == 0 ? Palette.AIR : tile.id;
                if (!box.contains(Box.cube(middleX, middleY, middleZ, 1))
                        || (level == finestLevel
                                && wasEdited(tile, middleX, middleY, middleZ, stored))) {
                    kept[i] |= 1L << bit;
                } else if (tile.wetLayer(TileKey.columnAt(middleX, middleZ), middleY)
                        .has(middleX, middleZ)) {
                    wet[i] |= 1L << bit;
                }
            }
        }
    }

    /** Returns whether an edit that the tile has not met yet has placed or removed its liquid. */
    private static boolean wasEdited(TileState tile, int x, int y, int z, int stored) {
        return tile.voxels != null && (tile.voxels.get(x, y, z) == tile.id) != (stored == tile.id);
    }

    private static void select(Block block, int brick, IntPredicate wanted, long[] out) {
        int id = block.brickId(brick);
        if (id == Bricks.MIXED) {
            block.select(brick, wanted, out);
        } else {
            Arrays.fill(out, wanted.test(id) ? -1 : 0);
        }
    }

    private static int middleOf(int cell, int level) {
        return (cell << level) + ((1 << level) >> 1);
    }

    /** Paints a chunk's blocks as a query comes to them. */
    private final class Blocks implements LazyBlocks.Source {
        private final VoxelVolume stored;

        Blocks(VoxelVolume stored) {
            this.stored = stored;
        }

        @Override
        public boolean readsSingleBlocks() {
            return true;
        }

        @Override
        public int classify(Box bricks) {
            return Bricks.MIXED;
        }

        @Override
        public Grid read(Box bricks) {
            return paint(stored.grid(), bricks, stored.region().level());
        }

        @Override
        public Grid approximate(Box bricks) {
            return stored.grid().slice(bricks);
        }

        @Override
        public void requireRoom(boolean toSave) {}

        @Override
        public void failed(RuntimeException cause) {}

        @Override
        public void grown(long bytes) {}
    }
}
