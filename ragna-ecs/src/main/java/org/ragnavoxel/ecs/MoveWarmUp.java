package org.ragnavoxel.ecs;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Has the JIT compile adding and removing in a scratch world, once in a JVM, when a world first
 * grows large. The first frame that moved thousands of entities would otherwise run them in code
 * that is five times slower.
 */
final class MoveWarmUp {
    private static final int ENTITIES = 2000;
    private static final int ROUNDS = 20;
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private record Place(float x, float y) {}

    private record Kind(int number) {}

    private record Mark(int number) {}

    private MoveWarmUp() {}

    static void start() {
        if (!STARTED.getAndSet(true)) {
            Thread.ofPlatform().name("ragna-ecs-warm-up").daemon().start(MoveWarmUp::run);
        }
    }

    private static void run() {
        try (var world = new World()) {
            List<Entity> entities = world.createMany(ENTITIES, new Place(0, 0), new Kind(0));
            for (int round = 0; round < ROUNDS; round++) {
                for (int i = round % 3; i < ENTITIES; i += 3) {
                    world.add(entities.get(i), new Mark(i));
                }
                // A query fills the rows that they left.
                var _ = world.query(Mark.class).count();
                for (int i = round % 3; i < ENTITIES; i += 3) {
                    world.remove(entities.get(i), Mark.class);
                }
                var _ = world.query(Mark.class).count();
            }
        }
    }
}
