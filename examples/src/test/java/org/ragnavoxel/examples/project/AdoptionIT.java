package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Landscapes;
import org.ragnavoxel.examples.Processes;

/**
 * Builds three projects outside the checkout, each with one installed library as its dependency,
 * and runs them with no JVM flag. The profile "installed" runs it, as scripts/test does.
 */
class AdoptionIT {
    private static final String GAME = "ragna-render-vulkan";

    private static final String POM =
            """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>example</groupId>
              <artifactId>%s</artifactId>
              <version>1</version>
              <properties>
                <maven.compiler.release>25</maven.compiler.release>
                <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
              </properties>
              %s
            </project>
            """;

    @TempDir static Path outside;

    @BeforeAll
    static void buildTheProjects() throws Exception {
        assertFalse(outside.startsWith(Processes.ROOT));
        project("game", GAME, "FirstWorld", Page.readme().blocks("java").getFirst().code());
        project("ecs", "ragna-ecs", "Ecs", sample("Ecs"));
        project("server", "ragna-world", "Server", sample("Server"));
        String modules = "<module>game</module><module>ecs</module><module>server</module>";
        Files.writeString(
                outside.resolve("pom.xml"),
                POM.formatted(
                        "all", "<packaging>pom</packaging><modules>" + modules + "</modules>"));
        Maven.run(
                outside,
                "-Dmdep.outputFile=target/class-path",
                "org.apache.maven.plugins:maven-compiler-plugin:3.16.0:compile",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath");
    }

    @Test
    void theReadmesProgramDrawsALandscape() throws Exception {
        run(
                "game",
                "-Dragna.headless=true",
                "-Dragna.frames=1",
                "-Dragna.screenshot=first.png",
                "FirstWorld");
        Landscapes.assertSkyOverLand(outside.resolve("first.png"), 1600, 900);
    }

    @Test
    void theEcsWorksAlone() throws Exception {
        assertFalse(jars("ecs").contains("ragna-voxel"));
        String output = run("ecs", "Ecs");
        assertTrue(
                output.contains("1 s: 10000 sparks") && output.contains("4 s: 0 sparks"), output);
    }

    @Test
    void aServerNeedsNoGraphicsLibrary() throws Exception {
        assertFalse(jars("server").matches(".*lwjgl-(vulkan|glfw).*"));
        String output = run("server", "Server");
        assertTrue(output.contains("Ada dug 100 cm") && output.contains("Ben dug 100 cm"), output);
    }

    /** Writes a project whose dependency is the README's, with another artifact's name. */
    private static void project(String name, String artifact, String main, String source)
            throws IOException {
        String dependency = Page.readme().blocks("xml").getFirst().code().replace(GAME, artifact);
        Path java = Files.createDirectories(outside.resolve(name + "/src/main/java"));
        Files.writeString(java.resolve(main + ".java"), source);
        Files.writeString(
                outside.resolve(name + "/pom.xml"),
                POM.formatted(name, "<dependencies>" + dependency + "</dependencies>"));
    }

    private static String sample(String name) throws IOException {
        Path file = Path.of("src/main/java/org/ragnavoxel/examples/samples", name + ".java");
        return Files.readString(file).replaceFirst("package .*", "");
    }

    private static String jars(String project) throws IOException {
        return Files.readString(outside.resolve(project + "/target/class-path"));
    }

    private static String run(String project, String... arguments) throws Exception {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(
                0,
                List.of("-cp", project + "/target/classes" + File.pathSeparator + jars(project)));
        return Processes.run(Processes.java(all.toArray(String[]::new)), outside);
    }
}
