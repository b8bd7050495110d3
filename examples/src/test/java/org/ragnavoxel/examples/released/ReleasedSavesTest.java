package org.ragnavoxel.examples.released;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentData;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Prefab;
import org.ragnavoxel.ecs.data.Struct;
import org.ragnavoxel.ecs.data.UnknownComponents;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.examples.Zips;
import org.ragnavoxel.examples.multiplayer.Kit;
import org.ragnavoxel.examples.valley.WorldName;
import org.ragnavoxel.examples.village.Crystals;
import org.ragnavoxel.examples.village.Daytime;
import org.ragnavoxel.examples.village.Job;
import org.ragnavoxel.examples.village.Jobs;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.examples.village.Wanderer;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.net.Ban;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointType;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/** Opens the saves that {@link ReleaseFiles} wrote with 0.2.0. Never write 0.2.0.zip anew. */
class ReleasedSavesTest {
    /** Encodes components afresh. The registry that has read one would repeat the stored data. */
    private static Hosted encoder;

    private static List<EntityData> originalTree;

    @TempDir Path folder;

    @BeforeAll
    static void start() {
        encoder = new Hosted();
        originalTree = dataOf(encoder.world(), Originals.tree(encoder.world()));
    }

    @AfterAll
    static void stop() {
        encoder.close();
    }

    @BeforeEach
    void unpack() throws IOException {
        Zips.unzip(getClass().getResourceAsStream("0.2.0.zip"), folder);
    }

    /** A field that was renamed with no migration would be read as zero, and give no error. */
    @Test
    void everyFieldOfEveryComponentIsStillRead() {
        Set<String> names = new TreeSet<>();
        try (var game = new Hosted()) {
            var ids = new EntityIds(game.world());
            for (String save : List.of("yard", "village")) {
                assertEquals(List.of(), WorldStore.check(folder.resolve(save)).problems());
                for (ComponentData stored : componentsIn(folder.resolve(save))) {
                    names.add(stored.name());
                    Object component = game.registry().fromData(stored, ids::handleOf);
                    ComponentData now = encoder.registry().toData(component, ids::idOf);
                    if (now.version() == stored.version()) {
                        assertKept(stored.name(), stored.fields(), now.fields());
                    }
                }
            }
        }
        assertEquals(53, names.size(), names::toString);
    }

    @Test
    void theYardHasItsEditsEntitiesDataAndSlotAndGoesOn() {
        try (var game = new Hosted()) {
            ChunkStreamer yard = game.openYard(folder.resolve("yard"));
            World world = game.world();
            assertEquals(List.of(), game.all(UnknownComponents.class));
            assertEquals(Palette.AIR, yard.voxelAt(100, 200, 100));
            assertEquals("rock", yard.palette().material(yard.voxelAt(100, 191, 100)).name());
            assertArrayEquals(Originals.DIARY, yard.saver().data("diary").orElseThrow());
            Entity tree = onlyTreeIn(world);
            assertOriginal(world, tree);
            world.destroy(tree);

            Entity companion = SavedEntities.of(world).findGlobal("companion").orElseThrow();
            assertTrue(SavedEntities.of(world).unstow(companion));
            world.remove(companion, GlobalName.class);
            assertOriginal(world, companion);
            world.destroy(companion);

            // One was a piece already, and the other had only been cut.
            assertEquals(Palette.AIR, yard.voxelAt(540, 320, 290));
            assertEquals(
                    32 * 32 * 32 + 64 * 64 * 64,
                    game.all(Debris.class).stream().mapToDouble(Debris::voxels).sum(),
                    2000);
            LiquidFlow flow = game.resource(LiquidFlow.class);
            assertFalse(flow.isStill());
            assertEquals(60 * 32 * 64, waterIn(flow.snapshot(yard), yard), 128 * 64);
            game.stepUntil(flow::isStill);
            assertEquals(60 * 32 * 64, waterIn(yard.snapshot(), yard));
            assertEquals(
                    List.of(JointType.ROPE),
                    game.all(Joint.class).stream().map(Joint::type).toList());
            assertEquals(1, game.all(Vehicle.class).size());

            QuickSaves saves = game.resource(QuickSaves.class);
            assertArrayEquals(
                    new byte[] {1, 2, 3}, saves.slots().find("Früher").orElseThrow().thumbnail());
            VoxelWorld earlier = saves.load("Früher");
            game.loadYard();
            assertEquals(Palette.AIR, earlier.voxelAt(100, 200, 100));
            assertEquals(Palette.AIR, earlier.voxelAt(762, 260, 122));
            assertEquals(List.of(), game.all(Debris.class));
        }
    }

