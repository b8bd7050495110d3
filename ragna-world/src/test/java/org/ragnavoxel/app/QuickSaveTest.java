package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.world.VoxelWorld;

class QuickSaveTest {
    record Coins(int count) {}

    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));

    record Sky(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {}

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(0, 1);
        }
    }

    @AutoClose private final RecordingApplication app = new RecordingApplication();

    @ParameterizedTest
    @ValueSource(strings = {"disk", "memory", "scene"})
    void aQuickLoadTakesBackVoxelsAndEntities(String kind) {
        app.start();
        World world = app.world();
        world.resource(ComponentRegistry.class).register("coins", Coins.class);
        ChunkStore store = kind.equals("memory") ? ChunkStore.inMemory() : new FakeDisk(true);
        if (kind.equals("scene")) {
            world.resource(ActiveTerrain.class)
                    .open(
                            store,
                            s ->
                                    VoxelScene.loadOrCreate(
                                            s, () -> new VoxelScene(PALETTE, 1, 1, 1)));
        } else {
            app.stream(
                    new Sky(PALETTE),
                    StreamingConfig.builder().rings(4, 20, 21, 22).viewDistanceMetres(30).build(),
                    store);
        }
        Entity player =
                world.resource(SavedEntities.class)
                        .global("player", () -> world.create(new Coins(1)));
        Entity chest = world.create(new Coins(50), Transform.at(1, 1, 1));
        Entity scenery = world.create(Transform.at(1, 1, 1));
        world.resource(VoxelWorld.class).setVoxel(1, 1, 1, 1).join();
        app.frame(0.01);
        QuickSaves saves = world.resource(QuickSaves.class);
        CompletableFuture<SaveSlot> saved = saves.save("quick");
        app.frame(0.01);

        for (int round = 0; round < 2; round++) {
            world.set(player, new Coins(51));
            world.query(Coins.class, Transform.class).entities().forEach(world::destroy);
            Entity later = world.create(new Coins(7), Transform.at(2, 1, 1));
            world.resource(VoxelWorld.class).fillBox(new Vector3i(), new Vector3i(8), 0);
            world.resource(VoxelWorld.class).setVoxel(2, 2, 2, 1);
            app.frame(0.01);

            VoxelWorld loaded = saves.load("quick");
            assertEquals(new Coins(1), world.get(player, Coins.class));
            app.awaitSettled();
            assertEquals(List.of(1, 0), List.of(loaded.voxelAt(1, 1, 1), loaded.voxelAt(2, 2, 2)));
            assertEquals(
                    List.of(false, false, true),
                    Stream.of(chest, later, scenery).map(world::alive).toList());
            assertEquals(1, world.query(Coins.class, Transform.class).count());
        }
        assertArrayEquals(Picture.of(1, 1, new int[] {0x123456}).toPng(), saved.join().thumbnail());
        assertThrows(NoSuchElementException.class, () -> saves.load("other"));
        assertEquals(List.of("quick"), saves.slots().list().stream().map(SaveSlot::name).toList());
    }

    @Test
    void aControllerFromBeforeAQuickLoadSaysWhereItsSuccessorIs() {
        app.start();
        World world = app.world();
        world.resource(ActiveTerrain.class)
                .open(
                        ChunkStore.inMemory(),
                        s -> VoxelScene.loadOrCreate(s, () -> new VoxelScene(PALETTE, 1, 1, 1)));
        var legs = CharacterController.person();
        Entity player =
                SavedEntities.of(world)
                        .global("player", () -> world.create(Transform.at(8, 8, 8), legs));
        var _ = app.physics();
        app.awaitSettled();
        QuickSaves saves = world.resource(QuickSaves.class);
        var _ = saves.save("quick");
        var _ = saves.load("quick");

        String refusal =
                assertThrows(IllegalStateException.class, () -> legs.crouch(true)).getMessage();
        assertTrue(refusal.contains("quick-load"), refusal);
        assertFalse(world.get(player, CharacterController.class).isClosed());
    }
}
