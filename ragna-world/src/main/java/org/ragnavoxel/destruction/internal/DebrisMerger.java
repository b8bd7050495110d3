package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.merge.PieceRasteriser;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.MaterialTable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.Patch;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.query.ChunkBounds;

/**
 * Stamps pieces back into the terrain: the oldest while there are too many, a batch at a time on a
 * worker, and all of them at the end. A piece stays in the picture until its voxels are.
 */
final class DebrisMerger {
    private static final int PIECES_A_BATCH = 64;

    /** Moving pieces are taken too once there are twice the maximum, and at least this many. */
    private static final int FEWEST_OVERFLOWING = 256;

    private static final int PIECES_AN_OVERFLOW = 1024;
    private static final double BATCH_METRES = 12;
    private static final int STEPS_BETWEEN_BATCHES = 10;

    /** A resting piece is let down by at most the colliders' error, and a flying one this far. */
    private static final double RESTING_DROP_METRES = 0.1;

    private static final double FLYING_DROP_METRES = 100;

    /** A piece this far under a scene's floor is lost. */
    private static final double VOID_METRES = 100;

    private record Load(VoxelShape solid, BodyPose pose, double drop) {}

    private static final class Batch {
        final List<Piece> pieces;
        final List<Load> loads = new ArrayList<>();
        final TerrainSnapshot snapshot;
        @Nullable Patch patch;
        long lost;

        Batch(List<Piece> pieces, AttachedTerrain terrain) {
            this.pieces = pieces;
            snapshot = new TerrainSnapshot(terrain.cells);
            for (Piece piece : pieces) {
                Body body = piece.body;
                double drop = body.asleep ? RESTING_DROP_METRES : FLYING_DROP_METRES;
                loads.add(new Load(piece.solid, new BodyPose().set(body.pose), drop));
                snapshot.including(
                        terrain.cells,
                        AttachedTerrain.voxelsAround(body.pose.position, 2 * body.radius() + 8));
            }
            loads.sort(Comparator.comparingDouble(load -> load.pose.position.y));
        }

        Patch rasterise(MaterialTable materials) {
            var rasteriser = new PieceRasteriser(snapshot, materials);
            loads.forEach(load -> rasteriser.add(load.solid, load.pose, load.drop));
            lost = rasteriser.lostCells();
            return new Patch(snapshot, rasteriser.blocks());
        }
    }

    private final AttachedTerrain terrain;
    private final LoosePieces loose;
    private final PhysicsJobs jobs;
    private @Nullable Batch batch;
    private long steps;

    DebrisMerger(AttachedTerrain terrain, LoosePieces loose, PhysicsJobs jobs) {
        this.terrain = terrain;
        this.loose = loose;
        this.jobs = jobs;
    }

    /** Counts a step, and now and then starts on the pieces that are too many. */
    void step(int maxDebris) {
        if (++steps % STEPS_BETWEEN_BATCHES != 0) {
            return;
        }
        dropFallen();
        loose.pieces.sort(Comparator.comparing(piece -> piece.body, Body.ORDER));
        int excess = loose.pieces.size() - maxDebris;
        int overflow = loose.pieces.size() - Math.max(2 * maxDebris, FEWEST_OVERFLOWING);
        if (batch == null && overflow > 0) {
            start(choose(Math.min(overflow, PIECES_AN_OVERFLOW), _ -> true));
        } else if (batch == null && excess > 0) {
            List<Piece> chosen =
                    choose(
                            Math.min(excess, PIECES_A_BATCH),
                            piece -> isAtRest(piece.body) && touchesGround(piece));
            start(chosen.isEmpty() ? choose(1, piece -> piece.body.asleep) : chosen);
        }
    }

    void update() {
        Batch now = batch;
        if (now == null || now.patch == null) {
            return;
        }
        Patch patch = now.patch;
        if (!patch.isStarted() && !terrain.isBusy(patch)) {
            if (terrain.isOutdated(patch)
                    || now.pieces.stream()
                            .anyMatch(piece -> piece.body.closed || !piece.hits.isEmpty())) {
                end(now);
                return;
            }
            terrain.apply(patch);
        }
        if (patch.isStarted()
                && !patch.isUnderWay()
                && (loose.flushing || patch.version() <= terrain.cells.shownVersion())) {
            end(now);
            patch.throwFailure();
        }
    }

