package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * Finds what is intact in a save, and changes nothing in it. It finds the chunks in the files
 * themselves, since TileDB can crash on a damaged array.
 */
final class Inspection {
    /** What to make of an inspection. */
    interface Task {
        SaveReport run(Inspection inspection) throws IOException;
    }

    final SaveFolder folder;
    final List<String> problems = new ArrayList<>();

    /** Null if both of its records are lost. */
    final @Nullable Head head;

    private final Set<ChunkCoord> found = new HashSet<>();

    private Inspection(SaveFolder folder) throws IOException {
        this.folder = folder;
        head = headOf(folder, problems);
        if (head != null) {
            problems.addAll(folder.problemsBesideChunks(head));
        }
    }

    /** Does a task while nobody can write to the save. A failure is "Cannot {@code verb}". */
    static SaveReport of(Path path, String verb, Task task) {
        try {
            var folder = new SaveFolder(path);
            if (!folder.holdsSave()) {
                throw folder.notASave("nothing is there");
            }
            try (var _ = SaveLock.take(folder.path, false)) {
                return task.run(new Inspection(folder));
            }
        } catch (IOException e) {
            throw SaveException.io(path, verb, e);
        }
    }

    private static @Nullable Head headOf(SaveFolder folder, List<String> problems)
            throws IOException {
        byte[] bytes =
                Files.exists(folder.headFile) ? Files.readAllBytes(folder.headFile) : new byte[0];
        try {
            return HeadFile.decode(folder.path, bytes);
        } catch (FormatException e) {
            problems.add(folder.headFile + " is unreadable: " + e.getMessage());
        }
        Head head = HeadFile.salvage(folder.path, bytes);
        if (head == null) {
            problems.add(
                    "Without it the newest intact version of each chunk counts, which may be"
                            + " outdated, deleted, or from an unfinished commit");
        }
        return head;
    }

    SaveReport check() throws IOException {
        Set<Long> unsound = search(_ -> {});
        if (head != null) {
            head.chunks()
                    .forEach(
                            (coord, entry) -> {
                                if (unsound.contains(entry.timestamp())) {
                                    found.remove(coord);
                                }
                            });
        }
        return report();
    }

    /** Hands over each intact chunk, and returns the fragments that TileDB must not read. */
    Set<Long> search(Consumer<Payload> receiver) throws IOException {
        Set<Long> unsound = new HashSet<>();
        NavigableMap<Long, String> names = new TreeMap<>();
        if (head == null) {
            names.putAll(SaveFolder.stamped(folder.fragments));
        } else {
            for (var fragment : head.fragments().entrySet()) {
                names.put(fragment.getKey(), fragment.getValue().name());
                String problem = fragment.getValue().problemIn(folder.fragments);
                if (problem != null) {
                    problems.add(problem);
                    unsound.add(fragment.getKey());
                }
            }
        }
        for (String name : names.descendingMap().values()) {
            for (Payload payload : payloadsIn(name)) {
                Head.Entry entry = head == null ? null : head.chunks().get(payload.coord());
                if ((head == null || (entry != null && entry.isOf(payload)))
                        && found.add(payload.coord())) {
                    receiver.accept(payload);
                }
            }
        }
        return unsound;
    }

    private List<Payload> payloadsIn(String fragment) {
        Path file = folder.fragments.resolve(fragment).resolve(Fragment.PAYLOADS);
        try {
            return Files.exists(file) ? Payload.findAll(Files.readAllBytes(file)) : List.of();
        } catch (IOException e) {
            problems.add(file + " is unreadable: " + e.getMessage());
            return List.of();
        }
    }

    SaveReport report() {
        List<ChunkCoord> damaged =
                new ArrayList<>(head == null ? Set.of() : head.chunks().keySet());
        damaged.removeIf(found::contains);
        damaged.sort(
                Comparator.comparingInt(ChunkCoord::x)
                        .thenComparingInt(ChunkCoord::y)
                        .thenComparingInt(ChunkCoord::z));
        damaged.forEach(coord -> problems.add("The " + PayloadReader.name(coord) + " is damaged"));
        return new SaveReport(found.size(), damaged, problems);
    }
}
