package org.ragnavoxel.examples.game.menu;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ragnavoxel.examples.game.play.Session;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.WorldName;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** The player's saves. Each is a folder with the world's name. */
final class Worlds {
    record Saved(String name, Instant played) {}

    static final int LONGEST_NAME = 40;

    private static final String FIRST = "village-1";

    /** What makes a folder's name on every platform. */
    private static final Pattern NAME =
            Pattern.compile(
                    "(?i)(?!(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?$)[^.\\\\/:*?\"<>|\\p{Cc}][^\\\\/:*?\"<>|\\p{Cc}]*(?<!\\.)");

    private final Path folder;
    private final Session session;

    Worlds(Path folder, Session session) {
        this.folder = folder;
        this.session = session;
    }

    /** Returns the one that was played last first. */
    List<Saved> list() {
        return entriesOf(folder.toFile())
                .filter(entry -> WorldStore.isSave(entry.toPath()))
                .map(save -> new Saved(save.getName(), lastChangeIn(save)))
                .sorted(Comparator.comparing(Saved::played).reversed())
                .toList();
    }

    /** Returns the names of {@link #list}, or else that of a first world. */
    List<String> names() {
        List<String> names = list().stream().map(Saved::name).toList();
        return names.isEmpty() ? List.of(FIRST) : names;
    }

    void playLatest() {
        play(names().getFirst());
    }

    void play(String name) {
        open(name, 1);
    }

    /**
     * Starts a new village.
     *
     * @param seed a number, any word, or nothing for one by chance
     */
    void create(String name, String seed) {
        if (!isName(name)) {
            throw new IllegalArgumentException(
                    "A world needs a name that a folder can have: with none of \\ / : * ? \" < > |, and no full stop at either end");
        }
        if (Files.exists(folder.resolve(name))) {
            throw new IllegalArgumentException("There is a world of that name already");
        }
        open(
                name,
                seed.isEmpty() ? ThreadLocalRandom.current().nextInt(1_000_000) : numberOf(seed));
    }

    static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    void delete(String name) {
        WorldStore.deleteSave(folder.resolve(name));
    }

    private void open(String name, long seedIfNew) {
        WorldStore store = WorldStore.open(folder.resolve(name));
        Optional<Generator> saved = store.readMeta().flatMap(WorldMeta::generator);
        Landscape land =
                saved.map(old -> WorldName.of(old.id()).create(old.seed()))
                        .orElseGet(() -> Valley.withVillage(seedIfNew));
        session.play(land, store);
    }

    private static long numberOf(String seed) {
        try {
            return Long.parseLong(seed);
        } catch (NumberFormatException _) {
            return seed.hashCode();
        }
    }

    private static Instant lastChangeIn(File save) {
        return Instant.ofEpochMilli(entriesOf(save).mapToLong(File::lastModified).max().orElse(0));
    }

    private static Stream<File> entriesOf(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
    }
}
