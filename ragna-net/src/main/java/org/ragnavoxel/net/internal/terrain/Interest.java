package org.ragnavoxel.net.internal.terrain;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private static final double NEAR_SECONDS = 0.2;
    private static final double FAR_SECONDS = 2;
    private static final double LEAST_SLACK_METRES = 2;

    /** A player who has moved this far has all tiles looked at before their time. */
    private static final double JUMP_METRES = 128;

    private static final class Look {
        final Vector3d from = new Vector3d();
        long stamp = -1;
        double slack;
    }

    private final ChunkTiles tiles;
    private final Levels levels;
    private final Consumer<SharedChunk> review;
    private final Map<ChunkTiles.Tile, Look> looks = new HashMap<>();
    private final Vector3d lastFar = new Vector3d(Double.POSITIVE_INFINITY);
    private double nextNear = Double.NEGATIVE_INFINITY;
    private double nextFar = Double.NEGATIVE_INFINITY;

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
        if (now >= nextFar || point.distance(lastFar) > JUMP_METRES) {
            nextFar = now + FAR_SECONDS;
            lookEverywhere(point);
        } else if (now >= nextNear) {
            nextNear = now + NEAR_SECONDS;
            tiles.within(point, nearMetres()).forEach(tile -> look(tile, point));
        }
    }

    void lookEverywhere(Vector3dc point) {
        lastFar.set(point);
        List<ChunkTiles.Tile> inView =
                nearest(tiles.within(point, Levels.kept(levels.range().viewMetres())), point);
        inView.forEach(tile -> look(tile, point));
        if (looks.size() > inView.size()) {
            Set<ChunkTiles.Tile> left = new HashSet<>(looks.keySet());
            inView.forEach(left::remove);
            for (ChunkTiles.Tile tile : left) {
                looks.remove(tile);
                tile.chunks.forEach(review);
            }
        }
    }

    private double nearMetres() {
        return Levels.kept(levels.range().brickMetres());
    }

    private List<ChunkTiles.Tile> nearest(List<ChunkTiles.Tile> all, Vector3dc point) {
        if (all.stream().mapToLong(tile -> tile.chunks.size()).sum() <= MAX_CHUNKS) {
            return all;
        }
        all.sort(Comparator.comparingDouble(tile -> tile.distance(point)));
        int count = 0;
        for (long chunks = 0; count < all.size(); count++) {
            chunks += all.get(count).chunks.size();
            if (chunks > MAX_CHUNKS && all.get(count).distance(point) > nearMetres()) {
                break;
            }
        }
        return all.subList(0, count);
    }

    private void look(ChunkTiles.Tile tile, Vector3dc point) {
        Look look = looks.computeIfAbsent(tile, _ -> new Look());
        if (look.stamp != tile.stamp || look.from.distance(point) > look.slack) {
            look.stamp = tile.stamp;
            look.from.set(point);
            double slack = Double.POSITIVE_INFINITY;
            for (SharedChunk chunk : tile.chunks) {
                slack = Math.min(slack, levels.slack(Levels.distance(point, chunk.coord)));
                review.accept(chunk);
            }
            look.slack = Math.max(slack, LEAST_SLACK_METRES);
        }
    }
}
