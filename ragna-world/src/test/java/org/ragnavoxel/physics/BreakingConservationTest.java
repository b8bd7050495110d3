package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.world.Author;

/**
 * Random blows, throws and undos among walls and objects, with workers left under way on purpose.
 */
class BreakingConservationTest {
    private static final int MOVES = 60;

    private int undoable;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("ragna.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyVoxelIsAccountedForAfterEveryMove(long seed) {
        var random = new Random(seed);
        int authors = 1 + (int) (seed % 2);
        try (var lab = Yard.open()) {
            lab.physics.configure(lab.physics.config().withMaxDebris(20));
            lab.fill(7, 2, 9, 10, 3.5, 9.03, Yard.GLASS);
            lab.fill(7, 2, 7, 10, 3.5, 7.06, Yard.WOOD);
            for (int i = 0; i < 4; i++) {
                int id = List.of(Yard.WOOD, Yard.BRICK, Yard.GLASS, Yard.STEEL).get(i);
                Yard.breakable(lab, Yard.box(36, 36, 36, 4, id), at(7.3 + 0.8 * i, 2.3, 8));
            }
            lab.step();
            long expected = Yard.accounted(lab);
            long[] terrain = lab.inTerrain();
            // An impact joins the last step, so one stays open until the end.
            lab.terrain.checkpoint();
            Destruction.of(lab.physics).damage(Damage.sphere(at(1, 5, 1), 0, 0));

            for (int move = 0; move < MOVES; move++) {
                String what = play(lab, random, new Author(random.nextInt(authors)));
                assertEquals(expected, Yard.accounted(lab), "Move " + move + ": " + what);
            }
            assertTrue(lab.physics.stats().piecesBroken() > 0);

            if (authors == 1) {
                lab.settle();
                while (lab.terrain.undo()) {
                    lab.settle();
                }
                assertEquals(List.of(), lab.debris());
                assertArrayEquals(terrain, lab.inTerrain());
                assertEquals(4, lab.world.query(Breakable.class).count());
            }
            lab.physics.flushDebris();
            assertEquals(expected, Yard.accounted(lab));
        }
    }

    private String play(Lab lab, Random random, Author author) {
        Vector3d place =
                at(
                        7 + 3 * random.nextDouble(),
                        2.2 + random.nextDouble() / 2,
                        7 + random.nextInt(3));
        return switch (random.nextInt(12)) {
            case 0, 1 -> {
                lab.terrain.checkpoint(author);
                double strength = random.nextBoolean() ? Damage.HAMMER : Damage.EXPLOSIVE;
                Destruction.of(lab.physics).damage(Damage.sphere(place, 0.2, strength).by(author));
                undoable++;
                yield "strike";
            }
            case 2, 3 -> {
                List<Entity> objects = lab.world.query(Breakable.class).entities();
                if (!objects.isEmpty()) {
                    Entity thrown = objects.get(random.nextInt(objects.size()));
                    lab.world.set(thrown, Transform.at(place.x, 3, 8));
                    lab.body(thrown).setVelocity(at(0, -3, random.nextBoolean() ? 14 : -14));
                }
                yield "throw";
            }
            case 4 -> {
                undoable -= undoable > 0 && lab.terrain.undo(author) ? 1 : 0;
                yield "undo";
            }
            case 5 -> {
                undoable += lab.terrain.redo(author) ? 1 : 0;
                yield "redo";
            }
            case 6, 7 -> {
                lab.physics.awaitWork();
                yield "take in one job";
            }
            case 8 -> {
                lab.physics.step(Lab.STEP);
                yield "step without waiting";
            }
            default -> {
                lab.run(0.07);
                yield "run";
            }
        };
    }
}