    @Test
    void aPlayerComesBackToTheirAvatarOnTheServerThatTheyKnow() throws IOException {
        try (var game = new Hosted()) {
            game.openYard(folder.resolve("yard"));
            World world = game.world();
            world.destroy(onlyTreeIn(world));
            assertEquals(
                    world.query(Ride.class).entities(),
                    game.all(Seated.class).stream().map(Seated::vehicle).toList());
            NetServer server = game.server();
            server.listen(
                    ServerSettings.builder()
                            .folder(folder.resolve("server"))
                            .host("Hal")
                            .port(0)
                            .build());
            assertEquals(
                    List.of(new Ban("cd".repeat(32), "", "Flooded the cellar")),
                    server.bans().list());
            assertEquals(
                    Optional.of(
                            Identity.loadOrCreate(folder.resolve("player/player.pem"))
                                    .fingerprint()),
                    server.bans().identityOf("Ada"));

            // A pin that was not read would be written again, without the added line.
            Path known = folder.resolve("player/known-servers.txt");
            String pins =
                    Files.readString(known)
                                    .replaceFirst(":\\d+ ", ":" + server.address().getPort() + " ")
                            + "# Kept\n";
            Files.writeString(known, pins);
            List<Object> found = new ArrayList<>();
            game.admit(
                    folder.resolve("player"),
                    avatar -> {
                        found.add(world.get(avatar, Transform.class).position());
                        found.add(world.get(avatar, Kit.class));
                    });
            assertEquals(List.of(new Vector3d(3, 9, 5), Originals.KIT), found);
            assertEquals(pins, Files.readString(known));
            try (var files = Files.list(folder.resolve("player"))) {
                assertEquals(2, files.count());
            }
        }
    }

    @Test
    void theVillageIsRecognisedAndHasThePlayersProgress() {
        try (var game = new Hosted()) {
            game.open(
                    folder.resolve("village"),
                    store -> WorldName.choose(null, null, store, WorldName.REFERENCE));
            VillagePlugin.populate(game.world());
            game.server().listen(ServerSettings.alone("Hal"));
            assertEquals(List.of(), game.all(UnknownComponents.class));
            assertEquals(List.of(), game.all(Wanderer.class), "It was populated again");
            assertEquals(List.of(Originals.KIT), game.all(Kit.class));
            assertEquals(
                    List.of(new Jobs.Done(Set.of(Job.CAVE, Job.TOWER, Job.DAM, Job.BRIDGE))),
                    game.all(Jobs.Done.class));
            assertEquals(List.of(new Crystals.Found(Set.of(1, 3))), game.all(Crystals.Found.class));
            assertEquals(17.5, game.resource(Daytime.class).hours(), 0.01);
        }
    }

    @Test
    void theSceneHasItsMaterialsAndTheVoxelsThatItsEditsAndChangeSetsGive() throws IOException {
        try (var game = new Hosted()) {
            VoxelScene saved =
                    game.terrain().open(WorldStore.open(folder.resolve("scene")), VoxelScene::load);
            game.awaitSettled();
            assertEquals(Originals.PALETTE, saved.palette());
            assertEquals(new Vector3i(3072, 1024, 2048), saved.sizeVoxels());
            assertOriginal(game.world(), onlyTreeIn(game.world()));
            assertEquals(Originals.GLASS, saved.voxelAt(1, 2, 3));
            for (String kind : List.of("edit-", "changes-")) {
                try (var scene = new VoxelScene(Originals.PALETTE, 1, 1, 1)) {
                    for (int i = 0; i < Originals.edits().size(); i++) {
                        byte[] bytes = Files.readAllBytes(folder.resolve("edits/" + kind + i));
                        Edit edit = Edit.fromBytes(bytes, Originals.PALETTE);
                        assertEquals(Originals.edits().get(i).author(), edit.author());
                        assertEquals(Originals.edits().get(i).cause(), edit.cause());
                        scene.submit(edit).join();
                    }
                    assertEquals(saved.chunkAt(0, 0, 0), scene.chunkAt(0, 0, 0), kind);
                }
            }
        }
    }

