package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.StoredVoxels;
import org.ragnavoxel.storage.internal.codec.ValueKey;
import org.ragnavoxel.voxel.ChunkCoord;

/** Finds what is intact in a save, and changes nothing in it. */
final class Inspection {
    /** What to make of an inspection. */
    interface Task {
        SaveReport run(Inspection inspection) throws IOException;
    }

    /** Takes what is intact. */
    interface Receiver {
        default void chunk(ChunkCoord coord, List<Blob> chain, Set<String> materials) {}

        default void value(ValueKey key, Blob blob) {}
    }

    private static final String GUESSWORK =
            "Without it the newest intact version of each thing counts, which may be outdated,"
                    + " deleted, or from an unfinished commit";

    final SaveFolder folder;
    final List<String> problems = new ArrayList<>();
    final Index index;

    private final BlobReader reader;
    private final List<ChunkCoord> damaged = new ArrayList<>();
    private int intact;

    private Inspection(SaveFolder folder) throws IOException {
        this.folder = folder;
        Head head = headOf(folder, problems);
        SaveState state = head == null ? null : SaveState.read(folder, head, problems);
        if (state == null) {
            problems.add(GUESSWORK);
            state = head == null ? BlobSearch.newestJournal(folder) : null;
        }
        if (state == null) {
            state = BlobSearch.everywhere(folder, problems);
        }
        index = state.index();
        reader = new BlobReader(folder, index, state.unwritten());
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

    /** Reads a slot's index, and refuses it if a file is missing or has a wrong length. */
    static SaveState readSound(SaveFolder slot) throws IOException {
        SaveState state = SaveState.read(slot);
        for (Index.DataFile file : state.index().files()) {
            Fragment fragment = file.fragment();
            Path journal = slot.journal(file.timestamp());
            String problem =
                    fragment != null
                            ? FileSum.lengthProblem(
                                    slot.payloads(fragment.name()), fragment.bytes())
                            : Files.notExists(journal) ? journal + " is missing" : null;
            if (problem != null) {
                throw SaveException.damaged(slot.path, problem);
            }
        }
        return state;
    }

    private static @Nullable Head headOf(SaveFolder folder, List<String> problems)
            throws IOException {
        byte[] bytes =
                Files.exists(folder.headFile) ? SaveFiles.readAll(folder.headFile) : new byte[0];
        try {
            return HeadFile.decode(folder.path, bytes);
        } catch (FormatException e) {
            problems.add(folder.headFile + " is unreadable: " + e.getMessage());
            return HeadFile.salvage(folder.path, bytes);
        }
    }

    SaveReport check() throws IOException {
        search(new Receiver() {});
        for (SlotFolder.Held held : new SlotFolder(folder.slots).read().values()) {
            var slot = new Inspection(new SaveFolder(held.folder()));
            slot.search(new Receiver() {});
            slot.problems.forEach(
                    problem ->
                            problems.add(
                                    "In the slot '%s': %s".formatted(held.slot().name(), problem)));
        }
        return report();
    }

    /** Hands over each chunk and value that is intact, and notes the rest. */
    void search(Receiver receiver) throws IOException {
        for (Fragment fragment : index.fragments().values()) {
            Stream.ofNullable(fragment.problemIn(folder.fragments)).forEach(problems::add);
        }
        Map<ChunkCoord, ChunkEntry> chunks =
                new TreeMap<>(
                        Comparator.comparingInt(ChunkCoord::x)
                                .thenComparingInt(ChunkCoord::y)
                                .thenComparingInt(ChunkCoord::z));
        chunks.putAll(index.chunks(_ -> true));
        for (var chunk : chunks.entrySet()) {
            List<Blob> chain;
            Set<String> materials;
            try {
                chain = reader.blobs(chunk.getValue().chain());
                materials = StoredVoxels.of(chain).materials();
            } catch (IOException e) {
                damaged.add(chunk.getKey());
                problems.add(
                        "The %s is damaged: %s"
                                .formatted(ChunkEntry.describe(chunk.getKey()), e.getMessage()));
                continue;
            }
            intact++;
            receiver.chunk(chunk.getKey(), chain, materials);
        }
        for (var value : index.values((_, _) -> true).entrySet()) {
            try {
                receiver.value(value.getKey(), reader.blob(value.getValue()));
            } catch (IOException e) {
                problems.add(
                        "The %s is lost: %s".formatted(value.getKey().describe(), e.getMessage()));
            }
        }
    }

    SaveReport report() {
        return new SaveReport(intact, damaged, problems);
    }
}
