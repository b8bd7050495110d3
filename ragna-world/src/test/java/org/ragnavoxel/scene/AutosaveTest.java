package org.ragnavoxel.scene;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.work.internal.Workers;
import org.ragnavoxel.world.EditAuthority;

/** A scene that is opened on a store keeps it up to date, as a streamer does. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AutosaveTest {
    record Coins(int count) {}

    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));

    private final FakeDisk disk = new FakeDisk(true);
    private final AtomicLong nanos = new AtomicLong();

    private VoxelScene newScene() {
        return new VoxelScene(
                PALETTE, new Vector3i(2, 1, 1), Workers.of(JobSystem.global()), nanos::get);
    }

    private VoxelScene open(Engine engine) {
        ComponentRegistry.of(engine.world()).register("coins", Coins.class);
        return engine.terrain().open(disk, it -> VoxelScene.loadOrCreate(it, this::newScene));
    }

    private static void updateUntil(VoxelScene scene, World world, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            scene.update(world);
            Thread.onSpinWait();
        }
    }

    @Test
    void closingSavesWithEveryListenerWhicheverThrows() {
        var engine = new Engine();
        engine.start();
        VoxelScene scene = open(engine);
        World world = engine.world();
        SavedEntities saved = SavedEntities.of(world);
        Entity purse = saved.global("purse", () -> world.create(new Coins(1)));
        saved.onUnload(
                _ -> {
                    throw new ArithmeticException();
                });
        saved.beforeSave(
                () -> {
                    throw new ArithmeticException();
                });
        saved.beforeSave(() -> world.set(purse, new Coins(2)));
        scene.setVoxel(1, 2, 3, 1);
        assertThrows(ArithmeticException.class, engine::close);

        try (var again = new Engine()) {
            again.start();
            assertEquals(1, open(again).voxelAt(1, 2, 3));
            Entity loaded = SavedEntities.of(again.world()).findGlobal("purse").orElseThrow();
            assertEquals(new Coins(2), again.world().get(loaded, Coins.class));
        }
    }

    @Test
    void anAutosaveWritesWhatHasChangedAndTriesAgainAfterAFailure() {
        try (var world = new World();
                VoxelScene scene = newScene()) {
            scene.autosaveTo(disk);
            scene.setVoxel(1, 1, 1, 1);
            scene.setVoxel(1025, 1, 1, 1);
            scene.flushSaves();
            disk.batches.clear();

            List<RuntimeException> failures = new ArrayList<>();
            scene.onSaveFailure(failures::add);
            scene.setVoxel(2, 1, 1, 1);
            nanos.addAndGet(2_000_000_000L);
            updateUntil(scene, world, () -> !disk.batches.isEmpty());
            assertEquals(
                    List.of(new ChunkCoord(0, 0, 0)),
                    disk.batches.getFirst().chunks().stream().map(Chunk::coord).toList());
            scene.flushSaves();
            assertEquals(1, disk.batches.size());

            disk.full = true;
            scene.setVoxel(1025, 1, 1, Palette.AIR);
            nanos.addAndGet(2_000_000_000L);
            updateUntil(scene, world, () -> !failures.isEmpty());
            disk.full = false;
            nanos.addAndGet(2_000_000_000L);
            updateUntil(scene, world, () -> disk.batches.size() == 2);
        }
        try (var loaded = VoxelScene.load(disk)) {
            assertEquals(
                    List.of(1, 0), List.of(loaded.voxelAt(2, 1, 1), loaded.voxelAt(1025, 1, 1)));
        }
    }

    @Test
    void anAutosaveDeletesAnEntityThatOnlyASaveBetweenTwoOfThemHasSeen() {
        try (var world = new World();
                VoxelScene scene = newScene()) {
            ComponentRegistry.of(world).register("coins", Coins.class);
            scene.autosaveTo(disk);
            nanos.addAndGet(2_000_000_000L);
            scene.update(world);
            Entity purse = world.create(new Coins(1));
            scene.autosave().join();
            assertEquals(1, disk.recordKeys().size());

            world.destroy(purse);
            nanos.addAndGet(2_000_000_000L);
            updateUntil(scene, world, () -> disk.recordKeys().isEmpty());
        }
    }

    @Test
    void aSceneSavesBeforeItBecomesAReplicaAndNotAfter() {
        var authority =
                (EditAuthority)
                        Proxy.newProxyInstance(
                                getClass().getClassLoader(),
                                new Class<?>[] {EditAuthority.class},
                                (_, _, _) -> null);
        try (VoxelScene scene = newScene()) {
            scene.autosaveTo(disk);
            scene.setVoxel(1, 1, 1, 1);
            var _ = scene.replicate(authority);
        }
        assertEquals(Set.of(new ChunkCoord(0, 0, 0)), disk.chunks());
        assertEquals(1, disk.batches.size());
    }

    @Test
    void aSceneThatIsOnlyLookedAtWritesNothingAndANewOneReplacesNone() {
        try (VoxelScene level = newScene()) {
            level.setVoxel(1, 1, 1, 1);
            level.save(disk);
        }
        disk.full = true;
        try (var engine = new Engine()) {
            engine.start();
            assertTrue(open(engine).savesOnClose());
            engine.step(0.1);
            engine.terrain().clear();
            assertThrows(
                    IllegalStateException.class,
                    () -> engine.terrain().open(disk, _ -> newScene()));
            VoxelScene shown = engine.terrain().set(VoxelScene.load(disk));
            assertFalse(shown.savesOnClose());
            shown.setVoxel(1025, 1, 1, 1);
        }
        assertEquals(Set.of(new ChunkCoord(0, 0, 0)), disk.chunks());
    }
}
