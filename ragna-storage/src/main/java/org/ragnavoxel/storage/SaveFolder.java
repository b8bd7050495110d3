package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.FormatException;

/** Knows where a save's files are, and which of them belong to it. */
final class SaveFolder {
    private static final System.Logger LOG = System.getLogger(SaveFolder.class.getName());
    private static final String NEXT_HEAD = "HEAD.tmp";
    private static final String COMMIT_ENDING = ".wrt";
    private static final String ENUMERATIONS = "__enumerations";
    private static final Pattern STAMPED = Pattern.compile("__([0-9]{1,18})_\\1_[a-z0-9_]+");

    /** What may lie in a folder that still counts as empty. */
    private static final Set<String> HARMLESS =
            Set.of(SaveLock.FILE, NEXT_HEAD, ".DS_Store", "Thumbs.db", "desktop.ini", ".directory");

    final Path path;
    final Path headFile;
    final Path array;
    final Path fragments;
    final Path commits;
    final Path meta;
    final Path schema;

    /** The array's folders, of which a backup may have dropped the empty ones. */
    private final List<Path> inner;

    SaveFolder(Path given) throws IOException {
        path = SavePaths.resolve(given);
        headFile = path.resolve("HEAD");
        array = path.resolve("chunks");
        fragments = array.resolve("__fragments");
        commits = array.resolve("__commits");
        meta = array.resolve("__meta");
        schema = array.resolve("__schema");
        inner =
                List.of(
                        fragments,
                        commits,
                        meta,
                        schema,
                        schema.resolve(ENUMERATIONS),
                        array.resolve("__fragment_meta"),
                        array.resolve("__labels"));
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
                throw notASave("it holds other files, such as " + name);
            }
        }
        return false;
    }

    SaveException notASave(String why) {
        return SaveException.of(Reason.NOT_A_SAVE, "%s is not a save: %s".formatted(path, why));
    }

    private boolean headHasMagic() throws IOException {
        if (!Files.isRegularFile(headFile)) {
            return false;
        }
        try (var in = Files.newInputStream(headFile)) {
            var start = ByteBuffer.wrap(in.readNBytes(Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            return start.remaining() == Long.BYTES && start.getLong() == HeadFile.MAGIC;
        }
    }

    Head readHead() throws IOException {
        if (Files.notExists(headFile)) {
            throw SaveException.damaged(path, headFile + " is missing");
        }
        try {
            return HeadFile.decode(path, Files.readAllBytes(headFile));
        } catch (FormatException e) {
            throw SaveException.damaged(path, headFile + " is unreadable: " + e.getMessage());
        }
    }

    /** Replaces HEAD in one step, which is durable once the folder has been synced. */
    void replaceHead(Head head) throws IOException {
        Path next = path.resolve(NEXT_HEAD);
        Disk.writeDurably(next, HeadFile.encode(head));
        Files.move(next, headFile, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Says what is wrong with HEAD, the schema and the metadata, which every use needs. */
    List<String> problemsBesideChunks(Head head) throws IOException {
        List<String> problems = new ArrayList<>();
        FileSum schemaFile = head.schema();
        if (schemaFile != null) {
            addProblem(schemaFile, schema, problems);
        }
        for (FileSum file : head.metaFiles().values()) {
            addProblem(file, meta, problems);
        }
        if (isOutdated(head)) {
            problems.add(
                    headFile
                            + " is older than the chunks beside it, as after a partial copy. Copy"
                            + " the save again, or remove that file and rescue the rest");
        }
        return problems;
    }

    /**
     * A kill leaves newer fragments too, but never in place of the named ones. Tidying this save
     * would delete the only copy of its chunks.
     */
    private boolean isOutdated(Head head) throws IOException {
        NavigableMap<Long, String> present = stamped(fragments);
        return present.higherKey(head.timestamp()) != null
                && !present.keySet().containsAll(head.fragments().keySet());
    }

    /** Returns the names of what TileDB has written to one of its folders, by timestamp. */
    static NavigableMap<Long, String> stamped(Path folder) throws IOException {
        NavigableMap<Long, String> names = new TreeMap<>();
        for (String name : Disk.names(folder)) {
            Matcher matcher = STAMPED.matcher(name);
            if (matcher.matches()) {
                names.put(Long.parseLong(matcher.group(1)), name);
            }
        }
        return names;
    }

    private static void addProblem(FileSum file, Path folder, List<String> problems)
            throws IOException {
        String problem = file.problemIn(folder);
        if (problem != null) {
            problems.add(problem);
        }
    }

    /** Returns the empty file by which TileDB knows that a fragment is complete. */
    Path commitFile(String fragment) {
        return commits.resolve(fragment + COMMIT_ENDING);
    }

    /** Returns the name of what TileDB has written to one of its folders at a timestamp. */
    static String written(Path folder, long timestamp) throws IOException {
        String prefix = "__" + timestamp + "_" + timestamp + "_";
        List<String> names =
                Disk.names(folder).stream().filter(name -> name.startsWith(prefix)).toList();
        if (names.size() != 1 || !HeadFile.isPlainName(names.getFirst())) {
            throw new IOException("TileDB left %s in %s, not one entry".formatted(names, folder));
        }
        return names.getFirst();
    }

    /** Puts back the empty folders and files that a backup may have dropped. */
    void restoreEmpties(Head head) throws IOException {
        for (Path folder : inner) {
            Disk.createFolders(folder);
        }
        for (Fragment fragment : head.fragments().values()) {
            if (Files.notExists(commitFile(fragment.name()))) {
                Files.createFile(commitFile(fragment.name()));
            }
        }
    }

    /** Returns what is newer than a head or replaced in it, in an order that is safe to delete. */
    List<Path> leftovers(Head head) throws IOException {
        FileSum schemaFile = head.schema();
        if (schemaFile == null) {
            return Files.exists(array) ? List.of(array) : List.of();
        }
        List<String> live = head.fragments().values().stream().map(Fragment::name).toList();
        List<Path> found = new ArrayList<>();
        addOthers(commits, live.stream().map(name -> name + COMMIT_ENDING).toList(), found);
        addOthers(fragments, live, found);
        addOthers(meta, head.metaFiles().values().stream().map(FileSum::name).toList(), found);
        addOthers(schema, List.of(schemaFile.name(), ENUMERATIONS), found);
        return found;
    }

    private static void addOthers(Path folder, Collection<String> kept, List<Path> found)
            throws IOException {
        Set<String> keep = new HashSet<>(kept);
        for (String name : Disk.names(folder)) {
            if (!keep.contains(name)) {
                found.add(folder.resolve(name));
            }
        }
    }

    /** Removes what file browsers leave at any time, and TileDB would take for its own. */
    void removeLitter() {
        try {
            removeLitter(array);
            for (Path folder : inner) {
                removeLitter(folder);
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Cannot tidy the save " + path, e);
        }
    }

    private static void removeLitter(Path folder) throws IOException {
        for (String name : Disk.names(folder)) {
            if (!name.startsWith("__")) {
                Files.deleteIfExists(folder.resolve(name));
            }
        }
    }
}
