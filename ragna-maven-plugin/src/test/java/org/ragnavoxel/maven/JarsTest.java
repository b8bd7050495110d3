package org.ragnavoxel.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.ragnavoxel.maven.Samples.elf;
import static org.ragnavoxel.maven.Samples.machO;
import static org.ragnavoxel.maven.Samples.pe;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.maven.Jars.Outcome;

class JarsTest {
    @TempDir Path folder;

    @ParameterizedTest
    @CsvSource({
        "linux-amd64, A.class lib/libdb.so",
        "linux-aarch64, A.class other/libdb.so.1",
        "windows-amd64, A.class lib/db.dll",
        "macos-amd64, A.class both.jnilib lib/libdb.dylib",
        "macos-aarch64, A.class arm/lib/libdb.dylib both.jnilib"
    })
    void itKeepsOnePlatformsLibrariesOnceEach(String platform, String kept) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        for (String name : List.of("A.class", "module-info.class", "META-INF/A.SF", "aix/a.so")) {
            entries.put(name, new byte[1]);
        }
        entries.put("lib/libdb.so", elf(3, 62));
        entries.put("lib/libDB.so", elf(3, 62));
        entries.put("other/libdb.so.1", elf(0, 183));
        entries.put("freebsd/libdb.so", elf(9, 62));
        entries.put("lib/db.dll", pe(0x8664));
        entries.put("x86/db.dll", pe(0x14C));
        entries.put("lib/libdb.dylib", machO(0x01000007));
        entries.put("arm/lib/libdb.dylib", machO(0x0100000C));
        entries.put("both.jnilib", Samples.universal(0x01000007, 0x0100000C));
        Path jar = Samples.jar(folder.resolve("mixed.jar"), entries);
        // ZipOutputStream refuses two entries of one name, though some jars hold them.
        Files.writeString(
                jar, Files.readString(jar, ISO_8859_1).replace("libDB", "libdb"), ISO_8859_1);

        Path copy = folder.resolve("copy.jar");
        assertEquals(Outcome.COPIED_WITH_NATIVES, Jars.copy(jar, copy, Platform.of(platform)));
        assertEquals(List.of(kept.split(" ")), Samples.entriesOf(copy).stream().sorted().toList());
    }

    @ParameterizedTest
    @CsvSource({
        "linux-amd64, linux",
        "linux-aarch64, linux-arm64",
        "windows-amd64, windows",
        "macos-amd64, macos",
        "macos-aarch64, macos-arm64"
    })
    void ofRealJarsOfNativesOnlyThePlatformsIsKept(String platform, String classifier)
            throws IOException {
        List<String> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String name = new File(entry).getName();
            if (name.matches("lwjgl-jemalloc-.*-natives-.*")
                    && Jars.copy(Path.of(entry), folder.resolve(name), Platform.of(platform))
                            == Outcome.COPIED_WITH_NATIVES) {
                kept.add(name.replaceAll(".*natives-|\\.jar", ""));
            }
        }
        assertEquals(List.of(classifier), kept);
        assertEquals(1, folder.toFile().list().length);
    }

    @Test
    void classesWhoseNativesAreAllForeignAreKeptAndReported() throws IOException {
        Path jar =
                Samples.jar(
                        folder.resolve("a.jar"),
                        Map.of("A.class", new byte[1], "a.dll", pe(0x8664)));
        Path copy = folder.resolve("copy.jar");
        assertEquals(
                Outcome.COPIED_WITHOUT_NATIVES, Jars.copy(jar, copy, Platform.of("linux-amd64")));
        assertFalse(Samples.entriesOf(copy).contains("a.dll"));
    }
}
