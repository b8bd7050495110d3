package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

class ChunkStreamerTest {
    private static int levelOf(Rig rig, int chunkX) {
        return rig.chunks().get(new ChunkCoord(chunkX, 0, 0)).region().level();
    }

    @Test
    void chunksAreEntitiesAtTheLevelOfTheirRing() {
        try (var rig = new Rig(new Hills())) {
            assertFalse(rig.streamer.settled());
            rig.settle();
            int[] levels = {0, 3, 5, 6, 6, 6};
            for (int x = 0; x < levels.length; x++) {
                assertEquals(levels[x], levelOf(rig, x), "chunk " + x);
            }
            assertNull(rig.chunks().get(new ChunkCoord(6, 0, 0)));
            assertEquals(rig.chunks().size(), rig.streamer.stats().residentChunks());
            assertEquals(rig.renderer.shown().size(), rig.streamer.stats().sectionsDrawn());

            VoxelVolume voxels = rig.chunks().get(new ChunkCoord(0, 0, 0));
            for (int at = 5; at < 1024; at += 101) {
                int top = Units.voxelAt(Hills.heightAt((at + 0.5) / 64, (1023.5 - at) / 64));
                assertEquals(2, voxels.get(at, top, 1023 - at));
                assertEquals(Palette.AIR, voxels.get(at, top + 1, 1023 - at));
            }
        }
    }

    @Test
    void theRingsFollowTheCameraSidewaysAndUp() {
        try (var rig = new Rig(new Hills())) {
            rig.settle();
            rig.standAt(72, 8);
            rig.settle();
            assertEquals(0, levelOf(rig, 4));
            assertEquals(6, levelOf(rig, 0));
            assertNull(rig.chunks().get(new ChunkCoord(-3, 0, 0)));

            rig.camera.setPosition(72, 40, 8);
            rig.settle();
            assertEquals(3, levelOf(rig, 4));
        }
    }

    @Test
    void aTeleportLeavesWhatAFreshStartWould() {
        try (var moved = new Rig(new Hills());
                var fresh = new Rig(new Hills())) {
            var random = new Random(1);
            for (int frame = 0; frame < 12; frame++) {
                moved.update();
                moved.workers.runSome(random);
            }
            moved.standAt(1e6 + 8, -1e6 + 8);
            fresh.standAt(1e6 + 8, -1e6 + 8);
            moved.settle();
            fresh.settle();
            assertEquals(fresh.chunks().keySet(), moved.chunks().keySet());
            assertEquals(picture(fresh.renderer), picture(moved.renderer));
            assertEquals(fresh.renderer.resident.size(), moved.renderer.resident.size());
        }
    }

    private static Map<SectionKey, Integer> picture(RecordingRenderer renderer) {
        Map<SectionKey, Integer> hashes = new HashMap<>();
        for (var entry : renderer.shown()) {
            hashes.put(entry.key(), 64 * Arrays.hashCode(entry.mesh().quads()) + entry.capMask());
        }
        return hashes;
    }

    @Test
    void workersMakeTheSameWorldHoweverManyThereAre() {
        assertEquals(referencePicture(1), referencePicture(4));
    }

    private static Map<SectionKey, Integer> referencePicture(int workers) {
        var terrain = new ReferenceWorld(1);
        var renderer = new RecordingRenderer();
        var camera = new Camera().setPosition(terrain.spawn());
        try (var jobs = new JobSystem(workers);
                var world = new World();
                var streamer =
                        new ChunkStreamer(
                                terrain,
                                Rig.small().rings(0, 20, 40, 80).build(),
                                ChunkStore.inMemory(),
                                jobs)) {
            do {
                streamer.awaitWork();
                streamer.update(world, renderer.backend, camera);
            } while (!streamer.settled());
            return picture(renderer);
        }
    }

    @Test
    void anUpdateNeverCallsTheSource() {
        Set<Thread> callers = ConcurrentHashMap.newKeySet();
        var source =
                new Hills() {
                    @Override
                    public HeightBand columnBand(Region columns) {
                        callers.add(Thread.currentThread());
                        return super.columnBand(columns);
                    }
                };
        try (var rig = new Rig(source)) {
            rig.update();
            rig.update();
            assertEquals(Set.of(), callers);
            assertTrue(rig.workers.queued() > 0);
        }
    }

