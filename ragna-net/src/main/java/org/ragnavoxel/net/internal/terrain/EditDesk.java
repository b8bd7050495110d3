package org.ragnavoxel.net.internal.terrain;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** Judges one player's intentions, makes those that pass, and answers each. */
final class EditDesk {
    static final List<EditRefusal> REFUSALS = List.of(EditRefusal.values());

    private static final System.Logger LOG = System.getLogger(EditDesk.class.getName());

    /** What reading an edit costs at the least, in bytes of a patch. */
    private static final int BYTES_AN_EDIT = 1000;

    // An undo is committed on the engine's thread, after workers have read its far chunks. So a
    // large or a far one puts off the player's next.
    private static final double UNDO_SECONDS_A_BLOCK = 1 / 2048.0;
    private static final double UNDO_SECONDS_A_FAR_CHUNK = 0.5;

    private final TerrainServer server;
    private final Outbox outbox;
    private final SharedTerrain terrain;
    private final ServerSession session;
    private final Peer peer;
    private final IntentionQueue waiting;
    private final EditLimits limits;

    EditDesk(TerrainServer server, SharedTerrain terrain, Outbox outbox, ServerSession session) {
        this.server = server;
        this.terrain = terrain;
        this.outbox = outbox;
        this.session = session;
        peer = outbox.peer;
        waiting = new IntentionQueue(peer);
        limits = peer.remembered(EditLimits.class, EditLimits::new);
    }

    /** Makes the intentions that have had to wait, as far as their time has come. */
    void update() {
        waiting.update(session.now(), session.stepSeconds());
    }

    boolean isIdle() {
        return waiting.isIdle();
    }

    void edit(ByteReader frame) {
        double now = session.now();
        long number = frame.unsigned();
        Cause cause = Frames.cause(frame);
        byte[] bytes = frame.rest();
        if (cause.isConsequence()
                || cause.isFlow()
                || cause.equals(Cause.UNDO)
                || cause.equals(Cause.REDO)) {
            throw ByteReader.damaged("an edit has a cause that only the server gives");
        }
        int length = Math.max(Packing.plainLength(bytes), BYTES_AN_EDIT);
        if (!waiting.hasRoomFor(length) || !limits.takeBytes(length, now)) {
            refuse(number, EditRefusal.TOO_FAST);
            return;
        }
        var edit = new Edit(Operations.read(bytes, terrain.world.palette()), cause, peer.author());
        double cost = Operations.cost(edit.operation());
        Optional<EditRefusal> verdict = verdict(edit.operation(), cost, now);
        if (verdict.isEmpty()) {
            var preload = new EditPreload(terrain, edit.operation(), now);
            waiting.addEdit(
                    cost,
                    length,
                    preload::isReady,
                    () -> {
                        preload.end();
                        return judgeAndMake(number, edit, cost, verdict);
                    });
        } else {
            waiting.addEdit(0, length, _ -> true, () -> judgeAndMake(number, edit, cost, verdict));
        }
        update();
    }

    void move(long number, boolean undo) {
        if (waiting.hasRoomFor(BYTES_AN_EDIT)) {
            waiting.addUndo(BYTES_AN_EDIT, () -> judgeAndMove(number, undo));
            update();
        } else {
            refuse(number, EditRefusal.TOO_FAST);
        }
    }

    void checkpoint() {
        if (server.rules().undosPerSecond() > 0) {
            inTurn(() -> terrain.world.checkpoint(peer.author()));
        }
    }

    void clearHistory() {
        inTurn(() -> terrain.world.clearHistory(peer.author()));
    }

    /** Runs something quick once all earlier intentions have started. */
    void inTurn(Runnable action) {
        waiting.addMark(action);
        update();
    }

    /**
     * The hook is asked in the edit's turn, so that it sees the voxels that the edit will change.
     */
    private CompletableFuture<?> judgeAndMake(
            long number, Edit edit, double cost, Optional<EditRefusal> verdict) {
        Optional<EditRefusal> refusal = server.judge(peer, edit, verdict);
        if (refusal.isPresent()) {
            refuse(number, refusal.get());
            return CompletableFuture.completedFuture(false);
        }
        waiting.putOffNext(cost, session.now(), server.rules());
        return answer(number, () -> make(edit));
    }

    private CompletableFuture<List<ChunkCoord>> make(Edit edit) {
        return terrain.world
                .submit(unbuffered(edit))
                .thenApply(chunks -> chunks.stream().map(Chunk::coord).toList());
    }

