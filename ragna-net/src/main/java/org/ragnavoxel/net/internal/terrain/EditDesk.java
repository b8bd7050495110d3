package org.ragnavoxel.net.internal.terrain;

import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.RateLimit;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.Edit;

/** Judges one player's intentions, makes those that pass, and answers each. */
final class EditDesk {
    static final List<EditRefusal> REFUSALS = List.of(EditRefusal.values());

    private static final System.Logger LOG = System.getLogger(EditDesk.class.getName());
    private static final double BURST_SECONDS = 2;

    /** What reading an edit costs at the least, in bytes of a patch. */
    private static final int BYTES_AN_EDIT = 1000;

    // An undo is made on the engine's thread, and may have to read a store. So a large or a far one
    // puts off the player's next.
    private static final double UNDO_SECONDS_A_BLOCK = 1 / 2048.0;
    private static final double UNDO_SECONDS_A_FAR_CHUNK = 0.5;

    private final TerrainServer server;
    private final Outbox outbox;
    private final Peer peer;

    /**
     * Edits past this are not even read, so that no rule or hook lets one player stall the tick.
     */
    private final RateLimit reading = new RateLimit(1 << 20, 2 << 20);

    private @Nullable Limits limits;
    private double nextUndo = Double.NEGATIVE_INFINITY;

    private record Limits(EditRules rules, RateLimit edits, RateLimit volume, RateLimit undos) {
        Limits(EditRules rules) {
            this(
                    rules,
                    limit(rules.editsPerSecond(), 1),
                    limit(rules.cubicMetresPerSecond(), rules.maxCubicMetres()),
                    limit(rules.undosPerSecond(), 1));
        }

        private static RateLimit limit(double rate, double least) {
            return new RateLimit(rate, rate == 0 ? 0 : Math.max(BURST_SECONDS * rate, least));
        }
    }

    EditDesk(TerrainServer server, Outbox outbox) {
        this.server = server;
        this.outbox = outbox;
        peer = outbox.peer;
    }

    void edit(SharedTerrain terrain, ByteReader frame, double now) {
        long number = frame.unsigned();
        Cause cause = Frames.cause(frame);
        byte[] bytes = frame.rest();
        if (cause.isConsequence()
                || cause.isFlow()
                || cause.equals(Cause.UNDO)
                || cause.equals(Cause.REDO)) {
            throw ByteReader.damaged("an edit has a cause that only the server gives");
        }
        if (!reading.take(Math.max(Packing.plainLength(bytes), BYTES_AN_EDIT), now)) {
            refuse(number, EditRefusal.TOO_FAST);
            return;
        }
        var edit = new Edit(Operations.read(bytes, terrain.world.palette()), cause, peer.author());
        Optional<EditRefusal> refusal =
                server.hook().judge(peer, edit, verdict(edit.operation(), now));
        if (refusal.isPresent()) {
            refuse(number, refusal.get());
            return;
        }
        try {
            var _ =
                    terrain.world
                            .submit(unbuffered(edit))
                            .whenComplete(
                                    (chunks, failure) -> {
                                        if (failure != null) {
                                            fail(terrain, number, failure);
                                        } else {
                                            accept(
                                                    terrain,
                                                    number,
                                                    chunks.stream().map(Chunk::coord).toList());
                                        }
                                    });
        } catch (IllegalArgumentException | IllegalStateException | TerrainException failure) {
            fail(terrain, number, failure);
        }
    }

    void move(SharedTerrain terrain, long number, boolean undo, double now) {
        Limits current = limits();
        Optional<EditRefusal> verdict =
                current.rules.undosPerSecond() == 0
                        ? Optional.of(EditRefusal.DENIED)
                        : now >= nextUndo && current.undos.take(1, now)
                                ? Optional.empty()
                                : Optional.of(EditRefusal.TOO_FAST);
        Optional<EditRefusal> refusal = server.hook().judgeUndo(peer, undo, verdict);
        if (refusal.isPresent()) {
            refuse(number, refusal.get());
            return;
        }
        Set<ChunkCoord> changed = new LinkedHashSet<>();
        nextUndo = Math.max(nextUndo, now - BURST_SECONDS);
        ChangeListener counter =
                changes -> {
                    for (ChunkChange chunk : changes.chunks()) {
                        boolean far =
                                changed.add(chunk.coord())
                                        && Levels.distance(peer.position(), chunk.coord())
                                                > current.rules.reachMetres();
                        nextUndo +=
                                chunk.blocks().size() * UNDO_SECONDS_A_BLOCK
                                        + (far ? UNDO_SECONDS_A_FAR_CHUNK : 0);
                    }
                };
        try (var _ = terrain.world.subscribe(counter)) {
            var _ = undo ? terrain.world.undo(peer.author()) : terrain.world.redo(peer.author());
        } catch (IllegalStateException | UncheckedIOException | TerrainException failure) {
            fail(terrain, number, failure);
            return;
        }
        accept(terrain, number, List.copyOf(changed));
    }

    void checkpoint(SharedTerrain terrain) {
        if (server.rules().undosPerSecond() > 0) {
            terrain.world.checkpoint(peer.author());
        }
    }

    private Optional<EditRefusal> verdict(Edit.Operation operation, double now) {
        Limits current = limits();
        EditRules rules = current.rules;
        double size = Operations.cubicMetres(operation);
        if (!(Operations.furthestMetres(operation, peer.position()) <= rules.reachMetres())) {
            return Optional.of(EditRefusal.OUT_OF_REACH);
        }
        if (!(size <= rules.maxCubicMetres())) {
            return Optional.of(EditRefusal.TOO_LARGE);
        }
        if (!Operations.ids(operation).allMatch(rules::allows)) {
            return Optional.of(EditRefusal.FORBIDDEN_MATERIAL);
        }
        return current.edits.take(1, now) && current.volume.take(size, now)
                ? Optional.empty()
                : Optional.of(EditRefusal.TOO_FAST);
    }

    private Limits limits() {
        if (limits == null || !limits.rules.equals(server.rules())) {
            limits = new Limits(server.rules());
        }
        return limits;
    }

    /** A single voxel would wait in the world's buffer, and its future would not wait for that. */
    private static Edit unbuffered(Edit edit) {
        return edit.operation() instanceof Edit.SetVoxel(int x, int y, int z, int id)
                ? Edit.fillBox(new Vector3i(x, y, z), new Vector3i(x + 1, y + 1, z + 1), id)
                        .because(edit.cause())
                        .by(edit.author())
                : edit;
    }

    private void accept(SharedTerrain terrain, long number, List<ChunkCoord> changed) {
        if (isListening(terrain)) {
            List<ChunkCoord> chunks =
                    changed.subList(0, Math.min(changed.size(), Frames.MAX_CHUNKS));
            ByteWriter out =
                    Frames.of(Frames.ANSWER).unsigned(number).unsigned(0).unsigned(chunks.size());
            chunks.forEach(
                    chunk -> Frames.write(out, chunk).unsigned(terrain.tiles.versionOf(chunk)));
            outbox.send(out);
        }
    }

    private void fail(SharedTerrain terrain, long number, Throwable failure) {
        LOG.log(System.Logger.Level.DEBUG, "A player's edit could not be made", failure);
        if (isListening(terrain)) {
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

    private boolean isListening(SharedTerrain terrain) {
        return terrain.viewers.containsKey(peer);
    }
}