    @Test
    void thePrefabMakesTheSameTree() throws IOException {
        try (var game = new Hosted()) {
            Prefab prefab =
                    Prefab.fromBytes(
                            game.registry(), Files.readAllBytes(folder.resolve("tree.prefab")));
            assertOriginal(game.world(), prefab.spawn(game.world()));
        }
    }

    private static Entity onlyTreeIn(World world) {
        List<Entity> roots = world.query(AnimationPlayer.class).entities();
        assertEquals(1, roots.size());
        return roots.getFirst();
    }

    /** The engine may have added components of its own. */
    private static void assertOriginal(World world, Entity root) {
        List<EntityData> tree = dataOf(world, root);
        assertEquals(
                originalTree.stream().map(EntityData::parent).toList(),
                tree.stream().map(EntityData::parent).toList());
        for (int i = 0; i < tree.size(); i++) {
            for (ComponentData original : originalTree.get(i).components()) {
                assertEquals(
                        List.of(original),
                        tree.get(i).components().stream()
                                .filter(each -> each.name().equals(original.name()))
                                .toList());
            }
        }
    }

    private static List<EntityData> dataOf(World world, Entity root) {
        return EntityFormat.decode(Prefab.of(world, root).toBytes(encoder.registry()));
    }

    private static int waterIn(WorldSnapshot snapshot, VoxelWorld yard) {
        VoxelVolume tank = snapshot.read(new Region(0, 760, 256, 120, 904, 296, 200));
        int water = yard.palette().idOf("water");
        return (int)
                IntStream.range(0, 144 * 40 * 80)
                        .filter(
                                i ->
                                        tank.get(
                                                        760 + i % 144,
                                                        256 + i / 144 % 40,
                                                        120 + i / (144 * 40))
                                                == water)
                        .count();
    }

    private static List<ComponentData> componentsIn(Path save) {
        List<ComponentData> components = new ArrayList<>();
        try (var store = WorldStore.open(save)) {
            for (RecordKey key : store.recordKeys()) {
                if (key.kind().endsWith("entities")) {
                    Function<String, byte[]> read =
                            kind ->
                                    store.readRecord(kind, key.coord())
                                            .or(
                                                    () ->
                                                            store.readRecord(
                                                                    "ragnavoxel:shared-blob/"
                                                                            + kind.split("/", -1)[
                                                                                    1],
                                                                    new ChunkCoord(0, 0, 0)))
                                            .orElseThrow();
                    EntityFormat.decode(
                                    read.apply(key.kind()),
                                    digest -> ByteString.of(read.apply(key.kind() + "/" + digest)))
                            .forEach(entity -> components.addAll(entity.components()));
                }
            }
        }
        return components;
    }

    /** Blobs are left out, since each system's zlib packs them in its own way. */
    private static void assertKept(String path, Object stored, Object now) {
        switch (stored) {
            case ByteString _ -> assertInstanceOf(ByteString.class, now, path);
            case Struct asset when asset.has("@asset") -> assertInstanceOf(Struct.class, now, path);
            case Struct fields -> {
                Struct others = assertInstanceOf(Struct.class, now, path);
                for (String name : fields.names()) {
                    assertTrue(others.has(name), path + " has lost its field " + name);
                    assertKept(path + "." + name, fields.get(name), others.get(name));
                }
            }
            case List<?> items -> {
                List<?> others = assertInstanceOf(List.class, now, path);
                assertEquals(items.size(), others.size(), path);
                for (int i = 0; i < items.size(); i++) {
                    assertKept(path + "[" + i + "]", items.get(i), others.get(i));
                }
            }
            case null, default -> assertEquals(stored, now, path);
        }
    }
}
