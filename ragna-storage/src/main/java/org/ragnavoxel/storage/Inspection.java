package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.MetaCodec;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * Checks a save, or rescues it, and changes nothing in it. It finds the chunks in the files
 * themselves, since TileDB can crash on a damaged array.
 */
final class Inspection {
    private final SaveFolder folder;
    private final List<String> problems = new ArrayList<>();
    private final Set<ChunkCoord> found = new HashSet<>();

    /** Null if both of its records are lost. */
    private final @Nullable Head head;

    private Inspection(SaveFolder folder) throws IOException {
        this.folder = folder;
        head = headOf(folder, problems);
        if (head != null) {
            problems.addAll(folder.problemsBesideChunks(head));
        }
    }

    static SaveReport check(Path path) {
        return run(path, null);
    }

    static SaveReport rescue(Path from, Path to) {
        return run(from, to);
    }

    private static SaveReport run(Path path, @Nullable Path to) {
        try {
            var folder = new SaveFolder(path);
            if (!folder.holdsSave()) {
                throw folder.notASave("nothing is there");
            }
            try (var _ = SaveLock.take(folder.path, false)) {
                var inspection = new Inspection(folder);
                return to == null ? inspection.check() : inspection.rescueTo(new SaveFolder(to));
            }
        } catch (IOException e) {
            throw SaveException.io(path, to == null ? "check" : "rescue", e);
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

    private SaveReport check() throws IOException {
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

    private SaveReport rescueTo(SaveFolder target) throws IOException {
        if (target.path.startsWith(folder.path) || target.holdsSave()) {
            throw SaveException.of(
                    Reason.BAD_PATH,
                    "A rescue needs a new folder outside the save, not " + target.path);
        }
        try (Commits commits = Commits.open(target.path);
                Transaction transaction = commits.begin()) {
            transaction.requireArray();
            Map<String, byte[]> values = readValues(commits);
            var writer = new FragmentWriter(transaction);
            search(writer::add);
            writer.flush();
            values.forEach(transaction::putValue);
            transaction.putWorld(world(values.get(MetaKeys.WORLD), transaction.materials()));
            transaction.commit();
        }
        return report();
    }

    /** Hands over each intact chunk, and returns the fragments that TileDB must not read. */
    private Set<Long> search(Consumer<Payload> receiver) throws IOException {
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

    /** Lends each intact file of metadata to the new array, and reads it there. */
    private Map<String, byte[]> readValues(Commits target) throws IOException {
        NavigableMap<Long, String> names = new TreeMap<>();
        if (head == null) {
            names.putAll(SaveFolder.stamped(folder.meta));
        } else {
            for (var file : head.metaFiles().entrySet()) {
                if (file.getValue().problemIn(folder.meta) == null) {
                    names.put(file.getKey(), file.getValue().name());
                }
            }
        }
        Map<String, byte[]> values = new HashMap<>();
        for (var file : names.entrySet()) {
            Path lent = target.folder.meta.resolve(file.getValue());
            Files.copy(folder.meta.resolve(file.getValue()), lent);
            try {
                List<String> keys = new ArrayList<>(target.array.metaKeys(file.getKey()));
                keys.removeIf(
                        key -> head != null && !file.getKey().equals(head.metaKeys().get(key)));
                values.putAll(target.array.readMeta(file.getKey(), keys));
            } catch (IOException e) {
                problems.add(folder.meta.resolve(file.getValue()) + " is unreadable: " + e);
            } finally {
                Files.delete(lent);
            }
        }
        if (head != null) {
            Set<String> lost = new HashSet<>(head.metaKeys().keySet());
            lost.removeAll(values.keySet());
            MetaKeys.dataNames(lost).forEach(name -> problems.add("The data " + name + " is lost"));
        }
        return values;
    }

    /** Stands in for whatever is lost of the palette, which a game replaces with its own anyway. */
    private WorldMeta world(byte @Nullable [] stored, Set<String> materials) {
        WorldMeta identity = head == null ? null : head.identity();
        WorldMeta world = identity != null ? identity : WorldMeta.of(Palette.of());
        try {
            world = stored == null ? world : MetaCodec.decode(stored);
        } catch (FormatException e) {
            problems.add("The world's metadata is unreadable: " + e.getMessage());
        }
        List<Material> palette = new ArrayList<>(world.palette().materials());
        Set<String> missing = new HashSet<>(materials);
        palette.forEach(material -> missing.remove(material.name()));
        if (!missing.isEmpty()) {
            problems.add("The materials' looks are lost, until a game opens the save");
            missing.stream().sorted().forEach(name -> palette.add(Material.builder(name).build()));
        }
        return world.withPalette(Palette.of(palette));
    }

    private SaveReport report() {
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
