package org.ragnavoxel.world.internal;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.work.internal.StandIn;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.UndoAction;
import org.ragnavoxel.world.VoxelReplica;

/**
 * The editing, undo and snapshots of a scene or a streamer. Its calls are those of {@link
 * org.ragnavoxel.world.VoxelWorld}, which says what they promise.
 */
public final class WorldCore {

    /** Callbacks that submit an edit for each one that ends must not keep a world from closing. */
    private static final int MOST_CLOSING_ROUNDS = 100;

    public final EditGuard guard;
    public final MemoryAccount memory;
    public final ChangedChunks changed;
    public final ChunkLookup lookup;
    public final WorldFutures futures;
    public final Phases phases = new Phases();

    private final Ground ground;
    private final @Nullable ChunkBounds limits;
    private final int level;
    private final VoxelBuffer buffer = new VoxelBuffer();
    private final UndoHistory history;
    private final Strokes strokes;
    private final Painter painter;
    private final Committer committer;
    private final EditQueue queue;
    private final Undoer undoer;
    private final CompletableFuture<List<Chunk>> nothingChanged;
    private @Nullable ReplicaWorld replica;
    private boolean closing;

    /**
     * Where a world's voxels come from and go.
     *
     * @param store null if every changed chunk stays in memory
     * @param limits null if the world is endless. A bounded one makes every edit at once.
     */
    public record Ground(
            CheckedTerrain terrain,
            @Nullable ChunkStore store,
            LoadedChunks loaded,
            @Nullable ChunkBounds limits) {}

    public WorldCore(
            Ground ground, EditGuard guard, MemoryAccount memory, WorkQueue work, Viewpoints foci) {
        this.guard = guard;
        this.memory = memory;
        this.ground = ground;
        limits = ground.limits;
        level = ground.terrain.finestLevel();
        futures = new WorldFutures(guard);
        changed = new ChangedChunks(ground.terrain, ground.store, phases);
        lookup = new ChunkLookup(changed, ground.loaded, buffer::get);
        history = new UndoHistory(memory.budget() / 3);
        strokes = new Strokes(changed, memory, limits);
        painter = new Painter(changed, lookup, memory, guard, work.workers());
        committer = new Committer(changed, lookup, history);
        queue =
                new EditQueue(
                        changed, lookup, painter, committer, history, memory, futures, work, foci);
        undoer = new Undoer(history, queue, painter, committer, guard);
        nothingChanged = futures.completed(List.of());
        memory.add(changed);
        memory.add(history);
        memory.add(queue);
        futures.addFinisher(this::finishSome);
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
            if (!strokes.admits(x, y, z, id) || (replica != null && cause.isConsequence())) {
                return nothingChanged;
            }
            // Storing the id would not be enough where liquid has come or gone.
            if (lookup.overlay != null && lookup.overlay.voxelAt(x, y, z, id) != id) {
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
            return replica == null
                    || replica.firstCoarse(strokes.chunksIn(strokes.clipped(voxels))) == null;
        }
        return strokes.maySpan(voxels) && firstNotAtHand(strokes.chunksIn(voxels)) == null;
    }

    public boolean hasPendingEdits() {
        guard.requireOpen();
        return !queue.isEmpty();
    }

    public boolean hasPendingEdits(ChunkCoord coord) {
        guard.requireOpen();
        return queue.isWaitedFor(coord);
    }

    /** Returns whether every edit so far is in {@link #version}. */
    public boolean isPublished() {
        return buffer.isEmpty() && queue.isEmpty();
    }

    /** The same, but the edits that workers have are left to be judged by their tasks' places. */
    public boolean isPublishedWithin(double metres) {
        return buffer.isEmpty()
                && (metres == Double.POSITIVE_INFINITY ? queue.isEmpty() : !queue.hasUnstarted());
    }

    public void flushEdits() {
        try (var _ = guard.enterToEdit()) {
            finishThrough(_ -> true);
        }
    }

    /** Returns whether a subscriber is still working out edits of its own. */
    public boolean hasFollowUps() {
        return committer.feed.anyHasFollowUps();
    }

    /** Makes every pending edit, and then those that the subscribers have in hand. */
    public void flushFollowUps() {
        if (!guard.isClosed()) {
            flushEdits();
            committer.feed.tellNow(ChangeListener::flushFollowUps);
        }
    }

    public void publish() {
        try (var _ = guard.enter()) {
            publishBuffer();
        }
    }

    public long version() {
        guard.requireOpen();
        return changed.version();
    }

    public Subscription subscribe(ChangeListener listener) {
        try (var _ = guard.enter()) {
            publishBuffer();
            return committer.feed.subscribe(listener);
        }
    }

    /** Adds a subscriber that hears of a change within its commit, and so may only take a note. */
    public void addRecorder(Consumer<ChangeSet> recorder) {
        committer.addRecorder(recorder);
    }

