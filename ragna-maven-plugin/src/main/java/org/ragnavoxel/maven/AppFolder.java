package org.ragnavoxel.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The folder with a game's jars, flags and assets.
 *
 * @param libraries those that have anything for the platform
 * @param jars their copies in the folder
 */
record AppFolder(Path path, List<Library> libraries, List<Path> jars) {
    /** Names the main class and the class path, and describes the game to the launcher. */
    static final String MAIN_JAR = "launch.jar";

    /** The JVM's flags, in the format of {@code -XX:VMOptionsFile}. */
    static final String OPTIONS = "jvm.options";

    static final String ASSETS = "assets";

    static AppFolder write(Path path, Game game, Platform platform, Consumer<String> warnings)
            throws IOException {
        var folder = new AppFolder(path, new ArrayList<>(), new ArrayList<>());
        Files.createDirectories(path.resolve(ASSETS));
        // A library may have a jar for each platform.
        Map<String, Set<Jars.Outcome>> outcomes = new TreeMap<>();
        for (Library library : game.libraries()) {
            outcomes.computeIfAbsent(library.id(), _ -> new HashSet<>())
                    .add(folder.add(library, platform));
        }
        outcomes.forEach(
                (id, all) -> {
                    if (all.contains(Jars.Outcome.COPIED_WITHOUT_NATIVES)
                            && !all.contains(Jars.Outcome.COPIED_WITH_NATIVES)) {
                        warnings.accept(id + " has no native library for " + platform + ".");
                    }
                });
        folder.requireClass(game.mainClass());
        folder.writeMainJar(game);
        Files.writeString(path.resolve(OPTIONS), options(game.jvmOptions()));
        if (game.assets() != null) {
            folder.copyAssets(game.assets());
        }
        return folder;
    }

    /** A link would lead nowhere on a player's machine, so what it leads to is copied. */
    private void copyAssets(Path assets) throws IOException {
        if (path.toRealPath().startsWith(assets.toRealPath())) {
            throw new BundleException("The outputDirectory may not be among the assets.");
        }
        try (Stream<Path> files = Files.walk(assets, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.toList()) {
                Path copy = path.resolve(ASSETS).resolve(assets.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(copy);
                } else {
                    Files.copy(file, copy);
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Jars.Outcome add(Library library, Platform platform) throws IOException {
        String name = library.jar().getFileName().toString();
        Path copy = path.resolve(name);
        if (name.equals(MAIN_JAR) || Files.exists(copy)) {
            copy = path.resolve(library.id().replace(':', '-') + "-" + name);
        }
        Jars.Outcome outcome = Jars.copy(library.jar(), copy, platform);
        if (outcome != Jars.Outcome.LEFT_OUT) {
            libraries.add(library);
            jars.add(copy);
        }
        return outcome;
    }

    private void requireClass(String name) throws IOException {
        for (Path jar : jars) {
            try (var file = new ZipFile(jar.toFile())) {
                if (file.getEntry(name.replace('.', '/') + ".class") != null) {
                    return;
                }
            }
        }
        throw new BundleException("The mainClass " + name + " is in none of the game's jars.");
    }

    private void writeMainJar(Game game) throws IOException {
        var manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, "org.ragnavoxel.launcher.internal.Launcher");
        attributes.put(
                Attributes.Name.CLASS_PATH,
                jars.stream()
                        .map(jar -> URLEncoder.encode(jar.getFileName().toString(), UTF_8))
                        .map(url -> url.replace("+", "%20"))
                        .collect(joining(" ")));
        var properties = new Properties();
        properties.setProperty("name", game.name());
        properties.setProperty("title", game.title());
        properties.setProperty("version", game.version());
        properties.setProperty("mainClass", game.mainClass());
        try (var jar =
                new JarOutputStream(Files.newOutputStream(path.resolve(MAIN_JAR)), manifest)) {
            jar.putNextEntry(new ZipEntry("META-INF/ragnavoxel/game.properties"));
            properties.store(new OutputStreamWriter(jar, UTF_8), null);
        }
    }

    /** The engine's soft limit suits its own heap, and the JVM refuses it with a smaller one. */
    private static String options(List<String> own) throws IOException {
        boolean sizesHeap = own.stream().anyMatch(option -> option.startsWith("-Xmx"));
        Stream<String> defaults =
                Resources.text(OPTIONS)
                        .lines()
                        .filter(line -> line.startsWith("-"))
                        .filter(line -> !sizesHeap || !line.startsWith("-XX:SoftMaxHeapSize"));
        return Stream.concat(defaults, own.stream())
                .map(option -> quoted(option) + "\n")
                .collect(joining());
    }

    /** The format has both kinds of quotes and no escapes. */
    private static String quoted(String option) {
        return option.matches("[^\\s\"']+") ? option : '"' + option.replace("\"", "\"'\"'\"") + '"';
    }
}
