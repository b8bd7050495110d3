package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.LEAVES;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;

/**
 * Random play that can neither make nor destroy wood or leaves: edits only place and dig rock, and
 * blasts only shatter. Searches and merges are left under way on purpose.
 */
class ConservationTest {
    private static final int MOVES = 80;

    private Lab lab;
    private Random random;

    @ParameterizedTest
    @CsvSource({
        "false, 1, 1",
        "false, 1, 2",
        "false, 2, 3",
        "false, 2, 4",
        "true, 1, 5",
        "true, 1, 6",
        "true, 2, 7",
        "true, 2, 8"
    })
    void everyVoxelIsInOnePlaceAfterEveryMove(boolean streamed, int authors, long seed) {
        random = new Random(seed);
        try (var made = Lab.of(streamed)) {
            lab = made;
            lab.physics.configure(lab.physics.config().withDustCubicMetres(0).withMaxDebris(6));
            for (int post = 0; post < 9; post++) {
                double x = 15 + post % 3;
                double z = 15 + Math.floorDiv(post, 3);
                lab.fill(x - 0.125, 2, z - 0.125, x + 0.125, 2.75, z + 0.125, ROCK);
                lab.fill(x - 0.25, 2.75, z - 0.25, x + 0.25, 3.25, z + 0.25, WOOD);
                lab.fill(x - 0.125, 3.25, z - 0.125, x + 0.125, 3.5, z + 0.125, LEAVES);
            }
            lab.settle();
            long[] expected = lab.total();
            for (int author = 0; author < authors; author++) {
                lab.terrain.checkpoint(new Author(author));
            }

            for (int move = 0; move < MOVES; move++) {
                String what = "Move " + move + ": " + play(new Author(random.nextInt(authors)));
                long[] now = lab.total();
                assertEquals(expected[WOOD], now[WOOD], what);
                assertEquals(expected[LEAVES], now[LEAVES], what);
            }
            assertTrue(lab.physics.stats().piecesBroken() > 0);

            if (authors == 1) {
                lab.settle();
                while (lab.terrain.undo()) {
                    lab.settle();
                }
                assertEquals(List.of(), lab.debris());
                assertArrayEquals(expected, lab.inTerrain());
            }
            lab.physics.flushDebris();
            assertEquals(List.of(), lab.debris());
            assertEquals(expected[WOOD], lab.inTerrain()[WOOD]);
            assertEquals(expected[LEAVES], lab.inTerrain()[LEAVES]);
        }
    }

    private String play(Author author) {
        Vector3d post = at(15 + random.nextInt(3), 2.5, 15 + random.nextInt(3));
        int move = random.nextInt(20);
        if (move < 7 && random.nextInt(3) > 0) {
            lab.terrain.checkpoint(author);
        }
        return switch (move) {
            case 0, 1, 2 -> {
                replace(post, 0.15, ROCK, AIR, author);
                yield "dig";
            }
            case 3, 4 -> {
                replace(post.add(0.2, random.nextDouble(), 0), 0.25, AIR, ROCK, author);
                yield "build";
            }
            case 5, 6 -> {
                Vector3d centre = somePiece().map(lab::position).orElse(post.add(0, 0.5, 0));
                lab.physics.blast(
                        Blast.at(centre, 0)
                                .withRimMetres(0.3)
                                .withShardMetres(0.25)
                                .withSpeed(1)
                                .by(author));
                yield "blast";
            }
            case 7, 8, 9 -> "undo " + lab.terrain.undo(author);
            case 10, 11 -> "redo " + lab.terrain.redo(author);
            case 12 -> {
                lab.physics.flushDebris();
                yield "flush";
            }
            case 13 -> {
                somePiece()
                        .ifPresent(piece -> lab.world.set(piece, Transform.at(post.add(0, 2, 0))));
                yield "move a piece";
            }
            case 14 -> {
                somePiece().ifPresent(piece -> lab.world.remove(piece, RigidBody.class));
                yield "remove a body";
            }
            case 15, 16 -> {
                lab.terrain.update(lab.world);
                lab.physics.awaitWork();
                yield "take in one job";
            }
            case 17 -> {
                // A piece is merged once it has rested for two seconds.
                lab.run(random.nextBoolean() ? 2.5 : 0.2);
                yield "run";
            }
            default -> {
                lab.step();
                yield "step";
            }
        };
    }

    private Optional<Entity> somePiece() {
        List<Entity> pieces = lab.debris();
        int choice = random.nextInt(1 << 20);
        return pieces.isEmpty()
                ? Optional.empty()
                : Optional.of(pieces.get(choice % pieces.size()));
    }

    private void replace(Vector3d centre, double half, int from, int to, Author author) {
        var map =
                new Edit.MapVoxels(
                        Lab.voxel(centre.x - half, centre.y - half, centre.z - half),
                        Lab.voxel(centre.x + half, centre.y + half, centre.z + half),
                        (_, _, _, id) -> id == from ? to : id);
        lab.terrain.flushEdits();
        var _ = lab.terrain.submit(Edit.of(map).by(author));
    }
}
