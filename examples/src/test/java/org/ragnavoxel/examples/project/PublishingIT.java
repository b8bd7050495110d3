package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.examples.Processes;

/** What is installed holds all that Maven Central asks for. */
class PublishingIT {
    /** The libraries and the plugin: every module that is a jar and is not kept back. */
    static List<String> published() throws Exception {
        List<String> modules =
                Pattern.compile("<module>(.+)</module>")
                        .matcher(Files.readString(Processes.ROOT.resolve("pom.xml")))
                        .results()
                        .map(module -> module.group(1))
                        .filter(module -> !module.matches("ragna-bom|ragna-bench|examples"))
                        .toList();
        assertTrue(modules.contains("ragna-maven-plugin"));
        return modules;
    }

    @ParameterizedTest
    @MethodSource("published")
    void aJarHasANameADescriptionALicenceSourcesAndJavadoc(String artifact) throws Exception {
        assertFalse(inPom(artifact, "name").isBlank());
        assertFalse(inPom(artifact, "description").isBlank());
        assertEquals("ragnavoxel", inPom(artifact, "parent/artifactId"));
        Path stem = Maven.installed(artifact);
        try (var jar = new ZipFile(stem + ".jar");
                var sources = new ZipFile(stem + "-sources.jar");
                var javadoc = new ZipFile(stem + "-javadoc.jar")) {
            assertNotNull(jar.getEntry("META-INF/LICENSE"));
            assertTrue(sources.stream().anyMatch(entry -> entry.getName().endsWith(".java")));
            assertNotNull(javadoc.getEntry("index.html"));
            assertFalse(javadoc.stream().anyMatch(page -> page.getName().contains("/internal/")));
        }
    }

    @Test
    void allInheritTheRestFromTheBom() throws Exception {
        assertEquals("ragna-bom", inPom("ragnavoxel", "parent/artifactId"));
        for (String path :
                List.of(
                        "url",
                        "licenses/license/name",
                        "licenses/license/url",
                        "developers/developer/name",
                        "scm/connection",
                        "scm/developerConnection",
                        "scm/url")) {
            assertFalse(inPom("ragna-bom", path).isBlank(), path);
        }
    }

    @Test
    void theBomListsEveryLibrary() throws Exception {
        Set<String> missing = new TreeSet<>();
        for (String artifact : published()) {
            String entry =
                    "dependencyManagement//dependency[artifactId='" + artifact + "']/version";
            if (inPom("ragna-bom", entry).isEmpty()) {
                missing.add(artifact);
            }
        }
        assertEquals(Set.of("ragna-maven-plugin"), missing);
    }

    @Test
    void theStarterAndTheReadmeNameThisVersion() throws Exception {
        Path starter = Processes.ROOT.resolve("examples/starter");
        assertTrue(
                Files.readString(starter.resolve("pom.xml"))
                        .contains("<ragnavoxel.version>" + Maven.VERSION + "<"));
        assertTrue(
                Files.readString(starter.resolve("build.gradle.kts"))
                        .contains("\"org.ragnavoxel:ragna-bom:" + Maven.VERSION + "\""));
        assertTrue(
                Page.readme()
                        .text()
                        .contains("\"org.ragnavoxel:ragna-render-vulkan:" + Maven.VERSION + "\""));
    }

    private static String inPom(String artifact, String path) throws Exception {
        var pom =
                DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(Path.of(Maven.installed(artifact) + ".pom").toFile());
        return XPathFactory.newDefaultInstance().newXPath().evaluate("/project/" + path, pom);
    }
}
