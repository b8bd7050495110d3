package org.ragnavoxel.importer.internal.assimp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.lwjgl.Version;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.Configuration;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.importer.internal.scene.GltfNames;
import org.ragnavoxel.importer.internal.scene.MeshScene;
import org.ragnavoxel.importer.internal.scene.SourceFiles;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.importer.internal.work.Refusal;

/** The engine's end of one {@link ReaderMain}. For one thread at a time. */
final class ReaderProcess {
    private static final List<String> FLAGS =
            List.of(
                    "-Xms8m",
                    "-Xmx4g",
                    "-Xss16m",
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:-UsePerfData",
                    "-XX:+SuppressFatalErrorMessage",
                    "-XX:-CreateCoredumpOnCrash",
                    "-XX:+DisplayVMOutputToStderr",
                    "-Xlog:disable",
                    "--enable-native-access=ALL-UNNAMED",
                    "--sun-misc-unsafe-memory-access=allow",
                    "-Dorg.lwjgl.system.allocator=system");

    private final Process process;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final CompletableFuture<String> firstErrors = new CompletableFuture<>();
    private boolean answered;
    private boolean idle = true;

    ReaderProcess() throws IOException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        if (!Files.exists(java) && !Files.exists(java.resolveSibling("java.exe"))) {
            throw new IOException(
                    "Assimp runs in a second Java process, and this runtime has no %s; link it without --strip-native-commands"
                            .formatted(java));
        }
        var command = new ProcessBuilder(java.toString());
        command.command().addAll(FLAGS);
        try {
            command.command()
                    .addAll(List.of(libraryPath(), "-cp", classPath(), ReaderMain.class.getName()));
        } catch (URISyntaxException | FileSystemNotFoundException | IllegalArgumentException e) {
            throw new IOException(
                    "Assimp runs in a second Java process, for which the jars must be plain files (%s)"
                            .formatted(e),
                    e);
        } catch (LinkageError e) {
            throw new IOException(
                    ("Assimp did not load (%s). It needs org.lwjgl:lwjgl-assimp with its natives for"
                                    + " this platform, and on the module path --add-modules ALL-MODULE-PATH")
                            .formatted(e),
                    e);
        }
        // A debugger or an agent that these name is meant for the game.
        command.environment()
                .keySet()
                .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = command.start();
        Thread.ofPlatform().name("ragna-assimp-errors").daemon().start(this::drainErrors);
        in = new DataInputStream(new BufferedInputStream(process.getInputStream(), 1 << 16));
        out = new DataOutputStream(process.getOutputStream());
    }

    /** Returns whether it waits for a file. One that was left in the middle of one never will. */
    boolean isIdle() {
        return idle && process.isAlive();
    }

    /** Returns why it has died. */
    String causeOfDeath() {
        return answered
                ? "it is damaged: Assimp crashed on it"
                : "the Java process in which Assimp runs did not start: " + firstErrors.join();
    }

    void end() {
        // Unlike the process's own method, this leaves its errors to be read.
        process.toHandle().destroyForcibly();
    }

    /** Returns nothing if the process has died. */
    Optional<MeshScene> read(SourceFiles files, HeapBudget budget, Progress progress) {
        idle = false;
        try {
            out.write(Protocol.BUSY);
            out.writeUTF(files.mainName());
            out.flush();
            for (int ticks = 0; ; ticks++) {
                // Assimp does not say how far it is.
                progress.reach(ticks / (ticks + 50.0));
                int news = in.readByte();
                answered = true;
                switch (news) {
                    case Protocol.BUSY -> {}
                    case Protocol.WANTS_FILE -> send(files, in.readUTF());
                    case Protocol.SCENE -> {
                        boolean linear = files.format().isGltf();
                        MeshScene scene = new SceneReader(in, budget, progress, linear).read();
                        idle = true;
                        return Optional.of(scene);
                    }
                    case Protocol.FAILED -> {
                        String cause =
                                GltfNames.original(in.readUTF())
                                        .replaceFirst(
                                                "(?s)^No suitable reader.*",
                                                "it is cut short, damaged or of another format");
                        idle = true;
                        throw new Refusal(
                                "Assimp cannot read it as %s: %s"
                                        .formatted(files.format(), oneLine(cause)));
                    }
                    case Protocol.TOO_LARGE -> throw costly("more memory");
                    case Protocol.TOO_SLOW -> throw costly("longer");
                    default -> throw new IOException("The reader is out of step");
                }
            }
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private void drainErrors() {
        try (InputStream errors = process.getErrorStream()) {
            Charset encoding = Charset.forName(System.getProperty("native.encoding"), UTF_8);
            firstErrors.complete(oneLine(new String(errors.readNBytes(400), encoding)));
            errors.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            firstErrors.complete(e.toString());
        }
    }

    private static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\s]+", " ").strip();
    }

    private static Refusal costly(String what) {
        return new Refusal(
                "it is damaged: reading it takes far %s than its size explains".formatted(what));
    }

    private void send(SourceFiles files, String name) throws IOException {
        Optional<byte[]> bytes;
        try {
            bytes = files.open(name);
        } catch (IOException e) {
            throw new Refusal("its file '%s' cannot be read (%s)".formatted(name, e));
        }
        int length = bytes.map(all -> all.length).orElse(-1);
        out.writeInt(length);
        for (int at = 0; at < length; at += 1 << 16) {
            out.write(bytes.orElseThrow(), at, Math.min(length - at, 1 << 16));
        }
        out.flush();
    }

    /** Loading Assimp here unpacks it, wherever the game's class loader has it from. */
    private static String libraryPath() {
        NativeCache.prepareLwjgl();
        Set<String> folders = new LinkedHashSet<>();
        Optional.ofNullable(Assimp.getLibrary().getPath())
                .ifPresent(library -> folders.add("" + Path.of(library).getParent()));
        Optional.ofNullable(Configuration.LIBRARY_PATH.get()).ifPresent(folders::add);
        return "-Dorg.lwjgl.librarypath=" + String.join(File.pathSeparator, folders);
    }

    private static String classPath() throws URISyntaxException {
        Set<String> entries = new LinkedHashSet<>();
        for (Class<?> type : List.of(ReaderMain.class, Assimp.class, Version.class)) {
            entries.add(
                    "" + Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()));
        }
        return String.join(File.pathSeparator, entries);
    }
}
