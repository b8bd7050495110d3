package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.LiquidOverlay;

/** Has one liquid's tiles follow the changes of the terrain, and finds where those wake it. */
final class EditIntake {
    /** What a change has done within one tile. */
    private record Part(TileKey key, Box voxels, ChunkChange chunk) {}

    /** The tiles that liquid has been placed in. Whoever looks at one takes it out. */
    final Set<TileKey> placedIn = new HashSet<>();

    final DisplacedLiquid displaced;

    private final TileMap tiles;
    private final ColumnVoxels reader;
    private final Books books;
    private final Box world;
    private final Consumer<Box> want;

    /** The last argument hears of each box in which liquid may start to move. */
    EditIntake(TileMap tiles, ColumnVoxels reader, Books books, Box world, Consumer<Box> want) {
        this.tiles = tiles;
        this.reader = reader;
        this.books = books;
        this.world = world;
        this.want = want;
        displaced = new DisplacedLiquid(reader, books);
    }

    void takeIn(StepInput input) {
        List<ChangeSet> all = input.changes();
        var now = new TerrainReader(input.terrain(), List.of());
        if (!input.reloads().isEmpty()) {
            tiles.sea.search.forget();
        }
        for (int i = 0; i < all.size(); i++) {
            takeBrushes(input, i, now);
            ChangeSet changes = all.get(i);
            List<Part> parts = partsOf(changes);
            var before = new TerrainReader(input.terrain(), all.subList(i, all.size()));
            if (changes.author().equals(LiquidOverlay.AUTHOR)) {
                parts.forEach(part -> wakeIfWritten(part, before));
            }
            if (Write.made(changes)) {
                parts.forEach(this::takeWrite);
            } else {
                parts.forEach(part -> tiles.sea.search.changed(part.voxels, now));
                wake(parts, ChangeLog.isUndoing(changes), before, now);
                take(parts, ChangeLog.isUndoing(changes), now);
            }
        }
        takeBrushes(input, all.size(), now);
        if (!input.brushes().isEmpty()) {
            tiles.all().forEach(tile -> tile.drops.forEach(drop -> drop.brushed = false));
        }
        input.reloads().forEach(chunk -> reload(chunk, now));
    }

    private void takeBrushes(StepInput input, int before, TerrainReader now) {
        List<Brush> due = input.brushes().stream().filter(each -> each.before() == before).toList();
        if (due.isEmpty()) {
            return;
        }
        var update = new TileUpdate(reader, books, false);
        for (Tile tile : tiles.all()) {
            Box box = tile.box();
            List<Brush> own = due.stream().filter(each -> each.voxels().overlaps(box)).toList();
            if (own.isEmpty()) {
                continue;
            }
            Region region = tile.voxels.region();
            if (update.paint(
                    tile,
                    now.painted(region, reader.id, own),
                    now.painted(region, Palette.AIR, own))) {
                tiles.sea.mark(tile, now);
                tiles.wake(tile);
            }
        }
        update.finish();
    }

    /**
     * The world stores liquid as an earlier frame had it. A tile that has gone since then has to
     * come back, to put its voxels right.
     */
    private void wakeIfWritten(Part part, TerrainReader before) {
        if (!tiles.covers(part.key, part.voxels) && gainOf(part) != 0) {
            tiles.cover(part.voxels, before);
        }
    }

    private long gainOf(Part part) {
        return reader.count(slice(part.chunk.after(), part.voxels))
                - reader.count(slice(part.chunk.before(), part.voxels));
    }

    /** A write of any liquid changes only voxels that tiles stand for, and so moves none. */
    private void takeWrite(Part part) {
        Tile tile = tiles.get(part.key);
        if (tile != null) {
            tile.voxels = changed(tile, part);
            tile.liquidVoxels = reader.count(tile.voxels);
            tile.written = false;
            tile.state = null;
        }
    }

