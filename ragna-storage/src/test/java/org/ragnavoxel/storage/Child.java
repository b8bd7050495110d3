package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tiledb.java.api.Context;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Another JVM, which runs a class of the tests. */
final class Child implements AutoCloseable {
    private static final List<String> JAVA =
            List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--enable-native-access=ALL-UNNAMED",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-Xms48m",
                    "-Xmx48m",
                    "-XX:+AlwaysPreTouch");

    private static List<String> unpackedOptions;

    private final Process process;
    private final BufferedReader out;

    Child(Class<?> main, Object... args) throws IOException {
        this(unpackedTileDb(), main, args);
    }

    /** Starts a child that unpacks TileDB by itself, as a game does. */
    static Child withPackedTileDb(Path temporary, Class<?> main, Object... args)
            throws IOException {
        return new Child(
                List.of(
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path")),
                main,
                args);
    }

    private Child(List<String> options, Class<?> main, Object[] args) throws IOException {
        List<String> line = new ArrayList<>(JAVA);
        line.addAll(options);
        line.add(main.getName());
        for (Object arg : args) {
            line.add(arg.toString());
        }
        var builder = new ProcessBuilder(line).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        process = builder.start();
        out = process.inputReader(UTF_8);
    }

    /** Returns null once the child has ended. */
    String readLine() throws IOException {
        return out.readLine();
    }

    /** Returns all that the child still prints. */
    List<String> rest() {
        return out.lines().toList();
    }

    /** Sends SIGKILL, and leaves what was printed to be read. */
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
        process.destroy();
    }

    /** TileDB is unpacked once for all, or each child would spend a second and leave 42 MB. */
    private static synchronized List<String> unpackedTileDb() throws IOException {
        if (unpackedOptions == null) {
            Path unpacked = Path.of("target", "children").toAbsolutePath();
            Disk.deleteTree(unpacked);
            Path jar = tileDbJar();
            unpack(jar, unpacked);
            List<String> classPath = new ArrayList<>();
            for (String entry :
                    System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                boolean packed = entry.endsWith(jar.getFileName().toString());
                classPath.add(packed ? unpacked.resolve("classes").toString() : entry);
            }
            unpackedOptions =
                    List.of(
                            "-Djava.io.tmpdir=" + unpacked,
                            "-Djava.library.path=" + unpacked,
                            "-cp",
                            String.join(File.pathSeparator, classPath));
        }
        return unpackedOptions;
    }

    private static void unpack(Path jar, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (var zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().startsWith("io/") && !entry.isDirectory()) {
                    Path file = folder.resolve("classes").resolve(entry.getName());
                    Files.createDirectories(file.getParent());
                    Files.copy(zip.getInputStream(entry), file);
                }
            }
            String natives = System.getProperty("os.arch").equals("aarch64") ? "arm/lib/" : "lib/";
            for (String library : List.of("tiledb", "tiledbjni")) {
                String name = System.mapLibraryName(library);
                Files.copy(zip.getInputStream(zip.getEntry(natives + name)), folder.resolve(name));
            }
        }
    }

    private static Path tileDbJar() throws IOException {
        try {
            return Path.of(
                    Context.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
