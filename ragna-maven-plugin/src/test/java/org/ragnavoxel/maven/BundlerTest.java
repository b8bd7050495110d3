package org.ragnavoxel.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Portable bundles, with stand-ins for jlink and for the other platform's JDK. StarterIT makes this
 * platform's bundle with the real tools.
 */
class BundlerTest {
    @TempDir Path folder;

    private final List<String> warnings = new ArrayList<>();
    private final List<String> linked = new ArrayList<>();
    private String name = "mine";
    private String mainClass = "mine.Main";
    private Path icon;

    @Test
    void aWindowsBundleIsAZipWithScriptsAnIconAssetsAndLicences() throws IOException {
        Bundler bundler = bundler("windows-amd64");
        Path bundle = bundler.writeFolder(output());
        Path archive = bundler.writeArchive(bundle, output());

        assertEquals(output().resolve("mine-2.1-windows-x64-portable.zip"), archive);
        List<String> entries = Samples.entriesOf(archive);
        for (String file :
                List.of(
                        "play.cmd",
                        "mine.ico",
                        "app/assets/maps/a.txt",
                        "runtime/bin/java",
                        "licences/MIT.txt",
                        "licences/b-lib/NOTICE")) {
            assertTrue(entries.contains("mine/" + file), file);
        }
        String script = Files.readString(bundle.resolve("mine.cmd"));
        assertTrue(
                script.contains("\r\nstart \"\" \"%app%\\..\\runtime\\bin\\javaw.exe\""), script);
        assertTrue(linked.contains("--module-path=" + folder.resolve("jdk/jmods")));
        assertTrue(linked.getFirst().matches(".*jdk.incubator.vector.*java.sql,java.base"));
    }

    @Test
    void jarsOfOneNameAreBothOnTheClassPathInOrder() throws IOException {
        Path app = bundler("windows-amd64").writeFolder(output()).resolve("app");
        try (var jar = new JarFile(app.resolve("launch.jar").toFile())) {
            assertEquals(
                    "my%20game.jar lib.jar b-lib-lib.jar secret.jar",
                    jar.getManifest().getMainAttributes().getValue("Class-Path"));
        }
    }

    @Test
    void aLibraryWithNoLicenceOrNoNativesIsWarnedOf() throws IOException {
        bundler("linux-aarch64").writeFolder(output());
        assertEquals(2, warnings.size(), warnings::toString);
        assertEquals("c:secret has no native library for linux-arm64.", warnings.getFirst());
        assertTrue(warnings.getLast().contains("lacks the licence of c:secret"));
    }

    @Test
    void aMacBundleIsAnApplication() throws Exception {
        Path contents = bundler("macos-aarch64").writeFolder(output()).resolve("mine.app/Contents");
        String properties =
                DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(contents.resolve("Info.plist").toFile())
                        .getDocumentElement()
                        .getTextContent();
        assertTrue(properties.contains("CFBundleNameMine & <Thine>"), properties);
        assertTrue(Files.exists(contents.resolve("Resources/mine.icns")));
        assertTrue(Files.readString(contents.resolve("MacOS/mine")).contains("OnFirstThread"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"linux-amd64:mine", "macos-amd64:mine.app/Contents/MacOS/mine"})
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "Needs sh")
    void theUnpackedScriptStartsTheRuntimeThroughALink(String which) throws Exception {
        Bundler bundler = bundler(which.split(":", -1)[0]);
        Path archive = bundler.writeArchive(bundler.writeFolder(output()), output());
        Path games = Files.createDirectory(folder.resolve("Ada's games"));
        run(new ProcessBuilder("tar", "-xf", archive.toString(), "-C", games.toString()));
        Path link =
                Files.createSymbolicLink(
                        folder.resolve("link"),
                        Path.of("Ada's games/mine", which.split(":", -1)[1]));
        var script = new ProcessBuilder(link.toString(), "--save", "a b");
        script.environment().put("JAVA_OPTS", "-Xmx512m -Dall=*");
        script.environment().put("LC_ALL", "C");

        List<String> given = run(script).lines().toList();
        assertEquals(List.of("--save", "a b"), given.subList(given.size() - 2, given.size()));
        assertTrue(Files.exists(Path.of(given.get(given.indexOf("-jar") + 1))));
        assertEquals(
                List.of("-XX:SoftMaxHeapSize=512m", "-Xmx512m", "-Dall=*"),
                given.subList(given.indexOf("-jar") - 3, given.indexOf("-jar")));
        assertEquals(which.startsWith("linux") ? "C.UTF-8" : "C", given.getFirst());
    }

