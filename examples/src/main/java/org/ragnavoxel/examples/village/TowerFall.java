package org.ragnavoxel.examples.village;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.valley.Village;
import org.ragnavoxel.physics.Replica;
import org.ragnavoxel.voxel.Palette;

/**
 * Tips the tower towards the side that has been cut away, as the axe does a tree. Left alone, its
 * bricks often crush what holds them, and it comes straight down.
 */
final class TowerFall {
    private static final double LEAST_CUBIC_METRES = 8;
    private static final double CORNER_METRES = 1;

    private TowerFall() {}

    static void hear(World world, BreakEvent broken) {
        if (broken.cubicMetres() < LEAST_CUBIC_METRES || Replica.of(world).isActive()) {
            return;
        }
        Vector3d floor = VillagePlugin.villageOf(world).map(Village::tower).orElse(null);
        if (floor == null
                || Math.hypot(broken.point().x() - floor.x, broken.point().z() - floor.z) > 1) {
            return;
        }
        var downhill = new Vector3d();
        double highest = 0;
        for (int corner = 0; corner < 4; corner++) {
            var out = new Vector3d(CORNER_METRES, 0, CORNER_METRES).rotateY(corner * Math.PI / 2);
            double height = stumpMetres(world, floor.add(out, new Vector3d()));
            downhill.fma(-height, out);
            highest = Math.max(highest, height);
        }
        if (downhill.length() > 0.1) {
            world.resource(Felling.class).fell(floor.add(0, highest, 0), downhill.normalize());
        }
    }

    private static double stumpMetres(World world, Vector3dc foot) {
        double metres = 0;
        while (VillagePlugin.sampleAt(world, foot.add(0, metres, 0, new Vector3d())).id()
                        != Palette.AIR
                && metres < 12) {
            metres += 1 / 16.0;
        }
        return metres;
    }
}
