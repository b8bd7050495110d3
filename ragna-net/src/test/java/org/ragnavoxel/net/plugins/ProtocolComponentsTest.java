package org.ragnavoxel.net.plugins;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class ProtocolComponentsTest {
    record Note(Path file) {}

    private static final NetProtocol GAME =
            NetProtocol.builder("notes", "1").component("game:note", Note.class).build();

    @Test
    void aGameThatHasNotListenedYetSavesAndLoadsTheProtocolsComponents() {
        var store = ChunkStore.inMemory();
        var note = new Note(Path.of("first"));
        try (Engine game = start();
                var scene = new VoxelScene(Palette.of(Material.of("rock", 0x808080)), 1, 1, 1)) {
            game.terrain().set(scene);
            SavedEntities.of(game.world()).global("note", () -> game.world().create(note));
            game.step(1.0 / 60);
            scene.save(store);
        }
        try (Engine game = start()) {
            game.terrain().set(VoxelScene.load(store));
            Entity loaded = SavedEntities.of(game.world()).findGlobal("note").orElseThrow();
            assertEquals(note, game.world().get(loaded, Note.class));
        }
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