    public Cells snapshot() {
        publish();
        return changed.cells();
    }

    public Optional<Chunk> snapshot(ChunkCoord coord) {
        publish();
        return Optional.ofNullable(lookup.fullDetail(coord));
    }

    public void checkpoint(Author author) {
        try (var _ = guard.enterToEdit()) {
            publishBuffer();
            Objects.requireNonNull(author, "author");
            if (replica != null) {
                replica.authority.checkpoint();
            } else {
                history.checkpoint(author);
            }
        }
    }

    public boolean undo(Author author) {
        return move(author, true);
    }

    public boolean redo(Author author) {
        return move(author, false);
    }

    public CompletableFuture<Boolean> moveInBackground(Author author, boolean undo) {
        if (replica != null) {
            return futures.completed(move(author, undo));
        }
        try (var _ = guard.enterToEdit()) {
            undoer.requireIdle();
            publishBuffer();
            guard.requireNotClosed();
            return new BackgroundUndo(this, queue, undoer)
                    .start(
                            author,
                            undo,
                            read -> {
                                finishThrough(edit -> edit.author.equals(author));
                                guard.requireNotClosed();
                                return undoer.move(author, undo, this::publishBuffer, read);
                            });
        }
    }

    public boolean addUndoAction(Cause cause, Author author, UndoAction action) {
        Objects.requireNonNull(action, "action");
        try (var _ = guard.enterToEdit()) {
            publishBuffer();
            UndoHistory.Step step = history.stepFor(cause, author);
            if (step != null) {
                history.record(step, action);
            }
            return step != null;
        }
    }

    public void clearHistory(Author author) {
        try (var _ = guard.enterToEdit()) {
            publishBuffer();
            history.clear(author);
            if (replica != null) {
                replica.authority.clearHistory();
            }
        }
    }

    /** The last argument hears of each chunk that is loaded or unloaded. */
    public VoxelReplica replicate(EditAuthority authority, Consumer<ChunkCoord> whenReplaced) {
        Objects.requireNonNull(authority, "authority");
        flushEdits();
        if (replica == null) {
            history.clear();
            replica =
                    new ReplicaWorld(
                            this,
                            ground,
                            strokes,
                            painter,
                            committer,
                            buffer,
                            authority,
                            whenReplaced);
        }
        replica.authority = authority;
        return replica;
    }

    public boolean isReplica() {
        return replica != null;
    }

    /** Has a chunk read anew unless it is held, and returns whether it will be. */
    public boolean reload(ChunkCoord coord) {
        queue.restart(coord);
        if (replica != null || !changed.reload(coord)) {
            return false;
        }
        lookup.forget();
        committer.feed.post(listener -> listener.reloaded(coord));
        return true;
    }

    /** Runs an action once the edits so far are committed, and after the actions before it. */
    public void afterPending(Runnable action) {
        queue.afterPending(action);
    }

    /** Starts an update: commits the single voxels, and calls no subscriber yet. */
    public void beginUpdate() {
        relieveMemory();
        commitBuffer();
    }

    /** Moves on the edits that waited for those that workers have just finished. */
    public void startEdits() {
        queue.startReady();
    }

    /** Tells the subscribers, completes the futures, and publishes what all those have set. */
    public void announce() {
        try {
            committer.feed.deliver();
        } finally {
            queue.announce();
        }
        publishBuffer();
    }

    /** Returns whether a source or an edit's function has ended the program, as it might again. */
    public static boolean hasPaintingExited() {
        return StandIn.hasExitedIn(CheckedTerrain.class.getName(), ChunkPainter.class.getName());
    }

    /**
     * Returns a way to work out the chunks that the unpublished and pending edits will make. Any
     * thread may call it, and the world is left as it is.
     *
     * @param pendingToo false for the unpublished ones alone
     * @param atTheSameMoment runs while no edit can be committed
     */
    public Supplier<Collection<Chunk>> unfinished(boolean pendingToo, Runnable atTheSameMoment) {
        synchronized (committer.lock) {
            atTheSameMoment.run();
            return new UnfinishedEdits(
                    changed.cells(),
                    buffer.chunks(),
                    pendingToo ? queue.unfinishedStrokes() : List.of());
        }
    }

    /** Returns false if the world is closed, or is closing already. */
    public boolean beginClose() {
        guard.requireOwner();
        if (closing) {
            return false;
        }
        guard.enterToEdit().close();
        closing = true;
        return true;
    }

    /** Tells the subscribers, makes every edit and refuses all later calls, whatever is thrown. */
    public void finishClose() {
        try {
            publish();
            committer.feed.tellNow(ChangeListener::closing);
        } finally {
            try {
                flushAll();
            } finally {
                guard.markClosed();
                history.clear();
                lookup.forget();
            }
        }
    }

