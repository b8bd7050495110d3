package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.UncheckedIOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.testing.Floor;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

class ChangeOfTerrainTest {
    private static final Palette PALETTE = Palette.of(Material.of("rock", 0x808080));
    private static final StreamingConfig NEAR =
            StreamingConfig.builder()
                    .rings(8, 8, 8, 8)
                    .viewDistanceMetres(8)
                    .saveSeconds(3600)
                    .build();

    private static final Floor CUBES = new Floor(PALETTE, 4, 6);

    @AutoClose private final RecordingApplication app = new RecordingApplication();

    @BeforeEach
    void start() {
        app.start();
        app.camera().setPosition(8, 6, 8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreThatIsGivenAgainStaysOpenWithItsEdits(boolean durable) {
        var store = new FakeDisk(durable);
        dig(app.stream(CUBES, NEAR, store));
        app.stream(CUBES, NEAR.toBuilder().viewDistanceMetres(20).build(), store);
        assertTrue(app.awaitSettled());
        assertEquals(Palette.AIR, app.streamer().voxelAt(512, 200, 512));
        assertFalse(store.closed);
        app.closeTerrain();
        assertTrue(store.closed);
    }

    @Test
    void aSaveThatFailsLeavesTheTerrainAsItIs() {
        var store = new FakeDisk(true);
        var next = new FakeDisk(true);
        ChunkStreamer streamer = dig(app.stream(CUBES, NEAR, store));
        store.full = true;
        assertThrows(UncheckedIOException.class, () -> app.stream(CUBES, NEAR, next));
        assertSame(streamer, app.streamer());
        assertTrue(next.closed);

        store.full = false;
        app.closeTerrain();
        assertEquals(1, store.chunks().size());
    }

    @Test
    void theCallbackOfASaveMayShowSomethingElse() {
        var menu = new VoxelScene(PALETTE, 1, 1, 1);
        ChunkStreamer streamer = dig(app.stream(CUBES, NEAR));
        var done = streamer.saver().save().thenRun(() -> app.show(menu));
        assertTrue(app.frame(0.01));
        assertTrue(done.isDone() && app.awaitSettled());
        assertSame(menu, app.scene());
    }

    @Test
    void aQueryIsRefusedWithNothingChangedAndItsCommandIsNot() {
        var next = new VoxelScene(PALETTE, 1, 1, 1);
        ChunkStreamer streamer = dig(app.stream(CUBES, NEAR));
        app.world().create(Transform.at(0, 0, 0));
        app.world()
                .query(Transform.class)
                .forEach(
                        _ -> {
                            assertThrows(IllegalStateException.class, () -> app.show(next));
                            app.world().commands().custom(_ -> app.show(next));
                        });
        assertTrue(app.awaitSettled() && streamer.settled());
        app.world().flush();
        assertSame(next, app.scene());
    }

    @Test
    void aClosedSceneIsRefusedWithNothingChanged() {
        var first = new VoxelScene(PALETTE, 1, 1, 1);
        var second = new VoxelScene(PALETTE, 1, 1, 1);
        app.show(first);
        app.show(second);
        assertThrows(IllegalStateException.class, () -> app.show(first));
        assertEquals(Palette.AIR, app.scene().voxelAt(0, 0, 0));
    }

    private ChunkStreamer dig(ChunkStreamer streamer) {
        assertTrue(app.awaitSettled());
        assertEquals(1, streamer.setVoxel(512, 200, 512, Palette.AIR).join().size());
        return streamer;
    }
}
