package org.ragnavoxel.physics.internal.debris;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.Jobs;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.fracture.Rehearsal;
import org.ragnavoxel.physics.internal.ground.Terrain;

/** The round trip of one terrain's voxels: broken off, loose, and stamped back. */
public final class Destruction {
    public final Terrain terrain;

    private final Rubble rubble;
    private final Jobs jobs;
    private final Demolition demolition;
    private final Landfill landfill;
    private @Nullable RuntimeException failure;

    public Destruction(Terrain terrain, Rubble rubble, Simulation simulation, Jobs jobs) {
        this.terrain = terrain;
        this.rubble = rubble;
        this.jobs = jobs;
        demolition = new Demolition(terrain, rubble, simulation, jobs);
        landfill = new Landfill(terrain, rubble, jobs);
        Rehearsal.start(jobs.system());
    }

    public void add(Explosion blast) {
        demolition.add(blast);
    }

    /** Counts a step, and now and then starts to stamp back the pieces that are too many. */
    public void step(int maxDebris) {
        landfill.step(maxDebris);
    }

    /** Follows up what the workers have finished, and starts more. */
    public void update(double dustCubicMetres) {
        landfill.update();
        demolition.update(dustCubicMetres);
        rubble.update(dustCubicMetres);
    }

    /** Returns whether all that is left, once no job is under way, waits for the picture. */
    public boolean isIdle() {
        return !terrain.hasNews() && demolition.isIdle() && !landfill.awaitsEdit();
    }

    public boolean isSettled() {
        return !terrain.hasNews()
                && demolition.isSettled()
                && rubble.isSettled()
                && landfill.isSettled();
    }

    /** Makes the terrain's pending edits at once, if it is they that hold things up. */
    public void hurryEdits() {
        if (demolition.awaitsEdit() || landfill.awaitsEdit()) {
            terrain.cells.finishEdits();
        }
    }

    /**
     * Deals with all damage so far and stamps every piece back, between steps. A failure on the way
     * is thrown only once the debris is safe.
     */
    public void flush(double dustCubicMetres) {
        rubble.flushing = true;
        try {
            if (terrain.mayHavePendingEdits()) {
                attempt(terrain.cells::finishEdits);
            }
            attempt(() -> finishDamage(dustCubicMetres));
            // These find something left only after a failure.
            attempt(jobs::awaitAll);
            attempt(this::hurryEdits);
            rubble.cancel();
            demolition.cancel();
            landfill.stampAll(() -> attempt(terrain.cells::finishEdits));
            if (failure != null) {
                throw failure;
            }
        } finally {
            rubble.flushing = false;
            failure = null;
        }
    }

    private void finishDamage(double dustCubicMetres) {
        do {
            attempt(jobs::awaitAll);
            attempt(this::hurryEdits);
            update(dustCubicMetres);
        } while (!(jobs.isIdle() && isIdle() && rubble.isSettled()));
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException thrown) {
            failure = failure == null ? thrown : failure;
        }
    }
}
