package org.ragnavoxel.physics;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/**
 * Rebuilds colliders, bodies, a joint and a vehicle, and prints by how many KiB the process grew
 * over 3,000 tiles.
 */
final class ColliderChurn {
    private ColliderChurn() {}

    public static void main(String[] args) throws IOException {
        try (var lab = new Lab()) {
            lab.physics.configure(lab.physics.config().withFracture(false));
            lab.scene.fillColumns(
                    new Vector3i(256, 128, 256),
                    new Vector3i(768, 256, 768),
                    Lab.ROCK,
                    (x, z) -> 128 + 4 * ((x / 16 + z / 16) % 2));
            lab.crate(8, 2.5, 8);
            Entity car = VehicleTest.car(lab.world, Transform.at(20, 2.7, 20), 1200);
            lab.world.create(
                    Joint.toPoint(lab.world, car).slider(Lab.at(20, 2.7, 20), Lab.at(0, 1, 0)),
                    JointMotor.atSpeed(0, 1));
            churn(lab, 600);
            long before = residentKiB();
            churn(lab, 3000);
            System.out.println(residentKiB() - before);
        }
    }

    private static void churn(Lab lab, int tiles) {
        long end = lab.physics.stats().tilesBuilt() + tiles;
        for (int round = 0; lab.physics.stats().tilesBuilt() < end; round++) {
            lab.fill(7.75, 3.25, 7.75, 8.25, 3.5, 8.25, round % 2);
            Entity crate = lab.crate(9, 2.5, 9);
            // Each change has them made anew in PhysX.
            double value = 1 + round % 2;
            lab.world.query(Vehicle.class).update(car -> car.withGrip(value));
            lab.world.query(Joint.class).update(joint -> joint.withLimits(-value, value));
            lab.step();
            lab.world.destroy(crate);
        }
    }

    private static long residentKiB() throws IOException {
        return 4 * Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
    }
}
