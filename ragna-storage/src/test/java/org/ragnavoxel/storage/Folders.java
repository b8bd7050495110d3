package org.ragnavoxel.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.ragnavoxel.core.internal.os.Disk;

/** What players and their tools do to folders. */
final class Folders {
    private Folders() {}

    static List<Path> all(Path folder) throws IOException {
        try (var paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    static List<Path> files(Path folder) throws IOException {
        return all(folder).stream().filter(Files::isRegularFile).toList();
    }

    static long bytes(Path folder) throws IOException {
        return files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    }

    static List<String> fragments(Path save) throws IOException {
        return Disk.names(save.resolve("chunks/__fragments"));
    }

    static Path journal(Path save) throws IOException {
        return new SaveFolder(save).journals().lastEntry().getValue();
    }

    static Path copy(Path folder, Path to) throws IOException {
        Disk.deleteTree(to);
        for (Path path : all(folder)) {
            Files.copy(path, to.resolve(folder.relativize(path)));
        }
        return to;
    }

    /** Returns every name, time and content. */
    static Map<Path, String> snapshot(Path folder) throws IOException {
        Map<Path, String> state = new TreeMap<>();
        for (Path path : all(folder)) {
            int content = Files.isRegularFile(path) ? Arrays.hashCode(Files.readAllBytes(path)) : 0;
            state.put(path, Files.getLastModifiedTime(path) + " " + content);
        }
        return state;
    }

    /** Leaves out folders and empty files, as the most careless tool would. */
    static void zip(Path folder, Path archive) throws IOException {
        try (var out = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (Path file : files(folder)) {
                if (Files.size(file) > 0) {
                    out.putNextEntry(
                            new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
                    Files.copy(file, out);
                }
            }
        }
    }

    static Path unzip(InputStream archive, Path folder) throws IOException {
        try (var in = new ZipInputStream(archive)) {
            for (var entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(in, file);
            }
        }
        return folder;
    }
}
