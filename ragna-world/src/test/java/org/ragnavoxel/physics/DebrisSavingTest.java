package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.LEAVES;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentData;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.EntityId;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.Saver;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;

/** Loose pieces in saves. */
class DebrisSavingTest {
    /** A post a quarter of a square metre wide and 4 m high, less the metre that is cut out. */
    private static final long CUT_POST = 3 * 32 * 32 * 64;

    private final FakeDisk disk = new FakeDisk(true);

    @Test
    void aPieceLoadsWithItsMotionUnderAnotherPaletteAndStillBreaksAndMerges() {
        Transform pose;
        Vector3d velocity;
        Vector3d spin;
        try (var lab = open(disk)) {
            Entity piece = cutPost(lab);
            lab.body(piece).setVelocity(at(1, 3, 0)).setSpin(at(0, 2, 0));
            lab.run(0.2);
            lab.settle();
            pose = lab.world.get(piece, Transform.class);
            velocity = lab.body(piece).velocity();
            spin = lab.body(piece).spin();
        }
        Palette reordered =
                Palette.of(
                        Lab.PALETTE.material(ROCK),
                        Lab.PALETTE.material(LEAVES),
                        Lab.PALETTE.material(WOOD));
        // The terrain's own wood is left out, as this store does not map its chunks by name.
        try (var lab = open(recordsOf(disk), reordered)) {
            Entity piece = lab.onlyPiece();
            assertEquals(pose, lab.world.get(piece, Transform.class));
            assertEquals(velocity, lab.body(piece).velocity());
            assertEquals(spin, lab.body(piece).spin());
            assertEquals(0.5 * 600, lab.body(piece).massKg(), 1e-9);
            lab.run(0.1);
            assertTrue(lab.position(piece).y > pose.y());

            lab.physics.blast(shatter(lab.position(piece)));
            lab.settle();
            assertTrue(lab.debris().size() > 3);
            lab.physics.flushDebris();
            assertEquals(2 * CUT_POST / 3, lab.inTerrain()[reordered.idOf("wood")]);
            assertEquals(0, lab.inTerrain()[reordered.idOf("leaves")]);
        }
    }

    @Test
    void aPieceAndItsShardsKeepThePatternOfWhereTheyStood() {
        Vector3d middle;
        try (var lab = open(disk)) {
            Entity piece = cutPost(lab);
            middle = patternAtPivot(lab, piece);
            assertEquals(0, middle.distance(8.25, 5, 8.25), 1e-9);
        }
        try (var lab = open(disk)) {
            Entity piece = lab.onlyPiece();
            assertEquals(middle, patternAtPivot(lab, piece));
            Vector3d fallen = lab.position(piece).sub(middle);
            lab.physics.blast(shatter(lab.position(piece)));
            lab.settle();
            assertTrue(lab.debris().size() > 3);
            for (Entity shard : lab.debris()) {
                assertEquals(
                        0,
                        patternAtPivot(lab, shard).add(fallen).distance(lab.position(shard)),
                        1e-3);
            }
        }
    }

    private static Vector3d patternAtPivot(Lab lab, Entity piece) {
        ObjectModel model = lab.world.get(piece, VoxelObject.class).model();
        return model.pivot().add(model.patternOrigin(), new Vector3d());
    }

    @Test
    void aPieceOfAMaterialThatTheTerrainLacksStaysLoose() {
        try (var lab = open(disk)) {
            cutPost(lab);
        }
        try (var lab = open(recordsOf(disk), Palette.of(Lab.PALETTE.material(ROCK)))) {
            lab.physics.flushDebris();
            assertEquals(1, lab.debris().size());
        }
    }

    @Test
    void everyCommitHoldsEveryVoxelOnceEvenIfASubscriberTakesIt() {
        int first;
        var streamer = new ChunkStreamer(new Plain(), Plain.SMALL, disk);
        var _ = streamer.subscribe(_ -> streamer.saver().flush());
        try (var lab = open(streamer)) {
            lab.fill(8, 2, 8, 8.5, 3, 8.5, ROCK);
            lab.fill(8, 3, 8, 8.5, 6, 8.5, WOOD);
            lab.settle();
            first = disk.batches.size();
            lab.terrain.checkpoint();
            lab.fill(8, 2, 8, 8.5, 3, 8.5, AIR);
            lab.settle();
            lab.physics.blast(shatter(lab.position(lab.onlyPiece())));
            for (int step = 0; step < 4; step++) {
                lab.physics.awaitWork();
                streamer.saver().flush();
            }
            lab.physics.flushDebris();
            assertTrue(lab.terrain.undo());
            assertTrue(lab.terrain.redo());
            assertTrue(lab.terrain.undo());
        }
        assertTrue(disk.batches.size() > first + 10);
        for (int commits = first; commits <= disk.batches.size(); commits++) {
            var copy = ChunkStore.inMemory();
            copy.bind(disk.readMeta().orElseThrow());
            disk.batches.subList(0, commits).forEach(copy::write);
            try (var lab = open(copy)) {
                assertEquals(CUT_POST, lab.total()[WOOD], "After commit " + commits);
            }
        }
    }

