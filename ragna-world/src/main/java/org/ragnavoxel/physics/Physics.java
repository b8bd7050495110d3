package org.ragnavoxel.physics;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.BlastImpulse;
import org.ragnavoxel.destruction.internal.Destruction;
import org.ragnavoxel.destruction.internal.LoosePieces;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.RayCaster;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.world.ColliderCounts;

/**
 * Moves a world's {@link RigidBody} and {@link CharacterController} entities over a streamer or a
 * scene, and lets what is cut off from that fall as {@link Debris}.
 *
 * <p>{@code Application.physics} makes one that is stepped and closed for you; whoever calls a
 * constructor does both, and needs no renderer. PhysX loads on a worker, and bodies wait until it
 * has. The thread that made it calls it, and edits its terrain. What a worker throws comes out of a
 * later step or update.
 */
public final class Physics implements AutoCloseable {
    private final Thread owner = Thread.currentThread();
    private final World world;
    private final PhysicsJobs jobs;
    private final Simulation simulation;
    private final BodySync bodySync;
    private final LoosePieces loose;
    private final ContactListeners listeners;
    private PhysicsConfig config = PhysicsConfig.defaults();
    private @Nullable Destruction attached;
    private double stepMs;
    private boolean updating;
    private boolean closed;

    /** Makes the physics of a world, on the shared job system. A world has at most one. */
    public Physics(World world) {
        this(world, JobSystem.global());
    }

    /** Makes the physics of a world on a job system, which the caller closes after it. */
    public Physics(World world, JobSystem jobs) {
        if (world.tryResource(Physics.class).filter(other -> !other.closed).isPresent()) {
            throw new IllegalStateException("The world already has physics, as a resource");
        }
        this.world = world;
        listeners = new ContactListeners(world);
        this.jobs = new PhysicsJobs(Objects.requireNonNull(jobs, "jobs"));
        simulation = new Simulation(this.jobs);
        bodySync = new BodySync(world, simulation);
        loose = new LoosePieces(world, simulation, this.jobs, bodySync::giveEntity);
        world.setResource(Physics.class, this);
    }

    /**
     * Makes a streamer the ground, until either closes. An application does this for its own.
     *
     * @throws IllegalStateException if either is attached to another already
     */
    public Physics attach(ChunkStreamer streamer) {
        return attach(LiveCells.of(streamer), streamer);
    }

    /**
     * Makes a scene the ground, until either closes. Whatever stands on its floor is held up. An
     * application does this for the scene that it shows.
     *
     * @throws IllegalStateException if either is attached to another already
     */
    public Physics attach(VoxelScene scene) {
        return attach(LiveCells.of(scene), scene);
    }

    /** Returns the settings in force. */
    public PhysicsConfig config() {
        return config;
    }

    /** Changes the settings. */
    public Physics configure(PhysicsConfig next) {
        requireOpen();
        Objects.requireNonNull(next, "config");
        PhysicsConfig before = config;
        AttachedTerrain terrain = simulation.terrain;
        if (terrain != null) {
            // A scene tells of its edits late, and those so far go by the old setting.
            terrain.cells.version();
            terrain.fracturing = next.fracture();
        }
        config = next;
        if (next.gravity() != before.gravity()) {
            simulation.bodies.forEach(Body::disturb);
        }
        if (terrain != null && next.foliageDensity() != before.foliageDensity()) {
            try {
                detach();
            } finally {
                attach(terrain.cells, terrain.reader);
            }
        }
        return this;
    }

    /**
     * Returns the first solid voxel, body or character along a ray. A ray that starts inside a
     * character or a plain shape passes out of it, so it may start at the player's eye.
     *
     * @param direction of any length but zero
     * @param maxMetres the greatest distance of a hit; may be infinite
     */
    public Optional<RayHit> raycast(Vector3dc origin, Vector3dc direction, double maxMetres) {
        return raycast(origin, direction, maxMetres, _ -> true);
    }

    /** Casts a ray that passes through each body and character whose entity a filter refuses. */
    public Optional<RayHit> raycast(
            Vector3dc origin,
            Vector3dc direction,
            double maxMetres,
            Predicate<? super Entity> filter) {
        requireOpen();
        Objects.requireNonNull(filter, "filter");
        return RayCaster.cast(simulation, origin, direction, maxMetres, filter).map(RayHit::new);
    }

    /** Tells a listener, at the end of each step, of what has met at 0.3 m/s or more. */
    public Subscription onContact(Consumer<? super Contact> listener) {
        requireOpen();
        return listeners.add(listener);
    }

    /** Sets off {@link Blast#at Blast.at(centre, radiusMetres)}. */
    public void blast(Vector3dc centre, double radiusMetres) {
        blast(Blast.at(centre, radiusMetres));
    }

    /**
     * Destroys a ball of the terrain and of any debris, shatters its rim, and pushes the bodies
     * around it. Liquids stay. Workers do it within a few frames, one blast after another.
     */
    public void blast(Blast blast) {
        requireOpen();
        Objects.requireNonNull(blast, "blast");
        if (attached == null) {
            BlastImpulse.pushAll(simulation.bodies, blast.explosion);
        } else {
            attached.add(blast.explosion);
        }
    }

    /** Takes a ball out of the terrain and of any debris, with no shards and no push. */
    public void carve(Vector3dc centre, double radiusMetres) {
        blast(Blast.at(centre, radiusMetres).withRimMetres(0).withSpeed(0));
    }

