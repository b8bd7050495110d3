package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Access;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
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
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.VoxelWorld;

/** What a game has handed over is in its save, however the program ends short of a kill. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OrderlyEndTest {
    record Score(int points) {}

    enum Way {
        STREAMER,
        ENGINE,
        SCENE,
        OPENED_SCENE,
        STORE_WITHOUT_RECORDS
    }

    enum End {
        RETURN,
        EXIT,
        EXIT_IN_A_QUERY,
        EXIT_IN_A_PARALLEL_QUERY,
        EXIT_ON_EVERY_THREAD,
        EXIT_ON_A_WORKER,
        EXIT_ON_CONTACT,
        EXCEPTION,
        INTERRUPT,
        SIGNAL_WHILE_RUNNING,
        SIGNAL_WHILE_WAITING
    }

    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));
    private static final Vector3i IN_THE_STAMP = new Vector3i(512, 512, 512);

    @TempDir Path save;

    /** Edits, stamps, fells a post, creates an entity, and ends without closing anything. */
    static final class Game {
        public static void main(String[] args) {
            WorldStore store = WorldStore.open(Path.of(args[0]));
            End end = End.valueOf(args[2]);
            Way way = Way.valueOf(args[1]);
            switch (way) {
                case STREAMER, STORE_WITHOUT_RECORDS -> {
                    World world = new World();
                    ChunkStreamer streamer =
                            stream(way == Way.STREAMER ? store : ownStore(store, _ -> {}));
                    streamer.awaitSettled(world);
                    play(world, streamer);
                    while (end(end, world)) {
                        streamer.update(world);
                    }
                }
                case ENGINE ->
                        new Engine() {
                            @Override
                            protected void onStart() {
                                terrain().open(store, OrderlyEndTest::stream);
                                frameSystems()
                                        .add(
                                                "play",
                                                Stage.UPDATE,
                                                (world, _) -> {
                                                    if (world.query(Score.class).count() == 0) {
                                                        play(
                                                                world,
                                                                world.resource(
                                                                        ChunkStreamer.class));
                                                        if (!end(end, world)) {
                                                            requestStop();
                                                        }
                                                    }
                                                });
                            }
                        }.run();
                case OPENED_SCENE ->
                        new Engine() {
                            @Override
                            protected void onStart() {
                                VoxelScene scene =
                                        terrain()
                                                .open(store, _ -> new VoxelScene(PALETTE, 1, 1, 1));
                                scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), 1);
                                listen(world(), scene, () -> {});
                                change(world(), scene, 1);
                            }

                            @Override
                            protected void onUpdate(float seconds) {
                                if (!end(end, world())) {
                                    requestStop();
                                }
                            }
                        }.run();
                case SCENE -> {
                    World world = new World();
                    VoxelScene scene = new VoxelScene(PALETTE, 1, 1, 1);
                    scene.update(world);
                    change(world, scene, 2);
                    var _ = scene.saveInBackground(store, Map.of("farewell", new byte[] {1}));
                    end(end, world);
                }
            }
        }

        private static void play(World world, ChunkStreamer streamer) {
            listen(world, streamer, () -> streamer.saver().putData("farewell", new byte[] {1}));
            change(world, streamer, 1);
        }

        private static void listen(World world, VoxelWorld terrain, Runnable farewell) {
            SavedEntities.of(world)
                    .onUnload(
                            entity -> {
                                if (world.has(entity, Score.class)) {
                                    world.set(entity, new Score(2));
                                }
                                farewell.run();
                            });
            SavedEntities.of(world).beforeSave(() -> terrain.setVoxel(2, 1000, 1, 1));
        }

        private static void change(World world, VoxelWorld terrain, int points) {
            ComponentRegistry.of(world).register("score", Score.class);
            world.create(new Score(points), Transform.at(8, 8, 8));
            terrain.stamp(Primitive.sphere(new Vector3d(8), 2, 1));
            terrain.setVoxel(1, 1000, 1, 1);
            Physics physics = new Physics(world).attach(terrain);
            terrain.stamp(Primitive.box(new Vector3d(2.25, 4, 2.25), new Vector3d(0.5, 8, 0.5), 1));
            physics.carve(new Vector3d(2.25, 5, 2.25), 0.5);
        }

        /** Returns whether the game goes on. */
        private static boolean end(End end, World world) {
            if (!world.tryResource(End.class).isPresent()) {
                world.setResource(end);
                System.out.println("ending");
            }
            switch (end) {
                case EXIT -> System.exit(0);
                case EXIT_IN_A_QUERY -> world.query(Score.class).forEach(_ -> System.exit(0));
                case EXIT_IN_A_PARALLEL_QUERY ->
                        world.query(Score.class).parallelForEachChunk(_ -> System.exit(0));
                case EXIT_ON_EVERY_THREAD -> exitInSystems(world, true);
                case EXIT_ON_A_WORKER -> exitInSystems(world, false);
                case EXIT_ON_CONTACT -> exitOnContact(world);
                case EXCEPTION -> throw new IllegalStateException("The game's own fault");
                case INTERRUPT -> Thread.currentThread().interrupt();
                case SIGNAL_WHILE_WAITING -> new CompletableFuture<>().join();
                case RETURN, SIGNAL_WHILE_RUNNING -> {}
            }
            return end == End.SIGNAL_WHILE_RUNNING;
        }

        /** Runs a system on each worker and one on this thread, which exits or waits for them. */
        private static void exitInSystems(World world, boolean onThisThreadToo) {
            Thread owner = Thread.currentThread();
            // A loop uses no more threads than there are cores, but at least one worker.
            int threads =
                    Math.clamp(
                            Runtime.getRuntime().availableProcessors(),
                            2,
                            JobSystem.global().workers() + 1);
            var together = new Phaser(threads);
            var systems = new Scheduler();
            for (int i = 0; i < threads; i++) {
                systems.add(
                        "exit " + i,
                        Stage.UPDATE,
                        Access.reads(Score.class),
                        (_, _) -> {
                            together.arriveAndAwaitAdvance();
                            if (onThisThreadToo || !owner.equals(Thread.currentThread())) {
                                System.exit(0);
                            }
                        });
            }
            systems.run(world, 0);
        }

        private static void exitOnContact(World world) {
            Physics physics = world.resource(Physics.class);
            Entity ball =
                    world.create(Transform.at(8, 10.4, 8), RigidBody.of(Collider.sphere(0.2)));
            physics.onContactBegin(
                    _ -> {
                        world.destroy(ball);
                        System.exit(0);
                    });
            while (true) {
                physics.awaitSettled();
                physics.step(1 / 60.0);
            }
        }
    }

    /** Saves in the background to a store that exits when it is to write. */
    static final class ExitingStore {
        @SuppressWarnings("SystemExitOutsideMain")
        public static void main(String[] args) {
            var begun = new CompletableFuture<Boolean>();
            ChunkStore store =
                    ownStore(
                            ChunkStore.inMemory(),
                            method -> {
                                if (method.equals("write") && begun.join()) {
                                    System.exit(1);
                                }
                            });
            if (args[0].equals("scene")) {
                var _ = new VoxelScene(PALETTE, 1, 1, 1).saveInBackground(store, Map.of());
                begun.complete(true);
                new CompletableFuture<>().join();
            } else {
                ChunkStreamer streamer = stream(store);
                streamer.saver().putData("farewell", new byte[] {1});
                begun.complete(true);
                streamer.saver().flush();
            }
        }
    }

    /** Sets a voxel, and stamps where its terrain source exits. */
    static final class ExitingSource implements TerrainSource {
        public static void main(String[] args) {
            World world = new World();
            ChunkStreamer streamer = stream(new ExitingSource(), WorldStore.open(Path.of(args[0])));
            streamer.awaitSettled(world);
            ComponentRegistry.of(world).register("score", Score.class);
            Entity scored = world.create(new Score(1));
            Thread main = Thread.currentThread();
            // The first listener throws, since the exit cannot use the terrain.
            SavedEntities.of(world).beforeSave(streamer::publish);
            SavedEntities.of(world)
                    .beforeSave(
                            () ->
                                    world.set(
                                            scored,
                                            new Score(
                                                    Thread.currentThread().equals(main) ? 1 : 2)));
            streamer.setVoxel(1, 1000, 1, 1);
            streamer.stamp(Primitive.sphere(new Vector3d(-90_000, 4, 8), 2, 1));
            while (true) {
                streamer.update(world);
            }
        }

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new Plain(PALETTE).columnBand(columns);
        }

        @Override
        @SuppressWarnings("SystemExitOutsideMain")
        public void generate(VolumeBuilder out) {
            if (out.region().minX() < -80_000 * 64) {
                System.exit(1);
            }
            new Plain(PALETTE).generate(out);
        }
    }

    @Test
    void aSourceThatExitsCostsOnlyThePendingEdits() throws IOException {
        try (var game = new ChildJvm(ExitingSource.class, save.toString())) {
            game.await("The last changes were not saved on exit: A terrain source");
            game.finish();
        }
        try (var store = WorldStore.builder(save).acceptOtherGenerator(true).open();
                var world = new World();
                ChunkStreamer terrain = stream(store)) {
            assertEquals(1, store.read(new ChunkCoord(0, 0, 0), 0).get(1, 1000, 1));
            ComponentRegistry.of(world).register("score", Score.class);
            terrain.awaitSettled(world);
            Entity scored = world.query(Score.class).entities().getFirst();
            assertEquals(new Score(2), world.get(scored, Score.class));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "STREAMER, RETURN",
        "STREAMER, EXIT",
        "STREAMER, EXCEPTION",
        "ENGINE, EXIT_IN_A_QUERY",
        "ENGINE, EXIT_IN_A_PARALLEL_QUERY",
        "ENGINE, EXCEPTION",
        "ENGINE, INTERRUPT",
        "OPENED_SCENE, RETURN",
        "OPENED_SCENE, EXIT_IN_A_QUERY",
        "SCENE, EXIT",
        "SCENE, INTERRUPT"
    })
    void itIsSavedWhenTheProgramEnds(Way way, End end) throws IOException {
        check(way, end);
    }

    @ParameterizedTest
    @CsvSource({
        "STREAMER, SIGNAL_WHILE_RUNNING",
        "STREAMER, SIGNAL_WHILE_WAITING",
        "ENGINE, SIGNAL_WHILE_RUNNING",
        "SCENE, SIGNAL_WHILE_WAITING"
    })
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs signals")
    void itIsSavedOnCtrlC(Way way, End end) throws IOException {
        check(way, end);
    }

    @ParameterizedTest
    @CsvSource({
        "ENGINE, EXIT_ON_A_WORKER",
        "STREAMER, EXIT_ON_EVERY_THREAD",
        "STREAMER, EXIT_ON_CONTACT"
    })
    void itIsSavedWhenASystemOrAListenerExits(Way way, End end) throws IOException {
        check(way, end);
    }

    @Test
    void piecesAreMergedIfTheStoreKeepsNoRecords() throws IOException {
        String output = run(Way.STORE_WITHOUT_RECORDS, End.EXIT_IN_A_QUERY);
        try (var store = WorldStore.open(save);
                var world = new World();
                ChunkStreamer terrain = stream(store)) {
            terrain.awaitSettled(world);
            assertEquals(Set.of(), store.recordKeys(), output);
            // The top has dropped onto the stump.
            assertEquals(1, terrain.voxelAt(144, 7 * 64, 144), output);
            assertEquals(1, terrain.voxelAt(144, 5 * 64, 144), output);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"streamer", "scene"})
    void aStoreThatExitsDoesNotHangTheExit(String way) throws IOException {
        try (var game = new ChildJvm(ExitingStore.class, way)) {
            game.await("The last changes were not saved on exit: System.exit was called");
            game.finish();
        }
    }

    private String run(Way way, End end) throws IOException {
        String output;
        try (var game = new ChildJvm(Game.class, save.toString(), way.name(), end.name())) {
            game.await("ending");
            if (end.name().startsWith("SIGNAL")) {
                game.signal();
            }
            output = String.join("\n", game.finish());
        }
        assertFalse(output.contains("not saved"), output);
        return output;
    }

    private void check(Way way, End end) throws IOException {
        String output = run(way, end);
        try (var store = WorldStore.open(save);
                var world = new World();
                VoxelWorld terrain =
                        way == Way.SCENE || way == Way.OPENED_SCENE
                                ? VoxelScene.load(store)
                                : stream(store)) {
            ComponentRegistry.of(world).register("score", Score.class);
            try (var physics = new Physics(world).attach(terrain)) {
                physics.awaitSettled();
                assertEquals(1, physics.stats().debris(), output);
                assertEquals(0, terrain.voxelAt(144, 7 * 64, 144), output);
            }
            assertEquals(
                    1, terrain.voxelAt(IN_THE_STAMP.x, IN_THE_STAMP.y, IN_THE_STAMP.z), output);
            assertEquals(1, terrain.voxelAt(1, 1000, 1), output);
            if (way != Way.SCENE) {
                assertEquals(1, terrain.voxelAt(2, 1000, 1), "A listener's edit. " + output);
            }
            assertEquals(
                    List.of(new Score(2)),
                    world.query(Score.class).entities().stream()
                            .map(e -> world.get(e, Score.class))
                            .toList(),
                    output);
            assertEquals(way != Way.OPENED_SCENE, store.readData("farewell").isPresent(), output);
        }
    }

    /** Stands for a game's own store, which has only the methods that it must. */
    private static ChunkStore ownStore(ChunkStore store, Consumer<String> onCall) {
        return (ChunkStore)
                Proxy.newProxyInstance(
                        ChunkStore.class.getClassLoader(),
                        new Class<?>[] {ChunkStore.class},
                        (proxy, method, arguments) -> {
                            onCall.accept(method.getName());
                            return method.isDefault()
                                    ? InvocationHandler.invokeDefault(proxy, method, arguments)
                                    : method.invoke(store, arguments);
                        });
    }

    private static ChunkStreamer stream(ChunkStore store) {
        return stream(new Plain(PALETTE), store);
    }

    private static ChunkStreamer stream(TerrainSource source, ChunkStore store) {
        var config =
                StreamingConfig.builder()
                        .rings(4, 16, 20, 24)
                        .voxelHeightMetres(4)
                        .saveSeconds(3600)
                        .build();
        var streamer = new ChunkStreamer(source, config, store);
        streamer.addFocus(new Vector3d(8));
        return streamer;
    }
}
