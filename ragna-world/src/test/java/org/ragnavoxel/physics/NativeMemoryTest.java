package org.ragnavoxel.physics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class NativeMemoryTest {
    /** A tile here takes about 50 KiB, so 3,000 that leak would take 150 MiB. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
    void staysLevelOverThreeThousandRebuilds() throws Exception {
        // A fixed heap that is touched at the start, and one compiler, keep the JVM itself level.
        Process process =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-Xms128m",
                                "-Xmx128m",
                                "-XX:+AlwaysPreTouch",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                System.getProperty("java.class.path"),
                                ColliderChurn.class.getName())
                        .redirectErrorStream(true)
                        .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), printed);
        assertTrue(!printed.contains("PhysX"), printed);
        assertTrue(Long.parseLong(printed.lines().toList().getLast()) < 8 * 1024, printed);
    }
}
