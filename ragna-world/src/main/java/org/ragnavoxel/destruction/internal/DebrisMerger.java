package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.merge.MaterialMapping;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Merges pieces into the terrain: the oldest while there are too many, a batch at a time in each
 * place on a worker, and all of them on request. A batch has one author, whose undo history it
 * joins.
 */
final class DebrisMerger {
    private static final int PIECES_A_BATCH = 64;

    /** Moving pieces are taken too once there are twice the maximum, and at least this many. */
    private static final int FEWEST_OVERFLOWING = 256;

    private static final int PIECES_AN_OVERFLOW = 1024;
    private static final double BATCH_METRES = 12;

    /**
     * Batches that start this far apart seldom write the same blocks, which would cost one its
     * turn.
     */
    private static final double APART_METRES = 3 * BATCH_METRES;

    /** Besides the excess, this many of the oldest pieces are looked at. */
    private static final int SPARE_CANDIDATES = 1024;

    /** On a server there is an excess each time, and looking at more would show in its ticks. */
    private static final int SPARE_CANDIDATES_OF_MANY = 256;

    private static final double FLUSH_METRES = 128;
    private static final int STEPS_BETWEEN_BATCHES = 10;

    // Each batch has the ground around it rebuilt. So for this many steps, one waits while it
    // would be small, or while many pieces move and the cores are needed for them.
    private static final int MOST_STEPS_WAITED = 12 * STEPS_BETWEEN_BATCHES;
    private static final int SMALL_BATCH = 32;
    private static final int MANY_MOVING = 200;
    private static final int MANY_FOCI = 16;

    /** A piece this far under a scene's floor is lost. */
    private static final double VOID_METRES = 100;

    private final AttachedTerrain terrain;
    private final LoosePieces pieces;
    private final PhysicsJobs jobs;
    private final MaterialMapping mapping;
    private final SeparateJobs<MergeBatch> batches = new SeparateJobs<>();
    private long steps;

    DebrisMerger(AttachedTerrain terrain, LoosePieces pieces, PhysicsJobs jobs) {
        this.terrain = terrain;
        this.pieces = pieces;
        this.jobs = jobs;
        mapping = new MaterialMapping(terrain.materials, terrain.voxels.finestLevel());
    }

    Stream<TerrainPatch> patches() {
        return batches.all().stream().map(batch -> batch.patch);
    }

    /** Counts a step, and now and then starts on the pieces that are too many. */
    void step(int maxDebris) {
        batches.step();
        if (++steps % STEPS_BETWEEN_BATCHES != 0) {
            return;
        }
        if (terrain.voxels.limits().isPresent() && pieces.anyBelow(-VOID_METRES)) {
            pieces.all().forEach(this::dropIfFallen);
        }
        if (pieces.count() <= maxDebris) {
            return;
        }
        List<Body> bodies = pieces.freeBodies();
        bodies.removeIf(body -> body.pinned);
        int excess = bodies.size() - maxDebris;
        int overflow = overflowOf(bodies.size(), maxDebris);
        if (excess <= 0) {
            return;
        }
        boolean many = terrain.voxels.foci().size() >= MANY_FOCI;
        // Among many players something always moves.
        if (overflow <= 0
                && !many
                && steps % MOST_STEPS_WAITED != 0
                && (bodies.stream().filter(Body::isMoving).count() > MANY_MOVING
                        || bodies.stream().filter(Body::hasSettled).count()
                                < Math.min(excess, SMALL_BATCH))) {
            return;
        }
        int most = excess + (many ? SPARE_CANDIDATES_OF_MANY : SPARE_CANDIDATES);
        List<Piece> simulated = new ArrayList<>();
        for (Body body : bodies) {
            if (simulated.size() < most
                    && (overflow > 0 || body.hasSettled())
                    && !batches.reaches(VoxelBoxes.around(body.pose.position, 1))) {
                Piece piece = pieces.find(Objects.requireNonNull(body.entity));
                if (piece != null && piece.body != null) {
                    simulated.add(piece);
                }
            }
        }
        if (!discardFrom(simulated, excess, overflow > 0)) {
            startBatches(simulated, excess, overflow);
        }
    }

    private void startBatches(List<Piece> oldestFirst, int excess, int overflow) {
        int left = overflow > 0 ? overflow : excess;
        while (left > 0 && !batches.isFull()) {
            List<Piece> chosen =
                    overflow > 0
                            ? choose(
                                    oldestFirst,
                                    Math.min(left, PIECES_AN_OVERFLOW),
                                    BATCH_METRES,
                                    _ -> true)
                            : choose(
                                    oldestFirst,
                                    Math.min(left, PIECES_A_BATCH),
                                    BATCH_METRES,
                                    this::liesOnGround);
            if (chosen.isEmpty()) {
                chosen = choose(oldestFirst, 1, BATCH_METRES, piece -> bodyOf(piece).asleep);
            }
            if (chosen.isEmpty()) {
                return;
            }
            start(chosen, overflow > 0);
            left -= chosen.size();
            Vector3d taken = chosen.getFirst().pose.position;
            oldestFirst.removeIf(piece -> piece.pose.position.distance(taken) < APART_METRES);
        }
    }

    private static Box placeOf(Piece piece, double metres) {
        return VoxelBoxes.around(piece.pose.position, metres + 1);
    }

