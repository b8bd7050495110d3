package org.ragnavoxel.net.internal.liquid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Connection;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Keeps one player's tiles up to date. A tile is sent the more often the nearer it is. */
final class LiquidViewer {
    /** Tiles are sent within this distance, and forgotten a fifth further off. */
    static final double RANGE_METRES = 200;

    /** Within this distance a tile is sent at each beat, and at twice that half as often. */
    private static final double NEAR_METRES = 10;

    private static final double BYTES_A_SECOND = 240_000.0 / Byte.SIZE;

    /** A tile at rest waits no longer for its voxels, whose chunk may never stop changing. */
    private static final double MOST_WAIT_SECONDS = 10;

    /** What the player has of a tile. */
    private static final class Held {
        SharedTile tile;
        @Nullable TileImage image;
        double sentAt = Double.NEGATIVE_INFINITY;

        /** The highest goes first. */
        double urgency;

        Held(SharedTile tile) {
            this.tile = tile;
        }

        int weight() {
            return image == null ? 0 : image.weight();
        }
    }

    private final Peer peer;
    private final Map<TileId, Held> held = new LinkedHashMap<>();

    /** What is to be sent in this beat, the most urgent last. */
    private final List<Held> due = new ArrayList<>();

    private final List<List<SharedTile>> offered = new ArrayList<>();
    private boolean hasTurn;

    /** How many frames may be made that no other player has needed yet. */
    private double mayCode;

    private int weight;
    private double allowance;
    private double allowanceAt = Double.NEGATIVE_INFINITY;

    LiquidViewer(Peer peer) {
        this.peer = peer;
    }

    boolean isEmpty() {
        return held.isEmpty() && offered.isEmpty();
    }

    boolean isBusy() {
        return hasTurn || !due.isEmpty();
    }

    /** Tells of tiles that may be in range, for the next plan. */
    void offer(List<SharedTile> tiles) {
        offered.add(tiles);
    }

    void forgetOffers() {
        offered.clear();
    }

    /** Lets it plan once, and returns about how many tiles that will look at. */
    int takeTurn() {
        hasTurn = true;
        return Math.max(held.size(), offered.stream().mapToInt(List::size).sum());
    }

    private void hold(SharedTile tile) {
        Held known = held.get(tile.id);
        if (known != null) {
            known.tile = tile;
        } else if (held.size() < Frames.MOST_TILES
                && tile.distanceTo(peer.position()) <= RANGE_METRES) {
            held.put(tile.id, new Held(tile));
        }
    }

    /**
     * In its turn, takes back the tiles that are over, and lists those that are due.
     *
     * @param hasVoxels whether the player has the newest voxels in a box
     */
    void plan(double now, Predicate<Box> hasVoxels) {
        if (!hasTurn) {
            return;
        }
        hasTurn = false;
        offered.forEach(tiles -> tiles.forEach(this::hold));
        offered.clear();
        due.clear();
        for (var all = held.values().iterator(); all.hasNext(); ) {
            Held each = all.next();
            SharedTile tile = each.tile;
            double distance = tile.distanceTo(peer.position());
            if (distance > 1.2 * RANGE_METRES
                    || tile.isTooLarge()
                    || (tile.isGone()
                            && (now - tile.goneAt > MOST_WAIT_SECONDS
                                    || hasVoxels.test(tile.state.box())))) {
                all.remove();
                takeBack(each);
            } else if (!tile.isShownBy(each.image)) {
                double interval =
                        Math.min(
                                Frames.BEAT_SECONDS * Math.max(distance / NEAR_METRES, 1),
                                Frames.LONGEST_SECONDS);
                // One that has never been sent is as urgent as one that has waited longest.
                each.urgency =
                        Math.min(now - each.sentAt + Frames.BEAT_SECONDS / 2, 1000) / interval
                                - 1e-6 * distance;
                if (each.urgency >= 1) {
                    due.add(each);
                }
            }
        }
        due.sort(Comparator.comparingDouble(each -> each.urgency));
    }

    /**
     * Sends what is due, as far as the budgets reach.
     *
     * @param share its part of the frames that may be made in this tick, which may be less than one
     */
    void write(double now, double share) {
        mayCode = Math.min(mayCode, 1) + share;
        allowance = Math.min(allowance + BYTES_A_SECOND * (now - allowanceAt), BYTES_A_SECOND / 2);
        allowanceAt = now;
        Connection connection = peer.connection();
        while (!due.isEmpty() && allowance > 0 && connection.budget() > 0) {
            Held next = due.getLast();
            if (!next.tile.hasFrameFor(next.image)) {
                if (mayCode < 1 || next.tile.isTooLarge()) {
                    return;
                }
                mayCode--;
            }
            due.removeLast();
            TileImage image = next.tile.image();
            int more = image.weight() - next.weight();
            if (image != next.image && weight + more <= Frames.MOST_WEIGHT) {
                byte[] frame = next.tile.frameFor(next.image);
                connection.send(Lane.WORLD, Channel.LIQUID, frame);
                allowance -= frame.length;
                weight += more;
                next.image = image;
            }
            next.sentAt = now;
        }
    }

    /** Takes all tiles back, since their terrain is gone. */
    void clear() {
        held.values().forEach(this::takeBack);
        held.clear();
        offered.clear();
        due.clear();
    }

    private void takeBack(Held each) {
        if (each.image != null) {
            weight -= each.weight();
            peer.connection()
                    .send(Lane.WORLD, Channel.LIQUID, Frames.of(Frames.GONE, each.tile.id));
        }
    }
}
