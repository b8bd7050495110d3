package org.ragnavoxel.net.plugins;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Prefab;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class ProtocolComponentsTest {
    record Note(Path file) {}

    private static final NetProtocol GAME =
            NetProtocol.builder("notes", "1").component("game:note", Note.class).build();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGameThatHasNotListenedYetSavesAndLoadsTheProtocolsComponents(boolean afterAFrame) {
        var store = ChunkStore.inMemory();
        var note = new Note(Path.of("first"));
        try (Engine game = start();
                var scene = new VoxelScene(Palette.of(Material.of("rock", 0x808080)), 1, 1, 1)) {
            game.terrain().set(scene);
            SavedEntities.of(game.world()).global("note", () -> game.world().create(note));
            if (afterAFrame) {
                game.step(1.0 / 60);
            }
            scene.save(store);
        }
        try (Engine game = start()) {
            game.terrain().set(VoxelScene.load(store));
            Entity loaded = SavedEntities.of(game.world()).findGlobal("note").orElseThrow();
            assertEquals(note, game.world().get(loaded, Note.class));
        }
    }

    @Test
    void aPrefabFromBeforeTheFirstFrameHasThem() {
        var note = new Note(Path.of("first"));
        try (Engine game = start()) {
            World world = game.world();
            Entity copy = Prefab.of(world, world.create(note)).spawn(world);
            assertEquals(note, world.get(copy, Note.class));
        }
    }

    @Test
    void aStreamerThatClosesBeforeTheFirstFrameSavesAnEntityForThemAlone() {
        var store = ChunkStore.inMemory();
        try (Engine game = start()) {
            stream(game, store);
            game.world().create(new Note(Path.of("first")));
        }
        try (Engine game = start()) {
            stream(game, store);
            game.step(1.0 / 60);
            game.awaitSettled();
            assertEquals(1, game.world().query(Note.class).count());
        }
    }

    private static void stream(Engine game, ChunkStore store) {
        var streamer = new ChunkStreamer(new ReferenceWorld(1), StreamingConfig.forServer(), store);
        game.terrain().set(streamer);
        streamer.keepEntitiesOf(game.world());
    }

    /** The codec comes after the plugin, as it does in a game's {@code onStart}. */
    private static Engine start() {
        var game =
                new Engine(
                        EngineSettings.builder()
                                .plugins(all -> all.with(new ServerPlugin(GAME)))
                                .build());
        game.start();
        ComponentRegistry.of(game.world())
                .codec(Path.class, String.class, Path::toString, Path::of);
        return game;
    }
}
