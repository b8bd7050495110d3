package org.ragnavoxel.examples.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.module.ModuleDescriptor.Requires;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.examples.Processes;
import org.ragnavoxel.examples.project.Compiled.Use;

/** Which module and which package may use which. */
class ArchitectureTest {
    private static final Map<String, Set<String>> GRAPH =
            Map.ofEntries(
                    Map.entry("ragna-core", Set.of()),
                    Map.entry("ragna-ecs", Set.of("ragna-core")),
                    Map.entry("ragna-voxel", Set.of("ragna-core")),
                    Map.entry("ragna-world", Set.of("ragna-ecs", "ragna-voxel")),
                    Map.entry("ragna-storage", Set.of("ragna-voxel")),
                    Map.entry("ragna-render-vulkan", Set.of("ragna-world")),
                    Map.entry("ragna-import", Set.of("ragna-world")),
                    Map.entry("ragna-ui", Set.of("ragna-world")),
                    Map.entry("ragna-nav", Set.of("ragna-world")),
                    Map.entry("ragna-net", Set.of("ragna-world")),
                    Map.entry("ragna-launcher", Set.of("ragna-core")),
                    Map.entry("ragna-maven-plugin", Set.of("ragna-launcher")),
                    Map.entry(
                            "ragna-bench",
                            Set.of(
                                    "ragna-world",
                                    "ragna-storage",
                                    "ragna-render-vulkan",
                                    "ragna-import",
                                    "ragna-nav",
                                    "ragna-net",
                                    "ragna-ui")),
                    Map.entry(
                            "examples",
                            Set.of(
                                    "ragna-render-vulkan",
                                    "ragna-storage",
                                    "ragna-import",
                                    "ragna-net",
                                    "ragna-nav",
                                    "ragna-ui")));

    private static final Map<String, Compiled> LIBRARIES =
            Map.of(
                    "ragna-core",
                    around("core.jobs.JobSystem"),
                    "ragna-ecs",
                    around("ecs.World"),
                    "ragna-voxel",
                    around("voxel.Palette"),
                    "ragna-world",
                    around("app.Application"),
                    "ragna-import",
                    around("importer.internal.FfmpegProvider"),
                    "ragna-ui",
                    around("ui.Ui"),
                    "ragna-nav",
                    around("nav.NavProfile"),
                    "ragna-net",
                    around("net.NetProtocol"),
                    "ragna-storage",
                    around("storage.WorldStore"),
                    "ragna-render-vulkan",
                    around("vulkan.internal.VulkanProvider"));

    private static final String SIMULATION =
            "animation|nav|net|world|work|engine|physics|destruction|liquid";

    /** The components of {@code objects} are plain data; what draws them is not. */
    private static final String PRESENTATION =
            "app|audio|overlay|render|sections|objects\\.internal";

    private static final Compiled EXAMPLES = around("examples.samples.FirstWorld");

    @Test
    void thePomsFormTheModuleGraph() throws IOException {
        Map<String, Set<String>> found = new HashMap<>();
        for (String module : inPom(Processes.ROOT, "<module>(?!ragna-bom)(.+)</module>")) {
            found.put(
                    module,
                    inPom(
                            Processes.ROOT.resolve(module),
                            "<dependency>\\s*<groupId>org.ragnavoxel</groupId>"
                                    + "\\s*<artifactId>(ragna-.+)</artifactId>"
                                    + "(?!\\s*<version>.*\\s*<scope>test)"));
        }
        assertEquals(GRAPH, found);
    }

    @Test
    void theDescriptorsFormItToo() {
        Map<String, String> artifacts = new HashMap<>();
        LIBRARIES.forEach((name, library) -> artifacts.put(library.descriptor().name(), name));
        LIBRARIES.forEach(
                (name, library) ->
                        assertEquals(
                                GRAPH.get(name),
                                library.descriptor().requires().stream()
                                        .map(Requires::name)
                                        .filter(artifacts::containsKey)
                                        .map(artifacts::get)
                                        .collect(toSet()),
                                name));
    }

    /** Javadoc tells the API from the rest by that name. */
    @Test
    void aPackageIsExportedUnlessItIsNamedInternal() {
        for (Compiled library : LIBRARIES.values()) {
            Set<String> api = library.packages();
            api.removeIf(name -> name.matches(".*\\.internal(\\..*)?"));
            assertEquals(api, library.exported());
        }
    }

    @Test
    void theExamplesUseExportedPackagesAlone() {
        Set<String> allowed = EXAMPLES.packages();
        LIBRARIES.values().forEach(library -> allowed.addAll(library.exported()));
        assertTrue(EXAMPLES.uses().stream().anyMatch(use -> use.to().endsWith(".Application")));
        assertEquals(
                List.of(),
                EXAMPLES.uses().stream()
                        .filter(use -> !allowed.contains(use.toPackage()))
                        .toList());
    }

    @Test
    void simulationUsesNoPresentation() {
        List<Use> uses =
                Stream.of("ragna-world", "ragna-nav", "ragna-net")
                        .flatMap(name -> LIBRARIES.get(name).uses().stream())
                        .toList();
        for (String name : SIMULATION.split("\\|", -1)) {
            assertTrue(uses.stream().anyMatch(use -> isIn(use.from(), name)), name);
        }
        assertEquals(
                "",
                uses.stream()
                        .filter(use -> isIn(use.from(), SIMULATION) && isIn(use.to(), PRESENTATION))
                        .map(use -> "\n" + use)
                        .sorted()
                        .collect(joining()));
    }

    private static boolean isIn(String className, String packages) {
        return className.matches("org\\.ragnavoxel\\.(" + packages + ")\\..*");
    }

    @Test
    void noPackagesFormACycle() {
        List<Use> uses =
                Stream.concat(LIBRARIES.values().stream(), Stream.of(EXAMPLES))
                        .flatMap(module -> module.uses().stream())
                        .toList();
        assertFalse(uses.isEmpty());
        assertEquals(
                "", inCycles(uses).stream().map(use -> "\n" + use).sorted().collect(joining()));
    }

    @Test
    void aCycleThroughThreePackagesIsFound() {
        List<Use> cycle =
                List.of(new Use("a.A", "b.B"), new Use("b.C", "c.D"), new Use("c.D", "a.E"));
        List<Use> others = List.of(new Use("a.A", "a.E"), new Use("c.D", "d.F"));
        assertEquals(cycle, inCycles(Stream.concat(cycle.stream(), others.stream()).toList()));
    }

    /** Returns the uses of another package from which a way leads back. */
    private static List<Use> inCycles(List<Use> uses) {
        Map<String, Set<String>> next = new HashMap<>();
        for (Use use : uses) {
            next.computeIfAbsent(use.fromPackage(), _ -> new HashSet<>()).add(use.toPackage());
        }
        return uses.stream()
                .filter(use -> !use.fromPackage().equals(use.toPackage()))
                .filter(use -> reachable(next, use.toPackage()).contains(use.fromPackage()))
                .toList();
    }

    private static Set<String> reachable(Map<String, Set<String>> next, String start) {
        Set<String> seen = new HashSet<>();
        var open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            String name = open.remove();
            if (seen.add(name)) {
                open.addAll(next.getOrDefault(name, Set.of()));
            }
        }
        return seen;
    }

    private static Set<String> inPom(Path folder, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(folder.resolve("pom.xml")))
                .results()
                .map(match -> match.group(1))
                .collect(toSet());
    }

    private static Compiled around(String className) {
        return Compiled.around("org.ragnavoxel." + className);
    }
}
