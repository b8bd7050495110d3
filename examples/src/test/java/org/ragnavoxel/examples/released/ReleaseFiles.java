package org.ragnavoxel.examples.released;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.load.LoadLimits;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Prefab;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.examples.multiplayer.Flight;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.village.Crystals;
import org.ragnavoxel.examples.village.Daytime;
import org.ragnavoxel.examples.village.Job;
import org.ragnavoxel.examples.village.Jobs;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputRecording;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.input.MouseMotion;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.dedicated.DedicatedSettings;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** Writes the files of a release into the folder that its argument names, to be zipped. */
final class ReleaseFiles {
    private ReleaseFiles() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectory(Path.of(args[0]));
        writeYard(folder);
        writeVillage(folder);
        writeSmallFiles(folder);
        writeSettings(folder);
    }

    /** A hole, a piece, a cut that has not had its effect yet, a leaking tank, and two players. */
    private static void writeYard(Path folder) {
        try (var game = new Hosted()) {
            ChunkStreamer yard = game.openYard(folder.resolve("live"));
            World world = game.world();
            fill(yard, 64, 192, 64, 128, 256, 128, Palette.AIR);
            yard.saver().putData("diary", Originals.DIARY);
            var slot = yard.saver().saveSlot("Früher", () -> new byte[] {1, 2, 3});
            game.stepUntil(slot::isDone);

            // A pillar to cut now, another to cut last, and an overloaded beam to chip.
            fill(yard, 256, 256, 256, 288, 320, 288, Originals.BRICK);
            fill(yard, 512, 256, 256, 576, 352, 320, Originals.BRICK);
            fill(yard, 64, 256, 512, 96, 384, 528, Originals.BRICK);
            fill(yard, 64, 368, 512, 320, 384, 528, Originals.BRICK);
            game.step(Hosted.STEP);
            game.awaitSettled();
            fill(yard, 256, 256, 256, 288, 288, 288, Palette.AIR);
            fill(yard, 160, 383, 512, 176, 384, 528, Palette.AIR);
            game.stepUntil(
                    () ->
                            !game.all(Debris.class).isEmpty()
                                    && !game.all(LoadLimits.class).isEmpty());

            game.server()
                    .listen(
                            ServerSettings.builder()
                                    .folder(folder.resolve("server"))
                                    .host("Hal")
                                    .port(0)
                                    .build());
            game.admit(
                    folder.resolve("player"),
                    avatar -> {
                        world.add(avatar, Originals.KIT);
                        world.remove(avatar, CharacterController.class);
                        world.set(avatar, Transform.at(3, 9, 5));
                    });
            game.server().bans().add("cd".repeat(32), "Flooded the cellar");
            while (game.server().players().size() > 1) {
                game.frame();
            }
            Entity car = Ride.car(world, Transform.at(12, 4.8, 12));
            game.resource(Avatars.class)
                    .seat(
                            game.server().host().orElseThrow(),
                            car,
                            LocalTransform.at(0, 0, 0.5),
                            true);
            Entity lamp =
                    world.create(
                            Transform.at(4, 5, 12),
                            Saved.WITH_CHUNK,
                            RigidBody.of(Collider.sphere(0.25)));
            world.create(
                    Joint.toTerrain(world, lamp)
                            .rope(new Vector3d(4, 5, 12), new Vector3d(4, 4, 12)));

            fill(yard, 760, 256, 120, 904, 296, 200, Originals.ROCK);
            fill(yard, 768, 256, 128, 896, 296, 192, Palette.AIR);
            fill(yard, 768, 256, 128, 828, 288, 192, Originals.WATER);
            LiquidFlow flow = game.resource(LiquidFlow.class);
            game.stepUntil(() -> flow.sample(new Vector3d(13.6, 4.01, 2.5)).isPresent());

            Entity companion = Originals.tree(world);
            world.add(companion, new GlobalName("companion"));
            SavedEntities.of(world).stow(companion);
            Originals.tree(world);
            saveInMidCut(game, yard, folder.resolve("yard"));
        }
        WorldStore.deleteSave(folder.resolve("live"));
    }

    /** Keeps the workers busy, so that the save cannot wait for what the cut brings down. */
    private static void saveInMidCut(Hosted game, ChunkStreamer yard, Path copy) {
        yard.saver().flush();
        var release = new CompletableFuture<Void>();
        for (int i = 0; i < JobSystem.global().workers(); i++) {
            var _ = JobSystem.global().submitUrgent(release::join);
        }
        try {
            fill(yard, 514, 256, 256, 576, 288, 320, Palette.AIR);
            fill(yard, 512, 256, 258, 576, 288, 320, Palette.AIR);
            backUp(game, copy);
        } finally {
            release.complete(null);
        }
    }

    /** Copies the save as a kill would leave it, with its players in play. */
    private static void backUp(Hosted game, Path copy) {
        game.step(0);
        for (var saved = game.resource(ChunkStreamer.class).saver().autosave(); !saved.isDone(); ) {
            game.step(0);
        }
        ((WorldStore) game.terrain().store().orElseThrow()).backup(copy);
    }

    private static void writeVillage(Path folder) {
        try (var game = new Hosted()) {
            game.open(folder.resolve("live"), _ -> Valley.withVillage(1));
            World world = game.world();
            VillagePlugin.populate(world);
            game.server().listen(ServerSettings.alone("Hal"));
            Entity avatar = world.query(Avatar.class).entities().getFirst();
            world.add(avatar, Originals.KIT);
            world.add(avatar, new Flight(true, new Vector3d(187, 9, 9), 0.5));
            world.add(avatar, new Daytime.Hurry(false));
            Torch.place(world, new Vector3d(187, 3, 9), new Vector3d(0, 1, 0));
            world.query(Jobs.Done.class).update(_ -> new Jobs.Done(EnumSet.allOf(Job.class)));
            world.query(Crystals.Found.class).update(_ -> new Crystals.Found(Set.of(1, 3)));
            game.resource(Daytime.class).setHours(17.5);
            backUp(game, folder.resolve("village"));
        }
        WorldStore.deleteSave(folder.resolve("live"));
    }

    private static void writeSmallFiles(Path folder) throws IOException {
        try (var game = new Hosted()) {
            VoxelScene scene =
                    game.terrain()
                            .open(
                                    WorldStore.open(folder.resolve("scene")),
                                    store ->
                                            VoxelScene.loadOrCreate(
                                                    store,
                                                    () ->
                                                            new VoxelScene(
                                                                    Originals.PALETTE, 3, 1, 2)));
            scene.keepEntitiesOf(game.world());
            List<byte[]> changes = new ArrayList<>();
            var _ = scene.subscribe(change -> changes.add(change.toBytes()));
            Files.createDirectory(folder.resolve("edits"));
            for (Edit edit : Originals.edits()) {
                Files.write(folder.resolve("edits/edit-" + changes.size()), edit.toBytes());
                scene.submit(edit).join();
                scene.publish();
                Files.write(
                        folder.resolve("edits/changes-" + (changes.size() - 1)), changes.getLast());
            }
            Entity tree = Originals.tree(game.world());
            Files.write(
                    folder.resolve("tree.prefab"),
                    Prefab.of(game.world(), tree).toBytes(game.registry()));
            scene.flushSaves();
        }
        VoxFile.write(Model.of(Originals.cells()), folder.resolve("cells.vox"));
        InputRecording.builder(Map.of("on_foot.jump", "J"))
                .add(Originals.FRAME)
                .build()
                .write(folder.resolve("run.input"));
    }

    /** The server's file has a value for each key, and the bindings have every control. */
    private static void writeSettings(Path folder) throws IOException {
        Path file = folder.resolve("server/server.properties");
        DedicatedSettings.load(file);
        String text = Files.readString(file);
        for (String line :
                List.of(
                        "port = 4000",
                        "secret = open sesame",
                        "allow = " + "ab".repeat(32),
                        "public = true",
                        "max-players = 8",
                        "max-kbit-per-player = 900",
                        "ticks-per-second = 20",
                        "autosave-seconds = 40",
                        "backup-minutes = 50",
                        "backups-kept = 3",
                        "backup-folder = old")) {
            text = text.replaceFirst("(?m)^" + line.split("=", -1)[0] + "=.*", line);
        }
        Files.writeString(file, text);

        var input = new InputState(_ -> {}, new ThreadGuard());
        input.map().keepIn(folder.resolve("bindings.properties"));
        input.map()
                .context("on_foot")
                .action("jump", Key.SPACE)
                .setBindings(
                        Stream.<Control[]>of(
                                        Key.values(),
                                        MouseButton.values(),
                                        MouseMotion.values(),
                                        GamepadButton.values())
                                .flatMap(Stream::of)
                                .toList());
        input.map().setSensitivity(2.5);
        input.map().setDeadZone(0.125);
        input.map().setLookInverted(true);
        input.close();
    }

    private static void fill(
            VoxelWorld terrain, int x, int y, int z, int toX, int toY, int toZ, int id) {
        var _ = terrain.fillBox(new Vector3i(x, y, z), new Vector3i(toX, toY, toZ), id);
    }
}
