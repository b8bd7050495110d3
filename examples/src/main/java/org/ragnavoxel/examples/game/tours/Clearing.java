package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Level, open ground beside a tall tree. All three places are in world metres.
 *
 * @param open a point on the ground with no crown over or near it
 * @param trunk a point in the trunk, at the height of a cut
 * @param stand a point on the ground from which both are in view
 */
record Clearing(Vector3dc open, Vector3dc trunk, Vector3dc stand) {
    private static final int PLACES = 200_000;
    private static final double APART_METRES = 13;
    private static final double TALL_METRES = 13;
    private static final double CUT_METRES = 1.4;

    /** Searches outwards in a spiral, for about 3 km. */
    static Clearing near(Landscape world, Vector3dc start) {
        for (int place = 0; place < PLACES; place++) {
            Vector3d open = onGround(world, Sites.spiral(7, place).add(start).round());
            if (!isOpen(world, open, 5)) {
                continue;
            }
            for (int turn = 0; turn < 8; turn++) {
                Vector3d side = new Vector3d(APART_METRES, 0, 0).rotateY(turn * Math.PI / 4);
                Vector3d wood = onGround(world, side.add(open, new Vector3d()));
                Vector3d stand = onGround(world, new Vector3d(side).rotateY(1.1).add(open));
                if (world.topAt(wood.x, wood.z) > wood.y + TALL_METRES
                        && Math.abs(wood.y - open.y) + Math.abs(stand.y - open.y) < 3
                        && isOpen(world, stand, 1)) {
                    Vector3d trunk = trunkNear(world, wood);
                    if (trunk != null) {
                        return new Clearing(open, trunk, stand);
                    }
                }
            }
        }
        throw new IllegalStateException(
                "There is no clearing beside a tree within 3 km of the start");
    }

    private static boolean isOpen(Landscape world, Vector3dc at, double metres) {
        for (int corner = 0; corner < 4; corner++) {
            Vector3d edge = new Vector3d(metres, 0, 0).rotateY(corner * Math.PI / 2).add(at);
            if (at.y() < 2 || Math.abs(world.topAt(edge.x, edge.z) - at.y()) > 0.9) {
                return false;
            }
        }
        return true;
    }

    /** Looks for bark in a slab of bricks 4 m wide. */
    private static @Nullable Vector3d trunkNear(Landscape world, Vector3dc at) {
        int x = (Units.voxelAt(at.x() - 2) >> 6) * 8;
        int y = Units.voxelAt(at.y() + CUT_METRES) >> Units.BRICK_LEVEL;
        int z = (Units.voxelAt(at.z() - 2) >> 6) * 8;
        var out =
                new VolumeBuilder(
                        world.palette(),
                        new Region(Units.BRICK_LEVEL, x, y & -8, z, x + 32, (y & -8) + 8, z + 32));
        world.generate(out);
        VoxelVolume slab = out.build();
        int bark = world.palette().idOf("bark");
        var sum = new Vector3d();
        int count = 0;
        for (int cell = 0; cell < 32 * 32; cell++) {
            if (slab.get(x + (cell & 31), y, z + (cell >> 5)) == bark) {
                sum.add(x + (cell & 31) + 0.5, y + 0.5, z + (cell >> 5) + 0.5);
                count++;
            }
        }
        sum.div(Math.max(count, 1));
        boolean found =
                count >= 9 && slab.get((int) Math.floor(sum.x), y, (int) Math.floor(sum.z)) == bark;
        return found ? sum.mul(out.region().cellMetres()) : null;
    }

    private static Vector3d onGround(Landscape world, Vector3d at) {
        at.y = world.heightAt(at.x, at.z);
        return at;
    }
}
