package org.ragnavoxel.net.internal.liquid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.Fall;
import org.ragnavoxel.liquid.internal.Side;
import org.ragnavoxel.liquid.internal.TileCells;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;

/** A tile on a client, which moves from how it last looked to its newest image. */
final class ShownTile {
    /** A way takes a little longer than the last image did, so that a late one causes no halt. */
    private static final double SLACK = 1.25;

    /** Falls with one of these are taken to be the same. */
    private record Outlet(int columnX, int columnZ, @Nullable Side towards) {
        static Outlet of(Fall fall) {
            return new Outlet(
                    (int) Math.floor(fall.x()) >> TileKey.COLUMN_LEVEL,
                    (int) Math.floor(fall.z()) >> TileKey.COLUMN_LEVEL,
                    fall.towards());
        }
    }

    final TileImage image;
    TileState state;

    private final double serverSeconds;
    private final TileState target;
    private final TileCells from;
    private final List<Fall> fallsFrom = new ArrayList<>();
    private final double seconds;
    private double passed;

    /** Takes the server's time of the image, and the tile as it has been shown so far. */
    ShownTile(int liquid, TileImage image, double serverSeconds, @Nullable ShownTile last) {
        this.image = image;
        this.serverSeconds = serverSeconds;
        target =
                new TileState(
                        liquid,
                        image.box,
                        image.lively,
                        image.toCells(),
                        image.falls.toFalls(image.box));
        state = target;
        if (last == null) {
            from = target.cells;
            seconds = 0;
            return;
        }
        double gap =
                Math.clamp(
                        serverSeconds - last.serverSeconds,
                        Frames.BEAT_SECONDS,
                        Frames.LONGEST_SECONDS);
        // A tile that has been calm for long is not slow to move for that.
        seconds =
                SLACK
                        * (last.image.lively
                                ? Math.min(gap, 2 * last.seconds + Frames.BEAT_SECONDS)
                                : Frames.BEAT_SECONDS);
        from = image.toCells();
        int[] match = image.shape.match(last.image.shape);
        for (int cell = 0; cell < match.length; cell++) {
            if (match[cell] >= 0) {
                from.copy(cell, last.state.cells, match[cell], last.state.minY - target.minY);
            }
        }
        Map<Outlet, Deque<Fall>> earlier = new HashMap<>();
        last.state.falls.forEach(
                fall ->
                        earlier.computeIfAbsent(Outlet.of(fall), _ -> new ArrayDeque<>())
                                .add(fall));
        for (Fall fall : target.falls) {
            Deque<Fall> same = earlier.get(Outlet.of(fall));
            fallsFrom.add(same == null || same.isEmpty() ? fall : same.remove());
        }
    }

    /** Lets time pass, and returns whether it has a new state. */
    boolean advance(double time) {
        if (passed >= seconds) {
            return false;
        }
        passed += time;
        state = passed >= seconds ? target : between(passed / seconds);
        return true;
    }

    private TileState between(double share) {
        List<Fall> falls = new ArrayList<>(fallsFrom.size());
        for (int i = 0; i < fallsFrom.size(); i++) {
            falls.add(fallsFrom.get(i).lerp(target.falls.get(i), share));
        }
        return new TileState(
                target.id, image.box, true, target.cells.after(from, (float) share), falls);
    }
}
