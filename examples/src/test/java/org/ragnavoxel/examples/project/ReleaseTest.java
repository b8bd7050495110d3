package org.ragnavoxel.examples.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Landscapes;
import org.ragnavoxel.examples.Processes;

/** A program that follows the docs of the last release still compiles and runs. */
class ReleaseTest {
    private static final int WIDTH = 160;
    private static final int HEIGHT = 90;

    private static final Path EXAMPLES = Processes.ROOT.resolve("examples");

    /** Today's libraries without today's examples, which would stand in for the released ones. */
    private static final String LIBRARIES =
            Stream.of(Processes.CLASS_PATH.split(File.pathSeparator))
                    .filter(entry -> !Path.of(entry).startsWith(EXAMPLES.resolve("target")))
                    .collect(joining(File.pathSeparator));

    @TempDir static Path folder;
    private static Release release;
    private static List<String> errorsInExamples;

    /** Runs the samples that its arguments name. */
    static final class Samples {
        public static void main(String[] names) throws ReflectiveOperationException {
            for (String name : names) {
                System.setProperty("ragna.screenshot", name + ".png");
                Class.forName("org.ragnavoxel.examples.samples." + name)
                        .getMethod("main", String[].class)
                        .invoke(null, (Object) new String[0]);
            }
        }
    }

    @BeforeAll
    static void unpackTheRelease() throws Exception {
        String commit =
                Files.readString(Processes.ROOT.resolve("pom.xml"))
                        .replaceFirst("(?s).*<api.baseline>(\\w+)<.*", "$1");
        release = Release.unpack(Processes.ROOT, commit, folder);
        errorsInExamples =
                Javac.compile(
                        Javac.sources(release.exampleSources()),
                        LIBRARIES,
                        folder.resolve("examples"));
    }

    @Test
    void itsGameAndSamplesCompile() {
        assertEquals("", String.join("\n", errorsInExamples));
    }

    @Test
    void itsJavaBlocksCompile() throws IOException {
        List<JavaFileObject> sources =
                new ArrayList<>(Snippet.allIn(Page.all(release.root()), release.packages()));
        assertTrue(sources.size() > 20, "blocks: " + sources.size());
        sources.addAll(Javac.sources(List.of(release.given())));
        assertEquals(
                "", String.join("\n", Javac.compile(sources, LIBRARIES, folder.resolve("blocks"))));
    }

    @Test
    void itsDocumentedNamesExist() throws IOException {
        String otherLibraries =
                Stream.of(LIBRARIES.split(File.pathSeparator))
                        .filter(entry -> new File(entry).getName().matches("(?!ragna-).*\\.jar"))
                        .collect(joining(File.pathSeparator));
        var shown =
                new ShownApi(
                        new Api(Javac.sources(release.apiSources()), otherLibraries),
                        release.packages(),
                        Page.all(release.root()));
        assertTrue(shown.size() > 500, "names: " + shown.size());
        assertEquals(
                "",
                String.join("\n", shown.missingFrom(new Api(List.of(), LIBRARIES), announced())),
                "Restore these, or give each its step under Upgrading in CHANGELOG.md");
    }

    @Test
    void itsSamplesRun() throws Exception {
        assertEquals(List.of(), errorsInExamples);
        ProcessBuilder java =
                Processes.java(
                        "@" + release.root().resolve("scripts/lib/jvm.options"),
                        "-Dragna.headless=true",
                        "-Dragna.frames=1",
                        "-Dragna.size=" + WIDTH + "x" + HEIGHT,
                        "-cp",
                        folder.resolve("examples") + File.pathSeparator + Processes.CLASS_PATH,
                        Samples.class.getName());
        java.command().addAll(release.sampleNames());
        java.command().remove("Together"); // It listens on a fixed port.
        String output = Processes.run(java, folder);

        for (String line : List.of("4 s: 0 sparks", "Ben dug 100 cm", "Stone 1 is on the cairn")) {
            assertTrue(output.contains(line), output);
        }
        for (String name : List.of("FirstWorld", "Terrain", "Cubes")) {
            Landscapes.assertSkyOverLand(folder.resolve(name + ".png"), WIDTH, HEIGHT);
        }
        for (String name : List.of("Bodies", "Carousel", "Embedded", "Saving", "Scene")) {
            int[] pixels =
                    ImageIO.read(folder.resolve(name + ".png").toFile())
                            .getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
            assertTrue(Arrays.stream(pixels).distinct().count() > 100, name + " drew nothing");
        }
    }

    /** Returns the names that start a step of the upgrade to the changelog's newest release. */
    private static Set<String> announced() {
        String newest =
                Page.read(Processes.ROOT.resolve("CHANGELOG.md")).text().split("\n## ", -1)[1];
        return Stream.of(newest.split("\n### "))
                .filter(section -> section.startsWith("Upgrading"))
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> line.startsWith("- `"))
                .map(line -> line.split("[`(]", -1)[1])
                .collect(toSet());
    }
}
