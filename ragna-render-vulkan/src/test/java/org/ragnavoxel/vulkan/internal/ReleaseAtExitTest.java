package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.MIB;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.vulkan.internal.device.Validation;

/** Games that end their JVM without closing, each of which must save and then release Vulkan. */
class ReleaseAtExitTest {
    private static final String EVENT = "event: ";
    private static final String SAVED = "saved " + Meshes.GREY;
    private static final int STATUS = 7;

    enum End {
        EXIT_IN_ON_START,
        EXIT_IN_A_WINDOW,
        RETURN
    }

    @ParameterizedTest
    @CsvSource({"EXIT_IN_ON_START, " + STATUS, "RETURN, 0"})
    void headless(End end, int status) throws Exception {
        assertEnds(game(end), status, SAVED, "Device", "Instance");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
    void inAWindow(@TempDir Path folder) throws Exception {
        try (var screen = new XScreen(folder)) {
            ProcessBuilder java = game(End.EXIT_IN_A_WINDOW);
            java.environment().put("DISPLAY", screen.display);
            assertEnds(java, STATUS, SAVED, "SwapchainKHR", "Device", "SurfaceKHR", "Instance");
        }
    }

    private static ProcessBuilder game(End end) {
        return Programs.java(Game.class, List.of(), end.name());
    }

    private static void assertEnds(ProcessBuilder java, int status, String... events)
            throws Exception {
        Process game = java.redirectErrorStream(true).start();
        try {
            String log = new String(game.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertEquals(status, game.waitFor(), log);
            assertEquals(
                    List.of(events),
                    log.lines()
                            .filter(line -> line.startsWith(EVENT))
                            .map(line -> line.substring(EVENT.length()))
                            .dropWhile(event -> !event.equals(SAVED))
                            .distinct()
                            .toList(),
                    log);
            assertFalse(log.contains("Exception") || log.contains("not saved"), log);
        } finally {
            game.destroyForcibly();
        }
    }

    /** Prints each write of its store and what is destroyed, and any message of the layers. */
    static final class Game extends Application {
        private static Validation validation;

        private final End end;
        private int frames;

        private Game(End end) {
            super(
                    ApplicationSettings.builder()
                            .size(64, 64)
                            .headless(end != End.EXIT_IN_A_WINDOW)
                            .quality(Quality.LOW)
                            .adaptive(false)
                            .validate(true)
                            .build());
            this.end = end;
        }

        public static void main(String[] arguments) {
            Interceptor calls = MadeUpDevice.card(1024 * MIB).withoutPixels().calls;
            // No shader is compiled, which on a slow machine could outlast the exit's limit.
            calls.on("vkCreateShaderModule", call -> makeNothing(call.get(3)));
            calls.on("vkCreateComputePipelines", call -> makeNothing(call.get(5)));
            calls.on("vkCmdBindPipeline", _ -> 0);
            calls.on("vkCmdDispatch", _ -> 0);
            for (String kind : List.of("SwapchainKHR", "Device", "SurfaceKHR", "Instance")) {
                calls.on("vkDestroy" + kind, call -> destroy(kind, call));
            }
            var game = new Game(End.valueOf(arguments[0]));
            game.start();
            for (int frame = 0; frame < 4; frame++) {
                game.frame(1.0 / 60);
            }
        }

        private static long makeNothing(long handleAddress) {
            MemoryUtil.memPutLong(handleAddress, 0);
            return 0;
        }

        private static long destroy(String kind, Interceptor.Call call) {
            long result = call.proceed();
            int messages = validation.messages();
            IO.println(EVENT + kind + (messages == 0 ? "" : " after validation messages"));
            return result;
        }

        @Override
        protected void onStart() {
            validation = ((VulkanBackend) world().resource(RenderBackend.class)).validation();
            renderer().configure(Stage.plain());
            var scene = new VoxelScene(Meshes.PALETTE, 1, 1, 1);
            show(scene);
            scene.autosaveTo(new PrintingStore(ChunkStore.inMemory()));
            if (end == End.EXIT_IN_ON_START) {
                // The save finishes this cut, whose piece must not reach the renderer any more.
                scene.fillBox(new Vector3i(64, 0, 64), new Vector3i(80, 128, 80), Meshes.GREY);
                physics().carve(new Vector3d(1.125, 1, 1.125), 0.3);
                quit();
            }
        }

        @Override
        protected void onUpdate(float seconds) {
            if (++frames == 4) {
                var _ = renderer().captureAsync(16);
                quit();
            }
        }

        @SuppressWarnings("SystemExitOutsideMain")
        private void quit() {
            scene().setVoxel(1, 1, 1, Meshes.GREY);
            if (end != End.RETURN) {
                System.exit(STATUS);
            }
        }
    }

    /** Passes for a durable store, so that it is written at exit. */
    private record PrintingStore(ChunkStore memory) implements ChunkStore {
        @Override
        public void bind(WorldMeta world) {
            memory.bind(world);
        }

        @Override
        public Optional<WorldMeta> readMeta() {
            return memory.readMeta();
        }

        @Override
        public Set<ChunkCoord> chunks() {
            return memory.chunks();
        }

        @Override
        public VoxelVolume read(ChunkCoord coord, int level) {
            return memory.read(coord, level);
        }

        @Override
        public Optional<byte[]> readData(String name) {
            return memory.readData(name);
        }

        @Override
        public void write(SaveBatch batch) {
            memory.write(batch);
            chunks().forEach(coord -> IO.println(EVENT + "saved " + read(coord, 0).get(1, 1, 1)));
        }
    }
}
