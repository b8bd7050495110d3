package org.ragnavoxel.nav;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.nav.internal.mesh.Route;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.PendingWork;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * Finds paths through a terrain, and takes a world's {@link NavAgent}s along them. The {@link
 * NavigationPlugin} makes one for an engine. It belongs to the thread that made it.
 *
 * <p>A query sees every edit that was made before it. Its future is done on return if the tiles
 * that it needs are built and the search is short, and otherwise completes in a later update;
 * joining it on this thread does that work there and then. It is cancelled if the terrain closes
 * first, or the physics' foliage density changes.
 */
@SuppressWarnings("exports") // The annotation is for Error Prone, and no caller needs its module.
public final class Navigation implements AutoCloseable {
    private static final double MOST_QUERY_METRES = 256;

    private final World world;
    private final JobSystem jobs;
    private final ThreadGuard guard = new ThreadGuard();
    private final Thread owner = Thread.currentThread();
    private final Searches searches = new Searches();
    private @Nullable Attached attached;
    private boolean closed;

    private record Attached(Atlas atlas, Agents agents, List<Subscription> changes) {}

    /** A search for a caller. */
    private record Query<T>(Answer<T> answer, Supplier<@Nullable T> attempt)
            implements Searches.Search {
        @Override
        public boolean poll() {
            T result = answer.isDone() ? null : attempt.get();
            if (result != null) {
                answer.complete(result);
            }
            return answer.isDone();
        }
    }

    /** Makes one that works on the shared job system. */
    public Navigation(World world) {
        this(world, JobSystem.global());
    }

    /** Makes one that works on a job system, and registers its components with the world. */
    public Navigation(World world, JobSystem jobs) {
        this.world = world;
        this.jobs = Objects.requireNonNull(jobs, "jobs");
        ComponentRegistry registry = ComponentRegistry.of(world);
        if (registry.find(NavAgent.class).isEmpty()) {
            ObjectComponents.register(registry);
            registry.register("ragna:nav_agent", NavAgent.class).passive();
            registry.register("ragna:nav_door", NavDoor.class).passive();
        }
    }