    /** Goes on past a subscriber that throws, and with the edits that callbacks submit. */
    private void flushAll() {
        RuntimeException first = null;
        for (int round = 0; !(isPublished() && queue.isIdle()) && round < MOST_CLOSING_ROUNDS; ) {
            long before = changed.version();
            try {
                flushEdits();
                round++;
            } catch (RuntimeException failure) {
                first = first == null ? failure : first;
                round += changed.version() == before ? 1 : 0;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Makes the pending edits that pass a test, and those that they wait for. */
    private void finishThrough(Predicate<PendingEdit> test) {
        commitBuffer();
        try {
            // A result is announced at once, so that its chunks can be let go.
            queue.finishThrough(
                    test,
                    () -> {
                        announce();
                        relieveMemory();
                    });
        } finally {
            announce();
        }
    }

    private boolean finishSome() {
        boolean any = !guard.isClosed() && !queue.isIdle();
        if (any) {
            flushEdits();
            queue.announcer.announceNewest();
        }
        return any;
    }

    private boolean move(Author author, boolean undo) {
        try (var _ = guard.enterToEdit()) {
            undoer.requireIdle();
            if (replica != null) {
                publishBuffer();
                boolean any = undo ? replica.authority.undo() : replica.authority.redo();
                publishBuffer();
                return any;
            }
            finishThrough(edit -> edit.author.equals(author));
            finishThrough(edit -> undoer.dependsOn(author, undo, edit.coords));
            guard.requireNotClosed();
            relieveMemory();
            return undoer.move(author, undo, this::publishBuffer, Painter.ReadAhead.NONE);
        }
    }

    private CompletableFuture<List<Chunk>> set(OpenChunk chunk, int x, int y, int z, int id) {
        var result = buffer.set(chunk, x >> level, y >> level, z >> level, id);
        return result == null ? nothingChanged : result;
    }

    private CompletableFuture<List<Chunk>> openAndSet(
            int x, int y, int z, int id, Cause cause, Author author) {
        if (!buffer.takes(cause, author)) {
            publishBuffer();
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
        publishBuffer();
        guard.requireNotClosed();
        Stroke stroke = strokes.of(edit.operation());
        if (replica != null) {
            return replica.submit(edit, stroke, tied);
        }
        if (stroke.boxes().isEmpty()) {
            return tied == null ? nothingChanged : commit(List.of(), edit, stroke, tied);
        }
        relieveMemory();
        painter.requireRoom(stroke);
        if (limits != null && stroke.manner() == Stroke.Manner.IN_TILES) {
            return commit(painter.paintTiles(stroke), edit, stroke, tied);
        }
        Set<ChunkCoord> coords = stroke.chunks();
        if (stroke.manner() == Stroke.Manner.ON_THE_SPOT) {
            requireAtHand(coords);
            return commit(painter.paintChunks(stroke, coords, false), edit, stroke, tied);
        }
        if (limits != null
                || (coords.stream().noneMatch(queue::isWaitedFor)
                        && painter.isQuick(stroke, coords))) {
            return commit(painter.paintChunks(stroke, coords, limits != null), edit, stroke, tied);
        }
        memory.require(stroke.bytes());
        return queue.add(edit, tied, stroke, coords);
    }

    private CompletableFuture<List<Chunk>> commit(
            List<ChunkEdit> results, Edit edit, Stroke stroke, @Nullable UndoAction tied) {
        committer.announce(edit.operation(), stroke);
        committer.commit(results, edit.cause(), edit.author(), Optional.of(edit.operation()), tied);
        committer.feed.deliver();
        return futures.completed(ChunkEdit.chunksOf(results));
    }

    /** Leaves the buffer empty, though subscribers may set further voxels on the way. */
    private void publishBuffer() {
        do {
            commitBuffer();
            committer.feed.deliver();
        } while (!buffer.isEmpty());
    }

    private void commitBuffer() {
        if (!buffer.isEmpty()) {
            synchronized (committer.lock) {
                List<ChunkEdit> edits = buffer.drain();
                lookup.forget();
                if (replica != null) {
                    var _ = replica.submitVoxels(edits, buffer.cause(), buffer.author());
                } else {
                    committer.commit(
                            edits, buffer.cause(), buffer.author(), Optional.empty(), null);
                }
            }
        }
    }

    /** A store may be written only while the subscribers are level with the voxels. */
    public void relieveMemory() {
        if (buffer.isEmpty() && committer.feed.isIdle()) {
            memory.relieve();
        }
    }

    private @Nullable ChunkCoord firstNotAtHand(Set<ChunkCoord> coords) {
        for (ChunkCoord coord : coords) {
            if (queue.isWaitedFor(coord) || !lookup.hasFullDetail(coord)) {
                return coord;
            }
        }
        return null;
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
}
