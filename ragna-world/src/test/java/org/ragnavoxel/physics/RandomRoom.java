package org.ragnavoxel.physics;

import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.SplittableRandom;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A closed room in the air, with a shell of one voxel and all sorts of things to walk on. */
final class RandomRoom {
    private static final double VOXEL = 1.0 / 64;
    private static final double WIDTH = 10;
    private static final double HEIGHT = 6.5;

    /** The platforms have a strip of this width to themselves, where they crush nobody. */
    private static final double STRIP = 4;

    private final Lab lab;
    private final SplittableRandom random;
    private final Vector3d corner;
    private final Entity lift;
    private final Entity turntable;
    private final double pace;

    RandomRoom(Lab lab, SplittableRandom random) {
        this.lab = lab;
        this.random = random;
        corner =
                at(random.nextInt(560, 660), random.nextInt(540, 580), random.nextInt(560, 660))
                        .mul(VOXEL);
        box(-VOXEL, -VOXEL, -VOXEL, WIDTH + VOXEL, HEIGHT + VOXEL, WIDTH + STRIP + VOXEL, ROCK);
        box(0, 0, 0, WIDTH, HEIGHT, WIDTH + STRIP, AIR);
        for (int thing = 0; thing < 12; thing++) {
            furnish(random.nextDouble(0.5, WIDTH - 3.5), random.nextDouble(0.5, WIDTH - 3.5));
        }
        pace = random.nextDouble(0.5, 2);
        lift = platform(1.4, 2, 1.4);
        turntable = platform(1.4, 0.25, 1.4);
        movePlatforms(0);
    }

    void movePlatforms(double seconds) {
        double swing = Math.sin(pace * seconds);
        // The lift is a pillar that sinks into the floor, so that nothing gets under it.
        lab.world.set(lift, Transform.at(place(2.5 + swing / 2, 0.9 * swing, WIDTH + STRIP / 2)));
        lab.world.set(
                turntable,
                Transform.at(place(7.5, 0.125, WIDTH + STRIP / 2)).withYaw(pace * seconds));
    }

    boolean contains(Vector3dc point) {
        Vector3d own = point.sub(corner, new Vector3d());
        return own.x > 0
                && own.y > 0
                && own.z > 0
                && own.x < WIDTH
                && own.y < HEIGHT
                && own.z < WIDTH + STRIP;
    }

    /** Returns a place for the middle of a shape where it touches nothing. */
    Vector3d roomFor(Collider shape) {
        while (true) {
            Vector3d place =
                    place(
                            random.nextDouble(0.3, WIDTH - 0.3),
                            random.nextDouble(0.5, 4),
                            random.nextDouble(0.3, WIDTH + STRIP - 0.3));
            OverlapResult overlap = lab.physics.overlap(shape, Transform.at(place));
            if (!overlap.terrain() && overlap.entities().isEmpty()) {
                return place;
            }
        }
    }

    private void furnish(double x, double z) {
        double wide = random.nextDouble(0.7, 3);
        double deep = random.nextDouble(0.7, 3);
        switch (random.nextInt(8)) {
            case 0 -> box(x, 0, z, x + wide, random.nextDouble(0.02, 1.5), z + deep, ROCK);
            case 1 -> {
                double low = random.nextDouble(0.8, 2.5);
                box(x, low, z, x + wide, low + VOXEL * random.nextInt(1, 20), z + deep, ROCK);
            }
            case 2 -> {
                double rise = random.nextDouble(0.05, 0.3);
                double run = random.nextDouble(0.15, 0.45);
                for (int stair = 0; stair < 7; stair++) {
                    box(x + stair * run, 0, z, x + 3.2, (stair + 1) * rise, z + deep, ROCK);
                }
            }
            case 3 -> {
                double thick = VOXEL * random.nextInt(1, 12);
                box(x, 0, z, x + 3, 3, z + thick, ROCK);
                box(
                        x + 1,
                        random.nextDouble(0.3),
                        z,
                        x + random.nextDouble(1.5, 2.2),
                        random.nextDouble(1.5, 2.4),
                        z + thick,
                        AIR);
            }
            case 4 -> {
                Vector3d way =
                        at(random.nextDouble(0.03, 1) * random.nextDouble(3), 0, 0)
                                .rotateY(random.nextDouble(7));
                Vector3d middle = place(x + wide / 2, 0.6, z + deep / 2).div(VOXEL);
                lab.scene.fillColumns(
                        voxel(x, 0, z),
                        voxel(x + wide, 2.5, z + deep),
                        ROCK,
                        (i, k) ->
                                (int) (middle.y + way.x * (i - middle.x) + way.z * (k - middle.z)));
            }
            case 5 -> {
                double radius = random.nextDouble(0.2, 1.3);
                lab.scene.stamp(
                        Primitive.sphere(
                                place(x + 1.5, random.nextDouble(-0.6, 1) * radius, z + 1.5),
                                radius,
                                ROCK));
            }
            case 6 ->
                    lab.scene.stamp(
                            Primitive.capsule(
                                    place(x + 0.5, 0, z + 0.5),
                                    place(x + wide, random.nextDouble(2.5), z + deep),
                                    random.nextDouble(0.06, 0.3),
                                    ROCK));
            default -> {
                var turn =
                        new Quaterniond()
                                .rotateYXZ(random.nextDouble(7), random.nextDouble(1.6), 0);
                lab.scene.stamp(
                        Primitive.box(
                                place(x + 1.7, 0.7, z + 1.7),
                                at(wide, random.nextDouble(0.025, 0.3), deep),
                                turn,
                                ROCK));
            }
        }
    }

    private Entity platform(double x, double y, double z) {
        return lab.world.create(
                Transform.at(corner),
                RigidBody.builder(Collider.box(x, y, z)).kinematic(true).build());
    }

    private Vector3d place(double x, double y, double z) {
        return at(x, y, z).add(corner);
    }

    private Vector3i voxel(double x, double y, double z) {
        return Lab.voxel(corner.x + x, corner.y + y, corner.z + z);
    }

    private void box(double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        lab.scene.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), id);
    }
}
