package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Processes;

/** A reader of the tutorial has a program after each step, and the finished game at the end. */
class TutorialTest {
    private static final Page PAGE = Page.read(Processes.ROOT.resolve("docs/tutorial.md"));
    private static final String PACKAGE = "package hunt;";
    private static final Path FINISHED =
            Processes.ROOT.resolve("examples/src/main/java/org/ragnavoxel/examples/tutorial");

    @Test
    void everyStepCompiles(@TempDir Path folder) throws IOException {
        List<Map<String, String>> steps = Tutorial.steps(PAGE);
        assertEquals(6, steps.size());
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            String step = "step" + (i + 1);
            Path sources = Files.createDirectory(folder.resolve(step));
            for (var file : steps.get(i).entrySet()) {
                String code = file.getValue().replace(PACKAGE, "package " + step + ";");
                files.add(Files.writeString(sources.resolve(file.getKey()), code));
            }
        }
        assertEquals(List.of(), Javac.compile(Javac.sources(files), Processes.CLASS_PATH, folder));
    }

    @Test
    void theLastStepIsTheFinishedGame() throws IOException {
        Map<String, String> finished = new TreeMap<>();
        try (var files = Files.newDirectoryStream(FINISHED, "*.java")) {
            for (Path file : files) {
                String code = Page.read(file).text().replaceFirst("package .*", PACKAGE);
                finished.put(file.getFileName().toString(), code);
            }
        }
        finished.remove("package-info.java");
        assertEquals(finished, Tutorial.steps(PAGE).getLast());
    }

    @Test
    void aDiffThatDoesNotFitIsAnError() {
        var page = new Page(PAGE.file(), PAGE.text().replace("-        useFlyCamera", "-  fly"));
        assertThrows(AssertionError.class, () -> Tutorial.steps(page));
    }

    /** {@code StarterIT} builds and bundles the starter's. */
    @Test
    void thePomIsTheStartersWithOtherNames() {
        String starter = Page.read(Processes.ROOT.resolve("examples/starter/pom.xml")).text();
        assertEquals(
                List.of(
                        "  <artifactId>crystal-hunt</artifactId>",
                        "  <name>Crystal Hunt</name>",
                        "    <main.class>hunt.CrystalHunt</main.class>"),
                PAGE.blocks("xml")
                        .getFirst()
                        .code()
                        .lines()
                        .filter(line -> !starter.contains(line))
                        .toList());
    }
}
