package org.ragnavoxel.destruction.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.FractureWarmUp;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/** The round trip of one terrain's voxels: broken off, loose, and stamped back. */
public final class Destruction {
    public final AttachedTerrain terrain;

    private final LoosePieces loose;
    private final PhysicsJobs jobs;
    private final TerrainBreaker terrainBreaker;
    private final DebrisMerger merger;
    private @Nullable RuntimeException failure;

    public Destruction(
            AttachedTerrain terrain, LoosePieces loose, Simulation simulation, PhysicsJobs jobs) {
        this.terrain = terrain;
        this.loose = loose;
        this.jobs = jobs;
        terrainBreaker = new TerrainBreaker(terrain, loose, simulation, jobs);
        merger = new DebrisMerger(terrain, loose, jobs);
        FractureWarmUp.start(jobs.system());
    }

    public void add(Explosion blast) {
        terrainBreaker.add(blast);
    }

    /** Counts a step, and now and then starts to stamp back the pieces that are too many. */
    public void step(int maxDebris) {
        merger.step(maxDebris);
    }

    /** Follows up what the workers have finished, and starts more. */
    public void update(double dustCubicMetres) {
        merger.update();
        terrainBreaker.update(dustCubicMetres);
        loose.update(dustCubicMetres);
    }

    /** Returns whether all that is left, once no job is under way, waits for the picture. */
    public boolean isIdle() {
        return !terrain.hasNews() && terrainBreaker.isIdle() && !merger.awaitsEdit();
    }

    public boolean isSettled() {
        return !terrain.hasNews()
                && terrainBreaker.isSettled()
                && loose.isSettled()
                && merger.isSettled();
    }

    /** Makes the terrain's pending edits at once, if it is they that hold things up. */
    public void hurryEdits() {
        if (terrainBreaker.awaitsEdit() || merger.awaitsEdit()) {
            terrain.cells.finishEdits();
        }
    }

    /**
     * Deals with all damage so far and stamps every piece back, between steps. A failure on the way
     * is thrown only once the debris is safe.
     */
    public void flush(double dustCubicMetres) {
        loose.flushing = true;
        try {
            if (terrain.mayHavePendingEdits()) {
                attempt(terrain.cells::finishEdits);
            }
            attempt(() -> finishDamage(dustCubicMetres));
            // These find something left only after a failure.
            attempt(jobs::awaitAll);
            attempt(this::hurryEdits);
            loose.cancel();
            terrainBreaker.cancel();
            merger.stampAll(() -> attempt(terrain.cells::finishEdits));
            if (failure != null) {
                throw failure;
            }
        } finally {
            loose.flushing = false;
            failure = null;
        }
    }

    private void finishDamage(double dustCubicMetres) {
        do {
            attempt(jobs::awaitAll);
            attempt(this::hurryEdits);
            update(dustCubicMetres);
        } while (!(jobs.isIdle() && isIdle() && loose.isSettled()));
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException thrown) {
            failure = failure == null ? thrown : failure;
        }
    }
}
