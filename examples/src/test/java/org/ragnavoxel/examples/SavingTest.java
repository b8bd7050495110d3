package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.storage.SaveException;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** Streamers and scenes on a real save. The examples are where the two modules meet. */
class SavingTest {
    private static final Material ROCK = Material.of("rock", 0x808080);
    private static final Material GOLD = Material.of("gold", 0xFFD700);
    private static final Palette PALETTE = Palette.of(ROCK, GOLD);

    @TempDir Path save;

    private record Plain(int finestLevel) implements TerrainSource {
        @Override
        public int generatorVersion() {
            return 1 + finestLevel;
        }

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(8, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(7, 9);
        }
    }

    /** A server that digs, would save in an hour, and never closes. */
    static final class Server {
        public static void main(String[] args) throws InterruptedException {
            ChunkStreamer streamer = stream(WorldStore.open(Path.of(args[0])));
            streamer.awaitSettled(new World());
            dig(streamer);
            streamer.saver().putData("bag", new byte[] {7});
            System.out.println("dug");
            new CountDownLatch(1).await();
        }
    }

    private static ChunkStreamer stream(WorldStore store) {
        return stream(store, 0);
    }

    private static ChunkStreamer stream(WorldStore store, int finestLevel) {
        var config = StreamingConfig.builder().rings(8, 16, 24, 32).saveSeconds(3600).build();
        var streamer = new ChunkStreamer(new Plain(finestLevel), config, store);
        streamer.addFocus(new Vector3d(16, 8, 8));
        return streamer;
    }

