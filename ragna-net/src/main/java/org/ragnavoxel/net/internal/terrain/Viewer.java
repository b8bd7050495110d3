package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.voxel.ChunkCoord;

/** Keeps one player's chunks at their levels and up to date, the nearest first. */
final class Viewer {
    /**
     * In a tick, workers are given this many of the chunks that are due, and no more are looked at.
     */
    private static final int LOOK_AHEAD = 48;

    private static final int MOST_LOOKED_AT = 512;

    /** What is not needed for playing ranks behind all that is. */
    private static final double LATER = 1e7;

    /** A chunk in full detail counts for this many coarse ones in the progress. */
    private static final int FULL_WORK = 32;

    /** A chunk that waits for its time is looked at again after this long. */
    private static final double REST_SECONDS = 0.2;

    /** After this many ticks in which workers have had nothing ready, far chunks rest too. */
    private static final int MOST_IDLE_TICKS = 3;

    private record Due(double rank, long number, ChunkCoord coord) implements Comparable<Due> {
        @Override
        public int compareTo(Due other) {
            int byRank = Double.compare(rank, other.rank);
            return byRank != 0 ? byRank : Long.compare(number, other.number);
        }
    }

    private record Rest(Due due, double until) {}

    final Outbox outbox;
    final Levels levels;
    final Transfers transfers;
    final ChunkChecks checks;

    /** Set once the player has left, for the workers that have yet to begin its jobs. */
    volatile boolean gone;

    private final SharedTerrain terrain;
    private final ChunkSender sender;
    private final Interest interest;
    private final Map<ChunkCoord, Holding> holdings = new HashMap<>();
    private final Map<ChunkCoord, Due> due = new HashMap<>();
    private final TreeSet<Due> order = new TreeSet<>();

    /** Those that are due but out of the order for now, by the end of their rest. */
    private final ArrayDeque<Rest> resting = new ArrayDeque<>();

    /** While it loads, the chunks that playing waits for. */
    private final Set<ChunkCoord> needed = new HashSet<>();

    private final Vector3d loadingAt = new Vector3d(Double.POSITIVE_INFINITY);
    private boolean loading = true;
    private int mostNeeded;
    private long numbered;
    private int idleTicks;
    private double farRestsUntil = Double.NEGATIVE_INFINITY;

    Viewer(SharedTerrain terrain, Outbox outbox, TerrainRange range) {
        this.terrain = terrain;
        this.outbox = outbox;
        levels = new Levels(range, terrain.world.finestLevel());
        transfers = new Transfers(outbox.peer.connection());
        checks = new ChunkChecks(terrain, this);
        sender = new ChunkSender(terrain, this);
        interest = new Interest(terrain.tiles, levels, chunk -> review(chunk.coord));
    }

    /** Notes a chunk that the client has from an earlier connection or from its own files. */
    void offered(ChunkCoord coord, int level, long hash) {
        Holding holding = hold(coord);
        holding.set(level, Holding.UNKNOWN);
        holding.hash = hash;
        review(coord);
    }

    @Nullable Holding holding(ChunkCoord coord) {
        return holdings.get(coord);
    }

    Holding hold(ChunkCoord coord) {
        return holdings.computeIfAbsent(coord, Holding::new);
    }

    /**
     * Returns whether the client will have a version in full detail when it reads the next frame.
     */
    boolean has(ChunkCoord coord, int version) {
        Holding holding = holdings.get(coord);
        return holding == null
                ? version == 0
                : holding.isKnownAt(levels.finest()) && holding.version == version;
    }

    /** Returns whether nothing of a chunk is due or on its way. */
    boolean isCurrent(ChunkCoord coord) {
        review(coord);
        Holding holding = holdings.get(coord);
        return !due.containsKey(coord) && (holding == null || !holding.inFlight);
    }

    /** Returns whether changes to a chunk are for this player, in full detail. */
    boolean follows(ChunkCoord coord) {
        Holding holding = holdings.get(coord);
        return (holding != null && holding.level == levels.finest())
                || distance(coord) <= Math.min(levels.fullMetres(), levels.range().brickMetres());
    }

    /** Notes that a change has been sent. */
    void advance(LoggedChange.Part part) {
        Holding holding = hold(part.chunk.coord);
        holding.set(levels.finest(), part.from + 1);
        checks.include(holding);
    }

    void acknowledge(int count) {
        for (int i = 0; i < count; i++) {
            Holding holding = transfers.acknowledge();
            if (holding.level == Levels.NONE) {
                holdings.remove(holding.coord);
                checks.exclude(holding);
            } else {
                checks.include(holding);
            }
            review(holding.coord);
        }
    }

    /** Puts a chunk in line if anything has to be sent of it, and else takes it out. */
    void review(ChunkCoord coord) {
        Holding holding = holdings.get(coord);
        double distance = distance(coord);
        if (loading && terrain.tiles.get(coord) != null && isNeeded(holding, distance)) {
            needed.add(coord);
        }
        Due last = due.remove(coord);
        if (last != null) {
            order.remove(last);
        }
        int level = wanted(coord, holding, distance);
        boolean fine =
                holding == null
                        ? level == Levels.NONE
                        : holding.inFlight
                                || (holding.level == level
                                        && holding.version == terrain.tiles.versionOf(coord));
        if (!fine) {
            var next = new Due(rank(holding, distance), numbered++, coord);
            due.put(coord, next);
            order.add(next);
        }
    }

