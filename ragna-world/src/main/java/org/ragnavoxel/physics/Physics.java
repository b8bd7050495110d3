package org.ragnavoxel.physics;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.DamageDispatcher;
import org.ragnavoxel.destruction.internal.LoadScheduler;
import org.ragnavoxel.destruction.internal.LoosePieces;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SceneQueries;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelWorld;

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
    private static final String WHAT = "Physics";
    private static final int MANY_BODIES = 128;
    private static final double HEAVY_STEP_MS = 1;

    private final ThreadGuard guard = new ThreadGuard();
    private final World world;
    private final PhysicsJobs jobs;
    private final Simulation simulation;
    private final BodySync bodySync;
    private final LoosePieces pieces;
    private final DamageDispatcher dispatcher;
    private final TerrainAttachment attachment;
    private final StructuralLoad structuralLoad = new StructuralLoad(this);
    private PhysicsConfig config = PhysicsConfig.defaults();
    private double stepMs;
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
        PhysicsComponents.register(ComponentRegistry.of(world));
        this.jobs =
                new PhysicsJobs(
                        Objects.requireNonNull(jobs, "jobs"), PendingWork.DEFAULT_TIMEOUT_SECONDS);
        simulation = new Simulation(this.jobs);
        bodySync = new BodySync(world, simulation);
        PhysicsFeatures.install(world, simulation);
        var debris = new DebrisComponents(world);
        debris.reopenBodies();
        pieces = LoosePieces.open(world, simulation, debris);
        dispatcher = new DamageDispatcher(pieces, simulation);
        dispatcher.configure(
                config.fracture(), config.impacts(), config.dustCubicMetres(), config.gravity());
        attachment =
                new TerrainAttachment(
                        world, simulation, dispatcher, () -> guard.requireOwner(WHAT));
        follow(Replica.of(world).intentions());
        world.setResource(Physics.class, this);
    }

    /**
     * Makes a streamer or a scene the ground, until either closes. Whatever stands on a scene's
     * floor is held up. An engine does this for its own terrain.
     *
     * @throws IllegalStateException if either is attached to another already
     */
    public Physics attach(VoxelWorld terrain) {
        requireOpen();
        attachment.attach(Objects.requireNonNull(terrain, "terrain"), config.foliageDensity());
        return this;
    }

    /** Returns the settings in force. */
    public PhysicsConfig config() {
        guard.requireOwner(WHAT);
        return config;
    }

    /** Changes the settings. */
    public Physics configure(PhysicsConfig next) {
        requireOpen();
        Objects.requireNonNull(next, "config");
        PhysicsConfig before = config;
        dispatcher.configure(
                next.fracture(), next.impacts(), next.dustCubicMetres(), next.gravity());
        config = next;
        for (int layer = 0; layer < Integer.SIZE; layer++) {
            simulation.setMask(layer, next.maskOf(layer));
        }
        if (next.gravity() != before.gravity()) {
            simulation.bodies.forEach(Body::disturb);
        }
        if (next.foliageDensity() != before.foliageDensity()) {
            attachment.reattach(next.foliageDensity());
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
        return raycast(origin, direction, maxMetres, QueryFilter.ALL);
    }

    /** Casts a ray that passes through each body and character whose entity a filter refuses. */
    public Optional<RayHit> raycast(
            Vector3dc origin,
            Vector3dc direction,
            double maxMetres,
            Predicate<? super Entity> filter) {
        requireOpen();
        return raycast(origin, direction, maxMetres, QueryFilter.ALL.matching(filter));
    }

    /** Casts a ray at what a filter sees. */
    public Optional<RayHit> raycast(
            Vector3dc origin, Vector3dc direction, double maxMetres, QueryFilter filter) {
        return Optional.ofNullable(
                        query(filter).raycast(origin, direction, maxMetres, filter.voxels))
                .map(RayHit::new);
    }

    /**
     * Moves a shape in a straight line (a shape cast), and returns the first hard voxel, body or
     * character that it runs into. The hit's distance is how far it can go. Touching is no hit, so
     * it can slide along a surface. If it starts inside something, the distance and the normal are
     * zero.
     *
     * @param from where it starts, with its rotation and scale
     * @param direction of any length but zero
     * @param maxMetres may be infinite
     */
    public Optional<RayHit> sweep(
            Collider shape, Transform from, Vector3dc direction, double maxMetres) {
        return sweep(shape, from, direction, maxMetres, QueryFilter.ALL);
    }

    /** Sweeps a shape against what a filter sees. */
    public Optional<RayHit> sweep(
            Collider shape,
            Transform from,
            Vector3dc direction,
            double maxMetres,
            QueryFilter filter) {
        return Optional.ofNullable(query(filter).sweep(shape.placedAt(from), direction, maxMetres))
                .map(RayHit::new);
    }

    /** Returns what a shape at a place reaches into. Touching does not count. */
    public OverlapResult overlap(Collider shape, Transform place) {
        return overlap(shape, place, QueryFilter.ALL);
    }

    /** Returns what it reaches into among what a filter sees. */
    public OverlapResult overlap(Collider shape, Transform place, QueryFilter filter) {
        SceneQueries query = query(filter);
        PlacedShape placed = shape.placedAt(place);
        return new OverlapResult(query.overlapsTerrain(placed), query.overlap(placed));
    }

    /**
     * Tells a listener, at the end of each step, of what has come into a {@link Trigger}. What
     * flies through one within a step enters and leaves it in that step.
     */
    public Subscription onTriggerEnter(Consumer<? super TriggerEvent> listener) {
        return listen(feature(TriggerSync.class).ofEntries, listener);
    }

    /** Tells a listener of what has left a trigger, also because either of them is gone. */
    public Subscription onTriggerExit(Consumer<? super TriggerEvent> listener) {
        return listen(feature(TriggerSync.class).ofExits, listener);
    }

    /** Returns the bodies and characters that were in an entity's trigger at the last step. */
    public List<Entity> inside(Entity trigger) {
        return feature(TriggerSync.class).inside(Objects.requireNonNull(trigger, "trigger"));
    }

    /** Tells a listener, at the end of each step, of what has met at 0.3 m/s or more. */
    public Subscription onContact(Consumer<? super Contact> listener) {
        return listen(feature(ContactListeners.class).ofImpacts, listener);
    }

    /** Tells a listener when a body starts to touch something, however gently. */
    public Subscription onContactBegin(Consumer<? super Contact> listener) {
        return listen(feature(ContactListeners.class).ofBeginnings, listener);
    }

    /**
     * Tells a listener when they have parted, or either is gone. It gets the very object with which
     * the contact began, whose entities may have been destroyed.
     */
    public Subscription onContactEnd(Consumer<? super Contact> listener) {
        return listen(feature(ContactListeners.class).ofEnds, listener);
    }

    /** Sets off {@link Blast#at Blast.at(centre, radiusMetres)}. */
    public void blast(Vector3dc centre, double radiusMetres) {
        blast(Blast.at(centre, radiusMetres));
    }

    /**
     * Destroys a ball of the terrain and of any debris, shatters its rim, and pushes the bodies
     * around it. Liquids stay, and so does what is tougher than the blast is strong. Workers do it
     * within a few frames, one blast after another. It is a part of its author's undo step from
     * this call on.
     */
    public void blast(Blast blast) {
        dispatcher()
                .add(Objects.requireNonNull(blast, "blast").toDamage(), DestructionCauses.BLAST);
    }

    /** Takes a ball out of the terrain and of any debris, with no shards and no push. */
    public void carve(Vector3dc centre, double radiusMetres) {
        blast(
                Blast.at(centre, radiusMetres)
                        .withRimMetres(0)
                        .withSpeed(0)
                        .withStrength(Damage.IRRESISTIBLE));
    }

    /**
     * Finishes every edit and blast so far and merges all debris that is loaded into the terrain,
     * and waits for that. Pieces in the air drop straight down. Closing the physics or its terrain
     * does this too, unless the terrain's store keeps the pieces. Call it outside any query.
     */
    public void flushDebris() {
        requireBetweenUpdates();
        simulation.finishStep();
        attachment.mergeAll();
    }

    /**
     * Advances by a time from 0.0001 to 0.25 s, outside any query. Characters move at once. Bodies
     * move on other threads meanwhile, and the next step writes their transforms.
     *
     * @throws IllegalStateException after the step, for a component that could not be taken in,
     *     which is removed from its entity; or if bodies are in over 400 places that are far apart
     */
    public void step(double seconds) {
        step(seconds, false, true);
    }

    /**
     * Takes a step, or a part of one after which the forces on bodies go on.
     *
     * @param breaks as for {@link #update(boolean)}
     */
    void step(double seconds, boolean keepsForces, boolean breaks) {
        requireBetweenUpdates();
        Checks.within("A step's seconds", seconds, 1e-4, 0.25);
        long start = System.nanoTime();
        simulation.finishStep();
        update(breaks);
        simulation.features.forEach(SimulationFeature::beforeExchange);
        bodySync.exchange();
        simulation.features.forEach(SimulationFeature::exchange);
        simulation.tidy();
        dispatcher.step(seconds, config.maxDebris());
        simulation.startStep(seconds, config.gravity(), config.focusRadiusMetres(), keepsForces);
        bodySync.writeCharacters();
        simulation.startJobs();
        stepMs = (System.nanoTime() - start) * 1e-6;
        simulation.features.forEach(SimulationFeature::tell);
        dispatcher.tell();
        bodySync.throwRefusal();
        simulation.throwIfScattered();
    }

    /**
     * Takes in what workers have finished and starts more, without waiting, outside any query. A
     * step does this too.
     */
    public void update() {
        update(true);
    }

    /** Without {@code breaks}, damage and its pieces are left to the next update. */
    void update(boolean breaks) {
        requireBetweenUpdates();
        attachment.whileUpdating(
                () -> {
                    jobs.takeIn();
                    if (breaks) {
                        dispatcher.update();
                    }
                    simulation.startJobs();
                });
    }

    /** Returns whether every collider that is wanted is there, and nothing waits to break. */
    public boolean settled() {
        requireOpen();
        return jobs.isIdle() && simulation.isSettled() && dispatcher.isSettled();
    }

    /**
     * Waits for the step under way, and until it has {@linkplain #settled settled}, outside any
     * query. Called before each step, it makes a run the same on any machine.
     *
     * <p>A terrain that nothing draws is updated until it has settled too. {@code
     * Application.awaitSettled} also waits for the picture.
     *
     * @throws IllegalStateException after ten minutes, or if the thread is interrupted
     */
    public void awaitSettled() {
        requireBetweenUpdates();
        simulation.finishStep();
        new PendingWork()
                .add(
                        "the physics",
                        new BackgroundWork() {
                            @Override
                            public void update() {
                                attachment.undrawn().ifPresent(terrain -> terrain.update(world));
                            }

                            @Override
                            public boolean isSettled() {
                                return attachment.undrawn().map(VoxelWorld::settled).orElse(true)
                                        && settled();
                            }

                            // What is loaded holds things up, so a search must not race the
                            // loading.
                            @Override
                            public void awaitProgress() {
                                attachment
                                        .undrawn()
                                        .filter(terrain -> !terrain.settled())
                                        .ifPresentOrElse(
                                                VoxelWorld::awaitWork, Physics.this::awaitWork);
                            }
                        })
                .awaitSettled();
    }

    /**
     * Waits a moment for one job, if any is running, and updates. It is for a host that has other
     * work to wait for by turns; {@link #awaitSettled} is simpler.
     */
    public void awaitWork() {
        requireBetweenUpdates();
        simulation.finishStep();
        attachment.hurry();
        update();
        jobs.awaitOne();
        update();
        simulation.swapTiles();
    }

    /** Returns the figures of this moment. */
    public PhysicsStats stats() {
        requireOpen();
        return new PhysicsStats(simulation, pieces, attachment.loadScheduler(), stepMs);
    }

    /**
     * Merges the debris unless the terrain's store keeps it, and closes every body and character.
     * Closing twice is harmless.
     */
    @Override
    public void close() {
        guard.requireOwner(WHAT);
        if (!closed) {
            requireBetweenUpdates();
            try (bodySync) {
                attachment.close();
            } finally {
                closed = true;
                pieces.leaveSimulation();
                simulation.close();
            }
        }
    }

    /** Returns one of the {@link PhysicsFeatures}, for a public call. */
    <T extends SimulationFeature> T feature(Class<T> type) {
        requireOpen();
        for (SimulationFeature feature : simulation.features) {
            if (type.isInstance(feature)) {
                return type.cast(feature);
            }
        }
        throw new IllegalArgumentException(type + " is not installed");
    }

    DamageDispatcher dispatcher() {
        requireOpen();
        return dispatcher;
    }

    StructuralLoad structuralLoad() {
        requireOpen();
        return structuralLoad;
    }

    /** Returns null while there is no terrain. */
    @Nullable LoadScheduler loadScheduler() {
        requireOpen();
        return attachment.loadScheduler();
    }

    /** Adds a listener that only this thread can take away again. */
    <T> Subscription listen(Listeners<T> listeners, T listener) {
        Subscription subscription = listeners.add(listener);
        return () -> {
            guard.requireOwner(WHAT);
            subscription.close();
        };
    }

    boolean isClosed() {
        return closed;
    }

    /** Hands damage over and decides nothing from now on, or with null ends that. */
    void follow(@Nullable BiConsumer<Damage, Cause> intentions) {
        dispatcher().follow(intentions);
    }

    /** Finishes every edit and blast so far, and leaves the debris loose. */
    void finishBreaking() {
        finishStep();
        attachment.finishBreaking();
    }

    /** Returns whether many bodies have made the last step a long one. */
    boolean isStepHeavy() {
        return simulation.bodies.size() >= MANY_BODIES && stepMs > HEAVY_STEP_MS;
    }

    /** Returns whether no worker has a job of its. */
    boolean isIdle() {
        return jobs.isIdle();
    }

    boolean isStepBusy() {
        return simulation.isBusy();
    }

    /** Does some of the next step's work, if it can. When it can depends on the machine. */
    void workAhead() {
        requireBetweenUpdates();
        simulation.readContacts();
    }

    /** Waits for the step under way, if there is one. */
    void finishStep() {
        requireBetweenUpdates();
        simulation.finishStep();
    }

    /**
     * Finishes every edit and blast so far, and merges the debris if the last save would lose it.
     */
    void finishForSave() {
        attachment.finishForSave();
    }

    private SceneQueries query(QueryFilter filter) {
        requireOpen();
        Objects.requireNonNull(filter, "filter");
        bodySync.catchUp();
        return new SceneQueries(
                simulation,
                filter.layers,
                member -> bodySync.isCurrent(member) && filter.entities.test(member.entity));
    }

    private void requireBetweenUpdates() {
        requireOpen();
        if (attachment.isUpdating()) {
            throw new IllegalStateException(
                    "An observer of debris or of its edits cannot step, update, flush or close the physics");
        }
    }

    private void requireOpen() {
        guard.requireOwner(WHAT);
        if (closed) {
            throw new IllegalStateException("The physics is closed");
        }
    }
}
