package org.ragnavoxel.net.internal.prediction;

import java.util.LinkedHashSet;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.BodyBounds;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.QueryFilter;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.VehicleControls;

/**
 * Simulates the loose bodies around a predicted vehicle along with it, while it moves. Left to
 * their tracks, a crate would stop it like a wall, and its load and its trailer would lag behind
 * it.
 */
final class NearbyBodies {
    private static final double MARGIN_METRES = 1.5;
    private static final double LOOK_AHEAD_SECONDS = 0.1;
    private static final double CRAWL_METRES_A_SECOND = 0.2;
    private static final double MAX_SIZE_METRES = 99;
    private static final int MAX_BODIES = 64;

    /** One that is more than this many times as heavy stays on its track, as a ferry does. */
    private static final double MAX_MASS_RATIO = 3;

    private final Engine engine;
    private final World world;
    private final ClientEntities entities;
    private Set<Entity> simulated = Set.of();

    NearbyBodies(Engine engine, ClientEntities entities) {
        this.engine = engine;
        world = engine.world();
        this.entities = entities;
    }

    void update(Entity vehicle, RigidBody body) {
        double speed = body.velocity().length();
        if (speed < CRAWL_METRES_A_SECOND && !isDriven(vehicle)) {
            release();
            return;
        }
        BodyBounds bounds = body.bounds();
        Vector3d size = bounds.max().sub(bounds.min(), new Vector3d());
        Transform middle = Transform.at(bounds.min().fma(0.5, size, new Vector3d()));
        size.add(new Vector3d(2 * (MARGIN_METRES + LOOK_AHEAD_SECONDS * speed)))
                .min(new Vector3d(MAX_SIZE_METRES));
        Set<Entity> near = new LinkedHashSet<>();
        for (Entity other :
                engine.resource(Physics.class)
                        .overlap(
                                Collider.box(size.x, size.y, size.z),
                                middle,
                                QueryFilter.ALL.without(CollisionLayer.TERRAIN).ignoring(vehicle))
                        .entities()) {
            if (near.size() < MAX_BODIES && (simulated.contains(other) || isLoose(other, body))) {
                near.add(other);
            }
        }
        simulated.forEach(other -> entities.setSimulated(other, near.contains(other)));
        near.forEach(other -> entities.setSimulated(other, true));
        simulated = near;
    }

    /** Moves what travels with the vehicle by its correction too. */
    void shift(Vector3dc metres) {
        for (Entity other : simulated) {
            RigidBody body = Seats.bodyOf(world, other);
            if (body != null && body.velocity().length() > CRAWL_METRES_A_SECOND) {
                body.shift(metres, new Quaterniond());
            }
        }
    }

    void release() {
        simulated.forEach(other -> entities.setSimulated(other, false));
        simulated = Set.of();
    }

    private boolean isLoose(Entity entity, RigidBody own) {
        RigidBody body = Seats.bodyOf(world, entity);
        return body != null
                && world.has(entity, Remote.class)
                && !body.isAlwaysKinematic()
                && !isDriven(entity)
                && body.massKg() <= MAX_MASS_RATIO * own.massKg();
    }

    private boolean isDriven(Entity entity) {
        VehicleControls controls = Seats.find(world, entity, VehicleControls.class);
        return controls != null && controls.throttle() != 0;
    }
}