    /** Covers with tiles, or queues for that, the parts of a change in which liquid may move. */
    private void wake(List<Part> parts, boolean undoing, TerrainReader before, TerrainReader now) {
        List<Part> asleep = new ArrayList<>();
        for (Part part : parts) {
            Box around = grown(part.voxels);
            long gain = gainOf(part);

            // What a solid displaces can only be measured by cells that were there before it.
            if (gain < 0 || (undoing && gain > 0)) {
                if (tiles.hasRoomFor(around)) {
                    tiles.cover(around, before);
                } else if (tiles.get(part.key) != null && tiles.hasRoomFor(part.voxels)) {
                    tiles.cover(part.voxels, before);
                }
                asleep.add(part);
            }
            if (gain > 0) {
                placedIn.add(part.key);
            }
            if (gain != 0 || hasLiquid(around, part.chunk, now)) {
                want.accept(around);
            }
        }
        asleep.removeIf(part -> tiles.covers(part.key, part.voxels));
        long voxels =
                asleep.stream()
                        .mapToLong(part -> displaced.measure(part.chunk, part.voxels, undoing, now))
                        .sum();
        if (voxels != 0) {
            List<Part> wet =
                    asleep.stream()
                            .filter(part -> hasLiquid(grown(part.voxels), part.chunk, now))
                            .toList();
            displaced.add(
                    voxels,
                    (wet.isEmpty() ? asleep : wet)
                            .stream().map(part -> grown(part.voxels)).toList());
        }
    }

    private void take(List<Part> parts, boolean undoing, TerrainReader now) {
        var update = new TileUpdate(reader, books, undoing);
        Map<TileKey, Tile> changed = new TreeMap<>();
        for (Part part : parts) {
            Tile tile = tiles.get(part.key);
            if (tile != null && tile.box().overlaps(part.voxels)) {
                update.change(tile, changed(tile, part), part.voxels);
                changed.put(tile.key, tile);
            }
        }
        for (Tile tile : changed.values()) {
            tiles.sea.mark(tile, now);
            tiles.wake(tile);
        }
        update.finish();
    }

    private void reload(ChunkCoord chunk, TerrainReader now) {
        Box voxels = VoxelBoxes.voxelsOf(chunk);
        var update = new TileUpdate(reader, books, false);
        for (TileKey key : TileKey.across(voxels)) {
            Tile tile = tiles.get(key);
            if (tile != null && tile.box().overlaps(voxels)) {
                update.change(tile, now.read(tile.voxels.region()), voxels);
                tiles.sea.mark(tile, now);
                tiles.wake(tile);
            }
        }
        update.finish();
    }

    private boolean hasLiquid(Box around, ChunkChange chunk, TerrainReader now) {
        Box own = VoxelBoxes.voxelsOf(chunk.coord());
        if (reader.count(slice(chunk.after(), around.intersect(own))) > 0) {
            return true;
        }
        // Only the rim that lies in other chunks has to be read, which may mean generating it.
        boolean[] found = {false};
        around.touched(10)
                .forEach(
                        (x, y, z) -> {
                            Box rim =
                                    VoxelBoxes.voxelsOf(new ChunkCoord(x, y, z)).intersect(around);
                            ChunkCoord at = chunk.coord();
                            int apart =
                                    Math.abs(x - at.x())
                                            + Math.abs(y - at.y())
                                            + Math.abs(z - at.z());
                            found[0] =
                                    found[0]
                                            || (apart == 1
                                                    && reader.count(now.read(regionAround(rim)))
                                                            > 0);
                        });
        return found[0];
    }

    private Box grown(Box box) {
        return box.grown(1).intersect(world);
    }

    private static VoxelVolume changed(Tile tile, Part part) {
        VolumeBuilder out = tile.voxels.toBuilder();
        part.chunk.after().copyTo(out);
        return out.build();
    }

    private static VoxelVolume slice(Chunk chunk, Box voxels) {
        var out = new VolumeBuilder(chunk.voxels().palette(), regionAround(voxels));
        chunk.copyTo(out);
        return out.build();
    }

    private static Region regionAround(Box voxels) {
        return VoxelBoxes.regionOfBricks(0, voxels.touched(3));
    }

    private static List<Part> partsOf(ChangeSet changes) {
        List<Part> parts = new ArrayList<>();
        for (ChunkChange chunk : changes.chunks()) {
            Map<TileKey, Box> boxes = new TreeMap<>();
            for (ChunkChange.BlockChange block : chunk.blocks()) {
                Box box =
                        VoxelBoxes.voxelsOf(block.after().region())
                                .intersect(VoxelBoxes.changedBy(chunk));
                for (TileKey key : TileKey.across(box)) {
                    boxes.merge(key, box.intersect(key.box(box.minY(), box.maxY())), Box::union);
                }
            }
            boxes.forEach((key, box) -> parts.add(new Part(key, box, chunk)));
        }
        return parts;
    }
}
