package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/**
 * Compares a few of one player's chunks with the server's each second, in turn, and has those that
 * differ repaired. Both sides hash the version that the client has at one point of the world lane.
 */
final class ChunkChecks {
    private static final System.Logger LOG = System.getLogger(ChunkChecks.class.getName());

    private static final double SECONDS = 1;

    /** A check ranks behind every chunk that a player waits for. */
    private static final double RANK = Double.MAX_VALUE;

    private static final double REPAIR_SECONDS = 0.25;
    private static final int MOST_PASSED = 16;

    private record Check(Holding holding, int level, ChunkStates.Pending<Long> ours) {}

    private final SharedTerrain terrain;
    private final Viewer viewer;
    private final SequencedSet<Holding> fine = new LinkedHashSet<>();
    private final SequencedSet<Holding> coarse = new LinkedHashSet<>();
    private final List<Check> asked = new ArrayList<>();
    private long @Nullable [] theirs;
    private double lastRepair = Double.NEGATIVE_INFINITY;
    private double next = Double.NEGATIVE_INFINITY;

    ChunkChecks(SharedTerrain terrain, Viewer viewer) {
        this.terrain = terrain;
        this.viewer = viewer;
    }

    /** Gives a holding turns at its level. */
    void include(Holding holding) {
        boolean full = holding.level == viewer.levels.finest();
        (full ? coarse : fine).remove(holding);
        (full ? fine : coarse).add(holding);
    }

    void exclude(Holding holding) {
        fine.remove(holding);
        coarse.remove(holding);
    }

    void update(double now) {
        long[] answer = theirs;
        if (answer != null && asked.stream().allMatch(check -> check.ours.done)) {
            for (int i = 0; i < answer.length; i++) {
                Check check = asked.get(i);
                if (check.ours.result != null
                        && check.ours.result != answer[i]
                        && check.holding.level == check.level) {
                    LOG.log(
                            System.Logger.Level.DEBUG,
                            "A client has other cells in {0}, at level {1}",
                            check.holding.coord,
                            check.level);
                    repair(check.holding, now);
                }
            }
            asked.clear();
            theirs = null;
        }
        if (now >= next && asked.isEmpty()) {
            next = now + SECONDS;
            ask(fine, Frames.MAX_CHECKED_CHUNKS - 1);
            ask(coarse, 1);
            if (!asked.isEmpty()) {
                viewer.outbox.send(
                        Frames.write(
                                Frames.of(Frames.CHECK),
                                asked.stream().map(check -> check.holding.coord).toList()));
            }
        }
    }

    void answered(ByteReader frame) {
        if (asked.isEmpty() || theirs != null) {
            throw ByteReader.damaged("nobody has asked for these hashes");
        }
        long[] answer = new long[asked.size()];
        Arrays.setAll(answer, _ -> frame.word());
        theirs = answer;
    }

    /** Has a chunk compared by its blocks, or sent again if it is coarse. */
    void repair(Holding holding, double now) {
        // A probe that is in flight finds any difference by itself.
        if (holding.version != Holding.UNKNOWN && !(holding.inFlight && holding.probed)) {
            terrain.countRepair.run();
            holding.set(holding.level, Holding.UNKNOWN);
            holding.damaged = true;
            // A client that calls for repairs all the time gets few.
            lastRepair = Math.max(now, lastRepair + REPAIR_SECONDS);
            holding.notBefore = lastRepair;
            viewer.review(holding.coord);
        }
    }

    private void ask(SequencedSet<Holding> round, int most) {
        int wanted = asked.size() + most;
        for (int left = Math.min(round.size(), MOST_PASSED);
                left > 0 && asked.size() < wanted;
                left--) {
            Holding holding = round.removeFirst();
            round.add(holding);
            SharedChunk chunk = terrain.tiles.get(holding.coord);
            if (chunk == null || !holding.isKnownAt(holding.level)) {
                continue;
            }
            if (holding.level != viewer.levels.finest()) {
                asked.add(
                        new Check(
                                holding,
                                holding.level,
                                ChunkStates.Pending.of(holding.version, holding.hash)));
            } else if (holding.version == chunk.version) {
                asked.add(new Check(holding, holding.level, terrain.states.hash(chunk, RANK)));
            }
        }
    }
}
