package org.ragnavoxel.world.internal;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.work.internal.StandIn;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.VoxelReplica;

/**
 * The voxels of a scene or a streamer: it publishes their changes, gives snapshots, and closes. Its
 * calls, with those of its {@link #editor} and {@link #undos}, are those of {@link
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
    public final Editor editor;
    public final UndoCommands undos;

    final VoxelBuffer buffer = new VoxelBuffer();
    final Strokes strokes;
    final Painter painter;
    final Committer committer;
    final EditQueue queue;
    @Nullable ReplicaWorld replica;

    private final Ground ground;
    private final UndoHistory history;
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
        futures = new WorldFutures(guard);
        changed = new ChangedChunks(ground.terrain, ground.store, phases);
        lookup = new ChunkLookup(changed, ground.loaded, buffer::get);
        history = new UndoHistory(memory.budget() / 3);
        strokes = new Strokes(changed, memory, ground.limits);
        painter = new Painter(changed, lookup, memory, guard, work.workers());
        committer = new Committer(changed, lookup, history);
        queue =
                new EditQueue(
                        changed, lookup, painter, committer, history, memory, futures, work, foci);
        editor = new Editor(this, ground);
        undos = new UndoCommands(this, history);
        memory.add(changed);
        memory.add(history);
        memory.add(queue);
        futures.addFinisher(this::finishSome);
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
    void finishThrough(Predicate<PendingEdit> test) {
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

    /** Leaves the buffer empty, though subscribers may set further voxels on the way. */
    void publishBuffer() {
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
}
