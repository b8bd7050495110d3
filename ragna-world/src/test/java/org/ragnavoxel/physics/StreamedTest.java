package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkCollider;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** Physics on a streamer with no renderer, as on a server. */
class StreamedTest {
    @Test
    void aBodyWaitsForItsGroundAndThenLands() {
        var gate = new CompletableFuture<Void>();
        var slow =
                new Plain() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        gate.join();
                        super.generate(out);
                    }
                };
        try (var lab = new Lab(new ChunkStreamer(slow, Plain.SMALL))) {
            lab.settle();
            Entity crate = lab.crate(-300, 3, 700);
            for (int step = 0; step < 120; step++) {
                lab.physics.step(Lab.STEP);
            }
            gate.complete(null);
            assertTrue(lab.body(crate).isWaiting());
            assertEquals(at(-300, 3, 700), lab.position(crate));
            lab.rest();
            assertEquals(2.25, lab.position(crate).y, 0.01);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e6, -3.2e7})
    void nothingMovesOrFallsWhenTheFocusDoes(double x) {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            Focus focus = lab.streamer.addFocus(at(x, 3, 0));
            var person = CharacterController.person().move(at(0, 0, 2));
            Entity walker = lab.world.create(Transform.at(x + 3, 2, 0), person);
            Entity resting = lab.crate(x, 2.25, 0);
            lab.rest();
            Vector3d place = lab.position(resting);
            Entity falling = lab.crate(x - 3, 4, 0);
            for (double away : new double[] {600, -700, 5e5, 0}) {
                focus.setPosition(at(x + away, 3, 0));
                lab.run(0.25);
                assertFalse(person.isWaiting());
            }
            lab.rest();
            assertEquals(0, lab.position(resting).distance(place), 1e-3);
            assertEquals(0, lab.position(falling).distance(x - 3, 2.25, 0), 0.01);
            assertEquals(0, lab.position(walker).distance(x + 3, 2, lab.position(walker).z), 0.01);
            assertTrue(person.isOnGround());
        }
    }

    @Test
    void aColliderServesUntilItsSuccessorIsReadyAndChunksTellOfIt() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            var _ = lab.streamer.addFocus(at(8, 3, 8));
            Entity crate = lab.crate(6, 2.25, 6);
            lab.rest();
            List<ChunkCollider> found = new ArrayList<>();
            lab.world
                    .query(ChunkCoord.class, ChunkCollider.class)
                    .forEach(
                            (coord, collider) -> {
                                if (coord.equals(new ChunkCoord(0, 0, 0))) {
                                    found.add(collider);
                                }
                            });
            assertEquals(9, found.getFirst().tiles());
            for (int step = 0; step < 200; step++) {
                var _ =
                        lab.streamer.stamp(
                                Primitive.sphere(at(7.3, 2, 7.3), 0.3, step % 2)
                                        .withPriority(Priority.ALWAYS));
                lab.streamer.update(lab.world);
                lab.physics.step(Lab.STEP);
                assertEquals(2.25, lab.position(crate).y, 0.005);
                assertEquals(9, found.getFirst().tiles());
                assertTrue(found.getFirst().building() > 0);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 4, 6})
    void worldsOfCoarserCellsCollideAndBreak(int level) {
        var cubes =
                new Plain() {
                    @Override
                    public int finestLevel() {
                        return level;
                    }
                };
        try (var lab = new Lab(new ChunkStreamer(cubes, Plain.SMALL))) {
            var _ = lab.streamer.addFocus(at(0, 3, 0));
            var _ = lab.streamer.stamp(Primitive.box(at(-1, 5, -1), at(1.99, 5.99, 1.99), WOOD));
            lab.settle();
            var _ =
                    lab.streamer.stamp(
                            Primitive.box(at(-1, 4, -1), at(4, 4, 4), 0)
                                    .withPriority(Priority.CARVE));
            lab.settle();
            assertEquals(1, lab.debris().size());
            lab.rest();
            assertEquals(3, lab.position(lab.debris().getFirst()).y, 0.1);
            lab.physics.flushDebris();
            lab.settle();
            assertEquals(WOOD, lab.streamer.voxelAt(-64, 3 * 64, -64));
        }
    }

    @Test
    void aBlastFarFromAnyFocusDigsAndWhatIsNotLoadedHoldsThingsUp() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            lab.physics.blast(at(1008, 2, 8), 0.6);
            lab.settle();
            assertTrue(lab.debris().size() > 10);
            Focus focus = lab.streamer.addFocus(at(1008, 3, 8));
            lab.settle();
            assertEquals(Palette.AIR, lab.streamer.voxelAt(1008 * 64, 100, 8 * 64));
            lab.physics.flushDebris();

            var _ = lab.streamer.stamp(Primitive.box(at(1016, 9.25, 8.25), at(64, 0.5, 0.5), WOOD));
            focus.setPosition(at(1000, 9, 8));
            lab.settle();
            lab.physics.carve(at(1000, 9.25, 8.25), 0.6);
            lab.settle();
            assertEquals(1, lab.debris().size());
            assertEquals(
                    WOOD, lab.streamer.voxelAt(1002 * 64, (int) (9.25 * 64), (int) (8.25 * 64)));
        }
    }

    @Test
    void aFlushAppliesAllOfABlastThatWorkersArePaintingFarAway() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            lab.physics.blast(at(1008, 2, 8), 0.5);
            while (lab.streamer.stats().editsShown()) {
                lab.physics.awaitWork();
            }
            lab.physics.flushDebris();
            assertTrue(lab.physics.stats().piecesStamped() > 5);
            long[] counts = new long[5];
            Lab.count(lab.streamer.chunkAt(62, 0, 0), counts);
            Lab.count(lab.streamer.chunkAt(63, 0, 0), counts);
            assertEquals(
                    2L * 1024 * 1024 * 128 - Lab.halfBall(32, 32),
                    counts[Lab.ROCK] + lab.physics.stats().dustVoxels());
        }
    }

    @Test
    void aFlushSearchesAnEditThatAWorkerIsStillMaking() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            var _ = lab.streamer.addFocus(at(8, 3, 8));
            stamp(lab, 2, 6, 0.5, WOOD);
            Primitive cut = Primitive.box(at(8.5, 4, 8.5), at(4, 2, 4), Palette.AIR);
            assertFalse(lab.streamer.stamp(cut.withPriority(Priority.CARVE)).isDone());
            lab.physics.flushDebris();
            assertEquals(1, lab.physics.stats().piecesStamped());
            assertEquals(
                    4,
                    lab.physics.raycast(at(8.5, 9, 8.5), at(0, -1, 0), 9).orElseThrow().point().y(),
                    1e-9);
        }
    }

    @Test
    void undoOnAStreamerTellsAPieceFromWhatWasBuiltInItsPlace() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            var _ = lab.streamer.addFocus(at(8, 3, 8));
            stamp(lab, 2, 6, 0.5, WOOD);
            stamp(lab, 3, 4, 1, Palette.AIR);
            Entity piece = lab.debris().getFirst();
            stamp(lab, 2, 6, 1, WOOD);
            stamp(lab, 2, 6, 1, Palette.AIR);
            for (int undos = 1; undos <= 3; undos++) {
                assertTrue(lab.streamer.undo());
                lab.settle();
                assertEquals(undos < 3 ? List.of(piece) : List.of(), lab.debris());
            }
        }
    }

    @Test
    void aTreeOfTheReferenceWorldFallsWhole() {
        var terrain = new ReferenceWorld(1);
        Vector3d trunk = trunkNear(terrain, terrain.spawn());
        try (var lab = new Lab(new ChunkStreamer(terrain, Plain.SMALL))) {
            var _ = lab.streamer.addFocus(trunk);
            lab.settle();
            var _ =
                    lab.streamer.stamp(
                            Primitive.sphere(trunk, 0.8, 0).withPriority(Priority.CARVE));
            lab.settle();
            assertEquals(1, lab.debris().size());
            Entity tree = lab.debris().getFirst();
            assertTrue(lab.world.get(tree, Debris.class).voxels() > 10 * 262_144);
            assertTrue(lab.streamer.raycast(trunk, at(0, 1, 0), 20).isEmpty());
            double height = lab.position(tree).y;
            lab.runUntil(5, () -> lab.position(tree).y < height - 2.5);
        }
    }

    /** Sets a part of a post, as a step to undo. */
    private static void stamp(Lab lab, double from, double to, double width, int id) {
        lab.streamer.checkpoint();
        Primitive post =
                Primitive.box(at(8.5, (from + to) / 2, 8.5), at(width, to - from, width), id);
        var _ =
                lab.streamer.stamp(
                        post.withPriority(id == Palette.AIR ? Priority.CARVE : Priority.ALWAYS));
        lab.settle();
    }

    /** Returns a point in a trunk, a little over the ground. */
    static Vector3d trunkNear(ReferenceWorld terrain, Vector3d spawn) {
        for (int place = 0; ; place++) {
            Vector3d at =
                    new Vector3d(5 * Math.sqrt(place), 0, 0)
                            .rotateY(2.4 * place)
                            .add(spawn)
                            .floor();
            at.y = terrain.heightAt(at.x, at.z) + 1.5;
            if (at.y > 5 && terrain.topAt(at.x, at.z) > at.y + 10) {
                int y = Units.voxelAt(at.y) >> 3;
                Region slab = Region.cube(3, 8 * (int) at.x, y & -8, 8 * (int) at.z, 16);
                var out = new VolumeBuilder(terrain.palette(), slab);
                terrain.generate(out);
                var cells = out.build();
                for (int cell = 0; cell < 256; cell++) {
                    int x = slab.minX() + (cell & 15);
                    int z = slab.minZ() + (cell >> 4);
                    if (cells.get(x, y, z) == terrain.palette().idOf("bark")) {
                        return new Vector3d(x, y, z).div(8);
                    }
                }
            }
        }
    }
}
