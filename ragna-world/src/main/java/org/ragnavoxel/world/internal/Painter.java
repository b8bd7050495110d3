package org.ragnavoxel.world.internal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.work.internal.Workers;
import org.ragnavoxel.world.internal.MemoryAccount.Allowance;
import org.ragnavoxel.world.internal.Stroke.Manner;

/** Paints edits while the world's thread waits, bringing in any chunk that is not at hand. */
final class Painter {
    /** An edit of up to this size is quick enough for the main thread. */
    private static final double SMALL_CUBIC_METRES = 12;

    /** Gives the chunks that need not be read though they are not at hand. Any thread may ask. */
    interface ReadAhead {
        ReadAhead NONE = _ -> null;

        @Nullable Chunk get(ChunkCoord coord);
    }

    private final ChangedChunks changed;
    private final ChunkLookup lookup;
    private final MemoryAccount memory;
    private final EditGuard guard;
    private final Workers workers;

    Painter(
            ChangedChunks changed,
            ChunkLookup lookup,
            MemoryAccount memory,
            EditGuard guard,
            Workers workers) {
        this.changed = changed;
        this.lookup = lookup;
        this.memory = memory;
        this.guard = guard;
        this.workers = workers;
    }

    /** Returns whether a stroke is small, and all its chunks are at hand. */
    boolean isQuick(Stroke stroke, Set<ChunkCoord> coords) {
        return stroke.cubicMetres() <= SMALL_CUBIC_METRES
                && coords.stream().allMatch(lookup::hasFullDetail);
    }

    double likelyBytes(Stroke stroke) {
        return SizeEstimate.atMost(stroke, changed.cells().finestLevel());
    }

    /** Throws if a stroke clearly cannot fit in memory. */
    void requireRoom(Stroke stroke) {
        if (stroke.manner() == Manner.IN_TILES
                && stroke.cubicMetres() > SMALL_CUBIC_METRES
                && likelyBytes(stroke) > memory.room()) {
            new Allowance(memory.workingRoom())
                    .take(
                            guard.whilePainting(
                                    () ->
                                            SizeEstimate.atLeast(
                                                    stroke,
                                                    lookup,
                                                    changed.cells().generated(),
                                                    workers)));
        }
    }

    List<ChunkEdit> paintTiles(Stroke stroke) {
        var allowance = new Allowance(memory.workingRoom());
        return fitting(
                guard.whilePainting(
                        () -> TilePainter.paint(stroke, changed.cells(), workers, allowance)));
    }

    List<ChunkEdit> paintChunks(Stroke stroke, Set<ChunkCoord> coords, boolean inParallel) {
        Box within = stroke.bounds();
        var allowance = new Allowance(memory.workingRoom());
        return fitting(
                forEach(
                        coords,
                        inParallel,
                        allowance,
                        ReadAhead.NONE,
                        chunk -> ChunkPainter.paint(chunk, stroke, within, allowance)));
    }

    /** Returns edits that take no more heap than they free, or than is left. */
    private List<ChunkEdit> fitting(List<ChunkEdit> edits) {
        long growth = 0;
        for (ChunkEdit edit : edits) {
            growth += edit.blocks().growth();
        }
        if (growth > 0) {
            memory.require(growth);
        }
        return edits;
    }

    /** Puts back what some changes replaced, wherever nothing has changed it again. */
    List<ChunkEdit> revert(Map<ChunkCoord, BlockChanges> changes, ReadAhead read) {
        return forEach(
                changes.keySet(),
                true,
                new Allowance(memory.workingRoom()),
                read,
                chunk -> {
                    Grid grid =
                            Objects.requireNonNull(changes.get(chunk.coord()))
                                    .revert(
                                            chunk.voxels().grid(),
                                            chunk.voxels().palette().fluids());
                    return ChunkEdit.of(
                            chunk, chunk.voxels().with(grid), VoxelBoxes.voxelsOf(chunk.coord()));
                });
    }

    private List<ChunkEdit> forEach(
            Set<ChunkCoord> coords,
            boolean inParallel,
            Allowance allowance,
            ReadAhead read,
            Function<Chunk, @Nullable ChunkEdit> work) {
        List<ChunkCoord> list = List.copyOf(coords);
        Cells cells = changed.cells();
        var edits = new @Nullable ChunkEdit[list.size()];
        IntConsumer paint =
                i -> {
                    Chunk loaded = lookup.fullDetail(list.get(i));
                    Chunk atHand = loaded != null ? loaded : read.get(list.get(i));
                    edits[i] =
                            work.apply(
                                    atHand != null
                                            ? atHand
                                            : ChunkPainter.bringIn(cells, list.get(i), allowance));
                };
        return guard.whilePainting(
                () -> {
                    if (inParallel) {
                        workers.parallelFor(edits.length, paint);
                    } else {
                        IntStream.range(0, edits.length).forEach(paint);
                    }
                    return ChunkEdit.present(edits);
                });
    }
}
