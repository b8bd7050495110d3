package org.ragnavoxel.destruction.internal;

import java.util.List;
import java.util.stream.Stream;
import org.ragnavoxel.destruction.internal.fracture.FractureWarmUp;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.WarmUpDelay;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.VoxelWorld;

/** The round trip of one terrain's voxels: broken off, loose, and merged back. */
public final class TerrainDestruction implements ChangeListener {
    private final VoxelWorld terrain;
    private final GroundColliders ground;
    private final LoosePieces pieces;
    private final PhysicsJobs jobs;
    private final WarmUpDelay warmUpDelay = new WarmUpDelay();
    private final FractureWarmUp warmUp = new FractureWarmUp();
    private final DamageQueue damage;
    private final TerrainBreaker breaker;
    private final PieceSplitter splitter;
    private final DebrisMerger merger;
    private final DamageDispatcher dispatcher;
    private final PhysicsMaterials materials;
    private final LoadScheduler load;
    private final DamageSaving saving;

    TerrainDestruction(AttachedTerrain terrain, DamageDispatcher dispatcher) {
        this.terrain = terrain.voxels;
        this.dispatcher = dispatcher;
        ground = terrain.ground;
        materials = terrain.materials;
        pieces = dispatcher.pieces;
        jobs = dispatcher.simulation.jobs;
        splitter = dispatcher.splitter;
        damage = new DamageQueue(terrain);
        merger = new DebrisMerger(terrain, pieces, jobs);
        breaker = new TerrainBreaker(terrain, damage, dispatcher);
        load = new LoadScheduler(terrain, dispatcher, damage);
        saving = new DamageSaving(pieces.world(), terrain);
    }

    /** Sets whether later edits are searched. */
    void setFracturing(boolean on) {
        terrain.publish();
        damage.fracturing = on;
    }

    void add(PendingDamage next) {
        terrain.publish();
        damage.add(next);
    }

    public LoadScheduler load() {
        return load;
    }

    PhysicsMaterials materials() {
        return materials;
    }

    /** Returns how much damage waits for a search. */
    int backlog() {
        return damage.size();
    }

    /**
     * Returns whether so much damage waits for a search or a solve that an author with a part in it
     * should add no more. Those with none go on, so nobody can lock the others out.
     */
    public boolean isOverloadedFor(Author author) {
        return damage.isOverloadedFor(author) || load.isOverloadedFor(author);
    }

    @Override
    public void changed(ChangeSet changes) {
        damage.addEdit(changes);
        load.changed(changes);
        if (changes.cause().equals(Cause.UNDO)) {
            dispatcher.impacts.clear();
        }
        patches().forEach(patch -> patch.changed(changes));
    }

    @Override
    public void reloaded(ChunkCoord chunk) {
        patches().forEach(patch -> patch.reloaded(chunk));
    }

    /** Has the save that is about to be made keep the damage that is still under way. */
    public void beforeSave() {
        terrain.publish();
        saving.write(
                block -> {
                    breaker.forEachReplaced(block);
                    load.forEachReplaced(block);
                });
    }

    /** Lets go of all that it keeps in the world, once it has finished. */
    public void stop() {
        load.stop();
        saving.clear();
    }

    /** Counts a step, and now and then starts to merge the pieces that are too many. */
    void step(double seconds, int maxDebris) {
        breaker.step();
        saving.step();
        load.step(seconds);
        merger.step(maxDebris);
    }

    /** Follows up what the workers have finished, and starts more. */
    void update() {
        if (warmUpDelay.ends(terrain)) {
            warmUp.begin(jobs.system());
        }
        advance(false);
        if (jobs.isIdle()) {
            warmUp.advance(jobs.system());
        }
        if (breaker.isOverdue()) {
            jobs.repeatUntil(() -> !breaker.isOverdue(), () -> awaitProgress(false));
        }
    }

    /** Returns whether a blast, a search or a load has yet to take effect. */
    public boolean isBreaking() {
        return !breaker.isSettled() || !splitter.isSettled() || !load.isSettled();
    }

    boolean isSettled() {
        terrain.publish();
        return !isBreaking() && merger.isSettled() && !hasSavedDamage();
    }

    /**
     * Lets nothing wait for steps, and makes the terrain's pending edits at once if it is they that
     * hold things up.
     */
    public void hurry() {
        load.hurry();
        if (patches().stream().anyMatch(TerrainPatch::awaitsWorkers)) {
            terrain.flushEdits();
        }
    }

    /** Deals with every edit and blast so far. A failure on the way is thrown at the end. */
    public void finish() {
        jobs.repeatUntil(
                () -> terrain.isClosed() || (!terrain.hasPendingEdits() && isSettled()),
                () -> {
                    if (terrain.hasPendingEdits()) {
                        terrain.flushEdits();
                    }
                    awaitProgress(true);
                });
    }

    /** Finishes, and merges every piece even if that throws. No step may be under way. */
    public void mergeAll() {
        try {
            finish();
        } finally {
            while (!terrain.isClosed() && merger.isSettled() && merger.prepareFlush()) {
                finish();
            }
        }
    }

    private void awaitProgress(boolean hurried) {
        hurry(); // The callback of an edit may have closed the terrain, which has finished
        // everything.
        if (!terrain.isClosed()) {
            advance(hurried);
            jobs.awaitOne();
        }
    }

    private void advance(boolean hurried) {
        terrain.publish();

        if (saving.holdsAny() && !isBreaking()) {
            saving.clear();
        }
        if (hasSavedDamage()) {
            saving.take(
                    (author, block) -> {
                        damage.addSaved(author, block);
                        load.addSaved(author, block);
                    });
        }
        merger.update();
        breaker.update(dispatcher.dustCubicMetres);
        splitter.update(dispatcher.dustCubicMetres, hurried);
        load.update(breaker, !hurried && ground.builds.isYielding());
        // Last, so that an observer that keeps throwing holds up nothing else.
        pieces.exchanger.destroyDoomed();
    }

    private boolean hasSavedDamage() {
        return damage.fracturing && saving.isDue();
    }

    private List<TerrainPatch> patches() {
        return Stream.concat(breaker.patches(), merger.patches()).toList();
    }
}
