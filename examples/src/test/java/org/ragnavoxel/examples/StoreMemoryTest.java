package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;

/** An open store keeps no voxels alive that its streamer is done with. */
class StoreMemoryTest {
    private static final Plain PLAIN = new Plain(Palette.of(Material.of("rock", 0x808080)));
    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(4, 8, 12, 16).viewDistanceMetres(16).build();
    private static final ChunkCoord CHUNK = new ChunkCoord(0, 0, 0);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSavedChunkIsFreedWhenThePlayerLeavesOrTheStreamerCloses(
            boolean closes, @TempDir Path save) {
        try (var store = WorldStore.open(save);
                var engine = new Engine(EngineSettings.builder().build())) {
            engine.start();
            WeakReference<VoxelVolume> saved = digAndLeave(engine, store);
            if (closes) {
                engine.terrain().clear();
            }
            for (int tries = 0; tries < 20 && !saved.refersTo(null); tries++) {
                if (!closes) {
                    engine.step(1 / 60.0);
                    engine.awaitSettled();
                }
                System.gc();
            }
            assertTrue(saved.refersTo(null));
            assertEquals(Palette.AIR, store.read(CHUNK, 0).get(512, 250, 512));
        }
    }

    private static WeakReference<VoxelVolume> digAndLeave(Engine engine, WorldStore store) {
        ChunkStreamer streamer = engine.terrain().set(new ChunkStreamer(PLAIN, NEAR, store));
        Focus focus = streamer.addFocus(new Vector3d(8, 5, 8));
        engine.awaitSettled();
        streamer.setVoxel(512, 250, 512, Palette.AIR).join();
        streamer.saver().flush();
        var saved = new WeakReference<>(streamer.snapshot(CHUNK).orElseThrow().voxels());
        focus.setPosition(new Vector3d(1000, 5, 8));
        return saved;
    }
}
