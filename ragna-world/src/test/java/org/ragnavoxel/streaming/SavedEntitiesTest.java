package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.ecs.data.UnknownComponents;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.world.VoxelWorld;

@Timeout(60)
class SavedEntitiesTest {
    record Tag(int number) {}

    record Friend(Entity other) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Cargo(byte[] bytes) {}

    record Label(Optional<StringBuilder> text) {}

    private static final double FAR = 2000;
    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));

    private final FakeDisk disk = new FakeDisk(true);

    record Space(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {}

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(0, 1);
        }

        @Override
        public int classify(Region region) {
            return Palette.AIR;
        }
    }

    /** One run of a game on a store. */
    static final class Run implements AutoCloseable {
        final World world = new World();
        final SavedEntities saved = SavedEntities.of(world);
        final ComponentRegistry registry = ComponentRegistry.of(world);
        final ChunkStreamer streamer;
        final Focus focus;

        Run(ChunkStore store, Class<?>... types) {
            this(store, 1000, types);
        }

        Run(ChunkStore store, double saveSeconds, Class<?>... types) {
            for (Class<?> type : types) {
                registry.register(type.getSimpleName(), type);
            }
            StreamingConfig config =
                    StreamingConfig.builder().rings(4, 20, 21, 22).saveSeconds(saveSeconds).build();
            streamer = new ChunkStreamer(new Space(PALETTE), config, store);
            focus = streamer.addFocus(new Vector3d());
            goTo(0);
        }

        void goTo(double x) {
            focus.setPosition(new Vector3d(x, 0, 0));
            streamer.awaitSettled(world);
        }

        Entity create(int number, double x) {
            return world.create(new Tag(number), Transform.at(x, 0, 0));
        }

        Entity find(int number) {
            return world.query(Tag.class).entities().stream()
                    .filter(entity -> world.get(entity, Tag.class).number == number)
                    .findFirst()
                    .orElseThrow();
        }

        List<Integer> tags() {
            return world.query(Tag.class).entities().stream()
                    .map(e -> world.get(e, Tag.class).number)
                    .sorted()
                    .toList();
        }

        @Override
        public void close() {
            streamer.close();
            world.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void entitiesComeAndGoWithTheFocusAndKeepTheirHandles(boolean durable) {
        FakeDisk store = new FakeDisk(durable);
        try (Run run = new Run(store, Tag.class)) {
            List<String> heard = new ArrayList<>();
            run.saved.onUnload(
                    root ->
                            run.world.set(
                                    root, new Tag(run.world.get(root, Tag.class).number + 10)));
            run.saved.onLoad(root -> heard.add("load " + run.world.get(root, Tag.class).number));
            Entity cart = run.create(1, 3);
            Entity lamp = run.world.create(Transform.at(3, 1, 0), new PointLight(0xFF, 1, 1));
            run.world.setParent(lamp, cart);
            Entity scenery = run.world.create(Transform.at(3, 0, 0));
            run.goTo(FAR);
            assertEquals(
                    List.of(false, false, true),
                    Stream.of(cart, lamp, scenery).map(run.world::alive).toList());
            run.streamer.saver().flush();
            run.goTo(0);
            assertEquals(List.of("load 11"), heard);
            assertEquals(List.of(lamp), run.world.children(cart));
        }
        try (Run run = new Run(store, Tag.class)) {
            assertEquals(List.of(21), run.tags());
            assertEquals(2, run.world.query(Transform.class).count());
        }
    }

    @Test
    void referencesHoldBetweenChunksThatAreNeverLoadedTogether() {
        try (Run run = new Run(disk, Tag.class, Friend.class)) {
            Entity near = run.create(1, 0);
            Entity far = run.create(2, FAR);
            run.world.add(near, new Friend(far));
            run.world.add(far, new Friend(near));
        }
        for (int round = 0; round < 2; round++) {
            try (Run run = new Run(disk, Tag.class, Friend.class)) {
                Entity near = run.find(1);
                Entity far = run.world.get(near, Friend.class).other;
                assertTrue(run.world.isReserved(far));
                run.goTo(FAR);
                assertEquals(List.of(2), run.tags());
                assertEquals(near, run.world.get(far, Friend.class).other);
            }
        }
    }

    @Test
    void aGlobalIsThereAtOnceAndStaysWhileWhatIsNeverSavedIsNot() {
        for (int round = 0; round < 2; round++) {
            try (World world = new World();
                    var streamer =
                            new ChunkStreamer(
                                    new Space(PALETTE), StreamingConfig.defaults(), disk)) {
                ComponentRegistry.of(world).register("Tag", Tag.class);
                assertTrue(streamer.keepEntitiesOf(world));
                Entity player =
                        SavedEntities.of(world)
                                .global(
                                        "player",
                                        () -> world.create(new Tag(0), Transform.at(FAR, 0, 0)));
                assertEquals(new Tag(round), world.get(player, Tag.class));
                world.set(player, new Tag(round + 1));
                Entity spark = world.create(new Tag(-1), Saved.NEVER);
                world.setParent(spark, player);
                world.setParent(world.create(new Tag(-2)), spark);
                world.setParent(world.create(new Tag(100)), player);
            }
        }
        try (Run run = new Run(disk, Tag.class)) {
            run.goTo(-FAR);
            assertEquals(List.of(2, 100, 100), run.tags());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStowedGlobalIsFoundByItsNameAndTakesThePlaceOfAnEarlyOne(boolean inScene) {
        for (int round = 0; round < 4; round++) {
            try (World world = new World();
                    VoxelWorld terrain = open(inScene)) {
                ComponentRegistry.of(world).register("Tag", Tag.class);
                SavedEntities saved = SavedEntities.of(world);
                if (round % 2 == 0) {
                    terrain.keepEntitiesOf(world);
                }
                Entity guest = saved.global("guest", () -> world.create(new Tag(0)));
                terrain.keepEntitiesOf(world);

                assertEquals(round > 0, saved.unstow(guest));
                assertEquals(new Tag(round), world.get(guest, Tag.class));
                assertEquals(1, world.query(GlobalName.class).count());
                world.set(guest, new Tag(round + 1));
                saved.stow(guest);
                if (terrain instanceof VoxelScene scene) {
                    scene.save(disk);
                }
            }
        }
    }

    @Test
    void aGlobalUnderAParentKeepsThatTreeLoaded() {
        try (Run run = new Run(disk, Tag.class)) {
            Entity player = run.saved.global("player", () -> run.create(1, 0));
            run.world.setParent(player, run.create(2, 0));
            run.goTo(FAR);
            assertEquals(List.of(1, 2), run.tags());
            run.world.set(run.find(2), Transform.at(FAR, 0, 0));
        }
        try (Run run = new Run(disk, Tag.class)) {
            assertEquals(List.of(1, 2), run.tags());
            run.world.removeParent(run.saved.findGlobal("player").orElseThrow());
        }
        try (Run run = new Run(disk, Tag.class)) {
            assertEquals(List.of(1), run.tags());
        }
        assertEquals(List.of(1, 2), storedTags());
    }

    @Test
    void aChildThatIsNeverSavedStaysAwayEvenIfItsTreeReturnsBeforeACommit() {
        try (Run run = new Run(disk, Tag.class)) {
            Entity cart = run.create(1, 0);
            run.world.setParent(run.world.create(new Tag(2), Saved.NEVER), cart);
            run.streamer.saver().onFailure(_ -> {});
            disk.full = true;
            run.goTo(FAR);
            run.goTo(0);
            disk.full = false;
            assertEquals(List.of(1), run.tags());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGlobalThatIsMadeBeforeTheTerrainHasTheEntitiesGivesWayToTheSavedOne(boolean inScene) {
        for (int round = 0; round < 3; round++) {
            try (World world = new World();
                    VoxelWorld terrain = open(inScene)) {
                ComponentRegistry.of(world).register("Tag", Tag.class);
                ComponentRegistry.of(world).register("Friend", Friend.class);
                SavedEntities saved = SavedEntities.of(world);
                Entity player =
                        saved.global(
                                "player",
                                () -> {
                                    world.create(new Tag(100), Transform.at(1, 1, 1));
                                    return world.create(new Tag(0));
                                });
                Entity dog = saved.global("dog", () -> world.create(new Friend(player)));
                world.add(player, "not registered");
                terrain.keepEntitiesOf(world);

                assertEquals(new Tag(round), world.get(player, Tag.class));
                assertEquals(new Friend(player), world.get(dog, Friend.class));
                assertEquals("not registered", world.get(player, String.class));
                world.set(player, new Tag(round + 1));
                if (terrain instanceof VoxelScene scene) {
                    scene.save(disk);
                }
            }
            assertEquals(List.of(round + 1, 100), storedTags());
        }
    }

    @Test
    void aCommitWritesOnlyWhatChanged() {
        try (Run run = new Run(disk, Tag.class, Cargo.class)) {
            Entity mover = run.create(1, 1);
            run.world.add(mover, new Cargo(new byte[50_000]));
            Entity other = run.create(2, -1);
            run.create(3, -2);
            run.streamer.saver().flush();
            assertEquals(3, disk.batches.getLast().records().size());

            int writes = disk.batches.size();
            run.world.add(other, "moves it to another archetype");
            run.streamer.saver().flush();
            assertEquals(writes, disk.batches.size());

            run.world.set(mover, Transform.at(2, 0, 0));
            run.streamer.setVoxel(0, 0, 0, 1);
            run.streamer.saver().save().join();
            SaveBatch batch = disk.batches.getLast();
            assertEquals(1, batch.chunks().size());
            assertEquals(1, batch.records().size());
            assertTrue(batch.records().values().iterator().next().remaining() < 500);

            run.world.destroy(mover);
            run.streamer.saver().flush();
            assertEquals(1, disk.recordKeys().size());
        }
    }

    @Test
    void editsAndEntitiesAreSavedTogetherWithoutBeingAskedFor() {
        try (Run run = new Run(disk, 0.01, Tag.class)) {
            AtomicInteger saved = new AtomicInteger();
            List<String> torn = new CopyOnWriteArrayList<>();
            disk.afterWrite =
                    () -> {
                        int count = storedTags().size();
                        VoxelVolume cells = disk.read(new ChunkCoord(0, 0, 0), 0);
                        if (cells.get(count - 1, 0, 0) != 1 || cells.get(count, 0, 0) != 0) {
                            torn.add(count + " entities");
                        }
                        saved.set(count);
                    };
            for (int made = 0; saved.get() < 300; run.streamer.update(run.world)) {
                if (made < 300) {
                    run.streamer.setVoxel(made, 0, 0, 1).join();
                    run.create(made++, 0);
                }
            }
            assertEquals(List.of(), torn);
        }
    }

    @Test
    void whatTheGameNoLongerRegistersIsKept() {
        try (Run run = new Run(disk, Tag.class)) {
            run.create(7, 0);
        }
        try (Run run = new Run(disk)) {
            run.world.set(
                    run.world.query(UnknownComponents.class).entities().getFirst(),
                    Transform.at(FAR, 0, 0));
        }
        try (Run run = new Run(disk, Tag.class)) {
            assertEquals(List.of(), run.tags());
            run.goTo(FAR);
            assertEquals(List.of(7), run.tags());
        }
    }

    @Test
    void manyUnloadedHandlesAreGivenUpButNotThoseReferredTo() {
        try (Run run = new Run(disk, Tag.class, Friend.class)) {
            List<Entity> crowd = run.world.createMany(70_000, new Tag(1), Transform.at(0, 0, 0));
            Entity keeper = run.world.create(new Friend(crowd.getLast()));
            run.goTo(FAR);
            run.streamer.saver().flush();
            run.streamer.update(run.world);
            assertEquals(
                    List.of(crowd.getLast()),
                    crowd.stream().filter(run.world::isReserved).toList());
            run.goTo(0);
            assertEquals(crowd.size(), run.world.query(Tag.class).count());
            assertTrue(run.world.alive(run.world.get(keeper, Friend.class).other));
        }
        assertEquals(70_000, storedTags().size());
    }

    @Test
    void anEntityStaysWhileAnyFocusIsNear() {
        try (Run run = new Run(disk, Tag.class)) {
            Entity entity = run.create(1, 0);
            Focus other = run.streamer.addFocus(new Vector3d(9, 0, 0));
            run.goTo(FAR);
            assertTrue(run.world.alive(entity));
            other.close();
            run.streamer.awaitSettled(run.world);
            assertFalse(run.world.alive(entity));
            run.saved.setRadiusMetres(FAR);
            run.streamer.awaitSettled(run.world);
            assertTrue(run.world.alive(entity));
        }
    }

    @Test
    void aStrayIsUnloadedInTheEnd() {
        try (Run run = new Run(disk, Tag.class)) {
            Entity stray = run.create(1, FAR);
            for (int i = 0; i < 1300; i++) {
                assertTrue(i > 500 || run.world.alive(stray));
                run.streamer.update(run.world);
            }
            assertTrue(run.world.isReserved(stray));
        }
    }

    @Test
    void aComponentThatCannotBeStoredIsReportedAndCostsNothingElse() {
        try (Run run = new Run(disk, Tag.class)) {
            run.registry.assets().declare(StringBuilder.class);
            run.registry.register("label", Label.class);
            Entity entity = run.create(1, 0);
            run.world.add(entity, new Label(Optional.of(new StringBuilder())));
            run.streamer.setVoxel(0, 0, 0, 1);
            String message =
                    assertThrows(EntityDataException.class, run.streamer.saver()::flush)
                            .getMessage();
            assertTrue(message.contains("\"label\"") && message.contains("no asset id"), message);
            assertEquals(List.of(1), storedTags());
            assertEquals(1, disk.chunks().size());
            run.world.remove(entity, Label.class);
        }
    }

    @Test
    void aDamagedRecordIsAnErrorAndIsNotOverwritten() {
        ChunkCoord far = new ChunkCoord((int) FAR / 16, 0, 0);
        new Run(disk).close();
        disk.write(
                SaveBatch.builder()
                        .putRecord("ragnavoxel:entities", far, new byte[] {1, 2, 3, 4, 5})
                        .build());
        try (Run run = new Run(disk, Tag.class)) {
            assertTrue(
                    assertThrows(UncheckedIOException.class, () -> run.goTo(FAR))
                            .getMessage()
                            .contains(far.toString()));
            assertFalse(run.streamer.settled());
        }
        assertEquals(5, disk.readRecord("ragnavoxel:entities", far).orElseThrow().length);
    }

    @Test
    void theLastStateIsSavedWhicheverClosesFirstAndFromInsideAQuery() {
        try (Run run = new Run(disk, Tag.class)) {
            run.create(1, 0);
            run.world
                    .query(Tag.class)
                    .forEachChunk(
                            chunk -> {
                                chunk.column(org.ragnavoxel.ecs.Field.ofInt(Tag.class, "number"))
                                        .set(0, 2);
                                run.streamer.saver().flush();
                            });
            assertEquals(List.of(2), storedTags());
            run.create(3, 0);
            run.world.close();
        }
        assertEquals(List.of(2, 3), storedTags());
    }

    @Test
    void aSlotHoldsTheUpdateInWhichItWasAskedFor() throws InterruptedException {
        try (Run run = new Run(disk, Tag.class)) {
            CountDownLatch writing = new CountDownLatch(1);
            CompletableFuture<Boolean> goOn = new CompletableFuture<>();
            disk.afterWrite =
                    () -> {
                        writing.countDown();
                        goOn.join();
                    };
            List<CompletableFuture<?>> saves = new ArrayList<>();
            for (int number = 1; number <= 3; number++) {
                run.create(number, 0);
                saves.add(
                        number == 2
                                ? run.streamer.saver().saveSlot("two", () -> new byte[] {9})
                                : run.streamer.saver().save());
                run.streamer.update(run.world);
                writing.await();
            }
            goOn.complete(true);
            saves.forEach(CompletableFuture::join);
        }
        assertArrayEquals(new byte[] {9}, disk.slots().find("two").orElseThrow().thumbnail());
        disk.slots().load("two");
        assertEquals(List.of(1, 2), storedTags());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void noEntityIsLostOrDoubledWhileAllMovesAndWritesFail(int seed) {
        Random random = new Random(seed);
        Map<Integer, Double> model = new TreeMap<>();
        List<List<Integer>> doubled = new CopyOnWriteArrayList<>();
        AtomicBoolean failLate = new AtomicBoolean();
        disk.afterWrite =
                () -> {
                    List<Integer> tags = storedTags();
                    if (Set.copyOf(tags).size() < tags.size()) {
                        doubled.add(tags);
                    }
                    if (failLate.getAndSet(false)) {
                        throw new UncheckedIOException(new IOException("the last sync failed"));
                    }
                };
        int next = 0;
        for (int life = 0; life < 4; life++) {
            try (Run run = new Run(disk, 0, Tag.class, Cargo.class)) {
                run.streamer.saver().onFailure(_ -> {});
                Map<Entity, Integer> unloaded = new LinkedHashMap<>();
                run.saved.onUnload(
                        root -> unloaded.put(root, run.world.get(root, Tag.class).number));
                run.saved.onLoad(unloaded::remove);
                for (int step = 0; step < 500; step++) {
                    List<Integer> alive = run.tags();
                    int number = alive.isEmpty() ? -1 : alive.get(random.nextInt(alive.size()));
                    double x = 100 * random.nextInt(4) + random.nextInt(30);
                    int action = random.nextInt(20);
                    if (action < 4 || number < 0) {
                        byte[] cargo = new byte[600];
                        cargo[0] = (byte) (next % 5);
                        run.world.add(run.create(next, x), new Cargo(cargo));
                        model.put(next++, x);
                    } else if (action < 10) {
                        run.world.set(run.find(number), Transform.at(x, 0, 0));
                        model.put(number, x);
                    } else if (action < 12) {
                        run.world.destroy(run.find(number));
                        model.remove(number);
                    } else if (action == 12 && !unloaded.isEmpty()) {
                        Entity root = unloaded.keySet().iterator().next();
                        assertTrue(run.saved.destroy(root));
                        model.remove(unloaded.remove(root));
                    } else if (action < 17) {
                        run.focus.setPosition(new Vector3d(x, 0, 0));
                    } else if (action == 17) {
                        disk.full = random.nextInt(4) == 0;
                        failLate.set(random.nextInt(4) == 0);
                        var _ = run.streamer.saver().save();
                    } else if (action == 18) {
                        run.streamer.awaitSettled(run.world);
                        double here = run.focus.position().x();
                        model.forEach(
                                (tag, at) ->
                                        assertTrue(
                                                Math.abs(at - here) > 15
                                                        || run.tags().contains(tag)));
                    }
                    run.streamer.update(run.world);
                    assertTrue(model.keySet().containsAll(run.tags()));
                    run.tags()
                            .forEach(
                                    tag ->
                                            assertEquals(
                                                    model.get(tag),
                                                    run.world
                                                            .get(run.find(tag), Transform.class)
                                                            .x()));
                }
                disk.full = false;
                failLate.set(false);
            }
            assertEquals(List.copyOf(model.keySet()), storedTags());
        }
        assertEquals(List.of(), doubled);
        assertEquals(
                storedBlobs(),
                disk.recordKeys().stream()
                        .filter(key -> key.kind().contains("/"))
                        .collect(Collectors.toSet()));
    }

    @Test
    void aSceneIsSavedWithItsEntitiesAndALoadTakesThemBack() {
        try (World world = new World()) {
            ComponentRegistry.of(world).register("Tag", Tag.class);
            Entity hero = world.create(new Tag(1), Transform.at(1, 1, 1));
            try (VoxelScene scene = new VoxelScene(PALETTE, 1, 1, 1)) {
                scene.update(world);
                Entity doomed = world.create(new Tag(2), Transform.at(20, 1, 1));
                scene.save(disk);
                world.destroy(doomed);
                scene.saveInBackground(disk, Map.of()).join();
                assertEquals(Map.of(), disk.batches.getLast().records());
                world.set(hero, new Tag(5));
                world.create(new Tag(6));
            }
            try (VoxelScene untouched = VoxelScene.load(disk)) {
                untouched.save(disk);
            }
            try (VoxelScene scene = VoxelScene.load(disk)) {
                scene.update(world);
                assertEquals(List.of(hero), world.query(Tag.class).entities());
                assertEquals(new Tag(1), world.get(hero, Tag.class));
            }
        }
    }

    @Test
    void theTexturesOfObjectsInManyChunksAreStoredOnceAndGoWithTheLast() {
        var random = new Random(1);
        Texture noise = Texture.of(700, 700, (_, _) -> random.nextInt());
        Palette palette = Palette.of(Material.builder("granite").texture(noise).build());
        VoxelVolume cube = new VolumeBuilder(palette, Region.cube(0, 0, 0, 0, 8)).fill(1).build();
        try (World world = new World();
                VoxelScene scene = new VoxelScene(PALETTE, 1, 1, 1)) {
            ComponentRegistry.of(world).register("Tag", Tag.class);
            scene.update(world);
            for (int i = 0; i < 10; i++) {
                world.create(
                        new Tag(i),
                        Transform.at(20 * i, 1, 1),
                        VoxelObject.of(ObjectModel.of(cube, new Vector3d())));
                scene.save(disk);
            }
            long written =
                    disk.batches.stream()
                            .flatMap(batch -> batch.records().values().stream())
                            .mapToLong(ByteBuffer::remaining)
                            .sum();
            assertEquals(3 * 700 * 700, (double) written, 50_000);
            world.query(VoxelObject.class).entities().subList(0, 9).forEach(world::destroy);
            scene.save(disk);
        }
        try (World world = new World();
                VoxelScene scene = VoxelScene.load(disk)) {
            ComponentRegistry.of(world).register("Tag", Tag.class);
            scene.update(world);
            Entity last = world.query(VoxelObject.class).entities().getFirst();
            assertEquals(cube, world.get(last, VoxelObject.class).model().frame(0));
            world.destroy(last);
            scene.save(disk);
        }
        assertEquals(Set.of(), disk.recordKeys());
    }

    @Test
    void aBlobMayBeLargerThanARecord() {
        byte[] bytes = new byte[SaveBatch.MAX_DATA_BYTES + 3];
        bytes[bytes.length - 1] = 7;
        try (Run run = new Run(disk, Tag.class, Cargo.class)) {
            run.world.create(new Tag(1), new Cargo(bytes), Transform.at(0, 0, 0));
        }
        try (Run run = new Run(disk, Tag.class, Cargo.class)) {
            assertArrayEquals(bytes, run.world.get(run.find(1), Cargo.class).bytes());
            run.world.destroy(run.find(1));
        }
        assertEquals(Set.of(), disk.recordKeys());
    }

    private List<Integer> storedTags() {
        return stored(_ -> {}).stream()
                .flatMap(entity -> entity.components().stream())
                .filter(component -> component.name().equals("Tag"))
                .map(component -> component.fields().get("number", Long.class).intValue())
                .sorted()
                .toList();
    }

    private Set<RecordKey> storedBlobs() {
        Set<RecordKey> used = new HashSet<>();
        stored(used::add);
        return used;
    }

    private List<EntityData> stored(Consumer<RecordKey> blobs) {
        List<EntityData> all = new ArrayList<>();
        for (RecordKey key : disk.recordKeys()) {
            if (!key.kind().contains("/")) {
                all.addAll(
                        EntityFormat.decode(
                                read(key),
                                digest -> {
                                    RecordKey blob =
                                            new RecordKey(key.kind() + "/" + digest, key.coord());
                                    blobs.accept(blob);
                                    return ByteString.of(read(blob));
                                }));
            }
        }
        return all;
    }

    private byte[] read(RecordKey key) {
        return disk.readRecord(key.kind(), key.coord()).orElseThrow();
    }

    private VoxelWorld open(boolean scene) {
        if (!scene) {
            return new ChunkStreamer(new Space(PALETTE), StreamingConfig.defaults(), disk);
        }
        if (disk.readMeta().isEmpty()) {
            try (var empty = new VoxelScene(PALETTE, 1, 1, 1)) {
                empty.save(disk);
            }
        }
        return VoxelScene.load(disk);
    }
}
