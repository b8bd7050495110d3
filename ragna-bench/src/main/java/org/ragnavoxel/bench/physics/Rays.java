package org.ragnavoxel.bench.physics;

import java.util.Random;
import org.joml.Vector3d;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.physics.RigidBody;

/**
 * Rays from eye height to spots of the floor up to 30 m away, among crates that lie all over it.
 */
final class Rays implements AutoCloseable {
    static final int COUNT = 4096;

    private final Yard yard = new Yard();
    private final Vector3d[] origins = new Vector3d[COUNT];
    private final Vector3d[] ways = new Vector3d[COUNT];

    Rays(int bodies) {
        var random = new Random(1);
        for (int i = 0; i < COUNT; i++) {
            origins[i] = spot(random).add(0, 1.7, 0);
            ways[i] = new Vector3d(random.nextDouble(2, 30), -1.7, 0).rotateY(random.nextDouble(7));
        }
        Collider crate = Collider.box(0.5, 0.5, 0.5);
        for (int i = 0; i < bodies; i++) {
            Transform place = Transform.at(spot(random).add(0, 0.25, 0));
            yard.world.create(place.withYaw(random.nextDouble(7)), RigidBody.of(crate));
        }
        for (int step = 0; step < 60; step++) {
            yard.step();
        }
        yard.physics.awaitSettled();
    }

    /** Casts them all, and counts those that hit a crate. Each hits something. */
    int cast() {
        int crates = 0;
        for (int i = 0; i < COUNT; i++) {
            RayHit hit = yard.physics.raycast(origins[i], ways[i], 50).orElseThrow();
            crates += hit.entity().isPresent() ? 1 : 0;
        }
        return crates;
    }

    @Override
    public void close() {
        yard.close();
    }

    private static Vector3d spot(Random random) {
        return new Vector3d(
                random.nextDouble(32, 96), Yard.FLOOR_METRES, random.nextDouble(32, 96));
    }
}