    /** It is judged in its turn, since what the last one has cost is known only afterwards. */
    private CompletableFuture<?> judgeAndMove(long number, boolean undo) {
        double now = session.now();
        EditRules rules = server.rules();
        waiting.putOffNext(0, now, rules);
        Optional<EditRefusal> verdict =
                rules.undosPerSecond() == 0
                        ? Optional.of(EditRefusal.DENIED)
                        : limits.takeUndo(rules, now)
                                ? Optional.empty()
                                : Optional.of(EditRefusal.TOO_FAST);
        Optional<EditRefusal> refusal = server.judgeUndo(peer, undo, verdict);
        if (refusal.isPresent()) {
            refuse(number, refusal.get());
            return CompletableFuture.completedFuture(false);
        }
        Set<ChunkCoord> changed = new LinkedHashSet<>();
        VoxelWorld world = terrain.world;
        Cause cause = undo ? Cause.UNDO : Cause.REDO;
        Subscription counting =
                world.subscribe(
                        changes -> {
                            if (changes.cause().equals(cause)
                                    && changes.author().equals(peer.author())) {
                                changes.chunks()
                                        .forEach(
                                                chunk -> charge(chunk, changed.add(chunk.coord())));
                            }
                        });
        return answer(
                        number,
                        () ->
                                (undo
                                                ? world.undoInBackground(peer.author())
                                                : world.redoInBackground(peer.author()))
                                        .thenApply(_ -> List.copyOf(changed)))
                .thenRun(counting::close);
    }

    private void charge(ChunkChange chunk, boolean first) {
        boolean far =
                first
                        && Levels.distance(peer.position(), chunk.coord())
                                > server.rules().reachMetres();
        limits.putOffNextUndo(
                chunk.blocks().size() * UNDO_SECONDS_A_BLOCK + (far ? UNDO_SECONDS_A_FAR_CHUNK : 0),
                session.now());
    }

    /** Starts work that gives the chunks which it changes, and tells the client how it ends. */
    private CompletableFuture<?> answer(
            long number, Supplier<CompletableFuture<List<ChunkCoord>>> work) {
        CompletableFuture<List<ChunkCoord>> result;
        try {
            result = work.get();
        } catch (RuntimeException failure) {
            result = CompletableFuture.failedFuture(failure);
        }
        return result.handle(
                (chunks, failure) -> {
                    if (failure == null) {
                        accept(number, chunks);
                    } else {
                        fail(number, failure);
                    }
                    return failure == null;
                });
    }

    private Optional<EditRefusal> verdict(Edit.Operation operation, double size, double now) {
        EditRules rules = server.rules();
        if (!(Operations.furthestMetres(operation, peer.position()) <= rules.reachMetres())) {
            return Optional.of(EditRefusal.OUT_OF_REACH);
        }
        if (!(size <= rules.maxCubicMetres())) {
            return Optional.of(EditRefusal.TOO_LARGE);
        }
        if (!Operations.ids(operation).allMatch(rules::allows)) {
            return Optional.of(EditRefusal.FORBIDDEN_MATERIAL);
        }
        if (server.isOverloadedFor(peer)) {
            return Optional.of(EditRefusal.OVERLOADED);
        }
        return limits.takeEdit(rules, size, waiting.cost(), now)
                ? Optional.empty()
                : Optional.of(EditRefusal.TOO_FAST);
    }

    /** A single voxel would wait in the world's buffer, and its future would not wait for that. */
    private static Edit unbuffered(Edit edit) {
        return edit.operation() instanceof Edit.SetVoxel(int x, int y, int z, int id)
                ? Edit.fillBox(new Vector3i(x, y, z), new Vector3i(x + 1, y + 1, z + 1), id)
                        .because(edit.cause())
                        .by(edit.author())
                : edit;
    }

    private void accept(long number, List<ChunkCoord> changed) {
        if (isListening()) {
            List<ChunkCoord> chunks =
                    changed.subList(0, Math.min(changed.size(), Frames.MAX_CHUNKS));
            ByteWriter out =
                    Frames.of(Frames.ANSWER).unsigned(number).unsigned(0).unsigned(chunks.size());
            chunks.forEach(
                    chunk -> Frames.write(out, chunk).unsigned(terrain.tiles.versionOf(chunk)));
            outbox.send(out);
        }
    }

    private void fail(long number, Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        // Anything else has been thrown by a subscriber of the game's.
        boolean usual =
                cause instanceof IllegalArgumentException
                        || cause instanceof IllegalStateException
                        || cause instanceof TerrainException;
        LOG.log(
                usual ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING,
                "A player's edit could not be made",
                cause);
        if (isListening()) {
            refuse(number, EditRefusal.FAILED);
        }
    }

    private void refuse(long number, EditRefusal why) {
        outbox.send(
                Frames.of(Frames.ANSWER)
                        .unsigned(number)
                        .unsigned(1L + REFUSALS.indexOf(why))
                        .unsigned(0));
    }

    private boolean isListening() {
        return terrain.viewers.containsKey(peer);
    }
}
