package org.ragnavoxel.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the program that trims the jars of a bundle. */
class PackJarsTest {
    @TempDir Path folder;

    @ParameterizedTest
    @CsvSource({
        "Linux, amd64, A.class lib/libdb.so linux/x86_64/libz.so",
        "Mac OS X, aarch64, A.class arm/lib/libdb.dylib"
    })
    void itKeepsOnePlatformsLibrariesOnceEach(String system, String processor, String kept)
            throws Exception {
        Path mixed =
                jar(
                        "mixed.jar",
                        "A.class",
                        "lib/libdb.so",
                        "lib/libDB.so",
                        "lib/db.dll",
                        "arm/lib/libdb.dylib",
                        "darwin/x86_64/libz.dylib",
                        "freebsd/amd64/libz.so",
                        "linux/aarch64/libz.so",
                        "linux/x86/libz.so",
                        "linux/x86_64/libz.so");
        // ZipOutputStream refuses two entries of one name, though some jars hold them.
        Files.writeString(
                mixed, Files.readString(mixed, ISO_8859_1).replace("libDB", "libdb"), ISO_8859_1);
        Path foreign = jar("a-natives-linux-arm64.jar", "module-info.class", "liba.so");
        Path packed = Files.createDirectory(folder.resolve("packed"));
        Process java =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-Dos.name=" + system,
                                "-Dos.arch=" + processor,
                                "../scripts/lib/PackJars.java",
                                packed.toString(),
                                mixed.toString(),
                                foreign.toString())
                        .redirectErrorStream(true)
                        .start();
        assertEquals("", new String(java.getInputStream().readAllBytes(), ISO_8859_1));
        try (var jar = new ZipFile(packed.resolve("mixed.jar").toFile())) {
            assertEquals(List.of(kept.split(" ")), jar.stream().map(ZipEntry::getName).toList());
        }
        assertFalse(Files.exists(packed.resolve(foreign.getFileName())));
    }

    private Path jar(String name, String... entries) throws IOException {
        Path file = folder.resolve(name);
        try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String entry : entries) {
                out.putNextEntry(new ZipEntry(entry));
                out.write(1);
            }
        }
        return file;
    }
}