    @Test
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "Needs symbolic links")
    void linkedAssetsAreCopiedAndABrokenLinkIsNamed() throws IOException {
        Bundler bundler = bundler("windows-amd64");
        Path art = Files.createDirectory(folder.resolve("art"));
        Path tree = Files.writeString(art.resolve("tree.vox"), "A tree");
        Files.createSymbolicLink(folder.resolve("assets/art"), art);
        Files.createSymbolicLink(folder.resolve("assets/oak.vox"), Path.of("../art/tree.vox"));
        Path assets = bundler.writeFolder(output()).resolve("app/assets");
        Files.delete(tree);
        assertEquals("A tree", Files.readString(assets.resolve("art/tree.vox")));
        assertEquals("A tree", Files.readString(assets.resolve("oak.vox")));
        var broken = assertThrows(IOException.class, () -> bundler.writeFolder(output()));
        assertTrue(broken.toString().contains("oak.vox"), broken::toString);
    }

    @Test
    void aBundleIsNotMadeAmongItsOwnAssets() throws IOException {
        Bundler bundler = bundler("linux-amd64");
        assertRefused("among the assets", () -> bundler.writeFolder(folder.resolve("assets/out")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"LICENSE", "Licenses.md", "NOTICES.txt", "LICENSE (the font).txt"})
    void aLicenceIsKnownByTheStartOfItsName(String file) {
        assertTrue(Licences.FILE.matcher(file).matches());
        assertFalse(Licences.FILE.matcher(file + "/x").matches());
        assertFalse(Licences.FILE.matcher(file + ".class").matches());
    }

    @Test
    void everyPartHasALicenceWithAText() throws IOException {
        var spdx = new Spdx();
        for (String line : Resources.text("parts.txt").lines().toList()) {
            if (!line.isBlank() && !line.startsWith("#")) {
                assertFalse(spdx.textOf(line.split(" *\\| *", -1)[2]).isBlank(), line);
            }
        }
    }

    @Test
    void theJvmReadsEachFlagAsItWasGiven() throws Exception {
        Path app = bundler("windows-amd64").writeFolder(output()).resolve("app");
        String flags = "-XX:VMOptionsFile=" + app.resolve("jvm.options");
        String settings =
                new Jdk(Path.of(System.getProperty("java.home")))
                        .run("java", List.of(flags, "-XshowSettings:properties", "-version"));
        assertTrue(settings.contains("motto = Ada's \"own\" C:\\mine"), settings);
    }

    @Test
    void aFailureLeavesTheEarlierBundleAndNothingElse() throws IOException {
        Path bundle = bundler("linux-amd64").writeFolder(output());
        mainClass = "mine.Mian";
        assertRefused("mine.Mian is in none", () -> bundler("linux-amd64").writeFolder(output()));
        assertTrue(Files.exists(bundle.resolve("mine")));
        assertEquals(List.of("linux-x64"), List.of(output().toFile().list()));

        mainClass = "mine.Main";
        Path stale = Files.createFile(bundle.resolve("stale"));
        bundler("linux-amd64").writeFolder(output());
        assertFalse(Files.exists(stale));
    }

    @Test
    void aFolderThatIsNoBundleIsNotReplaced() throws IOException {
        Path own = Files.createDirectories(output().resolve("linux-x64/mine/licences"));
        assertRefused("is no bundle", () -> bundler("linux-amd64").writeFolder(output()));
        assertTrue(Files.exists(own));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "../up", "a/b", "Play", "a\"b", "dot.", "Con", "aux.2"})
    void aNameThatNoFileCanHaveIsRefused(String bad) {
        name = bad;
        assertRefused("The name '" + bad + "'", () -> bundler("linux-amd64"));
    }

    @Test
    void aBadJdkOrIconIsNamed() throws IOException {
        assertRefused("holds no jmods/java.base.jmod", () -> Jmods.in(folder));
        assertRefused("not for aix-ppc64", () -> bundler("aix-ppc64"));
        assertRefused("has no jlink", () -> new Jdk(folder).run("jlink", List.of()));
        icon = Files.writeString(folder.resolve("icon.png"), "text");
        assertRefused("must be a square PNG", () -> bundler("linux-amd64").writeFolder(output()));
    }

    private Bundler bundler(String platform) throws IOException {
        byte[] any = {1};
        Path assets = Files.createDirectories(folder.resolve("assets/maps")).getParent();
        Files.writeString(assets.resolve("maps/a.txt"), "A map");
        var mit = new Library.Licence("The MIT License (MIT)", "");
        List<Library> libraries =
                List.of(
                        library("my:game", "my game.jar", Map.of("mine/Main.class", any)),
                        library("a:lib", "a/lib.jar", Map.of("A.class", any), mit),
                        library("b:lib", "b/lib.jar", Map.of("META-INF/NOTICE", any)),
                        library(
                                "c:secret",
                                "secret.jar",
                                Map.of("C.class", any, "c.dll", Samples.pe(0x8664))));
        var game =
                new Game(
                        "my",
                        name,
                        "Mine & <Thine>",
                        "2.1",
                        mainClass,
                        libraries,
                        List.of("-Xmx256m", "-Dmotto=Ada's \"own\" C:\\mine"),
                        List.of("java.sql"),
                        assets,
                        icon,
                        List.of());
        Jmods target = Jmods.in(Samples.jdk(folder.resolve("jdk"), platform));
        return new Bundler(game, this::standIn, target, warnings::add);
    }

    private Library library(
            String id, String file, Map<String, byte[]> entries, Library.Licence... licences)
            throws IOException {
        return new Library(
                Samples.jar(folder.resolve(file), entries), id, "1", "", "", List.of(licences));
    }

    /** Its jlink makes a runtime whose java prints its locale and its arguments. */
    private String standIn(String tool, List<String> arguments) throws IOException {
        if (tool.equals("jdeps")) {
            return "Warning: split package\njava.base";
        }
        assertEquals("jlink", tool);
        linked.addAll(arguments);
        for (String argument : arguments) {
            if (argument.startsWith("--output=")) {
                Path bin = Files.createDirectories(Path.of(argument.substring(9), "bin"));
                Files.writeString(
                                bin.resolve("java"),
                                "#!/bin/sh\nprintf '%s\\n' \"$LC_ALL\" \"$@\"\n")
                        .toFile()
                        .setExecutable(true);
            }
        }
        return "";
    }

    private Path output() {
        return folder.resolve("bundle");
    }

    private static String run(ProcessBuilder builder) throws Exception {
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output;
    }

    private static void assertRefused(String cause, Executable action) {
        String message = assertThrows(BundleException.class, action).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
