package org.ragnavoxel.net.internal.terrain;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Takes the next step that brings one chunk of one player to a level and the newest version. */
final class ChunkSender {
    /** A client replays no more of one chunk's log than this in a tick. */
    private static final int MOST_REPLAYED = 8;

    enum Outcome {
        DONE,
        /** For a worker, or for room on the line. */
        WAITS_FOR_WORK,
        WAITS_FOR_TIME
    }

    private final SharedTerrain terrain;
    private final Viewer viewer;

    ChunkSender(SharedTerrain terrain, Viewer viewer) {
        this.terrain = terrain;
        this.viewer = viewer;
    }

    Outcome serve(ChunkCoord coord, int level, double rank, double now) {
        Holding holding = viewer.holding(coord);
        SharedChunk chunk = terrain.tiles.get(coord);
        if (holding != null && holding.inFlight) {
            return Outcome.DONE;
        }
        if (chunk == null || level == Levels.NONE) {
            return holding == null
                    ? Outcome.DONE
                    : begin(coord, Levels.NONE, 0, viewer.outbox.transfer(Frames.DROP, coord));
        }
        boolean sameLevel = holding != null && holding.level == level;
        if (holding != null && sameLevel && holding.version == chunk.version) {
            return Outcome.DONE;
        }
        if (level != viewer.levels.finest()) {
            return holding != null && sameLevel && now < holding.notBefore
                    ? Outcome.WAITS_FOR_TIME
                    : sendCoarse(chunk, level, sameLevel ? holding : null, rank, now);
        }
        if (holding == null
                ? chunk.logReaches(0)
                : holding.isKnownAt(level) && chunk.logReaches(holding.version)) {
            return replay(chunk, holding == null ? 0 : holding.version);
        }
        if (terrain.states.isFailing(chunk)) {
            return Outcome.WAITS_FOR_TIME;
        }
        if (holding == null || !sameLevel) {
            return sendWhole(chunk, level, rank);
        }
        holding.version = Holding.UNKNOWN;
        BlockHashes theirs = holding.theirs;
        return theirs != null
                ? sendBlocks(chunk, holding, theirs, rank)
                : now < holding.notBefore ? Outcome.WAITS_FOR_TIME : probe(chunk, holding, rank);
    }

    private Outcome replay(SharedChunk chunk, int from) {
        int left = MOST_REPLAYED;
        for (LoggedChange.Part part : Objects.requireNonNull(chunk.log)) {
            if (part.from >= from) {
                if (left-- == 0 || !part.isReady() || !viewer.outbox.hasRoom()) {
                    return Outcome.WAITS_FOR_WORK;
                }
                viewer.outbox.send(part.change().frame(List.of(part)));
                viewer.advance(part);
            }
        }
        return Outcome.DONE;
    }

    private Outcome sendWhole(SharedChunk chunk, int level, double rank) {
        ChunkStates.State state = terrain.states.get(chunk, level, rank);
        return state == null || !viewer.transfers.hasRoom()
                ? Outcome.WAITS_FOR_WORK
                : begin(
                        chunk.coord,
                        level,
                        state.version(),
                        viewer.outbox
                                .transfer(Frames.WHOLE, chunk.coord)
                                .unsigned(state.version())
                                .raw(state.diff()));
    }

    private Outcome probe(SharedChunk chunk, Holding holding, double rank) {
        if (holding.probe == null || (holding.probe.done && holding.probe.result == null)) {
            holding.probe = terrain.states.hash(chunk, rank);
        }
        ChunkStates.Pending<Long> hash = holding.probe;
        if (hash.result == null) {
            return Outcome.WAITS_FOR_WORK;
        }
        ByteWriter out = viewer.outbox.transfer(Frames.PROBE, chunk.coord);
        Outcome outcome =
                begin(
                        chunk.coord,
                        holding.level,
                        hash.version,
                        out.unsigned(hash.version).word(hash.result));
        holding.probed = holding.inFlight;
        return outcome;
    }

    private Outcome sendBlocks(
            SharedChunk chunk, Holding holding, BlockHashes theirs, double rank) {
        if (holding.blocks == null || (holding.blocks.done && holding.blocks.result == null)) {
            holding.blocks =
                    terrain.states.blocks(chunk, rank, theirs, !holding.damaged, () -> viewer.gone);
        }
        ChunkStates.Pending<byte[]> blocks = holding.blocks;
        if (blocks.result == null || !viewer.transfers.hasRoom()) {
            return Outcome.WAITS_FOR_WORK;
        }
        holding.damaged = false;
        return begin(
                chunk.coord,
                holding.level,
                blocks.version,
                viewer.outbox
                        .transfer(Frames.BLOCKS, chunk.coord)
                        .unsigned(blocks.version)
                        .raw(blocks.result));
    }

    /** Takes the holding only if it is at this level already. */
    private Outcome sendCoarse(
            SharedChunk chunk, int level, @Nullable Holding holding, double rank, double now) {
        ChunkStates.State state = terrain.states.get(chunk, level, rank);
        if (state == null) {
            return terrain.states.isFailing(chunk)
                    ? Outcome.WAITS_FOR_TIME
                    : Outcome.WAITS_FOR_WORK;
        }
        if (holding != null && !holding.damaged && holding.hash == state.hash()) {
            holding.version = state.version();
            viewer.checks.include(holding);
            return state.version() == chunk.version ? Outcome.DONE : Outcome.WAITS_FOR_TIME;
        }
        if (!viewer.transfers.hasRoom()) {
            return Outcome.WAITS_FOR_WORK;
        }
        List<ChunkStates.Step> steps =
                holding == null || holding.damaged
                        ? List.of()
                        : state.steps().stream()
                                .dropWhile(step -> step.fromHash() != holding.hash)
                                .toList();
        ByteWriter out;
        if (steps.isEmpty()
                || steps.stream().mapToInt(step -> step.diff().length).sum()
                        >= state.diff().length) {
            out =
                    viewer.outbox
                            .transfer(Frames.COARSE, chunk.coord)
                            .unsigned(level)
                            .raw(state.diff());
        } else {
            out = viewer.outbox.transfer(Frames.COARSE_DIFFS, chunk.coord);
            steps.forEach(step -> out.bytes(step.diff()));
        }
        Holding sent = viewer.hold(chunk.coord);
        sent.hash = state.hash();
        sent.damaged = false;
        Outcome outcome = begin(chunk.coord, level, state.version(), out);
        sent.notBefore = now + ChunkStates.refreshSeconds(level);
        return outcome;
    }

    private Outcome begin(ChunkCoord coord, int level, int version, ByteWriter transfer) {
        if (!viewer.transfers.hasRoom()) {
            return Outcome.WAITS_FOR_WORK;
        }
        Holding holding = viewer.hold(coord);
        holding.set(level, version);
        holding.notBefore = Double.NEGATIVE_INFINITY;
        viewer.transfers.begin(holding, transfer);
        return Outcome.DONE;
    }
}
