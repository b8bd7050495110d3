package org.ragnavoxel.destruction.internal;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.PieceCracks;
import org.ragnavoxel.destruction.internal.load.PieceFall;
import org.ragnavoxel.destruction.internal.load.PieceLoad;
import org.ragnavoxel.physics.internal.body.Body;

/**
 * Works out how a large piece will break while it still falls. That takes the workers about as long
 * as the fall, and the piece would else lie whole for that time. The result is used only if it then
 * lands where it was expected to, and about as hard.
 */
final class LandingForecast {
    private static final double LEAST_SPEED_SHARE = 0.6;

    // It may land this far from where it was expected, and further by a share of its radius.
    private static final double ERROR_METRES = 0.3;
    private static final double ERROR_SHARE = 0.1;

    private final Piece piece;
    private final LoadScheduler load;
    private final PieceSplitter splitter;
    private final int coarseness;
    private @Nullable PieceLoad expected;
    private PieceSplitter.@Nullable Split split;
    private PieceSplitter.@Nullable Jolt arrival;
    private boolean working = true;
    private boolean dropped;

    LandingForecast(Piece piece, PieceFall fall, LoadScheduler load, PieceSplitter splitter) {
        this.piece = piece;
        this.load = load;
        this.splitter = splitter;
        piece.foreseen = true;
        coarseness = splitter.budget.allow(List.of(piece));
        load.findLanding(fall, this::solve);
    }

    /** Returns whether the piece is on its way to a landing. */
    boolean expectsLanding() {
        return expected != null;
    }

    boolean isWorking() {
        return working;
    }

    /** Returns whether it has no job under way, and holds nothing. */
    boolean isOver() {
        return !working && split == null;
    }

    /** Takes the piece over if this is the landing that was expected, and it may break. */
    void offer(Body body, Vector3dc lost, Vector3dc spinLost) {
        if (expected != null
                && !piece.busy
                && arrival == null
                && (working || split != null)
                && lost.length() + body.radius() * spinLost.length()
                        > LEAST_SPEED_SHARE * expected.speed()
                && body.pose.distance(expected.pose(), body.radius())
                        < ERROR_METRES + ERROR_SHARE * body.radius()) {
            piece.busy = true;
            arrival = splitter.joltOf(lost, spinLost);
            if (!working) {
                finish(split);
            }
        }
    }

    /** Lets go of what it has prepared, unless the piece has landed. */
    void drop() {
        if (arrival == null) {
            dropped = true;
            if (split != null) {
                finish(split);
            }
        }
    }

    private void solve(@Nullable PieceLoad landing) {
        expected = landing;
        if (landing == null || dropped) {
            finish(null);
        } else {
            load.solveAhead(landing, coarseness, cracks -> prepare(cracks, landing.speed()));
        }
    }

    private void prepare(@Nullable PieceCracks cracks, double speed) {
        if (cracks == null || dropped) {
            finish(null);
        } else {
            splitter.prepare(
                    piece, new PieceHit.Cracked(cracks, piece.author, speed), this::finish);
        }
    }

    private void finish(PieceSplitter.@Nullable Split result) {
        working = false;
        split = null;
        if (result == null) {
            piece.busy &= arrival == null;
            arrival = null;
        } else if (arrival != null) {
            splitter.swapIn(result.after(arrival));
        } else if (dropped) {
            result.discard();
        } else {
            split = result;
        }
        piece.foreseen = split != null;
    }
}