    /**
     * Returns the navigation of an engine's world.
     *
     * @throws IllegalStateException if the engine has no {@link NavigationPlugin}
     */
    public static Navigation of(World world) {
        return world.tryResource(Navigation.class)
                .orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "There is no Navigation. Add a NavigationPlugin to the settings."));
    }

    /** Has it work on a scene or a streamer, in place of the last, until that closes. */
    @CanIgnoreReturnValue
    public Navigation attach(VoxelWorld terrain) {
        requireOpen();
        detach();
        LiquidFlow liquids = world.tryResource(LiquidFlow.class).orElse(null);
        Supplier<WorldSnapshot> snapshots =
                liquids == null ? terrain::snapshot : () -> liquids.snapshot(terrain);
        var atlas = new Atlas(terrain, snapshots, config().foliageDensity(), jobs);
        Subscription changes =
                terrain.subscribe(
                        new ChangeListener() {
                            @Override
                            public void changed(ChangeSet set) {
                                atlas.voxelsChanged(set);
                            }

                            @Override
                            public void reloaded(ChunkCoord chunk) {
                                atlas.chunkChanged(chunk);
                            }

                            @Override
                            public void closing() {
                                detach();
                            }
                        });
        Subscription floods =
                liquids == null
                        ? () -> {}
                        : liquids.subscribe(
                                (min, max) -> atlas.voxelsChanged(Box.between(min, max)));
        attached =
                new Attached(atlas, new Agents(world, atlas, searches), List.of(changes, floods));
        return this;
    }

    /**
     * Finds the way between two places of an agent's feet, at any distance. A point in the air or
     * at a wall stands for the floor next to it.
     */
    public CompletableFuture<NavPath> findPath(NavProfile profile, Vector3dc from, Vector3dc to) {
        Objects.requireNonNull(profile, "profile");
        Checks.inWorld("A path's start", from);
        var journey = new Journey(upToDate(), profile, Checks.inWorld("A path's goal", to), false);
        journey.plan(from);
        Route[] whole = {Route.NOWHERE};
        return ask(
                () -> {
                    for (Route leg = journey.poll(); leg != null; leg = journey.poll()) {
                        if (!leg.reaches() || !journey.goesOn()) {
                            return NavPath.of(whole[0].then(leg).stops(), leg.reaches());
                        }
                        // The next leg starts short of the mark, so that the path has no bend
                        // there.
                        whole[0] = whole[0].then(leg.shortenedBy(Journey.OVERLAP_METRES));
                        journey.planNext(whole[0].stops().getLast().position());
                    }
                    return null;
                });
    }

    /**
     * Finds the nearest point at which a walker can stand or swim, whether or not it can get there.
     *
     * @param metres how far to look, up to 256
     */
    public CompletableFuture<Optional<Vector3d>> nearestPoint(
            NavProfile profile, Vector3dc to, double metres) {
        Vector3d point = checked(profile, to, metres);
        Atlas atlas = upToDate();
        long asOf = atlas.change;
        return ask(() -> atlas.layer(profile).search().nearest(point, metres, asOf));
    }

    /**
     * Picks a point that a walker can reach without going far out of a circle, evenly over the
     * floors. There is none if the centre is not near a floor.
     *
     * @param metres the circle's radius, up to 256
     * @param random gives one number, before the call returns
     */
    public CompletableFuture<Optional<Vector3d>> randomPoint(
            NavProfile profile, Vector3dc from, double metres, RandomGenerator random) {
        Vector3d centre = checked(profile, from, metres);
        Atlas atlas = upToDate();
        long asOf = atlas.change;
        var own = new SplittableRandom(random.nextLong());
        return ask(() -> atlas.layer(profile).search().random(centre, metres, own, asOf));
    }

    /**
     * Has a walker's tiles built around a point, so that queries there are answered at once. Like
     * all tiles they are dropped when nothing has used them for 30 s.
     *
     * @param metres how far to each side, up to 256
     */
    public void prepare(NavProfile profile, Vector3dc around, double metres) {
        Vector3d centre = checked(profile, around, metres);
        Atlas atlas = upToDate();
        atlas.layer(profile).mesh().prepare(centre.x, centre.z, metres);
        atlas.startJobs();
    }

    /**
     * Returns how an agent is getting on with the order that it has now.
     *
     * @throws NoSuchElementException if the entity has no {@link NavAgent}
     */
    public NavStatus statusOf(Entity agent) {
        Pilot pilot = pilotOf(agent);
        NavAgent order = world.get(agent, NavAgent.class);
        Vector3dc goal = Agents.goalOf(world, order);
        if (goal == null) {
            return NavStatus.IDLE;
        }
        return pilot != null && pilot.isAbout(order, goal) ? pilot.status() : NavStatus.PLANNING;
    }

    /**
     * Returns what is left of an agent's path. If its goal cannot be reached, that ends at the
     * nearest point. On a long trip it has the next 24 to 100 m.
     */
    public Optional<NavPath> pathOf(Entity agent) {
        return Optional.ofNullable(pilotOf(agent))
                .map(Pilot::path)
                .filter(path -> path.end().isPresent());
    }

    /**
     * Returns the shut {@link NavDoor} that an agent is about to go through, for the game to open.
     */
    public Optional<Entity> doorAhead(Entity agent) {
        return Optional.ofNullable(pilotOf(agent))
                .map(Pilot::doorAhead)
                .filter(door -> !door.equals(Entity.NONE));
    }

    /** Steers the agents for the physics' next step, which lasts so long. */
    public void step(double seconds) {
        Checks.within("A step's seconds", seconds, Double.MIN_NORMAL, Double.MAX_VALUE);
        advance(seconds);
        if (attached != null) {
            attached.agents.step(config().gravity(), seconds);
        }
    }

    /** Takes in what the workers have finished, and searches on. No time passes. */
    public void update() {
        advance(0);
    }

    /** Returns whether no tile is being built, and no search waits. */
    public boolean settled() {
        requireOpen();
        return attached == null || (searches.count() == 0 && attached.atlas.isSettled());
    }

    /** Waits a moment, until an update can get further. */
    public void awaitWork() {
        requireOpen();
        if (attached != null && !searches.isBehind()) {
            attached.atlas.jobs.awaitOne();
        }
    }

    /** Updates until it has settled. In an engine, call the engine's method of this name. */
    public void awaitSettled() {
        awaitSettled(() -> false);
    }

    /** Returns its counts. */
    public NavStats stats() {
        requireOpen();
        return attached == null
                ? new NavStats(0, 0, 0, 0)
                : new NavStats(
                        attached.agents.pilots().size(),
                        searches.count(),
                        attached.atlas.tiles(),
                        attached.atlas.tilesBuilt());
    }

    /** Stops the agents, cancels the queries, and waits for the jobs that are running. */
    @Override
    public void close() {
        if (!closed) {
            guard.requireOwner("The navigation");
            detach();
            closed = true;
        }
    }

    /** Takes in finished tiles and starts more, which is quick. */
    void keepWorkersBusy() {
        if (attached != null) {
            attached.atlas.jobs.takeIn();
            attached.atlas.startJobs();
        }
    }

    /** Returns the terrain's meshes, if there is one. */
    @Nullable Atlas atlas() {
        requireOpen();
        return attached == null ? null : attached.atlas;
    }

    Iterable<Pilot> pilots() {
        return attached == null ? List.of() : attached.agents.pilots();
    }

    private void advance(double seconds) {
        requireOpen();
        followFoliage();
        Attached own = attached;
        if (own != null) {
            own.atlas.jobs.takeIn();
            // Until somebody needs a path, no body is in anybody's way.
            if (own.atlas.marks.hasScanned() || world.query(NavAgent.class).count() > 0) {
                own.atlas.marks.scan(world, config(), seconds);
            }
            if (seconds > 0) {
                own.atlas.advance(seconds);
            }
            own.agents.scan(seconds);
            searches.update(own.atlas);
        }
        // A caller's callback may have closed the terrain.
        if (attached != null) {
            attached.atlas.startJobs();
        }
    }

    /** Starts anew if the physics has come to count other materials as foliage. */
    private void followFoliage() {
        if (attached != null && attached.atlas.foliageDensity != config().foliageDensity()) {
            attach(attached.atlas.terrain);
        }
    }

    private Atlas upToDate() {
        requireOpen();
        followFoliage();
        if (attached == null) {
            throw new IllegalStateException("The navigation has no terrain to find a way in");
        }
        Atlas atlas = attached.atlas;
        atlas.terrain.publish();
        atlas.marks.scanIfNever(world, config());
        return atlas;
    }

    private <T> CompletableFuture<T> ask(Supplier<@Nullable T> attempt) {
        var query = new Query<T>(new Answer<>(this::workUntil), attempt);
        if (!query.poll()) {
            searches.add(query);
            Objects.requireNonNull(attached).atlas.startJobs();
        }
        return query.answer;
    }

    private void workUntil(BooleanSupplier done) {
        if (Thread.currentThread() == owner && !closed) {
            awaitSettled(done);
        }
    }

    private void awaitSettled(BooleanSupplier stop) {
        new PendingWork()
                .add(
                        "Navigation",
                        BackgroundWork.of(
                                this::update,
                                () -> stop.getAsBoolean() || settled(),
                                this::awaitWork))
                .awaitSettled();
    }

    private static Vector3d checked(NavProfile profile, Vector3dc point, double metres) {
        if (profile.medium() != NavProfile.Medium.GROUND) {
            throw new IllegalArgumentException(
                    "Only a profile on the ground has floors, not one in the " + profile.medium());
        }
        Checks.within("metres", metres, 0, MOST_QUERY_METRES);
        return new Vector3d(Checks.inWorld("A point", point));
    }

    private @Nullable Pilot pilotOf(Entity agent) {
        requireOpen();
        return attached == null ? null : attached.agents.pilotOf(agent);
    }

    private PhysicsConfig config() {
        return world.tryResource(Physics.class)
                .map(Physics::config)
                .orElse(PhysicsConfig.defaults());
    }

    private void detach() {
        Attached own = attached;
        if (own != null) {
            attached = null;
            own.changes.forEach(Subscription::close);
            own.atlas.jobs.cancel();
            own.agents.dismissAll();
            for (Searches.Search search : searches.drain()) {
                if (search instanceof Query<?> query) {
                    query.answer.cancel(false);
                }
            }
        }
    }

    private void requireOpen() {
        guard.requireOwner("The navigation");
        if (closed) {
            throw new IllegalStateException("The navigation is closed");
        }
    }
}
