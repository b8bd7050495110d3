package org.ragnavoxel.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;

/**
 * Starts and closes 50 applications in a JVM whose heap is fixed and resident, so that all growth
 * is native. The kernel does the counting, and so includes the driver, PhysX, OpenAL and TileDB.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
class LeakTest {
    private static final int ROUNDS = 50;

    /** The JIT adds about 50 KiB in a round. */
    private static final long MAX_USUAL_GAIN_KIB = 192;

    /** The C library's heap grows by a few MiB now and then, until its gaps suffice. */
    private static final long MAX_GROWTH_KIB = 48 << 10;

    private record Usage(long threads, long files, long residentKib) {}

    /** Uses all that an application owns. */
    static final class Game extends Application {
        private static final StreamingConfig NEAR =
                StreamingConfig.builder().rings(4, 8, 12, 16).viewDistanceMetres(16).build();

        Game() {
            super(ApplicationSettings.builder().headless(true).size(64, 36).build());
        }

        @Override
        protected void onStart() {
            var plain = new Plain(Palette.of(Material.of("rock", 0x808080)));
            var streamer = stream(plain, NEAR, WorldStore.open(Path.of("save")));
            camera().setPosition(8, 6, 8).lookAt(8, 4, 4);
            var _ = streamer.stamp(Primitive.sphere(new Vector3d(8, 4, 4), 0.5, Palette.AIR));
            world().create(Transform.at(8, 5, 5), RigidBody.of(Collider.sphere(0.2)));
            audio().play(Sound.mono(new float[44_100], 44_100));
            awaitSettled();
            for (physics().step(0.01); !physics().settled(); physics().step(0.01)) {
                physics().awaitWork();
            }
        }

        @Override
        protected void onUpdate(float seconds) {
            overlay().text("Again", 2, 2, TextStyle.of(12));
        }

        public static void main(String[] args) throws IOException, JMException {
            for (int round = 0; round < ROUNDS; round++) {
                try (var game = new Game()) {
                    game.start();
                    game.frame(1 / 60.0);
                }
                System.gc();
                // The engine trims now and then, so a reading without this would ride a sawtooth.
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "systemTrimNativeHeap",
                                null,
                                null);
                String status = Files.readString(Path.of("/proc/self/status"));
                IO.println(
                        "used %s %d %s"
                                .formatted(
                                        status.replaceAll("(?s).*Threads:\\s*(\\d+).*", "$1"),
                                        Path.of("/proc/self/fd").toFile().list().length,
                                        status.replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1")));
            }
        }
    }

    @Test
    void fiftyApplicationsLeaveNoThreadNoFileAndNoNativeMemory(@TempDir Path folder)
            throws Exception {
        ProcessBuilder java =
                Processes.java(
                        "--enable-native-access=ALL-UNNAMED",
                        "-Xms256m",
                        "-Xmx256m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UseDynamicNumberOfCompilerThreads",
                        "-cp",
                        Processes.CLASS_PATH,
                        Game.class.getName());
        // Otherwise the C library and jemalloc keep freed memory, in a heap for each thread.
        String eager = "narenas:1,tcache:false,dirty_decay_ms:0,muzzy_decay_ms:0";
        java.environment().put("MALLOC_CONF", eager);
        java.environment().put("JE_MALLOC_CONF", eager);
        java.environment().put("MALLOC_ARENA_MAX", "1");
        java.environment().put("MALLOC_MMAP_THRESHOLD_", "131072");
        java.environment().put("ALSOFT_DRIVERS", "null");

        List<Usage> rounds = new ArrayList<>();
        for (String line : Processes.run(java, folder).lines().toList()) {
            String[] words = line.split(" ", -1);
            if (words[0].equals("used")) {
                rounds.add(
                        new Usage(
                                Long.parseLong(words[1]),
                                Long.parseLong(words[2]),
                                Long.parseLong(words[3])));
            }
        }
        assertEquals(ROUNDS, rounds.size());
        assertTrue(growth(rounds, Usage::threads) <= 0, rounds::toString);
        assertTrue(growth(rounds, Usage::files) <= 0, rounds::toString);
        assertTrue(growth(rounds, Usage::residentKib) < MAX_GROWTH_KIB, rounds::toString);
        long[] gains =
                IntStream.range(ROUNDS / 2, ROUNDS)
                        .mapToLong(i -> rounds.get(i).residentKib - rounds.get(i - 1).residentKib)
                        .sorted()
                        .toArray();
        IO.println("KiB gained in the median round: " + gains[gains.length / 2]);
        assertTrue(gains[gains.length / 2] < MAX_USUAL_GAIN_KIB, rounds::toString);
    }

    /**
     * Compares the least of the last ten rounds with that of the second ten, when all has loaded.
     */
    private static long growth(List<Usage> rounds, ToLongFunction<Usage> figure) {
        return rounds.subList(ROUNDS - 10, ROUNDS).stream().mapToLong(figure).min().orElseThrow()
                - rounds.subList(10, 20).stream().mapToLong(figure).min().orElseThrow();
    }
}