    /**
     * Finishes every edit and blast so far and stamps all debris back into the terrain, so that a
     * save has it, and waits for that. Pieces in the air drop straight down. Closing the physics or
     * its terrain does this too. Call it outside any query.
     */
    public void flushDebris() {
        requireBetweenUpdates();
        stampAll();
    }

    /**
     * Advances by a time from 0.0001 to 0.25 s, outside any query. Characters move at once. Bodies
     * move on other threads meanwhile, and the next step writes their transforms.
     *
     * @throws IllegalStateException after the step, for a component that could not be taken in,
     *     which is removed from its entity
     */
    public void step(double seconds) {
        requireBetweenUpdates();
        Checks.within("A step's seconds", seconds, 1e-4, 0.25);
        long start = System.nanoTime();
        simulation.finishStep();
        update();
        bodySync.exchange();
        simulation.tidy();
        if (attached != null) {
            attached.step(config.maxDebris());
        }
        simulation.startStep(
                seconds, config.gravity(), config.focusRadiusMetres(), listeners.any());
        bodySync.writeCharacters();
        simulation.startJobs();
        stepMs = (System.nanoTime() - start) * 1e-6;
        listeners.tell(simulation.impacts, simulation.terrain);
        bodySync.throwRefusal();
    }

    /**
     * Takes in what workers have finished and starts more, without waiting. A step does this too.
     * Whoever draws calls it just before that, outside any query, and pieces then appear in the
     * very frame in which they leave the terrain.
     */
    public void update() {
        requireBetweenUpdates();
        updating = true;
        try {
            jobs.takeIn();
            if (attached != null) {
                attached.update(config.dustCubicMetres());
            }
            simulation.startJobs();
        } finally {
            updating = false;
        }
    }

    /** Returns whether every collider that is wanted is there, and nothing waits to break. */
    public boolean settled() {
        requireOpen();
        return jobs.isIdle()
                && simulation.isSettled()
                && (attached == null || attached.isSettled());
    }

    /**
     * Waits for the step under way, and until it has {@linkplain #settled settled}, outside any
     * query. Called before each step, it makes a run the same on any machine.
     *
     * <p>A streamer that draws nothing is updated until it has settled too. Where something draws,
     * pieces may be left waiting for the frame that shows them; {@code Application.awaitSettled}
     * waits for that as well.
     */
    public void awaitSettled() {
        requireBetweenUpdates();
        simulation.finishStep();
        while (true) {
            if (attached != null) {
                attached.terrain.settle(world);
            }
            if (settled()) {
                return;
            }
            awaitWork();
            if (attached != null && attached.terrain.cells.isDrawn()) {
                if (jobs.isIdle() && simulation.isSettled() && attached.isIdle()) {
                    return;
                }
                attached.hurryEdits();
            }
        }
    }

    /**
     * Waits for one job, if any is running, and updates. It is for a host that has other work to
     * wait for by turns; {@link #awaitSettled} is simpler.
     */
    public void awaitWork() {
        requireBetweenUpdates();
        simulation.finishStep();
        update();
        jobs.awaitOne();
        if (attached != null && jobs.isIdle()) {
            attached.terrain.cells.syncScene(world);
        }
        update();
        simulation.swapTiles();
    }

    /** Returns the figures of this moment. */
    public PhysicsStats stats() {
        requireOpen();
        return new PhysicsStats(simulation, loose, stepMs);
    }

    /** Stamps all debris back, and closes every body and character. Closing twice is harmless. */
    @Override
    public void close() {
        Checks.onThread(owner);
        if (!closed) {
            requireBetweenUpdates();
            try (bodySync) {
                detach();
            } finally {
                closed = true;
                simulation.close();
            }
        }
    }

    private Physics attach(LiveCells cells, VoxelReader reader) {
        requireOpen();
        if (attached != null && attached.terrain.reader.equals(reader)) {
            return this;
        }
        if (attached != null || cells.listener() != null) {
            throw new IllegalStateException(
                    attached != null
                            ? "The physics already has a streamer or a scene; close that first"
                            : "The streamer or scene is already attached to other physics");
        }
        var terrain =
                new AttachedTerrain(cells, reader, jobs, config.foliageDensity(), this::detach);
        terrain.fracturing = config.fracture();
        cells.setListener(terrain);
        world.setResource(
                ColliderCounts.class,
                chunk -> {
                    var count = terrain.collidersIn(chunk);
                    return new ColliderCounts.Count(
                            count.tiles(), count.triangles(), count.building());
                });
        attached = new Destruction(terrain, loose, simulation, jobs);
        simulation.attach(terrain);
        return this;
    }

    private void detach() {
        Checks.onThread(owner);
        try {
            stampAll();
        } finally {
            if (attached != null) {
                attached.terrain.cells.setListener(null);
                attached = null;
            }
            simulation.detach();
        }
    }

    private void stampAll() {
        simulation.finishStep();
        if (attached == null) {
            jobs.awaitAll();
            return;
        }
        boolean nested = updating;
        updating = true;
        try {
            attached.flush(config.dustCubicMetres());
        } finally {
            updating = nested;
        }
    }

    private void requireBetweenUpdates() {
        requireOpen();
        if (updating) {
            throw new IllegalStateException(
                    "An observer of debris cannot step, update, flush or close the physics");
        }
    }

    private void requireOpen() {
        Checks.onThread(owner);
        if (closed) {
            throw new IllegalStateException("The physics is closed");
        }
    }
}
