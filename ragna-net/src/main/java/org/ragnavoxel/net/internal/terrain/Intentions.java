package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.VoxelReplica;

/** Sends a client's edits to its server, predicts them, and takes back those that are refused. */
final class Intentions implements EditAuthority {
    /** The cause of the change that takes a prediction back. */
    static final Cause CORRECTION = Cause.consequence("correction");

    /** Each is painted again whenever its chunks change, so there cannot be any number. */
    private static final int MOST_UNANSWERED = 1024;

    /** An accepted edit whose chunk does not come is out of range, and is shown no longer. */
    private static final double PATIENCE_SECONDS = 30;

    private final ClientSession session;
    private final Consumer<EditRefusal> refusals;
    private final Map<Long, Prediction> unanswered = new HashMap<>();
    private final ArrayDeque<EditRefusal> untold = new ArrayDeque<>();

    // A game that edits in a loop is refused here, well before its server would take it for a
    // flood.
    private final RateLimit edits = new RateLimit(600, MOST_UNANSWERED);
    private final RateLimit editBytes = new RateLimit(1 << 19, 1 << 21);
    private final RateLimit marks = new RateLimit(600, MOST_UNANSWERED);

    private @Nullable Open open;
    private long numbered;

    private record Open(ReplicaChunks chunks, PredictedHistory history) {}

    Intentions(ClientSession session, Consumer<EditRefusal> refusals) {
        this.session = session;
        this.refusals = refusals;
    }

    void open(ReplicaChunks chunks) {
        open = new Open(chunks, new PredictedHistory(chunks.world.palette()));
    }

    /** Takes every prediction back. */
    void close() {
        Open last = open;
        open = null;
        unanswered.values().forEach(_ -> untold.add(EditRefusal.NOT_CONNECTED));
        unanswered.clear();
        if (last != null && !last.chunks.world.isClosed()) {
            last.chunks.world.publish();
            end(last.chunks, List.copyOf(last.chunks.predictions));
            last.chunks.showOutdated(CORRECTION, session.author());
            last.chunks.world.publish();
        }
    }

    int unconfirmed() {
        return open == null ? 0 : open.chunks.predictions.size();
    }

    @Override
    public List<Chunk> submit(Edit edit) {
        Open current = open;
        Edit.Operation operation = edit.operation();
        byte[] bytes =
                current == null
                        ? null
                        : Operations.toBytes(operation, current.chunks.world.palette());
        if (current == null || bytes == null || !hasRoomFor(bytes.length)) {
            note(
                    current == null
                            ? EditRefusal.NOT_CONNECTED
                            : bytes == null ? EditRefusal.TOO_LARGE : EditRefusal.TOO_FAST);
            return List.of();
        }
        boolean reserved =
                edit.cause().isFlow()
                        || edit.cause().equals(Cause.UNDO)
                        || edit.cause().equals(Cause.REDO);
        Cause cause = reserved ? Cause.EDIT : edit.cause();
        VoxelReplica.Brush brush = current.chunks.replica.brush(operation);
        boolean quick = Operations.cost(operation) <= Operations.MAX_PAINTED_CUBIC_METRES;
        var prediction = new Prediction(quick ? brush.chunks() : Set.of(), brush::paint);
        List<Chunk> changed = current.chunks.predict(prediction, cause, session.author());
        current.history.edited(prediction);
        send(Frames.write(begin(Frames.EDIT, prediction), cause).raw(bytes));
        return changed;
    }

    /** It is sent at once, since what comes next may be another replicator's intention. */
    @Override
    public void checkpoint() {
        if (open != null && marks.take(1, session.now())) {
            open.history.checkpoint();
            send(Frames.of(Frames.CHECKPOINT));
        }
    }

    @Override
    public boolean undo() {
        return move(true);
    }

    @Override
    public boolean redo() {
        return move(false);
    }

    @Override
    public void clearHistory() {
        if (open != null && open.history.clear()) {
            send(Frames.of(Frames.CLEAR_HISTORY));
        }
    }

    void followed(Map<ChunkCoord, BlockChanges> changes) {
        Objects.requireNonNull(open).history.followed(changes);
    }

    void answered(ByteReader frame) {
        ReplicaChunks chunks = Objects.requireNonNull(open).chunks;
        Prediction prediction = unanswered.remove(frame.unsigned());
        int refusal = frame.upTo(EditDesk.REFUSALS.size());
        Map<ChunkCoord, Integer> versions = new HashMap<>();
        for (int left = frame.upTo(Frames.MAX_CHUNKS); left > 0; left--) {
            versions.put(Frames.chunk(frame), Frames.version(frame));
        }
        if (prediction == null) {
            throw ByteReader.damaged("nothing waits for this answer");
        }
        if (refusal > 0) {
            end(chunks, List.of(prediction));
            prediction.whenRefused.run();
            note(EditDesk.REFUSALS.get(refusal - 1));
            return;
        }
        prediction.versions = versions;
        prediction.answeredAt = session.now();
        chunks.outdated.addAll(prediction.chunks);
    }

    /** Shows what the answers have changed, and forgets the predictions that are over. */
    void update() {
        ReplicaChunks chunks = Objects.requireNonNull(open).chunks;
        if (!chunks.predictions.isEmpty()) {
            end(chunks, chunks.predictions.stream().filter(each -> isOver(chunks, each)).toList());
        }
        chunks.showOutdated(CORRECTION, session.author());
    }

    /** Tells the game of refusals, at a moment when it may edit again. */
    void tellRefusals() {
        for (int left = untold.size(); left > 0; left--) {
            refusals.accept(untold.remove());
        }
    }

    private boolean move(boolean undo) {
        Open current = open;
        if (current == null || !hasRoomFor(0)) {
            note(current == null ? EditRefusal.NOT_CONNECTED : EditRefusal.TOO_FAST);
            return false;
        }
        Prediction guess = current.history.next(undo);
        Prediction prediction =
                guess != null ? guess : new Prediction(Set.of(), UnaryOperator.identity());
        var _ =
                current.chunks.predict(
                        prediction, undo ? Cause.UNDO : Cause.REDO, session.author());
        if (guess != null) {
            current.history.moved(undo, guess);
        }
        send(begin(undo ? Frames.UNDO : Frames.REDO, prediction));
        return guess != null;
    }

    private boolean isOver(ReplicaChunks chunks, Prediction prediction) {
        return prediction.versions != null
                && (session.now() - prediction.answeredAt > PATIENCE_SECONDS
                        || prediction.chunks.stream()
                                .allMatch(
                                        coord ->
                                                chunks.isCoarse(coord)
                                                        || prediction.isConfirmedIn(
                                                                coord, chunks.versionOf(coord))));
    }

    private boolean hasRoomFor(int bytes) {
        return unanswered.size() < MOST_UNANSWERED
                && edits.take(1, session.now())
                && editBytes.take(bytes, session.now());
    }

    private static void end(ReplicaChunks chunks, List<Prediction> over) {
        for (Prediction prediction : over) {
            chunks.predictions.remove(prediction);
            chunks.outdated.addAll(prediction.chunks);
        }
    }

    private void note(EditRefusal refusal) {
        if (untold.size() < MOST_UNANSWERED) {
            untold.add(refusal);
        }
    }

    private ByteWriter begin(int kind, Prediction prediction) {
        unanswered.put(numbered, prediction);
        return Frames.of(kind).unsigned(numbered++);
    }

    private void send(ByteWriter frame) {
        session.connection().send(Lane.WORLD, Channel.TERRAIN, frame);
    }
}
