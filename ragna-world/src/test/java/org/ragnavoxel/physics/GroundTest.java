package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/** The form that the ground has for bodies. */
class GroundTest {
    private static final double VOXEL = 1.0 / 64;

    @AutoClose private final Lab lab = Lab.unbreakable();

    @Test
    void floorsAndStairsAreExactAtEveryHeightAndTakeFewTriangles() {
        List<Entity> boxes = new ArrayList<>();
        for (int stair = 0; stair < 8; stair++) {
            double x = 6 + 19 * stair * VOXEL;
            lab.fill(x, 2, 7.1, 9, 2 + 11 * (stair + 1) * VOXEL, 8.9, Lab.ROCK);
            boxes.add(
                    put(
                            at(x + 0.1, 2.1 + 11 * (stair + 1) * VOXEL, 8),
                            Collider.box(0.1, 0.1, 0.1)));
        }
        lab.rest();
        for (int stair = 0; stair < 8; stair++) {
            Vector3d place = at(6.1 + 19 * stair * VOXEL, 2.05 + 11 * (stair + 1) * VOXEL, 8);
            assertEquals(0, lab.position(boxes.get(stair)).distance(place), 0.002);
        }
        PhysicsStats stats = lab.physics.stats();
        assertTrue(stats.colliderTriangles() < 250, stats.colliderTriangles() + " triangles");
    }

    @ParameterizedTest
    @CsvSource({"0.025, 0", "0.05, 0", "0.04, 0.03", "0.1, 0", "0.2, 0.23", "0, 0.6"})
    void aBallRollsDownARampAsDownAPlane(double fallX, double fallZ) {
        lab.scene.fillColumns(
                new Vector3i(128, 0, 128),
                new Vector3i(832, 1024, 832),
                Lab.ROCK,
                (x, z) -> (int) (130 + fallX * (832 - x) + fallZ * (832 - z)));
        double slope = Math.hypot(fallX, fallZ);
        double sine = slope / Math.hypot(1, slope);
        Vector3d start = at(3.3, 2.025 + 9.7 * (fallX + fallZ) + 0.2 * Math.hypot(1, slope), 3.3);
        var ball = RigidBody.builder(Collider.sphere(0.2)).spinDrag(0).build();
        Entity entity = lab.world.create(Transform.at(start), ball);
        lab.runUntil(12, () -> lab.position(entity).distance(start) > 7);
        Vector3d way = lab.position(entity).sub(start);
        double speed = Math.sqrt(10.0 / 7 * 9.81 * sine * way.length());
        assertEquals(speed, ball.velocity().length(), 0.06 * speed);
        assertEquals(Math.atan2(fallZ, fallX), Math.atan2(way.z, way.x), 0.06);
    }

    @ParameterizedTest
    @CsvSource({"0, 25", "0, 5", "3, 12"})
    void nothingHopsOrStopsAtTheBorderOfATile(int voxelsUp, double speed) {
        double floor = 2 + voxelsUp * VOXEL;
        lab.fill(0, 1, 0, 32, floor, 32, Lab.ROCK);
        List<Collider> shapes =
                List.of(
                        Collider.box(0.5, 0.2, 0.5),
                        Collider.sphere(0.1),
                        Collider.box(0.9, 0.2, 0.1));
        List<Entity> all = new ArrayList<>();
        // Every other lane runs along a border.
        for (int lane = 1; lane < 16; lane++) {
            all.add(put(at(1 + 0.07 * lane, floor + 0.1, 2 * lane), shapes.get(lane % 3)));
        }
        lab.run(0.2);
        all.forEach(entity -> lab.body(entity).setVelocity(at(speed, 0, 0)));
        for (int step = 0; step < 65; step++) {
            List<Double> before = all.stream().map(e -> lab.body(e).velocity().x).toList();
            lab.step();
            for (int i = 0; i < all.size(); i++) {
                assertEquals(floor + 0.1, lab.position(all.get(i)).y, 0.005);
                assertEquals(before.get(i), lab.body(all.get(i)).velocity().x, 0.3);
            }
        }
    }

