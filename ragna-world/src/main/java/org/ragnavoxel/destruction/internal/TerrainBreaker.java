package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.Patch;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Breaks the terrain, one damage at a time. A worker finds what falls in a snapshot; if the world
 * is still the same there it loses those voxels, and else the search is done again. The hole is
 * kept out of the picture until the pieces can be drawn, and they appear in the frame that it does.
 */
final class TerrainBreaker {
    /** A piece may fall for this many steps before it is shown, which saves a frame or two. */
    private static final int HEAD_START_STEPS = 3;

    /** What a search has found, on its way from the terrain to being entities. */
    private static final class Handover {
        final Damage damage;
        final Patch patch;
        final List<Piece> pieces = new ArrayList<>();
        final long dust;
        long hiddenVersion = Long.MAX_VALUE;
        boolean released;
        int frames;

        Handover(Damage damage, TerrainSnapshot basis, Fracture.Result result) {
            this.damage = damage;
            patch = new Patch(basis, result.blocks());
            dust = result.dustCells();
            for (Fragment fragment : result.fragments()) {
                var piece = new Piece(fragment.solid(), new Home(fragment));
                piece.body.pose.position.set(fragment.position());

                pieces.add(piece);
            }
        }
    }

    private final AttachedTerrain terrain;
    private final LoosePieces loose;
    private final Simulation simulation;
    private final PhysicsJobs jobs;
    private final ArrayDeque<Damage> queue = new ArrayDeque<>();
    private final List<Handover> appearing = new ArrayList<>();
    private @Nullable Handover found;
    private boolean searching;

    TerrainBreaker(
            AttachedTerrain terrain, LoosePieces loose, Simulation simulation, PhysicsJobs jobs) {
        this.terrain = terrain;
        this.loose = loose;
        this.simulation = simulation;
        this.jobs = jobs;
    }

    void add(Explosion blast) {
        queue.add(new Damage(blast));
    }

    /** Applies what has been found, shows what can be shown, and starts the next search. */
    void update(double dustCubicMetres) {
        if (found != null && commit(found)) {
            Patch patch = found.patch;
            found = null;
            terrain.watchers--;
            patch.throwFailure();
        }
        terrain.hear(this::edited);
        show();
        if (!searching && found == null && !queue.isEmpty()) {
            search(queue.remove(), dustCubicMetres);
        }
    }

    /** Returns whether all damage is dealt with, though its pieces may wait to be drawn. */
    boolean isIdle() {
        return !searching && found == null && queue.isEmpty();
    }

    boolean isSettled() {
        return isIdle() && appearing.isEmpty();
    }

    /** Returns whether it waits for an edit that the terrain's workers are making. */
    boolean awaitsEdit() {
        return found != null && (found.patch.isUnderWay() || terrain.isBusy(found.patch));
    }

    /** Drops the damage that is left, and hides nothing any more. No job may be under way. */
    void cancel() {
        if (found != null) {
            if (found.patch.isApplied()) {
                release(found);
            }
            found = null;
            terrain.watchers--;
        }
        queue.clear();
        appearing.clear();
        terrain.cells.hideFrom(Long.MAX_VALUE);
    }

    private void edited(AttachedTerrain.News news) {
        loose.removeReturned(news);
        if (news.breaks()
                && !news.restores()
                && (queue.isEmpty() || !queue.getLast().absorb(news.edit()))) {
            queue.add(new Damage(news.edit()));
        }
    }

    private void search(Damage damage, double dustCubicMetres) {
        Explosion blast = damage.blast;
        if (blast != null && !damage.begun) {
            loose.blast(blast);
            BlastImpulse.pushAll(simulation.bodies, blast);
        }
        damage.begun = true;
        TerrainSnapshot snapshot = damage.surroundings(terrain.cells);
        Consumer<VoxelVolume> meshEarly = loose.earlyMesher();
        searching = true;
        terrain.watchers++;
        jobs.run(
                true,
                () ->
                        new Handover(
                                damage,
                                snapshot,
                                damage.search(snapshot, terrain.materials, jobs.system())
                                        .finish(dustCubicMetres, meshEarly)),
                result -> {
                    searching = false;
                    found = result;
                },
                () -> {
                    searching = false;
                    terrain.watchers--;
                });
    }

    /** Takes a result out of the terrain, and returns whether it is done with. */
    private boolean commit(Handover handover) {
        Patch patch = handover.patch;
        if (patch.isEmpty()) {
            return true;
        }
        if (!patch.isStarted()) {
            if (terrain.isBusy(patch)) {
                return false;
            }
            if (terrain.isOutdated(patch)) {
                queue.addFirst(handover.damage);
                return true;
            }
            handover.hiddenVersion = terrain.cells.version() + 1;
            terrain.apply(patch);
            appearing.add(handover);
        }
        if (patch.isApplied()) {
            release(handover);
        } else if (!patch.isUnderWay()) {
            appearing.remove(handover);
        }
        return !patch.isUnderWay();
    }

    private void release(Handover handover) {
        Explosion blast = handover.damage.blast;
        Vector3d side =
                blast == null ? new Vector3d() : BlastImpulse.openSide(blast, handover.pieces);
        for (Piece piece : handover.pieces) {
            Body body = piece.body;
            body.headStart = HEAD_START_STEPS;
            body.needGround(handover.patch.version());
            body.measure();
            BlastImpulse.topple(piece);
            if (blast != null) {
                BlastImpulse.push(body, blast, side);
            }
            simulation.add(body);
        }
        handover.released = true;
        loose.pieces.addAll(handover.pieces);
        loose.broken += handover.pieces.size();
        loose.dust += handover.dust;
    }

    private void show() {
        long hidden = Long.MAX_VALUE;
        for (Handover handover : appearing) {
            boolean ready =
                    loose.prepare(handover.pieces)
                            || ++handover.frames > LoosePieces.PATIENCE_FRAMES;
            if (!ready || !handover.released) {
                hidden = Math.min(hidden, handover.hiddenVersion);
            }
        }
        terrain.cells.hideFrom(hidden);
        while (!appearing.isEmpty()
                && appearing.getFirst().hiddenVersion < hidden
                && appearing.getFirst().patch.version() <= terrain.cells.shownVersion()) {
            appearing.removeFirst().pieces.forEach(loose::show);
        }
    }
}
