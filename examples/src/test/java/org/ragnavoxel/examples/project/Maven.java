package org.ragnavoxel.examples.project;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.OS;
import org.ragnavoxel.examples.Processes;

/** The Maven that runs the tests, with the repository that it installed the libraries in. */
final class Maven {
    static final String REPOSITORY = System.getProperty("installed.repository");
    static final String VERSION = System.getProperty("installed.version");

    private Maven() {}

    /** Runs it in a folder, and returns what it printed. */
    static String run(Path folder, String... arguments) throws Exception {
        String program = OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn";
        var maven =
                new ProcessBuilder(
                        Path.of(System.getProperty("maven.home"), "bin", program).toString(),
                        "-B",
                        "-ntp",
                        "-Dmaven.repo.local=" + REPOSITORY);
        maven.command().addAll(List.of(arguments));
        maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // The script that started the outer Maven may have set this to the checkout.
        maven.environment().remove("MAVEN_PROJECTBASEDIR");
        return Processes.run(maven, folder);
    }

    /** Returns the path of an installed artifact's files, without their ending. */
    static Path installed(String artifact) {
        return Path.of(REPOSITORY, "org/ragnavoxel", artifact, VERSION, artifact + "-" + VERSION);
    }
}
