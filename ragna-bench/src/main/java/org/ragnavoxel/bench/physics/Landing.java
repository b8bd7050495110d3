package org.ragnavoxel.bench.physics;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;

/**
 * Boxes that fall in five layers, each turned its own way, and tumble over each other for 3 s.
 *
 * @param cpuMs of a step, on all threads together
 * @param heights of the boxes over the floor at the end
 */
record Landing(double cpuMs, List<Double> heights) {
    static final int STEPS = 180;
    static final float EDGE_METRES = 0.5f;

    private static final int LAYERS = 5;

    static List<Transform> places(int boxes) {
        var random = new Random(1);
        int side = (int) Math.ceil(Math.sqrt((double) boxes / LAYERS));
        List<Transform> places = new ArrayList<>();
        for (int i = 0; i < boxes; i++) {
            int column = i / LAYERS;
            var turn =
                    new Quaterniond()
                            .rotateXYZ(
                                    random.nextDouble(7),
                                    random.nextDouble(7),
                                    random.nextDouble(7));
            places.add(
                    Transform.at(
                                    50 + 1.5 * (column % side) + random.nextDouble(0.3),
                                    Yard.FLOOR_METRES + 1 + i % LAYERS,
                                    50 + 1.5 * Math.floorDiv(column, side) + random.nextDouble(0.3))
                            .withRotation(turn));
        }
        return places;
    }

    /** Runs the engine. The time includes the tiles that are built on the way. */
    static Landing onVoxels(int boxes) {
        try (var yard = new Yard()) {
            Collider box = Collider.box(EDGE_METRES, EDGE_METRES, EDGE_METRES);
            List<Entity> entities =
                    places(boxes).stream()
                            .map(place -> yard.world.create(place, RigidBody.of(box)))
                            .toList();
            yard.step();
            yard.physics.awaitSettled();
            double start = processMs();
            for (int step = 0; step < STEPS; step++) {
                yard.step();
            }
            yard.physics.awaitSettled();
            double ms = (processMs() - start) / STEPS;
            return new Landing(
                    ms,
                    entities.stream()
                            .map(
                                    each ->
                                            yard.world.get(each, Transform.class).y()
                                                    - Yard.FLOOR_METRES)
                            .toList());
        }
    }

    static double processMs() {
        return 1e-6
                * ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getProcessCpuTime();
    }

    /** Returns whether every box has landed on the floor or on another. */
    boolean allLie() {
        return heights.stream().allMatch(y -> y > 0.45 * EDGE_METRES && y < LAYERS * EDGE_METRES);
    }

    double meanHeight() {
        return heights.stream().mapToDouble(y -> y).average().orElseThrow();
    }
}
