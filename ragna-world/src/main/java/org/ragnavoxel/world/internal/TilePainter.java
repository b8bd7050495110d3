package org.ragnavoxel.world.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.ChunkHandle;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.work.internal.Workers;
import org.ragnavoxel.world.internal.MemoryAccount.Allowance;

/**
 * Paints a stroke over a bounded world in parallel, in upright tiles that ignore the chunks'
 * borders. So even one chunk's work is shared, and a column's height is asked for once.
 */
final class TilePainter {
    /**
     * A tile's length in blocks along X. Shapes are filled along X, so a cut there repeats work.
     */
    private static final int LENGTH = 8;

    private static final int HEIGHT = Region.MAX_CELLS / Block.CELLS;

    private final Cells cells;
    private final Stroke stroke;
    private final Allowance allowance;
    private final Map<ChunkCoord, Queue<VoxelVolume>> painted = new ConcurrentHashMap<>();

    private TilePainter(Cells cells, Stroke stroke, Allowance allowance) {
        this.cells = cells;
        this.stroke = stroke;
        this.allowance = allowance;
    }

    static List<ChunkEdit> paint(Stroke stroke, Cells cells, Workers workers, Allowance allowance) {
        var painter = new TilePainter(cells, stroke, allowance);
        List<Box> blocks =
                stroke.boxes().stream().map(box -> box.touched(Units.BLOCK_LEVEL)).toList();
        int[] ends = blocks.stream().mapToInt(box -> tilesOf(box).count()).toArray();
        Arrays.parallelPrefix(ends, Math::addExact);
        workers.parallelFor(
                ends[ends.length - 1],
                tile -> {
                    int found = Arrays.binarySearch(ends, tile);
                    int box = found < 0 ? ~found : found + 1;
                    painter.paintTile(blocks.get(box), tile - (box == 0 ? 0 : ends[box - 1]));
                });
        List<ChunkCoord> coords =
                painter.painted.keySet().stream().sorted(VoxelBoxes.LOWEST_FIRST).toList();
        var edits = new @Nullable ChunkEdit[coords.size()];
        Box within = stroke.bounds();
        workers.parallelFor(edits.length, i -> edits[i] = painter.assemble(coords.get(i), within));
        return ChunkEdit.present(edits);
    }

    private static int widthOf(Box blocks) {
        return blocks.maxZ() - blocks.minZ() > LENGTH ? 2 : 1;
    }

    private static Box tilesOf(Box blocks) {
        return new Box(
                0,
                0,
                0,
                Math.ceilDiv(blocks.maxX() - blocks.minX(), LENGTH),
                Math.ceilDiv(blocks.maxY() - blocks.minY(), HEIGHT),
                Math.ceilDiv(blocks.maxZ() - blocks.minZ(), widthOf(blocks)));
    }

    private void paintTile(Box blocks, int index) {
        Box tiles = tilesOf(blocks);
        int x = blocks.minX() + index % tiles.maxX() * LENGTH;
        int y = blocks.minY() + index / tiles.maxX() / tiles.maxZ() * HEIGHT;
        int z = blocks.minZ() + index / tiles.maxX() % tiles.maxZ() * widthOf(blocks);
        Box tile = new Box(x, y, z, x + LENGTH, y + HEIGHT, z + widthOf(blocks)).intersect(blocks);
        allowance.take(0);
        VoxelVolume before = cells.read(VoxelBoxes.regionOf(0, tile.scaled(Block.CELLS)));
        VolumeBuilder builder = before.toBuilder();
        stroke.brush().accept(builder);
        VoxelVolume after = builder.build();
        var changes = BlockChanges.between(before.grid(), after.grid());
        if (!changes.isEmpty()) {
            Box voxels = changes.bounds().scaled(Bricks.EDGE);
            VoxelVolume part = after.slice(VoxelBoxes.regionOf(0, voxels));
            allowance.take(changes.addedBytes() + (long) Long.BYTES * part.grid().blockCount());
            voxels.touched(Units.CHUNK_LEVEL)
                    .forEach(
                            (i, j, k) ->
                                    painted.computeIfAbsent(
                                                    new ChunkCoord(i, j, k),
                                                    _ -> new ConcurrentLinkedQueue<>())
                                            .add(part));
        }
    }

    private @Nullable ChunkEdit assemble(ChunkCoord coord, Box within) {
        ChunkHandle held = cells.changed(coord);
        Chunk before =
                held != null ? held.atLevel(0) : ChunkPainter.bringIn(cells, coord, allowance);
        allowance.take(ChunkPainter.listBytes(before));
        VolumeBuilder builder = before.voxels().toBuilder();
        Objects.requireNonNull(painted.get(coord)).forEach(builder::paste);
        return ChunkEdit.of(before, builder.build(), within);
    }
}
