package org.ragnavoxel.examples.project;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.ragnavoxel.examples.Processes;

/** The files of a released commit, in a folder. */
record Release(Path root) {
    private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");

    /** Copies a commit out of a checkout. Without history, it says so and ends the test. */
    static Release unpack(Path checkout, String commit, Path folder)
            throws IOException, InterruptedException {
        Path zip = folder.resolve("release.zip");
        boolean isClone = Files.exists(checkout.resolve(".git"));
        if (!isClone || !archive(checkout, commit, zip)) {
            assertFalse(
                    isClone && !isShallow(checkout, folder),
                    "api.baseline in pom.xml names the commit %s, which this checkout lacks."
                            .formatted(commit));
            abort(
                    "The API is not compared with that of %s, since this copy has no history."
                                    .formatted(commit)
                            + " In a shallow clone, run: git fetch --unshallow");
        }
        Path root = folder.resolve("release");
        try (var archive = FileSystems.newFileSystem(zip);
                var files = Files.walk(archive.getPath("/"))) {
            for (Path file : files.toList()) {
                Files.copy(file, root.resolve(file.toString().substring(1)));
            }
        }
        return new Release(root);
    }

    /** Returns the packages that its libraries export to all. */
    List<String> packages() throws IOException {
        return packageFolders().stream()
                .map(folder -> folder.toString().replaceAll("[/\\\\]", "."))
                .map(name -> name.replaceFirst(".*\\.src\\.main\\.java\\.", ""))
                .toList();
    }

    List<Path> apiSources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path folder : packageFolders()) {
            sources.addAll(javaFiles(folder, 1));
        }
        return sources;
    }

    /** Returns the sources of the game, the viewer and the samples. */
    List<Path> exampleSources() throws IOException {
        return javaFiles(root.resolve("examples/src/main/java"), Integer.MAX_VALUE);
    }

    List<String> sampleNames() throws IOException {
        return javaFiles(root.resolve("examples/src/main/java/org/ragnavoxel/examples/samples"), 1)
                .stream()
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .toList();
    }

    /** Returns the source of the class that the fragments in its docs are compiled in. */
    Path given() {
        return root.resolve("examples/src/test/java/org/ragnavoxel/examples/project/Given.java");
    }

    private List<Path> packageFolders() throws IOException {
        List<Path> folders = new ArrayList<>();
        try (var modules = Files.list(root)) {
            for (Path module : modules.sorted().toList()) {
                Path descriptor = module.resolve("src/main/java/module-info.java");
                if (Files.exists(descriptor)) {
                    EXPORT.matcher(Files.readString(descriptor))
                            .results()
                            .map(export -> export.group(1).replace('.', '/'))
                            .forEach(name -> folders.add(descriptor.resolveSibling(name)));
                }
            }
        }
        return folders;
    }

    private static List<Path> javaFiles(Path folder, int depth) throws IOException {
        try (var files = Files.walk(folder, depth)) {
            return files.filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
                    .sorted()
                    .toList();
        }
    }

    private static boolean archive(Path checkout, String commit, Path zip)
            throws IOException, InterruptedException {
        return git(checkout, "archive", "--format=zip", "--output=" + zip, commit)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }

    private static boolean isShallow(Path checkout, Path folder)
            throws IOException, InterruptedException {
        return Processes.run(git(checkout, "rev-parse", "--is-shallow-repository"), folder)
                .startsWith("true");
    }

    private static ProcessBuilder git(Path checkout, String... arguments) {
        var builder = new ProcessBuilder("git", "-C", checkout.toString());
        builder.command().addAll(List.of(arguments));
        return builder;
    }
}