    boolean isSettled() {
        return batch == null;
    }

    /** Returns whether it waits for an edit that the terrain's workers are making. */
    boolean awaitsEdit() {
        Patch patch = batch == null ? null : batch.patch;
        return patch != null && !patch.isApplied() && (patch.isUnderWay() || terrain.isBusy(patch));
    }

    /**
     * Stamps every piece back, and waits for that. No job may be under way.
     *
     * @param finishEdits makes the edits that the terrain has left to its workers
     */
    void stampAll(Runnable finishEdits) {
        if (batch != null) {
            end(batch);
        }
        loose.pieces.removeIf(piece -> piece.body.closed);
        if (loose.pieces.isEmpty()) {
            return;
        }
        var all = new Batch(List.copyOf(loose.pieces), terrain);
        Patch patch = all.rasterise(terrain.materials);
        if (terrain.isBusy(patch)) {
            finishEdits.run();
            stampAll(finishEdits);
            return;
        }
        terrain.apply(patch);
        if (patch.isUnderWay()) {
            finishEdits.run();
        }
        patch.throwFailure();
        retire(all, terrain.cells.version());
        loose.pieces.clear();
    }

    private void dropFallen() {
        ChunkBounds limits = terrain.cells.limits();
        for (Piece piece : limits == null ? List.<Piece>of() : List.copyOf(loose.pieces)) {
            if (piece.isLoose() && piece.body.max.y < -VOID_METRES) {
                loose.dust += piece.solid.count();
                loose.remove(piece);
            }
        }
    }

    /** Chooses the oldest pieces that pass a test and lie together. */
    private List<Piece> choose(int most, Predicate<Piece> test) {
        List<Piece> chosen = new ArrayList<>();
        for (Piece piece : loose.pieces) {
            Piece first = chosen.isEmpty() ? piece : chosen.getFirst();
            if (chosen.size() < most
                    && piece.isLoose()
                    && piece.hits.isEmpty()
                    && first.body.pose.position.distance(piece.body.pose.position) < BATCH_METRES
                    && test.test(piece)) {
                chosen.add(piece);
            }
        }
        return chosen;
    }

    /** Each batch wakes the heap that it is taken from, which must not hold up the next. */
    private static boolean isAtRest(Body body) {
        return body.asleep || body.sleepDetector.isInPlace();
    }

    private boolean touchesGround(Piece piece) {
        var point = new Vector3d();
        for (float[] hull : piece.solid.hulls()) {
            for (int i = 0; i < hull.length; i += 3) {
                piece.body.toWorld(point.set(hull[i], hull[i + 1], hull[i + 2]), point);
                if (point.y < piece.body.pose.position.y
                        && terrain.ground.isHard(point.x, point.y - RESTING_DROP_METRES, point.z)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void start(List<Piece> pieces) {
        if (pieces.isEmpty()) {
            return;
        }
        var started = new Batch(pieces, terrain);
        batch = started;
        terrain.watchers++;
        for (Piece piece : pieces) {
            piece.busy = true;
            piece.body.pinned = true;
        }
        jobs.run(
                false,
                () -> started.rasterise(terrain.materials),
                patch -> started.patch = patch,
                () -> end(started));
    }

    private void end(Batch done) {
        batch = null;
        terrain.watchers--;
        if (done.patch != null && done.patch.isApplied()) {
            retire(done, done.patch.version());
            return;
        }
        for (Piece piece : done.pieces) {
            piece.busy = false;
            piece.body.pinned = false;
            piece.body.disturb();
        }
    }

    private void retire(Batch done, long version) {
        loose.stamped += done.pieces.size();
        loose.dust += done.lost;
        for (Piece piece : done.pieces) {
            piece.body.lingers = piece.body.pinned;
            piece.body.needGround(version);
            loose.remove(piece);
        }
    }
}
