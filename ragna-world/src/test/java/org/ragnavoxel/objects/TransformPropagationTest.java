package org.ragnavoxel.objects;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;

/** Forests that change at random, against products of matrices. */
class TransformPropagationTest {
    private final Random random = new Random(1);

    @Test
    void childrenFollowTheirParentsAmongFewAndAmongManyOthers() {
        for (int bystanders : new int[] {0, 2000}) {
            try (var world = new World()) {
                for (int i = 0; i < bystanders; i++) {
                    world.create(anywhere());
                }
                var propagation = new TransformPropagation(world);
                List<Entity> all = new ArrayList<>();
                for (int round = 0; round < 60; round++) {
                    for (int i = 0; i < 12; i++) {
                        change(world, all);
                    }
                    List<Entity> placed =
                            all.stream()
                                    .filter(e -> follows(world, e) || world.has(e, Transform.class))
                                    .toList();
                    List<Matrix4d> wanted = placed.stream().map(e -> expected(world, e)).toList();
                    propagation.run();
                    for (int i = 0; i < placed.size(); i++) {
                        Matrix4d got = matrixOf(world.get(placed.get(i), Transform.class));
                        double[] values = wanted.get(i).get(new double[16]);
                        assertArrayEquals(values, got.get(new double[16]), 1e-4, "Round " + round);
                    }
                }
            }
        }
    }

    private void change(World world, List<Entity> all) {
        all.add(random.nextBoolean() ? world.create() : world.create(anywhere()));
        Entity one = all.get(random.nextInt(all.size()));
        Entity other = all.get(random.nextInt(all.size()));
        switch (random.nextInt(12)) {
            case 0 -> world.removeParent(one);
            case 1 -> world.remove(one, LocalTransform.class);
            case 2 -> world.remove(one, Transform.class);
            case 3, 4, 5 -> world.destroy(one);
            default -> {
                if (!world.subtree(one).contains(other)) {
                    world.setParent(one, other);
                }
                world.add(one, LocalTransform.of(anywhere()));
            }
        }
        all.removeIf(entity -> !world.alive(entity));
    }

    private Transform anywhere() {
        return Transform.at(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                .withRotation(new Quaterniond().rotationXYZ(angle(), angle(), angle()))
                .withScale(random.nextFloat(0.5f, 1.5f));
    }

    private double angle() {
        return random.nextDouble(-3, 3);
    }

    private static boolean follows(World world, Entity entity) {
        return world.has(entity, LocalTransform.class) && world.parent(entity).isPresent();
    }

    private static Matrix4d expected(World world, Entity entity) {
        if (follows(world, entity)) {
            return expected(world, world.parent(entity).orElseThrow())
                    .mul(matrixOf(world.get(entity, LocalTransform.class).toTransform()));
        }
        return world.has(entity, Transform.class)
                ? matrixOf(world.get(entity, Transform.class))
                : new Matrix4d();
    }

    private static Matrix4d matrixOf(Transform t) {
        return new Matrix4d().translation(t.position()).rotate(t.rotation()).scale(t.scale());
    }
}