    /** A kill leaves the commits so far. */
    @Test
    void everyAutosaveOfASceneHoldsEveryVoxelOnce() {
        try (var lab = new Lab()) {
            lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
            lab.fill(8, 2, 8, 8.5, 3, 8.5, ROCK);
            lab.fill(8, 3, 8, 8.5, 6, 8.5, WOOD);
            lab.settle();
            lab.scene.autosaveTo(disk);
            var _ = lab.scene.subscribe(_ -> lab.scene.autosave().join());
            lab.terrain.checkpoint();
            lab.fill(8, 2, 8, 8.5, 3, 8.5, AIR);
            lab.settle();
            lab.physics.blast(shatter(lab.position(lab.onlyPiece())));
            for (int step = 0; step < 4; step++) {
                lab.physics.awaitWork();
                lab.scene.autosave().join();
            }
            lab.physics.flushDebris();
            assertTrue(lab.terrain.undo());
        }
        assertTrue(disk.batches.size() > 4);
        var copy = ChunkStore.inMemory();
        for (SaveBatch commit : disk.batches) {
            copy.write(commit);
            try (var world = new World();
                    var scene = VoxelScene.load(copy);
                    var physics = new Physics(world).attach(scene)) {
                physics.configure(physics.config().withDustCubicMetres(0));
                physics.awaitSettled();
                physics.flushDebris();
                long[] counts = new long[Lab.PALETTE.size()];
                Lab.count(scene.snapshot().read(Region.cube(0, 0, 0, 0, 1024)), counts);
                assertEquals(CUT_POST, counts[WOOD], "Commit " + disk.batches.indexOf(commit));
            }
        }
    }

    @Test
    void savingChangesNothingInTheRunningGame() {
        List<Set<Transform>> runs = new ArrayList<>();
        for (boolean saving : new boolean[] {false, true}) {
            try (var lab = open(new FakeDisk(true))) {
                lab.physics.blast(shatter(lab.position(cutPost(lab))));
                for (int step = 0; step < 30; step++) {
                    lab.step();
                    if (saving) {
                        lab.streamer.saver().flush();
                    }
                }
                assertTrue(lab.debris().size() > 3);
                runs.add(
                        Set.copyOf(
                                lab.debris().stream()
                                        .map(piece -> lab.world.get(piece, Transform.class))
                                        .toList()));
            }
        }
        assertEquals(runs.get(0), runs.get(1));
    }

