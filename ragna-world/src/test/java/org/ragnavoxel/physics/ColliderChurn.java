package org.ragnavoxel.physics;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;

/** Rebuilds colliders and bodies, and prints by how many KiB the process grew over 3,000 tiles. */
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
            lab.step();
            lab.world.destroy(crate);
        }
    }

    private static long residentKiB() throws IOException {
        return 4 * Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
    }
}