    @Test
    void whatIsWithinASettledRadiusIsThere() {
        try (var rig = new Rig(new Hills())) {
            for (rig.update(); !rig.streamer.settled(10); rig.update()) {
                rig.workers.runAll();
            }
            assertEquals(0, levelOf(rig, 0));
            assertTrue(rig.renderer.shown().stream().anyMatch(entry -> entry.key().level() == 0));
        }
    }

    @Test
    void wobblingStartsNoWorkOnceBothEndsHaveBeenSeen() {
        try (var rig = new Rig(new Hills())) {
            double y = rig.camera.position().y();
            for (int swing = 0; swing < 10; swing++) {
                rig.camera.setPosition(8 + 0.1 * (swing % 2), y, 8);
                if (swing < 2) {
                    rig.settle();
                }
                rig.update();
                assertTrue(rig.streamer.settled());
            }
        }
    }

    @Test
    void aLargerPictureGetsFinerCellsAndAMinimisedOneKeepsThem() {
        try (var rig = new Rig(new Hills())) {
            rig.renderer.rows = 100;
            rig.settle();
            Map<SectionKey, Integer> small = picture(rig.renderer);
            rig.renderer.rows = 500;
            rig.settle();
            Map<SectionKey, Integer> large = picture(rig.renderer);
            assertTrue(large.size() > small.size());
            rig.renderer.rows = 0;
            rig.settle();
            assertEquals(large, picture(rig.renderer));
        }
    }

    @Test
    void renderSpaceFollowsTheOrigin() {
        try (var rig = new Rig(new Hills())) {
            rig.standAt(1e6 + 8, 8);
            rig.settle();
            rig.renderer.origin.set(1_000_001, 2, -3);
            rig.streamer.applyOrigin(rig.world, rig.renderer.backend);
            assertTrue(rig.streamer.settled());
            assertFalse(rig.chunks().isEmpty());
            for (Entity entity : rig.world.query(ChunkCoord.class).entities()) {
                ChunkCoord coord = rig.world.get(entity, ChunkCoord.class);
                assertEquals(
                        new ChunkRender(
                                (float) (16 * coord.x() - 1_000_001),
                                (float) (16 * coord.y() - 2),
                                (float) (16 * coord.z() + 3)),
                        rig.world.get(entity, ChunkRender.class));
            }
        }
    }

    @Test
    void uniformChunksAreNeitherGeneratedNorKept() {
        var source =
                new Hills() {
                    @Override
                    public HeightBand columnBand(Region columns) {
                        return new HeightBand(-300, 300);
                    }

                    @Override
                    public int classify(Region region) {
                        if (region.maxY() * region.cellMetres() <= 0) {
                            return 1;
                        }
                        return region.minY() * region.cellMetres() >= 16 ? 0 : VoxelVolume.MIXED;
                    }

                    @Override
                    public void generate(VolumeBuilder out) {
                        assertEquals(VoxelVolume.MIXED, classify(out.region()));
                        super.generate(out);
                    }
                };
        try (var rig = new Rig(source)) {
            rig.settle();
            assertFalse(rig.chunks().isEmpty());
            rig.chunks().keySet().forEach(coord -> assertEquals(0, coord.y()));
        }
    }

    @Test
    void aWorldOfCubesIsNeverMadeFinerThanCubes() {
        var cubes =
                new Hills(Units.BLOCK_LEVEL) {
                    @Override
                    public void generate(VolumeBuilder out) {
                        assertTrue(out.region().level() >= Units.BLOCK_LEVEL);
                        super.generate(out);
                    }
                };
        try (var rig = new Rig(cubes)) {
            rig.settle();
            assertEquals(Units.BLOCK_LEVEL, levelOf(rig, 0));
        }
    }

