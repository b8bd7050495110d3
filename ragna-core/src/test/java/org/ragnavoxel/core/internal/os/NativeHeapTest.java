package org.ragnavoxel.core.internal.os;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
class NativeHeapTest {
    private static long residentMib() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1")) >> 10;
    }

    @Test
    void whatIsFreedBetweenLiveBlocksGoesBackToTheSystem() throws IOException {
        NativeHeap.keepLevel();
        try (var kept = Arena.ofConfined()) {
            long goal;
            try (var freed = Arena.ofConfined()) {
                for (int i = 0; i < 2048; i++) {
                    freed.allocate(64 << 10).fill((byte) 1);
                    kept.allocate(4 << 10);
                }
                goal = residentMib() - 64;
            }
            Instant deadline = Instant.now().plusSeconds(60);
            while (residentMib() > goal && Instant.now().isBefore(deadline)) {
                Disk.pause();
            }
            assertTrue(residentMib() <= goal, "Of 128 MiB, less than half was given back");
        }
    }
}