    @Test
    void aBoxSlidesAlongAWallFromTileToTile() {
        lab.fill(0, 2, 9 + VOXEL, 32, 4, 9 + 2 * VOXEL, Lab.ROCK);
        var box = RigidBody.builder(Collider.box(0.5, 0.5, 0.5)).friction(0).build();
        Entity entity = lab.world.create(Transform.at(1, 2.25, 8.75 + VOXEL), box);
        lab.run(0.2);
        for (int step = 0; step < 120; step++) {
            box.setVelocity(at(12, 0, 0.05));
            lab.step();
            assertEquals(8.75 + VOXEL, lab.position(entity).z, 0.005);
        }
        assertEquals(24.8, lab.position(entity).x, 0.3);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 0", "1, 1", "0.5, 0.5", "0.9, 0.35", "0.07, 0.2"})
    void aSheetOfOneVoxelStopsSmallBodiesFromBothSides(double riseX, double riseZ) {
        lab.physics.configure(lab.physics.config().withGravity(0));
        for (int x = -96; x < 96; x++) {
            for (int z = -96; z < 96; z++) {
                lab.scene.setVoxel(
                        512 + x, 513 + (int) Math.floor(riseX * x + riseZ * z), 512 + z, Lab.ROCK);
            }
        }
        Vector3d normal = at(-riseX, 1, -riseZ).normalize();
        List<Entity> balls = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            double x = 0.173 * (i % 10) - 0.8;
            double z = 0.173 * (i / 10 % 10) - 0.8;
            Vector3d towards = normal.mul(i < 100 ? -1 : 1, new Vector3d());
            Vector3d start = at(8 + x, 8 + VOXEL + riseX * x + riseZ * z, 8 + z).fma(-0.2, towards);
            balls.add(
                    put(
                            start,
                            i % 2 == 0 ? Collider.sphere(0.02) : Collider.box(0.04, 0.04, 0.04)));
            lab.body(balls.getLast()).setVelocity(towards.mul(i % 3 == 0 ? 8 : 0.7));
        }
        lab.run(0.4);
        for (int i = 0; i < 200; i++) {
            double above = lab.position(balls.get(i)).sub(8, 8 + 1.25 * VOXEL, 8).dot(normal);
            assertTrue(i < 100 == above > 0, "Body " + i + " is through");
        }
    }

    @Test
    void aBallDoesNotSinkIntoEdgesAndCorners() {
        var random = new SplittableRandom(5);
        List<Entity> balls = new ArrayList<>();
        // Each lies on the edges or the corners of a hole that is a little too small for it.
        for (int i = 0; i < 25; i++) {
            double x = 6 + i % 5;
            double z = 6 + i / 5;
            if (i % 2 == 0) {
                lab.fill(x - 0.125, 1, z - 0.125, x + 0.125, 2, z + 0.125, 0);
            } else {
                lab.fill(x - 0.125, 1, z - 0.375, x + 0.125, 2, z + 0.375, 0);
                lab.fill(x - 0.375, 1, z - 0.125, x + 0.375, 2, z + 0.125, 0);
            }
            balls.add(
                    put(
                            at(x + random.nextDouble(0.02), 2.3, z + random.nextDouble(0.02)),
                            Collider.sphere(0.25)));
        }
        lab.run(0.5);
        for (int step = 0; step < 90; step++) {
            lab.step();
            for (int i = 0; i < 25; i++) {
                double height = Math.sqrt(0.25 * 0.25 - (1 + i % 2) * 0.125 * 0.125);
                assertEquals(2 + height, lab.position(balls.get(i)).y, 0.012, "Ball " + i);
            }
        }
    }

    @Test
    void aStalkStopsNothing() {
        for (int i = 0; i < 10; i++) {
            lab.fill(6 + 0.2 * i, 2, 8, 6 + 0.2 * i + VOXEL, 2.5, 8 + VOXEL, Lab.ROCK);
        }
        var box = RigidBody.builder(Collider.box(0.5, 0.5, 0.5)).friction(0).build();
        Entity entity = lab.world.create(Transform.at(5, 2.3, 8), box.setVelocity(at(8, 0, 0)));
        lab.run(1);
        assertTrue(lab.position(entity).x > 10);
        assertEquals(2.25, lab.position(entity).y, 0.005);
    }

    private Entity put(Vector3d place, Collider collider) {
        return lab.world.create(Transform.at(place), RigidBody.of(collider));
    }
}
