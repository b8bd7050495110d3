package org.ragnavoxel.physics;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.saving.internal.SavedWorld;

/**
 * Holds a resting body still while what it may lie on is unloaded. Entities come and go by chunk,
 * so a heap on a chunk's border would otherwise fall into the place of its missing half.
 */
final class UnloadedSupports implements SimulationFeature {
    /** The middle of a body's support is taken to be this near to its own. */
    private static final double REACH_METRES = 8;

    private static final double MOST_RESTING_SPEED = 0.3;

    private final World world;
    private final Simulation simulation;
    private final SavedWorld saved;
    private final List<Subscription> subscriptions;

    /** Those that have just been loaded, or touch one that has been unloaded. */
    private final Set<Entity> doubtful = new LinkedHashSet<>();

    UnloadedSupports(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        saved = SavedWorld.of(world);
        subscriptions =
                List.of(
                        saved.subscribe(saved.loadListeners, this::loaded),
                        saved.subscribe(saved.unloadListeners, this::unloading));
        // The first body that is loaded may be what starts the physics.
        world.query(RigidBody.class).entities().forEach(this::loaded);
    }

    @Override
    public void exchange() {
        if (!doubtful.isEmpty()) {
            doubtful.removeIf(entity -> !hold(entity));
        }
    }

    @Override
    public void close() {
        subscriptions.forEach(Subscription::close);
    }

    private boolean hold(Entity entity) {
        Body body = world.alive(entity) ? JointEnd.bodyOf(world, entity) : null;
        boolean waits =
                body != null
                        && !body.kinematic
                        && body.nextVelocity().length() < MOST_RESTING_SPEED
                        && saved.hasUnloadedAround(
                                world.get(entity, Transform.class), REACH_METRES);
        if (body != null && waits) {
            body.holdThisStep();
        }
        return waits;
    }

    private void loaded(Entity root) {
        if (world.has(root, RigidBody.class) && comesAndGoes(root)) {
            doubtful.add(root);
        }
    }

    private void unloading(Entity root) {
        Body support = JointEnd.bodyOf(world, root);
        if (support != null && support.isInScene()) {
            simulation.index.forEachIn(
                    support.min,
                    support.max,
                    member -> {
                        if (member instanceof Body body
                                && body.entity != null
                                && !doubtful.contains(body.entity)
                                && comesAndGoes(body.entity)) {
                            doubtful.add(body.entity);
                        }
                    });
        }
    }

    private boolean comesAndGoes(Entity entity) {
        return saved.isSaved(entity) && !saved.isAlwaysLoaded(entity);
    }
}
