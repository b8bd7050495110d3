package org.ragnavoxel.bench.nav;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.nav.NavStatus;
import org.ragnavoxel.nav.Navigation;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** People among the houses of a town of 96 m, who each go on to another place when they arrive. */
final class Town implements AutoCloseable {
    private static final double STEP_SECONDS = 1 / 60.0;
    private static final int BLOCKS = 8;
    private static final int BLOCK_METRES = 12;

    int arrivals;

    private final World world = new World();
    private final VoxelScene scene =
            new VoxelScene(Palette.of(Material.of("stone", 0x888888)), 6, 1, 6);
    private final Physics physics;
    private final Navigation navigation = new Navigation(world).attach(scene);
    private final NavAgent person = NavAgent.of(NavProfile.person());
    private final List<Entity> people = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);

    Town(int count) {
        int edge = 64 * BLOCK_METRES;
        scene.fillBox(new Vector3i(), new Vector3i(BLOCKS * edge, 64, BLOCKS * edge), 1);
        for (int i = 0; i < BLOCKS * BLOCKS; i++) {
            var corner = new Vector3i(i % BLOCKS * edge + 5 * 64, 64, i / BLOCKS * edge + 5 * 64);
            scene.fillBox(
                    corner,
                    corner.add(
                            random.nextInt(128, 384),
                            256,
                            random.nextInt(128, 384),
                            new Vector3i()),
                    1);
        }
        physics = new Physics(world).attach(scene);
        for (int i = 0; i < count; i++) {
            people.add(
                    world.create(
                            Transform.at(inAStreet()),
                            CharacterController.person(),
                            person.withGoal(inAStreet())));
        }
        navigation.awaitSettled();
    }

    private Vector3d inAStreet() {
        double across = BLOCK_METRES * random.nextInt(BLOCKS) + random.nextDouble(0.5, 4.5);
        double along = random.nextDouble(1, BLOCKS * BLOCK_METRES - 1);
        return random.nextBoolean()
                ? new Vector3d(across, 1, along)
                : new Vector3d(along, 1, across);
    }

    /** Returns the milliseconds that navigation took in each of some steps. */
    double[] walk(int steps) {
        double[] millis = new double[steps];
        for (int step = 0; step < steps; step++) {
            for (Entity one : people) {
                if (navigation.statusOf(one) == NavStatus.ARRIVED) {
                    arrivals++;
                    world.set(one, person.withGoal(inAStreet()));
                }
            }
            long start = System.nanoTime();
            navigation.step(STEP_SECONDS);
            millis[step] = (System.nanoTime() - start) / 1e6;
            physics.awaitSettled();
            physics.step(STEP_SECONDS);
        }
        return millis;
    }

    /** Returns the mean speed of the people, in metres a second. */
    double speed() {
        return people.stream()
                .mapToDouble(one -> world.get(one, CharacterController.class).velocity().length())
                .average()
                .orElse(0);
    }

    @Override
    public void close() {
        try (world;
                scene;
                physics) {
            navigation.close();
        }
    }
}
