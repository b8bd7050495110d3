package org.ragnavoxel.vulkan.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.MIB;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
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
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Games that end their JVM without closing, on a driver that would crash in its exit handler. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs the GNU C library")
class UnclosedExitTest {
    private static final String SAVED = "saved " + Meshes.GREY;
    private static final int STATUS = 7;

    /** That of a process which SIGKILL has ended. */
    private static final int CRASHED = 128 + 9;

    enum End {
        EXIT_IN_ON_START,
        EXIT_IN_A_WINDOW,
        RETURN,
        CLOSE
    }

    @ParameterizedTest
    @CsvSource({"EXIT_IN_ON_START, " + STATUS, "RETURN, 0"})
    void headless(End end, int status) throws Exception {
        assertEnds(game(end), status);
    }

    @Test
    void aGameThatClosesRunsTheHandlers() throws Exception {
        assertEnds(game(End.CLOSE), CRASHED);
    }

    @Test
    void inAWindow(@TempDir Path folder) throws Exception {
        try (var screen = new XScreen(folder)) {
            ProcessBuilder java = game(End.EXIT_IN_A_WINDOW);
            java.environment().put("DISPLAY", screen.display);
            assertEnds(java, STATUS);
        }
    }

    private static ProcessBuilder game(End end) {
        return Programs.java(Game.class, List.of(), end.name());
    }

    private static void assertEnds(ProcessBuilder java, int status) throws Exception {
        Process game = java.redirectErrorStream(true).start();
        try {
            String log = new String(game.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertEquals(status, game.waitFor(), log);
            assertTrue(log.lines().anyMatch(SAVED::equals), log);
            assertFalse(log.contains("Exception") || log.contains("not saved"), log);
        } finally {
            game.destroyForcibly();
        }
    }

    /** Prints each write of its store. */
    static final class Game extends Application {
        private final End end;
        private int frames;

        private Game(End end) {
            super(
                    ApplicationSettings.builder()
                            .size(64, 64)
                            .headless(end != End.EXIT_IN_A_WINDOW)
                            .quality(Quality.LOW)
                            .adaptive(false)
                            .build());
            this.end = end;
        }

        public static void main(String[] arguments) throws Throwable {
            Interceptor calls = MadeUpDevice.card(1024 * MIB).withoutPixels().calls;
            // Compiling the shaders would take most of the time.
            calls.on("vkCreateShaderModule", call -> makeNothing(call.get(3)));
            calls.on("vkCreateComputePipelines", call -> makeNothing(call.get(5)));
            calls.on("vkCmdBindPipeline", _ -> 0);
            calls.on("vkCmdDispatch", _ -> 0);
            var game = new Game(End.valueOf(arguments[0]));
            crashAtExit();
            game.start();
            for (int frame = 0; frame < 4; frame++) {
                game.frame(1.0 / 60);
            }
            if (game.end == End.CLOSE) {
                game.close();
            }
        }

        private static long makeNothing(long handleAddress) {
            MemoryUtil.memPutLong(handleAddress, 0);
            return 0;
        }

        /** Has the C library call {@code raise(SIGKILL)} at exit. */
        @SuppressWarnings("restricted")
        private static void crashAtExit() throws Throwable {
            Linker linker = Linker.nativeLinker();
            SymbolLookup libc = linker.defaultLookup();
            var signature = FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS);
            linker.downcallHandle(libc.findOrThrow("__cxa_atexit"), signature)
                    .invoke(libc.findOrThrow("raise"), 9L, MemorySegment.NULL);
        }

        @Override
        protected void onStart() {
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
            if (end == End.EXIT_IN_ON_START || end == End.EXIT_IN_A_WINDOW) {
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
            chunks().forEach(coord -> IO.println("saved " + read(coord, 0).get(1, 1, 1)));
        }
    }
}
