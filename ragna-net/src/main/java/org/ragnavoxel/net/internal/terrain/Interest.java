package org.ragnavoxel.net.internal.terrain;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds the changed chunks whose level may have to change for one player. It looks into a tile only
 * if that has changed, or the player has moved far enough for it to matter.
 */
final class Interest {
    /** A player is sent the nearest tiles that have no more chunks than this. */
    private static final int MAX_CHUNKS = 16_384;

    /** Distances are told apart in so many steps, to find those. */
    private static final int DISTANCE_STEPS = 512;

    /** The far chunks that are reviewed in a tick. */
    private static final int CHUNKS_A_TICK = 1024;

    private static final double NEAR_SECONDS = 0.2;
    private static final double FAR_SECONDS = 2;
    private static final double LEAST_SLACK_METRES = 2;

    /** A player who has moved this far has all tiles looked at before their time. */
    private static final double JUMP_METRES = 128;

    /** The last look into a tile. */
    private static final class Look {
        final Vector3d from = new Vector3d();
        long stamp = -1;
        double slack;

        /** The last survey that has found it in view. */
        long survey;

        boolean isOutdated(ChunkTiles.Tile tile, Vector3dc point) {
            return stamp != tile.stamp || from.distanceSquared(point) > slack * slack;
        }
    }

    private final ChunkTiles tiles;
    private final Levels levels;
    private final Consumer<SharedChunk> review;
    private final Map<ChunkTiles.Tile, Look> looks = new HashMap<>();

    /** The tiles that a survey has found outdated or out of view. */
    private final SequencedSet<ChunkTiles.Tile> waiting = new LinkedHashSet<>();

    private final Vector3d lastSurvey = new Vector3d(Double.POSITIVE_INFINITY);
    private long surveys;
    private double nextNear = Double.NEGATIVE_INFINITY;
    private double nextSurvey = Double.NEGATIVE_INFINITY;

    Interest(ChunkTiles tiles, Levels levels, Consumer<SharedChunk> review) {
        this.tiles = tiles;
        this.levels = levels;
        this.review = review;
    }

    /** Returns whether a tile's chunks are sent at all. */
    boolean covers(ChunkTiles.Tile tile, Vector3dc point) {
        return looks.containsKey(tile) || tile.distance(point) <= nearMetres();
    }

    /** Looks around if that is due. */
    void follow(Vector3dc point, double now) {
        if (now >= nextSurvey || point.distance(lastSurvey) > JUMP_METRES) {
            nextSurvey = now + FAR_SECONDS;
            survey(point);
        }
        if (now >= nextNear) {
            nextNear = now + NEAR_SECONDS;
            for (ChunkTiles.Tile tile : tiles.within(point, nearMetres())) {
                if (looks.computeIfAbsent(tile, _ -> new Look()).isOutdated(tile, point)) {
                    look(tile, point);
                }
            }
        }
        lookAtWaiting(point, CHUNKS_A_TICK);
    }

    void lookEverywhere(Vector3dc point) {
        survey(point);
        lookAtWaiting(point, Integer.MAX_VALUE);
    }

    private void survey(Vector3dc point) {
        lastSurvey.set(point);
        surveys++;
        double view = Levels.kept(levels.range().viewMetres());
        List<ChunkTiles.Tile> inRange = tiles.within(point, view);
        double reach = affordableMetres(inRange, point, view);
        for (ChunkTiles.Tile tile : inRange) {
            if (tile.distance(point) <= reach) {
                Look look = looks.computeIfAbsent(tile, _ -> new Look());
                look.survey = surveys;
                if (look.isOutdated(tile, point)) {
                    waiting.add(tile);
                }
            }
        }
        for (var each = looks.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<ChunkTiles.Tile, Look> entry = each.next();
            if (entry.getValue().survey != surveys) {
                waiting.add(entry.getKey());
                each.remove();
            }
        }
    }

    private double affordableMetres(List<ChunkTiles.Tile> inRange, Vector3dc point, double view) {
        double step = view / DISTANCE_STEPS;
        int[] chunks = new int[DISTANCE_STEPS + 1];
        inRange.forEach(tile -> chunks[(int) (tile.distance(point) / step)] += tile.chunks.size());
        for (int i = 0, sum = 0; i < chunks.length; i++) {
            sum += chunks[i];
            if (sum > MAX_CHUNKS) {
                return Math.max(i * step, nearMetres());
            }
        }
        return view;
    }

    private double nearMetres() {
        return Levels.kept(levels.range().brickMetres());
    }

    private void lookAtWaiting(Vector3dc point, int mostChunks) {
        for (int left = mostChunks; left > 0 && !waiting.isEmpty(); ) {
            ChunkTiles.Tile tile = waiting.removeFirst();
            left -= tile.chunks.size();
            look(tile, point);
        }
    }

    private void look(ChunkTiles.Tile tile, Vector3dc point) {
        double slack = Double.POSITIVE_INFINITY;
        for (SharedChunk chunk : tile.chunks) {
            slack = Math.min(slack, levels.slack(Levels.distance(point, chunk.coord)));
            review.accept(chunk);
        }
        Look look = looks.get(tile);
        if (look != null) {
            look.stamp = tile.stamp;
            look.from.set(point);
            look.slack = Math.max(slack, LEAST_SLACK_METRES);
        }
    }
}