    @ParameterizedTest
    @CsvSource({
        "physics, true",
        "streamer, true",
        "world, true",
        "physics, false",
        "streamer, false",
        "world, false"
    })
    void whicheverClosesFirstPiecesAreMergedOnlyIfTheStoreWouldLoseThem(
            String first, boolean keepsRecords) {
        disk.keepsRecords = keepsRecords;
        try (var lab = open(disk)) {
            lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
            lab.fill(8, 3, 8, 9, 4, 9, AIR);
            switch (first) {
                case "physics" -> lab.physics.close();
                case "streamer" -> lab.streamer.close();
                default -> lab.world.close();
            }
        }
        try (var lab = open(disk)) {
            assertEquals(keepsRecords ? 1 : 0, lab.debris().size());
            assertEquals(CUT_POST, lab.total()[WOOD]);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void piecesOutlastAClosingFarFromThemAndUnderAPendingEdit(boolean keepsRecords) {
        disk.keepsRecords = keepsRecords;
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL, disk))) {
            Focus focus = lab.streamer.addFocus(at(8, 3, 8));
            lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
            lab.physics.blast(shatter(lab.position(cutPost(lab))));
            lab.run(0.3);
            focus.setPosition(at(300, 3, 8));
            lab.run(0.1);
            assertEquals(keepsRecords, lab.debris().isEmpty());
            // The chunk stays at hand until it is saved, and an edit of it would be made at once.
            lab.streamer.saver().flush();
            lab.step();
            assertFalse(
                    lab.streamer
                            .stamp(Primitive.box(at(8.5, 12.5, 8.5), at(1, 1, 1), LEAVES))
                            .isDone());
            lab.streamer.close();
            assertEquals(List.of(), lab.debris());
        }
        try (var lab = open(disk)) {
            assertEquals(CUT_POST, lab.total()[WOOD]);
            assertEquals(64 * 64 * 64, lab.total()[LEAVES]);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndoTakesAPieceThatHasBeenUnloaded(boolean loadedAgain) {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL, disk))) {
            Focus focus = lab.streamer.addFocus(at(8, 3, 8));
            cutPost(lab);
            focus.setPosition(at(300, 3, 8));
            lab.step();
            lab.streamer.saver().flush();
            assertEquals(List.of(), lab.debris());
            if (loadedAgain) {
                focus.setPosition(at(8, 3, 8));
                lab.step();
                lab.physics.flushDebris();
            }
            assertTrue(lab.terrain.undo());
            focus.setPosition(at(8, 3, 8));
            lab.step();
            assertEquals(List.of(), lab.debris());
            assertEquals(4 * CUT_POST / 3, lab.total()[WOOD]);
            assertTrue(lab.terrain.redo());
            assertEquals(CUT_POST, lab.total()[WOOD]);
        }
        try (var lab = open(disk)) {
            assertEquals(CUT_POST, lab.total()[WOOD]);
        }
    }

    @Test
    void aCommitInTheQueryThatUndidAPieceLacksItAndKeepsThePiecesBelowIt() {
        try (var lab = open(disk)) {
            lab.fill(10, 2, 8, 10.5, 6, 8.5, WOOD);
            lab.fill(10, 3, 8, 11, 4, 9, AIR);
            lab.settle();
            Entity earlier = lab.onlyPiece();
            cutPosts(lab, 2);
            Entity undone = lab.debris().stream().filter(e -> !e.equals(earlier)).findAny().get();
            Entity hook = lab.world.create(Transform.at(8, 4, 8), Saved.WITH_CHUNK);
            lab.world.setParent(hook, undone);
            lab.world.setParent(earlier, hook);
            lab.world
                    .query(Saved.class)
                    .forEach(
                            _ -> {
                                assertTrue(lab.terrain.undo());
                                lab.streamer.saver().flush();
                            });
            try (var loaded = open(copyOf(disk))) {
                assertEquals(1, loaded.debris().size());
                assertEquals(7 * CUT_POST / 3, loaded.total()[WOOD]);
                assertEquals(0, loaded.world.query(Saved.class).count());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndoTakesAPieceThatWasUnloadedWithItsParent(boolean flushed) {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL, disk))) {
            Focus focus = lab.streamer.addFocus(at(8, 3, 8));
            Entity cart = lab.world.create(Transform.at(8, 4, 8), Saved.WITH_CHUNK);
            lab.world.setParent(cutPost(lab), cart);
            focus.setPosition(at(300, 3, 8));
            lab.step();
            if (flushed) {
                lab.streamer.saver().flush();
            }
            assertEquals(List.of(), lab.debris());
            assertTrue(lab.terrain.undo());
            lab.step();
            assertTrue(lab.world.isReserved(cart), "The parent has left again");
            focus.setPosition(at(8, 3, 8));
            lab.step();
            assertEquals(List.of(), lab.debris());
            assertEquals(List.of(), lab.world.children(cart));
            assertEquals(4 * CUT_POST / 3, lab.total()[WOOD]);
        }
        try (var lab = open(disk)) {
            assertEquals(List.of(), lab.debris());
            assertEquals(1, lab.world.query(Saved.class).count());
        }
    }

    @Test
    void anUndoTakesAnUnloadedPieceAfterHandlesHaveBeenGivenUp() {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL, disk))) {
            Focus focus = lab.streamer.addFocus(at(8, 3, 8));
            cutPost(lab);
            focus.setPosition(at(300, 3, 8));
            lab.step();
            List<Entity> props =
                    lab.world.createMany(70_000, Transform.at(300, 4, 8), Saved.WITH_CHUNK);
            focus.setPosition(at(600, 3, 8));
            lab.step();
            lab.streamer.saver().flush();
            lab.step();
            assertFalse(props.stream().allMatch(lab.world::isReserved));
            assertTrue(props.stream().noneMatch(lab.world::alive));
            assertTrue(lab.terrain.undo());
            focus.setPosition(at(8, 3, 8));
            lab.step();
            assertEquals(List.of(), lab.debris());
            assertEquals(4 * CUT_POST / 3, lab.total()[WOOD]);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flush", "join", "updates", "slot"})
    void aSaveHasWhatFollowsFromTheCutAndTheBlastBeforeIt(String way) {
        try (var lab = open(disk)) {
            lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
            lab.settle();
            lab.fill(8, 3, 8, 9, 4, 9, AIR);
            lab.physics.carve(at(4, 1, 4), 0.5);
            Saver saver = lab.streamer.saver();
            switch (way) {
                case "flush" -> saver.flush();
                case "join" -> saver.save().join();
                default -> {
                    var saved =
                            way.equals("slot")
                                    ? saver.saveSlot("quick", () -> new byte[0])
                                    : saver.save();
                    while (!saved.isDone()) {
                        lab.streamer.update(lab.world);
                    }
                }
            }
            try (var loaded = open(copyOf(disk))) {
                assertEquals(1, loaded.debris().size());
                assertEquals(CUT_POST, loaded.total()[WOOD]);
                assertEquals(AIR, loaded.terrain.voxelAt(4 * 64, 64, 4 * 64));
            }
        }
    }

    @Test
    void theWaitForOneCutIsNotUsedUpByAnEarlierOne() {
        var work =
                new ChangeListener() {
                    boolean busy;
                    int flushes;

                    @Override
                    public void changed(ChangeSet changes) {
                        busy = true;
                    }

                    @Override
                    public boolean hasFollowUps() {
                        return busy;
                    }

                    @Override
                    public void flushFollowUps() {
                        flushes++;
                    }
                };
        try (var lab = open(disk)) {
            lab.world.create(Transform.at(8, 3, 8), Saved.WITH_CHUNK);
            lab.streamer.saver().flush();
            var _ = lab.streamer.subscribe(work);
            lab.fill(8, 2, 8, 8.1, 2.1, 8.1, WOOD);
            lab.streamer.update(lab.world);
            work.busy = false;
            lab.settle();
            for (long start = System.nanoTime(); System.nanoTime() - start < 510_000_000; ) {
                lab.streamer.update(lab.world);
            }
            lab.fill(9, 2, 8, 9.1, 2.1, 8.1, WOOD);
            var _ = lab.streamer.saver().save();
            lab.streamer.update(lab.world);
            assertEquals(0, work.flushes);
        }
    }

    @Test
    void aScenesSaveHasThePieceOfTheCutBeforeIt() {
        var store = ChunkStore.inMemory();
        try (var lab = new Lab()) {
            lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
            lab.settle();
            lab.fill(8, 3, 8, 9, 4, 9, AIR);
            lab.scene.save(store);
        }
        try (var scene = VoxelScene.load(store)) {
            assertEquals(AIR, scene.voxelAt(520, 5 * 64, 520));
            assertFalse(store.recordKeys().isEmpty());
        }
    }

    @Test
    void aLaterPhysicsMovesThePiecesThatAnEarlierOneLeft() {
        try (var lab = open(disk)) {
            Entity piece = cutPost(lab);
            lab.physics.close();
            try (var next = new Physics(lab.world).attach(lab.terrain)) {
                for (int step = 0; step < 30; step++) {
                    next.awaitSettled();
                    next.step(Lab.STEP);
                }
                assertTrue(lab.position(piece).y < 4.5);
            }
        }
    }

    @Test
    void aSceneThatStartsToAutosaveUnderItsPhysicsKeepsItsPiecesLoose() {
        try (var lab = new Lab()) {
            lab.scene.autosaveTo(disk);
            var _ = cutPost(lab);
            lab.scene.close();
        }
        try (var world = new World();
                var scene = VoxelScene.load(disk);
                var physics = new Physics(world).attach(scene)) {
            physics.awaitSettled();
            assertEquals(1, world.query(Debris.class).count());
            assertEquals(AIR, scene.voxelAt(520, 5 * 64, 520));
        }
    }

    @Test
    void aScenesSaveHasItsPieces() {
        var store = ChunkStore.inMemory();
        try (var lab = new Lab()) {
            cutPost(lab);
            lab.scene.save(store);
            assertEquals(1, lab.debris().size());
        }
        try (var world = new World();
                var scene = VoxelScene.load(store);
                var physics = new Physics(world).attach(scene)) {
            physics.awaitSettled();
            assertEquals(1, physics.stats().debris());
            physics.flushDebris();
            assertEquals(WOOD, scene.voxelAt(520, 4 * 64, 520));
        }
    }

    @Test
    void bodiesAndCharactersAreSavedOnlyWithAnEntityThatIs() {
        try (var lab = open(disk)) {
            lab.crate(4, 3, 4);
            for (Collider collider : List.of(Collider.box(1, 2, 3), Collider.capsule(0.5, 2))) {
                RigidBody body =
                        RigidBody.builder(collider).friction(0.3).bounce(0.7).drag(0.5).build();
                lab.world.create(
                        Transform.at(12, 9, 12), body.setVelocity(at(0, 0, 4)), Saved.WITH_CHUNK);
            }
            var person = CharacterController.builder().heightMetres(1.2).build().move(at(2, 0, 0));
            lab.world.create(Transform.at(8, 2, 8), person, Saved.WITH_CHUNK);
        }
        try (var lab = open(disk)) {
            assertEquals(
                    Set.of(
                            RigidBody.of(Collider.box(1, 2, 3)).massKg(),
                            RigidBody.of(Collider.capsule(0.5, 2)).massKg()),
                    Set.copyOf(
                            lab.world.query(RigidBody.class).entities().stream()
                                    .map(entity -> lab.body(entity).massKg())
                                    .toList()));
            assertEquals(2, lab.world.query(RigidBody.class).count());
            lab.world
                    .query(RigidBody.class)
                    .forEach(
                            body -> {
                                RigidBody.Data data = body.toData();
                                assertEquals(
                                        List.of(0.3, 0.7, 0.5, 4.0),
                                        List.of(
                                                data.friction(),
                                                data.bounce(),
                                                data.drag(),
                                                data.velocityZ()));
                            });
            Entity person = lab.world.query(CharacterController.class).entities().getFirst();
            assertEquals(1.2, lab.world.get(person, CharacterController.class).heightMetres());
            lab.run(1);
            assertEquals(10, lab.position(person).x, 0.2);
        }
    }

    @Test
    void dataThatWouldHarmPhysxIsRefused() {
        try (var lab = new Lab()) {
            ComponentRegistry registry = ComponentRegistry.of(lab.world);
            for (Object component :
                    List.of(RigidBody.of(Collider.sphere(1)), CharacterController.person())) {
                ComponentData data = registry.toData(component, _ -> EntityId.NONE);
                for (String field : data.fields().names()) {
                    if (data.fields().get(field) instanceof Double) {
                        var damaged =
                                new ComponentData(
                                        data.name(), 0, data.fields().with(field, Double.NaN));
                        assertThrows(
                                EntityDataException.class,
                                () -> registry.fromData(damaged, _ -> Entity.NONE),
                                field);
                    }
                }
            }
        }
    }

    private static Lab open(ChunkStore store) {
        return open(new ChunkStreamer(new Plain(), Plain.SMALL, store));
    }

    private static Lab open(ChunkStore store, Palette palette) {
        var source =
                new Plain() {
                    @Override
                    public Palette palette() {
                        return palette;
                    }
                };
        return open(new ChunkStreamer(source, Plain.SMALL, store));
    }

    private static Lab open(ChunkStreamer streamer) {
        var lab = new Lab(streamer);
        var _ = streamer.addFocus(at(8, 3, 8));
        lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
        lab.settle();
        return lab;
    }

    private static ChunkStore recordsOf(ChunkStore store) {
        var batch = SaveBatch.builder();
        for (RecordKey key : store.recordKeys()) {
            batch.putRecord(
                    key.kind(),
                    key.coord(),
                    store.readRecord(key.kind(), key.coord()).orElseThrow());
        }
        var copy = ChunkStore.inMemory();
        copy.write(batch.build());
        return copy;
    }

    private static ChunkStore copyOf(FakeDisk disk) {
        var copy = ChunkStore.inMemory();
        copy.bind(disk.readMeta().orElseThrow());
        disk.batches.forEach(copy::write);
        return copy;
    }

    private static Entity cutPost(Lab lab) {
        cutPosts(lab, 1);
        return lab.onlyPiece();
    }

    private static void cutPosts(Lab lab, int piecesThen) {
        lab.fill(8, 2, 8, 8.5, 6, 8.5, WOOD);
        lab.settle();
        lab.terrain.checkpoint();
        lab.fill(8, 3, 8, 9, 4, 9, AIR);
        lab.settle();
        assertEquals(piecesThen, lab.debris().size());
    }

    private static Blast shatter(Vector3d centre) {
        return Blast.at(centre, 0).withRimMetres(0.4).withShardMetres(0.3).withSpeed(1);
    }
}
