package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Processes;

/** The README and the pages under docs. */
class DocsTest {
    private static final Path MADE_UP = Processes.ROOT.resolve("docs/made-up.md");

    @TempDir Path classes;

    @Test
    void everyJavaBlockCompiles() throws IOException {
        assertEquals(
                "",
                String.join("\n", compile(Page.all(Processes.ROOT))),
                "A fragment's free names come from Given");
    }

    @Test
    void aWrongCallIsReportedAtItsLine() throws IOException {
        var page = new Page(MADE_UP, "Text\n\n```java\nscene.undo();\nscene.undone();\n```\n");
        List<String> errors = compile(List.of(page));
        assertEquals(1, errors.size());
        assertTrue(errors.getFirst().contains("made-up.md:5: "), errors::toString);
    }

    @Test
    void everyRelativeLinkLeadsSomewhere() throws IOException {
        assertEquals(
                List.of(),
                Page.all(Processes.ROOT).stream()
                        .flatMap(page -> brokenLinks(page).stream())
                        .toList());
    }

    @Test
    void aMissingFileAndAMissingHeadingAreBrokenLinks() {
        var page =
                new Page(MADE_UP, "# A, b\n[1](#a-b) [2](#c) [3](none.md) [4](../README.md#none)");
        assertEquals(3, brokenLinks(page).size());
    }

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        List<String> links = Page.readme().relativeLinks();
        assertEquals(
                List.of("README.md"),
                Page.all(Processes.ROOT).stream()
                        .map(Page::name)
                        .filter(name -> !links.contains(name))
                        .toList());
    }

    @Test
    void theReadmesFirstProgramIsTheSampleOfTwentyLines() throws IOException {
        String sample =
                Files.readString(
                                Path.of(
                                        "src/main/java/org/ragnavoxel/examples/samples/FirstWorld.java"))
                        .replace("\r\n", "\n");
        String program = Page.readme().blocks("java").getFirst().code();
        assertEquals(sample.replaceFirst("package .*\\s+", ""), program);
        assertTrue(program.lines().count() <= 20);
    }

    private List<String> compile(List<Page> pages) throws IOException {
        List<String> packages =
                Stream.of(
                                "core.jobs.JobSystem",
                                "ecs.World",
                                "voxel.Palette",
                                "app.Application",
                                "ui.Ui",
                                "nav.NavProfile",
                                "net.NetProtocol",
                                "importer.MeshImporter",
                                "storage.WorldStore")
                        .flatMap(
                                name ->
                                        Compiled.around("org.ragnavoxel." + name)
                                                .exported()
                                                .stream())
                        .toList();
        return Javac.compile(Snippet.allIn(pages, packages), Processes.CLASS_PATH, classes);
    }

    private static List<String> brokenLinks(Page page) {
        return page.relativeLinks().stream()
                .filter(link -> !leadsSomewhere(page, link))
                .map(link -> page.name() + ": " + link)
                .toList();
    }

    private static boolean leadsSomewhere(Page page, String link) {
        String[] parts = link.split("#", 2);
        if (parts[0].isEmpty()) {
            return page.anchors().contains(parts[1]);
        }
        Path file = page.file().resolveSibling(parts[0]);
        return Files.exists(file)
                && (parts.length == 1 || Page.read(file).anchors().contains(parts[1]));
    }
}