    void write(double now) {
        Vector3dc position = outbox.peer.position();
        if (position.distance(loadingAt) > (loading ? 1 : levels.range().brickMetres())) {
            beginLoading(position);
        } else if (!loading) {
            loadingAt.set(position);
        }
        interest.follow(position, now);
        transfers.send();
        if (loading) {
            mostNeeded = Math.max(mostNeeded, neededWork());
            needed.removeIf(this::isServed);
            loading = !needed.isEmpty();
        }
        serve(now);
        if (!loading) {
            checks.update(now);
        }
    }

    double progress() {
        return loading ? 1 - (neededWork() + 1.0) / (mostNeeded + 1) : 1;
    }

    boolean isUpToDate() {
        interest.lookEverywhere(outbox.peer.position());
        return due.isEmpty() && transfers.isIdle();
    }

    private int neededWork() {
        return needed.stream()
                .mapToInt(coord -> distance(coord) <= levels.range().playMetres() ? FULL_WORK : 1)
                .sum();
    }

    /** The player has joined, or jumped to another place. */
    private void beginLoading(Vector3dc position) {
        loading = true;
        loadingAt.set(position);
        for (ChunkTiles.Tile tile : terrain.tiles.within(position, levels.range().brickMetres())) {
            tile.chunks.forEach(chunk -> review(chunk.coord));
        }
    }

    private void serve(double now) {
        while (!resting.isEmpty() && resting.getFirst().until <= now) {
            Due rested = resting.remove().due;
            if (rested.equals(due.get(rested.coord))) {
                order.add(rested);
            }
        }
        int ahead = 0;
        Due next = order.isEmpty() ? null : order.first();
        for (int looked = 0;
                next != null && looked < MOST_LOOKED_AT && ahead < LOOK_AHEAD;
                looked++) {
            Due current = next;
            if (current.rank >= LATER && now < farRestsUntil) {
                return;
            }
            ChunkCoord coord = current.coord;
            next = order.higher(next);
            Holding holding = holdings.get(coord);
            double distance = distance(coord);
            int level = wanted(coord, holding, distance);
            if (loading && holding == null && distance > levels.range().playMetres()) {
                level = Math.max(level, Levels.HALF_BLOCK);
            }
            // The client's processor and its line are for what it needs first. Changes to the
            // chunks that it has in full detail are cheap to follow.
            if (loading
                    && !isNeeded(holding, distance)
                    && (holding == null || level != levels.finest() || !holding.isKnownAt(level))) {
                continue;
            }
            switch (sender.serve(coord, level, rank(holding, distance), now)) {
                case DONE -> {
                    idleTicks = 0;
                    review(coord);
                }
                case WAITS_FOR_WORK -> ahead++;
                case WAITS_FOR_TIME -> {
                    order.remove(current);
                    resting.add(new Rest(current, now + REST_SECONDS));
                }
            }
        }
        // Asking busy workers in every tick, for every player, would hold the tick up as well.
        idleTicks = ahead == 0 ? 0 : idleTicks + 1;
        if (idleTicks > MOST_IDLE_TICKS) {
            farRestsUntil = now + REST_SECONDS;
        }
    }

    private int wanted(ChunkCoord coord, @Nullable Holding holding, double distance) {
        SharedChunk chunk = terrain.tiles.get(coord);
        if (chunk == null) {
            return Levels.NONE;
        }
        int held = holding == null ? Levels.NONE : holding.level;
        int level =
                interest.covers(chunk.tile, outbox.peer.position())
                        ? levels.wanted(distance, held)
                        : Levels.NONE;
        // A scene fits in memory, and following a chunk costs less than sending it again.
        return terrain.bounded ? Math.min(level, held) : level;
    }

    /** A repair can wait, since a client may call for any number. */
    private double rank(@Nullable Holding holding, double distance) {
        boolean pressing =
                loading
                        ? isNeeded(holding, distance)
                        : distance <= levels.range().playMetres()
                                && (holding == null || !holding.damaged);
        return pressing ? distance : LATER + distance;
    }

    private boolean isNeeded(@Nullable Holding holding, double distance) {
        return distance <= levels.range().playMetres()
                ? holding == null || !holding.isKnownAt(levels.finest())
                : distance <= levels.range().brickMetres() && holding == null;
    }

    /** A chunk that cannot be read must not keep a player out. */
    private boolean isServed(ChunkCoord coord) {
        Holding holding = holdings.get(coord);
        return terrain.states.isFailing(Objects.requireNonNull(terrain.tiles.get(coord)))
                || (!isNeeded(holding, distance(coord)) && (holding == null || !holding.inFlight));
    }

    private double distance(ChunkCoord coord) {
        return Levels.distance(outbox.peer.position(), coord);
    }
}