    @Test
    void aSourceThatThrowsIsReportedAndTriedAgainWhileTheRestStreamsOn() {
        boolean[] broken = {true};
        var thrown = new ArithmeticException("no hills here");
        var source =
                new Hills() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        if (broken[0]
                                && out.region()
                                        .equals(Region.ofChunk(new ChunkCoord(1, 0, 0), 3))) {
                            throw thrown;
                        }
                        super.generate(out);
                    }
                };
        try (var rig = new Rig(source)) {
            var reported = assertThrows(TerrainException.class, rig::settle);
            assertSame(thrown, reported.getCause());
            assertTrue(
                    reported.getMessage().contains("(16.0, 0.0, 0.0) m, from chunk (1, 0, 0)"),
                    reported.getMessage());
            while (rig.streamer.unsettled(1e9).size() > 1) {
                rig.workers.runAll();
                rig.update();
            }
            assertEquals(0, levelOf(rig, 0));
            assertFalse(rig.streamer.settled());
            assertEquals(Holdout.Wait.A_RETRY, rig.streamer.unsettled(1e9).getFirst().waitsFor());
            assertThrows(TerrainException.class, rig::settle);
            broken[0] = false;
            rig.settle();
            assertEquals(3, levelOf(rig, 1));
        }
    }

    @Test
    void closingMidwayFreesEverythingAndStopsTheWork() {
        int[] calls = {0};
        var source =
                new Hills() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        calls[0]++;
                        super.generate(out);
                    }
                };
        try (var rig = new Rig(source)) {
            rig.settle();
            rig.standAt(100, 8);
            rig.update();
            rig.workers.runAll();
            int limit = rig.renderer.uploads + 3;
            rig.renderer.hasRoom = () -> rig.renderer.uploads < limit;
            rig.update();

            rig.streamer.close();
            int before = calls[0];
            rig.workers.runAll();
            assertEquals(before, calls[0]);
            assertEquals(Map.of(), rig.renderer.resident);
            assertEquals(Map.of(), rig.chunks());
            assertThrows(IllegalStateException.class, rig::update);
        }
    }

    @Test
    void contradictorySettingsAreRefusedByName() {
        var rings = StreamingConfig.builder().rings(40, 30, 320, 640);
        assertTrue(
                assertThrows(IllegalArgumentException.class, rings::build)
                        .getMessage()
                        .matches("voxelRadiusMetres .* brickRadiusMetres .*"));
        assertTrue(
                assertThrows(IllegalArgumentException.class, () -> rings.budgetMs(Double.NaN))
                        .getMessage()
                        .contains("budgetMs"));
    }

    @Test
    void aBuilderStartsFromEverySettingOfAConfiguration() throws ReflectiveOperationException {
        StreamingConfig config =
                StreamingConfig.builder()
                        .rings(1, 2, 3, 4)
                        .voxelHeightMetres(5)
                        .viewDistanceMetres(6)
                        .hysteresis(0.3)
                        .budgetMs(7)
                        .cellPixels(8)
                        .workAheadMs(9)
                        .saveSeconds(10)
                        .maxJobs(11)
                        .uploadBytesPerUpdate(12)
                        .chunksPerUpdate(13)
                        .lookAhead(2, 15)
                        .outOfViewDelay(16)
                        .memoryBudgetBytes(17 << 20)
                        .playRadiusMetres(18)
                        .build();
        StreamingConfig copy = config.toBuilder().build();
        for (Field setting : StreamingConfig.class.getDeclaredFields()) {
            setting.setAccessible(true);
            assertNotEquals(
                    setting.get(StreamingConfig.defaults()),
                    setting.get(config),
                    setting.getName());
            assertEquals(setting.get(config), setting.get(copy), setting.getName());
        }
    }

    @Test
    void aNewFocusUnsettlesTheWorld() {
        try (var world = new World();
                var streamer = new ChunkStreamer(new Hills(6), Rig.small().build())) {
            streamer.awaitSettled(world);
            streamer.addFocus(new Vector3d(0, 9, 0));
            assertFalse(streamer.settled());
            streamer.awaitSettled(world);
            assertEquals(Accuracy.EXACT, streamer.sample(0, 400, 0).accuracy());
        }
    }
}
