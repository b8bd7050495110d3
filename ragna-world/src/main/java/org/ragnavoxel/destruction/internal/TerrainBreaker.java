package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.destruction.internal.fracture.Strike;
import org.ragnavoxel.destruction.internal.recipe.CutRecipe;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;

/**
 * Breaks the terrain, one damage at a time in each place. A worker finds what falls in a snapshot;
 * if the terrain is still the same there it loses those voxels to new pieces, and else the search
 * is done again.
 */
final class TerrainBreaker {
    private static final int MOST_FAILURES = 3;

    /** A search that edits have overtaken this often is waited for, so that none can starve it. */
    private static final int MOST_OVERTAKEN = 8;

    private static final int MANY_PIECES = 16;
    private static final int MANY_CELLS = 500_000;

    private static final class Search {
        final PendingDamage damage;
        final TerrainPatch patch;
        Fracture.@Nullable Result result;

        /** Its worker sets it. */
        byte @Nullable [] recipe;

        Search(PendingDamage damage, TerrainPatch patch) {
            this.damage = damage;
            this.patch = patch;
        }
    }

    private final AttachedTerrain terrain;
    private final DamageQueue queue;
    private final LoosePieces pieces;
    private final PhysicsJobs jobs;
    private final DamageDispatcher dispatcher;
    private final SeparateJobs<Search> searches = new SeparateJobs<>();

    TerrainBreaker(AttachedTerrain terrain, DamageQueue queue, DamageDispatcher dispatcher) {
        this.terrain = terrain;
        this.queue = queue;
        this.dispatcher = dispatcher;
        pieces = dispatcher.pieces;
        jobs = dispatcher.simulation.jobs;
    }

    Stream<TerrainPatch> patches() {
        return searches.all().stream().map(search -> search.patch);
    }

    /** Lists the blocks that edits have replaced, whose searches have yet to take effect. */
    void forEachReplaced(BiConsumer<Author, VoxelVolume> block) {
        Stream.concat(searches.all().stream().map(search -> search.damage), queue.stream())
                .filter(PendingDamage::needsSearch)
                .forEach(
                        damage ->
                                damage.forEachReplaced(
                                        cells -> block.accept(damage.author, cells)));
    }

    void step() {
        searches.step();
    }

    /** Applies what has been found, and starts the next searches. */
    void update(double dustCubicMetres) {
        for (Search search : searches.all()) {
            if (search.result != null && searches.mayFinish(search)) {
                commit(search, search.result);
                // The order of the next ones must not depend on how many end in one update.
                startSearches(dustCubicMetres);
            }
        }
        startSearches(dustCubicMetres);
    }

    boolean isSettled() {
        return searches.isEmpty() && queue.isEmpty();
    }

    /** Returns whether no damage that has yet to take effect can reach some voxels. */
    boolean isSettledIn(Box voxels) {
        return !searches.reaches(voxels) && !queue.reaches(voxels);
    }

    /** Returns whether it has fallen so far behind the edits that it must be waited for. */
    boolean isOverdue() {
        return queue.isOverfull()
                || (!searches.isEmpty()
                        && searches.all().stream()
                                .anyMatch(each -> each.damage.overtaken >= MOST_OVERTAKEN));
    }

    private void startSearches(double dustCubicMetres) {
        while (!queue.isEmpty() && !searches.isFull()) {
            PendingDamage next = queue.poll(searches::reaches);
            if (next == null) {
                return;
            }
            start(next, dustCubicMetres);
        }
    }

