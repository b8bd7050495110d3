package org.ragnavoxel.voxel.vox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VoxRefusalTest {
    @TempDir Path folder;

    @Test
    void badAndMutatedFilesAreRefusedByCauseWithinAHeapOf256MiB() throws Exception {
        Path output = folder.resolve("output");
        Process java =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-Xmx256m",
                                "-XX:+UseG1GC",
                                "-cp",
                                System.getProperty("java.class.path"),
                                BadFiles.class.getName())
                        .redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start();
        try {
            assertTrue(java.waitFor(2, TimeUnit.MINUTES));
        } finally {
            java.destroyForcibly();
        }
        String printed = Files.readString(output);
        assertEquals(0, java.exitValue(), printed);
        assertTrue(printed.contains("all refused in 256 MiB"), printed);
    }

    @Test
    void aFailureNamesTheFile() throws IOException {
        Path file = folder.resolve("a.vox");
        assertEquals("Cannot read " + file + ": no such file", failure(file));
        assertEquals("Cannot read " + folder + ": it is a folder", failure(folder));
        Files.write(file, Arrays.copyOf(VoxBytes.dot().bytes(), 50));
        assertEquals(
                "Cannot read " + file + ": truncated: it declares 64 bytes, but has 50",
                assertThrows(VoxFormatException.class, () -> VoxFile.read(file)).getMessage());
    }

    @Test
    void theCallerSetsTheMemoryLimit() throws IOException {
        Path file = Files.write(folder.resolve("a.vox"), VoxBytes.sampler().bytes());
        assertEquals(3, VoxFile.read(file, 100_000).parts().size());
        assertEquals(
                "Cannot read " + file + ": past the limit of 1,000 bytes of memory",
                assertThrows(IOException.class, () -> VoxFile.read(file, 1000)).getMessage());
    }

    private static String failure(Path file) {
        return assertThrows(IOException.class, () -> VoxFile.read(file)).getMessage();
    }
}