    private static void dig(ChunkStreamer streamer) {
        var hole = Primitive.sphere(new Vector3d(16, 8, 8), 1, Palette.AIR);
        assertTrue(streamer.stamp(hole.withPriority(Priority.CARVE)).isDone());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs signals")
    void aSignalToStopSavesWhatIsLeft() throws IOException {
        try (var server = new ChildJvm(Server.class, save.toString())) {
            server.await("dug");
            server.signal();
            server.finish();
        }
        try (var store = WorldStore.open(save);
                var world = new World();
                ChunkStreamer streamer = stream(store)) {
            streamer.awaitSettled(world);
            assertEquals(Palette.AIR, streamer.voxelAt(1023, 500, 512));
            assertEquals(Palette.AIR, streamer.voxelAt(1024, 500, 512));
            assertEquals(1, streamer.voxelAt(1024, 400, 512));
            assertArrayEquals(new byte[] {7}, streamer.saver().data("bag").orElseThrow());
        }
    }

    @Test
    void chunksOfACoarserGeneratorAreKeptAndCanBeDugFurther() {
        try (var store = WorldStore.open(save);
                var world = new World();
                ChunkStreamer streamer = stream(store, 3)) {
            streamer.awaitSettled(world);
            dig(streamer);
        }
        try (var store = WorldStore.builder(save).acceptOtherGenerator(true).open();
                var world = new World();
                ChunkStreamer streamer = stream(store)) {
            streamer.awaitSettled(world);
            assertEquals(Palette.AIR, streamer.voxelAt(1024, 500, 512));
            streamer.edit(
                    new Vector3i(1024, 400, 512), new Vector3i(1025, 401, 513), (_, _, _, _) -> 2);
            streamer.saver().flush();
            var cells = store.read(new ChunkCoord(1, 0, 0), 0);
            assertEquals(
                    List.of(0, 2, 1),
                    List.of(
                            cells.get(1024, 500, 512),
                            cells.get(1024, 400, 512),
                            cells.get(1025, 400, 512)));
        }
    }

    @Test
    void aDamagedChunkIsAnErrorAndIsNotGeneratedAgain() throws IOException {
        try (var store = WorldStore.open(save);
                var world = new World();
                ChunkStreamer streamer = stream(store)) {
            streamer.awaitSettled(world);
            dig(streamer);
        }
        try (var files = Files.walk(save)) {
            for (Path file : files.filter(path -> path.endsWith("a0_var.tdb")).toList()) {
                Files.write(file, new byte[10]);
            }
        }
        try (var store = WorldStore.open(save);
                var world = new World();
                ChunkStreamer streamer = stream(store)) {
            var failure = assertThrows(SaveException.class, () -> streamer.awaitSettled(world));
            assertTrue(failure.getMessage().matches(".*chunk \\([01], 0, 0\\).*a0_var.tdb.*"));
            assertTrue(streamer.snapshot(new ChunkCoord(0, 0, 0)).isEmpty());
        }
        assertEquals(2, WorldStore.check(save).damagedChunks().size());
    }

    @Test
    void aSceneComesBackAsItWasLastSaved() {
        try (var store = WorldStore.open(save);
                var scene = new VoxelScene(PALETTE, 3, 1, 2)) {
            assertThrows(IllegalArgumentException.class, () -> VoxelScene.load(store));
            scene.fillSphere(new Vector3i(1024, 100, 100), 40, 1);
            scene.setVoxel(3000, 5, 2000, 2);
            scene.save(store);
            scene.setVoxel(3000, 5, 2000, Palette.AIR);
            scene.setVoxel(1, 2, 3, 2);
            var _ = scene.saveInBackground(store, Map.of("title", new byte[] {9}));
            scene.setVoxel(1, 2, 4, 2);
        }
        try (var store = WorldStore.open(save);
                var scene = VoxelScene.load(store, Palette.of(GOLD, ROCK))) {
            assertEquals(new Vector3i(3072, 1024, 2048), scene.sizeVoxels());
            assertEquals(Set.of(new ChunkCoord(0, 0, 0), new ChunkCoord(1, 0, 0)), store.chunks());
            assertEquals(
                    List.of(2, 2, 1, 0, 0),
                    List.of(
                            scene.voxelAt(1000, 100, 100),
                            scene.voxelAt(1050, 100, 100),
                            scene.voxelAt(1, 2, 3),
                            scene.voxelAt(1, 2, 4),
                            scene.voxelAt(3000, 5, 2000)));
            assertArrayEquals(new byte[] {9}, store.readData("title").orElseThrow());
            var lacking =
                    assertThrows(
                            SaveException.class, () -> VoxelScene.load(store, Palette.of(ROCK)));
            assertTrue(lacking.getMessage().endsWith("lacks: gold"));
            assertEquals(
                    Reason.OTHER_SIZE,
                    assertThrows(SaveException.class, () -> stream(store)).reason());
        }
        try (var store = WorldStore.open(save);
                var scene = VoxelScene.load(store)) {
            assertEquals(GOLD, scene.palette().material(scene.voxelAt(1, 2, 3)));
        }
    }

    @Test
    void aSceneTakesThePlaceOfAnotherInASaveButNotOfAnEndlessWorld() {
        try (var disk = WorldStore.open(save.resolve("slot"));
                var endless = WorldStore.open(save.resolve("endless"));
                var first = new VoxelScene(PALETTE, 2, 1, 1);
                var second = new VoxelScene(Palette.of(Material.of("ice", 0xC0E0FF)), 1, 2, 1)) {
            first.setVoxel(5, 5, 5, 2);
            first.setVoxel(1500, 5, 5, 1);
            second.setVoxel(6, 6, 6, 1);
            for (ChunkStore store : List.of(disk, ChunkStore.inMemory())) {
                first.save(store);
                VoxelScene.load(store).close();
                second.save(store);
                try (var loaded = VoxelScene.load(store)) {
                    assertEquals(second.sizeVoxels(), loaded.sizeVoxels());
                    assertEquals("ice", loaded.palette().material(loaded.voxelAt(6, 6, 6)).name());
                    assertEquals(Palette.AIR, loaded.voxelAt(5, 5, 5));
                    assertEquals(1, loaded.stats().chunks());
                }
            }
            stream(endless).close();
            assertThrows(IllegalArgumentException.class, () -> first.save(endless));
        }
    }

    @Test
    void newMetadataLetsASaveGoOnWithAnotherSeed() {
        WorldMeta first = WorldMeta.of(PALETTE).withGenerator(new Generator("plain", 1, 7));
        WorldMeta second = first.withGenerator(new Generator("plain", 1, 8));
        try (var store = WorldStore.open(save)) {
            store.writeMeta(first);
            assertThrows(SaveException.class, () -> store.bind(second));
            store.writeMeta(second);
        }
        try (var store = WorldStore.open(save)) {
            assertEquals(Optional.of(second), store.readMeta());
        }
    }
}