    private void start(PendingDamage damage, double dustCubicMetres) {
        if (!damage.begun && damage instanceof StrikeDamage blow && !blow.followsFromMotion()) {
            dispatcher.setOff(blow);
        }
        damage.begun = true;
        TerrainSnapshot snapshot = damage.surroundings(terrain.voxels);
        var started = new Search(damage, new TerrainPatch(terrain.voxels));
        searches.add(started, damage.reach());
        jobs.run(
                true,
                () -> {
                    Fracture fracture =
                            Fracture.ofWorld(
                                    snapshot, terrain.materials, damage.voxels, jobs.system());
                    damage.applyTo(fracture, terrain.materials, snapshot.level());
                    Fracture.Result result = fracture.finish(dustCubicMetres, pieces::expect);
                    started.recipe = result.blocks().isEmpty() ? null : describe(snapshot, result);
                    return result;
                },
                result -> {
                    started.patch.setBlocks(result.blocks());
                    started.result = result;
                },
                () -> fail(started));
    }

    private byte @Nullable [] describe(TerrainSnapshot before, Fracture.Result result) {
        return pieces.describe(
                () ->
                        CutRecipe.ofTerrain(
                                before, terrain.materials, result.blocks(), result.fragments()));
    }

    private void commit(Search found, Fracture.Result result) {
        PendingDamage damage = found.damage;
        TerrainPatch patch = found.patch;
        if (!patch.isSubmitted() && (patch.isOutdated() || !damage.needsSearch())) {
            searches.remove(found);
            damage.overtaken++;
            queue.addFirst(damage);
            return;
        }
        // Finding nothing is worth a place in the history only if an undo can change the answer.
        if (result.blocks().isEmpty() && !queue.wasFollowed(damage)) {
            searches.remove(found);
            damage.resolved = true;
            return;
        }
        if (patch.awaitsWorkers()) {
            return;
        }
        try {
            if (!patch.isSubmitted()) {
                submit(damage, patch, result, found.recipe);
            }
            patch.throwFailure();
        } catch (RuntimeException failure) {
            fail(found);
            throw failure;
        }
        if (!patch.awaitsWorkers()) {
            searches.remove(found);
        }
    }

    private void submit(
            PendingDamage damage,
            TerrainPatch patch,
            Fracture.Result result,
            byte @Nullable [] recipe) {
        List<Piece> freed = new ArrayList<>();
        for (Fragment fragment : result.fragments()) {
            var piece = new Piece(fragment.solid(), damage.author, false);
            piece.pose.position.set(fragment.position());
            piece.patternOrigin.set(fragment.origin());
            freed.add(piece);
        }
        var transfer =
                new Transfer(
                                pieces,
                                terrain.voxels,
                                List.of(),
                                freed,
                                result.dustCells(),
                                result.destroyedCells())
                        .describedBy(recipe)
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
                            if (freed.size() >= MANY_PIECES) {
                                terrain.ground.builds.yieldToPicture(true);
                            } else if (freed.stream().anyMatch(TerrainBreaker::isSlowToMesh)) {
                                terrain.ground.builds.yieldToPicture(false);
                            }
                            dispatcher.reports.add(
                                    damage.cause(),
                                    damage.author,
                                    damage.speed(),
                                    null,
                                    result.broken(),
                                    terrain.materials,
                                    CellFrame.ofTerrain(terrain.voxels.finestLevel()));
                        }));
    }

    private static boolean isSlowToMesh(Piece piece) {
        return piece.shape.count() >= MANY_CELLS;
    }

    private static void launch(List<Piece> freed, PendingDamage damage) {
        Strike strike = damage instanceof StrikeDamage blow ? blow.strike : null;
        Vector3d side = strike == null ? new Vector3d() : DamageImpulse.openSide(strike, freed);
        for (Piece piece : freed) {
            Body body = piece.prepareBody();
            body.interlocked = damage instanceof CrackDamage;
            if (!(damage instanceof CrackDamage)) {
                DamageImpulse.topple(body, piece.shape);
            }
            if (strike != null) {
                DamageImpulse.push(body, strike, new Vector3d(), side);
            }
        }
    }

    private void fail(Search search) {
        searches.remove(search);
        PendingDamage damage = search.damage;
        if (++damage.failures < MOST_FAILURES) {
            queue.addFirst(damage);
        }
    }
}