    /** Where there is no terrain to merge them into, turns the excess pieces of objects to dust. */
    static void discardExcess(LoosePieces pieces, int maxDebris) {
        if (pieces.count() <= maxDebris) {
            return;
        }
        List<Body> bodies = pieces.freeBodies();
        int left = bodies.size();
        int fewest = Math.max(maxDebris, left - PIECES_A_BATCH);
        for (Body body : bodies) {
            if (left > fewest && (body.asleep || overflowOf(left, maxDebris) > 0)) {
                Piece piece = pieces.find(Objects.requireNonNull(body.entity));
                if (piece != null && piece.ofObject && !piece.busy) {
                    turnToDust(pieces, piece, null);
                    left--;
                }
            }
        }
    }

    private static int overflowOf(int count, int maxDebris) {
        return count - Math.max(2 * maxDebris, FEWEST_OVERFLOWING);
    }

    void update() {
        for (MergeBatch batch : batches.all()) {
            if (batch.result != null && batches.mayFinish(batch)) {
                update(batch, batch.result);
            }
        }
    }

    private void update(MergeBatch now, MergeBatch.Result result) {
        TerrainPatch patch = now.patch;
        boolean waits = false;
        try {
            if (!patch.isSubmitted() && (patch.isOutdated() || now.isDisturbed())) {
                return;
            }
            if (!patch.isSubmitted() && !patch.awaitsWorkers()) {
                now.submit(result);
            }
            patch.throwFailure();
            waits = patch.awaitsWorkers();
        } finally {
            if (!waits) {
                end(now);
            }
        }
    }

    boolean isSettled() {
        return batches.isEmpty();
    }

    /**
     * Rasterises some pieces that lie together on this thread, for the next update to merge.
     *
     * @return false if none is left that the terrain can take
     */
    boolean prepareFlush() {
        List<Piece> chosen = choose(pieces.all(), Integer.MAX_VALUE, FLUSH_METRES, _ -> true);
        if (!chosen.isEmpty()) {
            var all = new MergeBatch(terrain, pieces, chosen);
            try {
                all.take(all.rasterise());
                batches.add(all, placeOf(chosen.getFirst(), FLUSH_METRES));
            } finally {
                if (all.result == null) {
                    end(all);
                }
            }
        }
        return !chosen.isEmpty();
    }

    private void dropIfFallen(Piece piece) {
        if (!piece.busy && piece.body != null && piece.body.max.y < -VOID_METRES) {
            turnToDust(piece);
        }
    }

    private void turnToDust(Piece piece) {
        turnToDust(pieces, piece, terrain.voxels);
    }

    private static void turnToDust(LoosePieces pieces, Piece piece, @Nullable VoxelWorld history) {
        new Transfer(pieces, null, List.of(piece), List.of(), piece.shape.count(), 0)
                .make(history, DestructionCauses.MERGE, piece.author);
    }

    private boolean canMerge(Piece piece) {
        return mapping.fits(piece.shape) && (piece.scale == 1 || !piece.ofObject);
    }

    /** What has come off objects and cannot be merged would else pile up for good. */
    private boolean discardFrom(List<Piece> oldestFirst, int most, boolean evenMoving) {
        List<Piece> spent =
                oldestFirst.stream()
                        .filter(piece -> piece.ofObject && !piece.busy && !canMerge(piece))
                        .filter(piece -> evenMoving || bodyOf(piece).asleep)
                        .limit(Math.min(most, PIECES_A_BATCH))
                        .toList();
        spent.forEach(this::turnToDust);
        return !spent.isEmpty();
    }

    /** Chooses the first pieces that pass a test, have one author and lie together. */
    private List<Piece> choose(List<Piece> among, int most, double metres, Predicate<Piece> test) {
        List<Piece> chosen = new ArrayList<>();
        for (Piece piece : among) {
            Piece first = chosen.isEmpty() ? piece : chosen.getFirst();
            if (chosen.size() < most
                    && !piece.busy
                    && piece.hits.isEmpty()
                    && first.author.equals(piece.author)
                    && first.pose.position.distance(piece.pose.position) < metres
                    && canMerge(piece)
                    && test.test(piece)) {
                chosen.add(piece);
            }
        }
        return chosen;
    }

    private boolean liesOnGround(Piece piece) {
        Body body = bodyOf(piece);
        // Each batch wakes the heap that it is taken from, which must not hold up the next.
        if (!body.hasSettled()) {
            return false;
        }
        var point = new Vector3d();
        for (float[] hull : piece.shape.hulls()) {
            for (int i = 0; i < hull.length; i += 3) {
                piece.pose.toWorld(point.set(hull[i], hull[i + 1], hull[i + 2]), point);
                if (point.y < piece.pose.position.y
                        && terrain.ground.tiles.isHard(
                                point.x, point.y - MergeBatch.RESTING_DROP_METRES, point.z)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void start(List<Piece> chosen, boolean urgent) {
        var started = new MergeBatch(terrain, pieces, chosen);
        batches.add(started, placeOf(chosen.getFirst(), APART_METRES));
        for (Piece piece : chosen) {
            bodyOf(piece).pinned = true;
            started.pinned.add(bodyOf(piece));
        }
        jobs.run(urgent, started::rasterise, started::take, () -> end(started));
    }

    private void end(MergeBatch done) {
        batches.remove(done);
        done.members.forEach(piece -> piece.busy = false);
        for (Body body : done.pinned) {
            if (!body.closed) {
                body.pinned = false;
                body.disturb();
            }
        }
    }

    private static Body bodyOf(Piece piece) {
        return Objects.requireNonNull(piece.body);
    }
}
