package org.ragnavoxel.examples.samples;

import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;

/** The ECS by itself: sparks that fly up, fall, and go out on the ground. It needs ragna-ecs. */
public class Ecs {
    record Position(float x, float y) {}

    record Velocity(float x, float y) {}

    public static void main(String[] args) {
        var systems = new Scheduler();
        systems.add("fall", Stage.UPDATE, Ecs::fall);
        systems.add("move", Stage.UPDATE, Ecs::move);
        systems.add("land", Stage.POST_UPDATE, Ecs::land);

        try (var world = new World()) {
            var random = new Pcg32(1);
            for (int i = 0; i < 10_000; i++) {
                world.create(
                        new Position(0, 0),
                        new Velocity(random.nextFloat(-3, 3), random.nextFloat(6, 18)));
            }
            for (int second = 1; second <= 4; second++) {
                for (int step = 0; step < 60; step++) {
                    systems.run(world, 1 / 60f);
                }
                IO.println(second + " s: " + world.query(Position.class).count() + " sparks");
            }
        }
    }

    private static void fall(World world, float seconds) {
        world.query(Velocity.class).update(v -> new Velocity(v.x(), v.y() - 9.81f * seconds));
    }

    private static void move(World world, float seconds) {
        world.query(Position.class, Velocity.class)
                .update((p, v) -> new Position(p.x() + v.x() * seconds, p.y() + v.y() * seconds));
    }

    /** A query cannot destroy what it walks over, so it leaves commands for the stage's end. */
    private static void land(World world, float seconds) {
        world.query(Position.class)
                .forEach(
                        (spark, position) -> {
                            if (position.y() < 0) {
                                world.commands().destroy(spark);
                            }
                        });
    }
}
