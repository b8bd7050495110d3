package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;

class EditTest {
    private static final ChunkCoord HOME = new ChunkCoord(0, 0, 0);

    static Primitive ball(double x, double z, double radius, int id) {
        return Primitive.sphere(new Vector3d(x, Hills.heightAt(x, z), z), radius, id);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void noStaleResultSurvivesWhateverOrderJobsFinishIn(long seed) {
        var random = new Random(seed);
        var source = new Hills(2);
        var expected = new Expected(source);
        List<CompletableFuture<?>> futures = new ArrayList<>();
        try (var rig = new Rig(source)) {
            rig.renderer.hasRoom = () -> random.nextInt(40) != 0;
            for (int frame = 0; frame < 90; frame++) {
                rig.standAt(16 + 24 * Math.sin(frame / 9.0), 8);
                if (random.nextInt(4) == 0) {
                    Primitive shape =
                            ball(
                                    16 + random.nextDouble(-2, 2) + 24 * (random.nextInt(6) / 5),
                                    8 + random.nextDouble(-2, 2),
                                    random.nextDouble(0.3, 2.5),
                                    random.nextInt(3));
                    expected = expected.with(shape);
                    futures.add(rig.streamer.stamp(shape));
                }
                rig.update();
                rig.workers.runSome(random);
            }
            for (double x : new double[] {16, 300, 16}) {
                rig.standAt(x, 8);
                rig.settle();
                expected = x == 300 ? expected.stored() : expected;
                assertEquals(List.of(), expected.wrongIn(rig.renderer), "from " + x);
                for (VoxelVolume cells : rig.chunks().values()) {
                    assertSameCells(expected.cells(cells.region()), cells, random);
                }
            }
            futures.forEach(
                    future -> assertTrue(future.isDone() && !future.isCompletedExceptionally()));
            assertTrue(rig.streamer.stats().editsShown());
        }
    }

    private static void assertSameCells(VoxelVolume expected, VoxelVolume actual, Random random) {
        var region = actual.region();
        for (int i = 0; i < 2000; i++) {
            int x = random.nextInt(region.minX(), region.maxX());
            int y = random.nextInt(region.minY(), region.maxY());
            int z = random.nextInt(region.minZ(), region.maxZ());
            assertEquals(expected.get(x, y, z), actual.get(x, y, z));
        }
    }

    @Test
    void anEditAcrossChunksAppearsInOneFrame() {
        var random = new Random(1);
        var source = new Hills(1);
        var before = new Expected(source);
        Primitive shape = ball(16, 16, 3, Palette.AIR);
        Expected after = before.with(shape);
        try (var rig = new Rig(source)) {
            rig.standAt(14, 14);
            rig.settle();
            rig.renderer.hasRoom = () -> random.nextInt(10) != 0;
            CompletableFuture<List<Chunk>> changed = rig.streamer.stamp(shape);
            int frames = 0;
            for (rig.update(); !rig.streamer.stats().editsShown(); rig.update(), frames++) {
                assertEquals(List.of(), before.wrongIn(rig.renderer));
                rig.workers.runSome(random);
            }
            assertTrue(frames > 3);
            assertEquals(List.of(), after.wrongIn(rig.renderer));
            assertFalse(before.wrongIn(rig.renderer).isEmpty());
            assertEquals(4, changed.join().size());
        }
    }

    @Test
    void aSmallDigIsMadeAtOnceAndShownInTheNextFrame() {
        try (var rig = new Rig(new Hills())) {
            rig.settle();
            var down = new Vector3d(0, -1, 0);
            double ground =
                    rig.streamer.raycast(rig.camera.position(), down, 50).orElseThrow().distance();
            assertEquals(1, ground, 0.03);

            assertTrue(rig.streamer.stamp(ball(8, 8, 1, Palette.AIR)).isDone());
            assertEquals(
                    2,
                    rig.streamer.raycast(rig.camera.position(), down, 50).orElseThrow().distance(),
                    0.03);
            assertFalse(rig.streamer.settled());
            rig.update();
            assertFalse(rig.streamer.stats().editsShown());
            rig.workers.runAll();
            rig.update();
            assertTrue(rig.streamer.stats().editsShown());
        }
    }

    @Test
    void aFirstDigRemeshesOnlyItsSurroundingsAndStoringTheChunkRemeshesTheRest() {
        var source = new Hills(2);
        Primitive hole = ball(2, 2, 0.5, Palette.AIR);
        var config = Rig.small().rings(4, 40, 40, 80).cellPixels(0.5);
        try (var rig = new Rig(source, config, ChunkStore.inMemory())) {
            rig.standAt(-3, 2);
            rig.settle();
            var before = List.copyOf(rig.renderer.shown());
            assertTrue(rig.streamer.stamp(hole).isDone());
            rig.settle();
            var fresh = rig.renderer.shown();
            fresh.removeAll(before);
            assertFalse(fresh.isEmpty());
            fresh.forEach(entry -> assertTrue(entry.key().x() * entry.key().metres() <= 4));

            rig.standAt(-12, 2);
            rig.settle();
            assertEquals(List.of(), new Expected(source).with(hole).stored().wrongIn(rig.renderer));
        }
    }

    @Test
    void aDigNearbyCoarsensNoWholeChunkForTheAirAboveIt() {
        Set<Integer> levels = new HashSet<>();
        var source =
                new Hills(2) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        levels.add(out.region().level());
                        super.generate(out);
                    }

                    @Override
                    public HeightBand columnBand(Region columns) {
                        return new HeightBand(-1, 13);
                    }

                    @Override
                    public int classify(Region region) {
                        return region.minY() * region.cellMetres() > 13
                                ? Palette.AIR
                                : VoxelVolume.MIXED;
                    }
                };
        try (var rig =
                new Rig(
                        source,
                        Rig.small().rings(30, 40, 40, 80).cellPixels(0.7),
                        ChunkStore.inMemory())) {
            rig.settle();
            levels.clear();
            assertTrue(rig.streamer.stamp(ball(8, 8, 0.5, Palette.AIR)).isDone());
            rig.settle();
            assertTrue(levels.stream().allMatch(level -> level <= 3), levels.toString());
        }
    }

    @Test
    void editsOfAChunkApplyInTheOrderMade() {
        try (var rig = new Rig(new Hills(2))) {
            rig.settle();
            var slow =
                    rig.streamer.stamp(
                            Primitive.box(new Vector3d(30, 15, 8), new Vector3d(50, 1, 1), 1));
            var quick = rig.streamer.stamp(Primitive.sphere(new Vector3d(8, 15, 8), 0.3, 2));
            assertFalse(quick.isDone());
            assertFalse(rig.streamer.canEdit(new Vector3i(0), new Vector3i(1)));
            rig.settle();
            assertEquals(4, slow.join().size());
            assertEquals(2, rig.streamer.voxelAt(8 * 64, 15 * 64, 8 * 64));
            assertEquals(1, rig.streamer.voxelAt(9 * 64, 15 * 64, 8 * 64));
        }
    }

    @Test
    void joiningADistantStampMakesItInsteadOfHanging() {
        try (var rig = new Rig(new Hills(3))) {
            rig.update();
            var stamp = rig.streamer.stamp(Primitive.sphere(new Vector3d(808, 24, 8), 1, 2));
            assertFalse(stamp.isDone());
            assertEquals(1, stamp.thenApply(List::size).join());
            assertEquals(2, stamp.join().getFirst().voxels().get(808 * 8, 24 * 8, 8 * 8));

            ChunkStreamer streamer = rig.streamer;
            var chain =
                    streamer.setVoxel(0, 9000, 0, 1)
                            .thenCompose(_ -> streamer.setVoxel(99_000, 500, 0, 0))
                            .thenCompose(_ -> streamer.saver().save())
                            .thenCompose(_ -> streamer.setVoxel(-99_000, 200, 0, 0));
            assertEquals(1, chain.join().size());
        }
    }

    @Test
    void editsOfAWorldOfCubesAreInVoxelsAndTakeWholeCubes() {
        try (var rig = new Rig(new Hills(6))) {
            rig.settle();
            assertTrue(rig.streamer.setVoxel(-1, 1000, 70, 2).isDone());
            assertEquals(2, rig.streamer.voxelAt(-64, 960, 127));
            assertEquals(0, rig.streamer.voxelAt(0, 960, 127));

            List<String> asked = new ArrayList<>();
            rig.streamer.edit(
                    new Vector3i(-1, 1000, 70),
                    new Vector3i(1, 1001, 71),
                    (x, y, z, id) -> {
                        asked.add(x + " " + y + " " + z + ": " + id);
                        return 1;
                    });
            assertEquals(List.of("-64 960 64: 2", "0 960 64: 0"), asked);

            var far =
                    rig.streamer.fillBox(
                            new Vector3i(64_000, 512, 0), new Vector3i(64_065, 513, 1), 0);
            rig.standAt(1000, 0);
            rig.settle();
            assertEquals(1, far.join().size());
            assertEquals(0, rig.streamer.voxelAt(64_127, 575, 63));
            assertThrows(
                    IllegalArgumentException.class, () -> rig.streamer.setVoxel(0, 0, 9999, 3));
            assertThrows(
                    IllegalArgumentException.class,
                    () -> rig.streamer.fillBox(new Vector3i(1), new Vector3i(0), 1));
        }
    }

    @Test
    void editReturnsTheChangedChunksAndLeavesSnapshotsAlone() {
        try (var rig = new Rig(new Hills())) {
            rig.standAt(16, 8);
            rig.settle();
            Chunk snapshot = rig.streamer.snapshot(HOME).orElseThrow();
            var min = new Vector3i(1000, 10, 10);
            var max = new Vector3i(1050, 20, 20);
            List<Chunk> changed = rig.streamer.edit(min, max, (x, _, _, id) -> x >= 1024 ? 2 : id);
            assertEquals(
                    List.of(new ChunkCoord(1, 0, 0)), changed.stream().map(Chunk::coord).toList());

            assertEquals(
                    Set.of(HOME, new ChunkCoord(1, 0, 0)),
                    rig.streamer.edit(min, max, (_, _, _, _) -> 0).stream()
                            .map(Chunk::coord)
                            .collect(Collectors.toSet()));
            assertEquals(new VoxelSample(0, Accuracy.EXACT), rig.streamer.sample(1010, 15, 15));
            assertEquals(1, snapshot.voxels().get(1010, 15, 15));

            assertThrows(
                    ArithmeticException.class,
                    () -> rig.streamer.edit(min, max, (x, _, _, _) -> 1 / (x - 1049) == 0 ? 1 : 2));
            assertEquals(0, rig.streamer.voxelAt(1010, 15, 15));

            var far = new Vector3i(4200, 500, 0);
            String message =
                    assertThrows(
                                    IllegalStateException.class,
                                    () ->
                                            rig.streamer.edit(
                                                    far,
                                                    new Vector3i(far).add(1, 1, 1),
                                                    (_, _, _, _) -> 0))
                            .getMessage();
            assertTrue(message.contains("x=4") && message.contains("full detail"), message);
        }
    }

    @Test
    void replaceRefusesAStaleSnapshot() {
        try (var rig = new Rig(new Hills())) {
            rig.settle();
            Chunk first = rig.streamer.snapshot(HOME).orElseThrow();
            Chunk second = rig.streamer.snapshot(HOME).orElseThrow();
            assertTrue(
                    rig.streamer.replace(
                            first, first.voxels().toBuilder().set(1, 1, 1, 2).build()));
            assertFalse(
                    rig.streamer.replace(
                            second, second.voxels().toBuilder().set(2, 2, 2, 2).build()));
            assertEquals(2, rig.streamer.voxelAt(1, 1, 1));
            assertEquals(1, rig.streamer.voxelAt(2, 2, 2));
            assertTrue(rig.streamer.snapshot(new ChunkCoord(3, 0, 0)).isEmpty());
        }
    }

    @Test
    void invalidateReadsTheSourceAgain() {
        boolean[] flooded = {false};
        var source =
                new Hills(2) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        super.generate(out);
                        if (flooded[0]) {
                            Primitive.box(new Vector3d(8, 13, 8), new Vector3d(4, 2, 4), 2)
                                    .rasterise(out);
                        }
                    }
                };
        try (var rig = new Rig(source)) {
            rig.settle();
            flooded[0] = true;
            assertEquals(0, rig.streamer.voxelAt(8 * 64, 13 * 64, 8 * 64));
            rig.streamer.invalidate(HOME);
            rig.settle();
            assertEquals(
                    new VoxelSample(2, Accuracy.EXACT),
                    rig.streamer.sample(8 * 64, 13 * 64, 8 * 64));
            assertEquals(List.of(), new Expected(source).wrongIn(rig.renderer));
        }
    }

    @Test
    void aStampThatFailsChangesNothingAndHoldsUpNoOther() {
        var thrown = new ArithmeticException();
        var source =
                new Hills(2) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        if (out.region().level() == 2 && out.region().minX() == 4 * 256) {
                            throw thrown;
                        }
                        super.generate(out);
                    }
                };
        try (var rig = new Rig(source)) {
            rig.settle();
            var failing =
                    rig.streamer.stamp(
                            Primitive.box(new Vector3d(40, 15, 8), new Vector3d(70, 1, 1), 1));
            var next = rig.streamer.stamp(Primitive.sphere(new Vector3d(8, 15, 8), 0.3, 2));
            rig.settle();
            Throwable cause = assertThrows(CompletionException.class, failing::join).getCause();
            assertSame(thrown, ((TerrainException) cause).getCause());
            assertEquals(1, next.join().size());
            assertEquals(0, rig.streamer.voxelAt(9 * 64, 15 * 64, 8 * 64));
            assertThrows(
                    IllegalArgumentException.class, () -> rig.streamer.stamp(ball(500, 0, 1, 99)));
        }
    }
}
