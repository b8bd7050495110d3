package org.ragnavoxel.world.internal;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.UndoAction;

/**
 * Takes a world's edits, and decides how each is made: in the buffer of single voxels, at once, on
 * workers, or by a replica's authority.
 */
public final class Editor {
    private final WorldCore core;
    private final EditGuard guard;
    private final MemoryAccount memory;
    private final ChunkLookup lookup;
    private final WorldFutures futures;
    private final VoxelBuffer buffer;
    private final Strokes strokes;
    private final Painter painter;
    private final Committer committer;
    private final EditQueue queue;
    private final @Nullable ChunkBounds limits;
    private final int level;
    private final CompletableFuture<List<Chunk>> nothingChanged;

    Editor(WorldCore core, WorldCore.Ground ground) {
        this.core = core;
        guard = core.guard;
        memory = core.memory;
        lookup = core.lookup;
        futures = core.futures;
        buffer = core.buffer;
        strokes = core.strokes;
        painter = core.painter;
        committer = core.committer;
        queue = core.queue;
        limits = ground.limits();
        level = ground.terrain().finestLevel();
        nothingChanged = futures.completed(List.of());
    }

    public CompletableFuture<List<Chunk>> submit(Edit edit) {
        if (edit.operation() instanceof Edit.SetVoxel(int x, int y, int z, int id)) {
            return setVoxel(x, y, z, id, edit.cause(), edit.author());
        }
        try (var _ = guard.enterToEdit()) {
            return make(edit, null);
        }
    }

    public CompletableFuture<List<Chunk>> submit(Edit edit, UndoAction action) {
        Objects.requireNonNull(action, "action");
        try (var _ = guard.enterToEdit()) {
            return make(edit, action);
        }
    }

    public CompletableFuture<List<Chunk>> setVoxel(
            int x, int y, int z, int id, Cause cause, Author author) {
        try (var _ = guard.enterToEdit()) {
            if (!strokes.admits(x, y, z, id) || (core.replica != null && cause.isConsequence())) {
                return nothingChanged;
            }
            if (committer.liquid.affects(x, y, z, id, author)) {
                return make(new Edit(new Edit.SetVoxel(x, y, z, id), cause, author), null);
            }
            OpenChunk chunk =
                    lookup.entry(
                                    x >> Units.CHUNK_LEVEL,
                                    y >> Units.CHUNK_LEVEL,
                                    z >> Units.CHUNK_LEVEL)
                            .open();
            return chunk != null && buffer.takes(cause, author)
                    ? set(chunk, x, y, z, id)
                    : openAndSet(x, y, z, id, cause, author);
        }
    }

    public boolean canEdit(Vector3ic minVoxel, Vector3ic maxVoxel) {
        guard.requireOpen();
        Box voxels = Box.between(minVoxel, maxVoxel);
        if (limits != null) {
            return core.replica == null
                    || core.replica.firstCoarse(strokes.chunksIn(strokes.clipped(voxels))) == null;
        }
        return strokes.maySpan(voxels) && firstNotAtHand(strokes.chunksIn(voxels)) == null;
    }

    void requireAtHand(Set<ChunkCoord> coords) {
        ChunkCoord missing = firstNotAtHand(coords);
        if (missing != null) {
            throw new IllegalStateException(
                    missing
                            + (queue.isWaitedFor(missing)
                                    ? " waits for an earlier edit"
                                    : " is not resident in full detail")
                            + ". Ask canEdit first, or use stamp, which works at any distance.");
        }
    }

    private CompletableFuture<List<Chunk>> set(OpenChunk chunk, int x, int y, int z, int id) {
        var result = buffer.set(chunk, x >> level, y >> level, z >> level, id);
        return result == null ? nothingChanged : result;
    }

    private CompletableFuture<List<Chunk>> openAndSet(
            int x, int y, int z, int id, Cause cause, Author author) {
        if (!buffer.takes(cause, author)) {
            core.publishBuffer();
            guard.requireNotClosed();
        }
        var coord = ChunkCoord.ofVoxel(x, y, z);
        var joined = queue.addCell(coord, x >> level, y >> level, z >> level, id, cause, author);
        if (joined != null) {
            return joined;
        }
        Chunk chunk = queue.isWaitedFor(coord) ? null : lookup.fullDetail(coord);
        if (chunk == null) {
            return make(new Edit(new Edit.SetVoxel(x, y, z, id), cause, author), null);
        }
        if (chunk.voxels().get(x >> level, y >> level, z >> level) == id) {
            return nothingChanged;
        }
        memory.require(OpenChunk.LEAST_BYTES);
        OpenChunk opened;
        synchronized (committer.lock) {
            opened = buffer.open(chunk, cause, author, futures, memory.room());
        }
        lookup.forget();
        return set(opened, x, y, z, id);
    }

    private CompletableFuture<List<Chunk>> make(Edit edit, @Nullable UndoAction tied) {
        core.publishBuffer();
        guard.requireNotClosed();
        Stroke stroke = strokes.of(edit.operation());
        if (core.replica != null) {
            return core.replica.submit(edit, stroke, tied);
        }
        if (stroke.boxes().isEmpty()) {
            return tied == null ? nothingChanged : commit(List.of(), edit, stroke, tied);
        }
        core.relieveMemory();
        painter.requireRoom(stroke);
        storeLiquid(edit, stroke);
        if (limits != null && stroke.manner() == Stroke.Manner.IN_TILES) {
            return commit(painter.paintTiles(stroke), edit, stroke, tied);
        }
        Set<ChunkCoord> coords = stroke.chunks();
        if (stroke.manner() == Stroke.Manner.ON_THE_SPOT) {
            requireAtHand(coords);
            return commit(painter.paintChunks(stroke, coords, false), edit, stroke, tied);
        }
        if (isMadeAtOnce(stroke, coords)) {
            return commit(painter.paintChunks(stroke, coords, limits != null), edit, stroke, tied);
        }
        memory.require(stroke.bytes());
        return queue.add(edit, tied, stroke, coords);
    }

    private boolean isMadeAtOnce(Stroke stroke, Set<ChunkCoord> coords) {
        return limits != null
                || (coords.stream().noneMatch(queue::isWaitedFor)
                        && painter.isQuick(stroke, coords));
    }

    /** Brings the stored voxels of moving liquid up to date, if an edit is about to read them. */
    private void storeLiquid(Edit edit, Stroke stroke) {
        Stroke storing = committer.liquid.before(edit, stroke);
        if (storing == null) {
            return;
        }
        Set<ChunkCoord> coords = storing.chunks();
        if (isMadeAtOnce(storing, coords)) {
            committer.commitLiquid(painter.paintChunks(storing, coords, false));
        } else {
            var _ = queue.add(LiquidEdits.editOf(storing), null, storing, coords);
        }
    }

    private CompletableFuture<List<Chunk>> commit(
            List<ChunkEdit> results, Edit edit, Stroke stroke, @Nullable UndoAction tied) {
        committer.announce(edit.operation(), edit.cause(), stroke);
        committer.commit(results, edit.cause(), edit.author(), Optional.of(edit.operation()), tied);
        committer.feed.deliver();
        return futures.completed(ChunkEdit.chunksOf(results));
    }

    private @Nullable ChunkCoord firstNotAtHand(Set<ChunkCoord> coords) {
        for (ChunkCoord coord : coords) {
            if (queue.isWaitedFor(coord) || !lookup.hasFullDetail(coord)) {
                return coord;
            }
        }
        return null;
    }
}
