package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;

/** Knows where a save's files are, and which of them belong to it. */
final class SaveFolder {
    private static final String NEXT_HEAD = "HEAD.tmp";
    private static final String COMMIT_ENDING = ".wrt";
    private static final String ENUMERATIONS = "__enumerations";
    private static final Pattern STAMPED = Pattern.compile("__([0-9]{1,17})_\\1_[a-z0-9_]+");
    private static final Pattern JOURNAL = Pattern.compile("journal-([1-9][0-9]{0,16})");

    /** What may lie in a folder that still counts as empty. */
    private static final Set<String> HARMLESS =
            Set.of(SaveLock.FILE, NEXT_HEAD, ".DS_Store", "Thumbs.db", "desktop.ini", ".directory");

    final Path path;
    final Path headFile;
    final Path slots;
    final Path array;
    final Path fragments;
    final Path commits;
    final Path meta;
    final Path schema;

    SaveFolder(Path given) throws IOException {
        path = SavePaths.resolve(given);
        headFile = path.resolve("HEAD");
        slots = path.resolve("slots");
        array = path.resolve("chunks");
        fragments = array.resolve("__fragments");
        commits = array.resolve("__commits");
        meta = array.resolve("__meta");
        schema = array.resolve("__schema");
    }

    /** Returns whether there is a save, whole or not, and throws if there is something else. */
    boolean holdsSave() throws IOException {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw notASave("it is a file, not a folder");
        }
        if (Files.isDirectory(fragments) || Files.isDirectory(schema) || headHasMagic()) {
            return true;
        }
        for (String name : Disk.names(path)) {
            if (!HARMLESS.contains(name)) {
                return holdsJournal(name);
            }
        }
        return false;
    }

    void delete() throws IOException {
        if (!holdsSave()) {
            throw notASave("nothing is there");
        }
        try (var _ = SaveLock.take(path, true)) {
            for (Path entry : Disk.entries(path)) {
                if (!entry.equals(headFile) && !entry.endsWith(SaveLock.FILE)) {
                    Disk.deleteTree(entry);
                }
            }
            // It goes last, so that what a crash leaves is still a save, and can be deleted.
            Files.deleteIfExists(headFile);
        }
        Disk.deleteTree(path);
    }

    /** A save of data alone has no array, and may have lost its HEAD. */
    private boolean holdsJournal(String other) throws IOException {
        for (Path journal : journals().values()) {
            try (var in = Files.newInputStream(journal)) {
                if (new String(in.readNBytes(4), UTF_8).equals("RVXJ")) {
                    return true;
                }
            }
        }
        throw notASave("it holds other files, such as " + other);
    }

    /** Returns a folder for a copy of this save, and throws unless it is new and outside. */
    SaveFolder newFolder(Path given, String purpose) throws IOException {
        var target = new SaveFolder(given);
        if (target.path.startsWith(path) || target.holdsSave()) {
            throw SaveException.of(
                    Reason.BAD_PATH,
                    "%s needs a new folder outside the save, not %s"
                            .formatted(purpose, target.path));
        }
        return target;
    }

    SaveException notASave(String why) {
        return SaveException.of(Reason.NOT_A_SAVE, "%s is not a save: %s".formatted(path, why));
    }

    private boolean headHasMagic() throws IOException {
        if (!Files.isRegularFile(headFile)) {
            return false;
        }
        try (var in = Disk.patiently(() -> Files.newInputStream(headFile))) {
            byte[] start = in.readNBytes(Long.BYTES);
            return start.length == Long.BYTES
                    && new Input(start, 0, start.length).i64() == HeadFile.MAGIC;
        }
    }

    Head readHead() throws IOException {
        if (Files.notExists(headFile)) {
            throw SaveException.damaged(path, headFile + " is missing");
        }
        try {
            return HeadFile.decode(path, SaveFiles.readAll(headFile));
        } catch (FormatException e) {
            throw SaveException.damaged(path, headFile + " is unreadable: " + e.getMessage());
        }
    }

    /** Returns whether permissions let this process write to the save. */
    boolean isWritable() {
        return Stream.of(path, headFile, path.resolve(SaveLock.FILE))
                .allMatch(file -> Files.notExists(file) || Files.isWritable(file));
    }

    Path journal(long timestamp) {
        return path.resolve("journal-" + timestamp);
    }

    Path payloads(String fragment) {
        return fragments.resolve(fragment).resolve(Fragment.PAYLOADS);
    }

    /** Returns the empty file by which TileDB knows that a fragment is complete. */
    Path commitFile(String fragment) {
        return commits.resolve(fragment + COMMIT_ENDING);
    }

    /** Returns what makes up a file of blobs, in an order that is safe to delete. */
    List<Path> pathsOf(long timestamp, @Nullable Fragment fragment) {
        return fragment == null
                ? List.of(journal(timestamp))
                : List.of(commitFile(fragment.name()), fragments.resolve(fragment.name()));
    }

    /** Returns the journals that are there, by timestamp. */
    NavigableMap<Long, Path> journals() throws IOException {
        return matching(path, JOURNAL);
    }

    /** Returns what TileDB has written to one of the array's folders, by timestamp. */
    static NavigableMap<Long, Path> stamped(Path folder) throws IOException {
        return matching(folder, STAMPED);
    }

    private static NavigableMap<Long, Path> matching(Path folder, Pattern name) throws IOException {
        NavigableMap<Long, Path> found = new TreeMap<>();
        for (Path entry : Disk.entries(folder)) {
            Matcher matcher = name.matcher(entry.getFileName().toString());
            if (matcher.matches()) {
                found.put(Long.parseLong(matcher.group(1)), entry);
            }
        }
        return found;
    }

    /** Says what is wrong with the schema and the metadata, and whether the index is too old. */
    List<String> problemsBesideBlobs(Index index) throws IOException {
        List<String> problems = new ArrayList<>();
        addProblem(index.schema(), schema, problems);
        if (isOutdated(index)) {
            problems.add(
                    headFile
                            + " is older than the chunks beside it, as after a partial copy. Copy"
                            + " the save again, or remove that file and rescue the rest");
        }
        addProblem(index.metaFile(), meta, problems);
        return problems;
    }

    /**
     * A kill leaves newer files too, but never in place of the named ones. Tidying this save would
     * delete the only copy of its chunks.
     */
    boolean isOutdated(Index index) throws IOException {
        NavigableMap<Long, Path> present = stamped(fragments);
        return present.higherKey(index.timestamp()) != null
                && !present.keySet().containsAll(index.fragments().keySet());
    }

    private static void addProblem(@Nullable FileSum file, Path folder, List<String> problems)
            throws IOException {
        String problem = file == null ? null : file.problemIn(folder);
        if (problem != null) {
            problems.add(problem);
        }
    }

    void createArrayFolders() throws IOException {
        for (Path folder :
                List.of(
                        fragments,
                        commits,
                        meta,
                        schema.resolve(ENUMERATIONS),
                        array.resolve("__fragment_meta"),
                        array.resolve("__labels"))) {
            Disk.createFolders(folder);
        }
    }

    /** Puts back the empty folders and files that a backup may have dropped. */
    void restoreEmpties(Collection<Fragment> live) throws IOException {
        createArrayFolders();
        for (Fragment fragment : live) {
            if (Files.notExists(commitFile(fragment.name()))) {
                Files.createFile(commitFile(fragment.name()));
            }
        }
    }

    /** Returns what is no part of the save, in an order that is safe to delete. */
    List<Path> leftovers(Index index, long currentJournal) throws IOException {
        Set<Path> kept =
                new HashSet<>(List.of(journal(currentJournal), schema.resolve(ENUMERATIONS)));
        index.files().forEach(file -> kept.addAll(pathsOf(file.timestamp(), file.fragment())));
        Stream.ofNullable(index.schema()).forEach(file -> kept.add(schema.resolve(file.name())));
        Stream.ofNullable(index.metaFile()).forEach(file -> kept.add(meta.resolve(file.name())));
        List<Path> found = new ArrayList<>(journals().values());
        for (Path folder : List.of(commits, fragments, meta, schema)) {
            found.addAll(Disk.entries(folder));
        }
        for (Path entry : Disk.entries(path)) {
            String name = entry.getFileName().toString();
            if (name.equals(NEXT_HEAD) || name.matches(Staging.PREFIX + "[0-9]+")) {
                found.add(entry);
            }
        }
        found.removeIf(kept::contains);
        return found;
    }
}
