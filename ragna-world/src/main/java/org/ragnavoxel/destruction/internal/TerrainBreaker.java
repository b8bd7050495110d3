package org.ragnavoxel.destruction.internal;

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
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/**
 * Breaks the terrain, one damage at a time. A worker finds what falls in a snapshot; if the terrain
 * is still the same there it loses those voxels to new pieces, and else the search is done again.
 */
final class TerrainBreaker {
    private static final int MOST_FAILURES = 3;

    /** A search that edits have overtaken this often is waited for, so that none can starve it. */
    private static final int MOST_OVERTAKEN = 8;

    private static final class Search {
        final Damage damage;
        final TerrainPatch patch;
        Fracture.@Nullable Result result;

        Search(Damage damage, TerrainPatch patch) {
            this.damage = damage;
            this.patch = patch;
        }
    }

    private final AttachedTerrain terrain;
    private final DamageQueue queue;
    private final LoosePieces pieces;
    private final PhysicsJobs jobs;
    private final Consumer<BlastDamage> onBlast;
    private @Nullable Search search;

    /** Takes what to tell as each blast goes off. */
    TerrainBreaker(
            AttachedTerrain terrain,
            DamageQueue queue,
            LoosePieces pieces,
            PhysicsJobs jobs,
            Consumer<BlastDamage> onBlast) {
        this.terrain = terrain;
        this.queue = queue;
        this.pieces = pieces;
        this.jobs = jobs;
        this.onBlast = onBlast;
    }

    @Nullable TerrainPatch patch() {
        return search == null ? null : search.patch;
    }

    /** Applies what has been found, and starts the next search. */
    void update(double dustCubicMetres) {
        if (search != null && search.result != null) {
            commit(search, search.result);
        }
        Damage next = search == null ? queue.poll() : null;
        if (next != null) {
            start(next, dustCubicMetres);
        }
    }

    boolean isSettled() {
        return search == null && queue.isEmpty();
    }

    /** Returns whether it has fallen so far behind the edits that it must be waited for. */
    boolean isOverdue() {
        return queue.isOverfull() || (search != null && search.damage.overtaken >= MOST_OVERTAKEN);
    }

    private void start(Damage damage, double dustCubicMetres) {
        if (!damage.begun && damage instanceof BlastDamage blast) {
            onBlast.accept(blast);
        }
        damage.begun = true;
        TerrainSnapshot snapshot = damage.surroundings(terrain.voxels);
        var started = new Search(damage, new TerrainPatch(terrain.voxels));
        search = started;
        jobs.run(
                true,
                () -> {
                    Fracture fracture =
                            Fracture.ofWorld(
                                    snapshot, terrain.materials, damage.voxels, jobs.system());
                    damage.applyTo(fracture, snapshot.level());
                    return fracture.finish(dustCubicMetres, pieces::expect);
                },
                result -> {
                    started.patch.setBlocks(result.blocks());
                    started.result = result;
                },
                () -> fail(damage));
    }

    private void commit(Search found, Fracture.Result result) {
        Damage damage = found.damage;
        TerrainPatch patch = found.patch;
        if (!patch.isSubmitted() && (patch.isOutdated() || !damage.needsSearch())) {
            search = null;
            damage.overtaken++;
            queue.addFirst(damage);
            return;
        }
        // Finding nothing is worth a place in the history only if an undo can change the answer.
        if (result.blocks().isEmpty() && !queue.wasFollowed(damage)) {
            search = null;
            damage.resolved = true;
            return;
        }
        if (patch.awaitsWorkers()) {
            return;
        }
        try {
            if (!patch.isSubmitted()) {
                submit(damage, patch, result);
            }
            patch.throwFailure();
        } catch (RuntimeException failure) {
            fail(damage);
            throw failure;
        }
        search = patch.awaitsWorkers() ? found : null;
    }

    private void submit(Damage damage, TerrainPatch patch, Fracture.Result result) {
        List<Piece> freed = new ArrayList<>();
        for (Fragment fragment : result.fragments()) {
            var piece = new Piece(fragment.solid(), damage.author);
            piece.pose.position.set(fragment.position());
            piece.patternOrigin.set(fragment.origin());
            freed.add(piece);
        }
        var transfer =
                new Transfer(pieces, terrain.voxels, List.of(), freed, result.dustCells())
                        .with(queue.resolutionOf(damage));
        patch.submit(
                damage.cause(),
                damage.author,
                transfer.preparedBy(
                        () -> {
                            damage.resolved = true;
                            damage.failures = 0;
                            damage.overtaken = 0;
                            launch(freed, damage);
                            pieces.broken += freed.size();
                        }));
    }

    private static void launch(List<Piece> freed, Damage damage) {
        Explosion blast = damage instanceof BlastDamage blasted ? blasted.blast : null;
        Vector3d side = blast == null ? new Vector3d() : BlastImpulse.openSide(blast, freed);
        for (Piece piece : freed) {
            Body body = piece.prepareBody();
            BlastImpulse.topple(body, piece.shape);
            if (blast != null) {
                BlastImpulse.push(body, blast, side);
            }
        }
    }

    private void fail(Damage damage) {
        search = null;
        if (++damage.failures < MOST_FAILURES) {
            queue.addFirst(damage);
        }
    }
}
