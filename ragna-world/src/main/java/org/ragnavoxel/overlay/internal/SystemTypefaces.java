package org.ragnavoxel.overlay.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fonts that each system ships for the scripts which are too large to build in. They are looked
 * for when a character first needs one, and their files are mapped, not read.
 */
final class SystemTypefaces {
    private static final System.Logger LOG = System.getLogger(SystemTypefaces.class.getName());

    private static final Pattern EMOJI = named("NotoColorEmoji|seguiemj|Apple Color Emoji");

    /** East Asian fonts come first, since most characters that get here are theirs. */
    private static final List<Pattern> SCRIPTS =
            List.of(
                    named("NotoSansCJK.*(Regular|VF)|msyh|PingFang|Hiragino Sans GB"),
                    named("YuGothR|msjh|malgun|AppleSDGothicNeo|DroidSansFallback.*|wqy-microhei"),
                    named("Nirmala|LeelawUI|ebrima|mmrtext|seguisym|Arial Unicode|Kohinoor.*"),
                    named("NotoSans[a-z]+-Regular"),
                    EMOJI);

    private static final SystemTypefaces ALL = new SystemTypefaces();

    private final List<Path> emoji = new ArrayList<>();
    private final List<Path> scripts = new ArrayList<>();
    private final Map<Path, Optional<Typeface>> opened = new HashMap<>();

    private SystemTypefaces() {
        List<Path> files = new ArrayList<>();
        String home = System.getProperty("user.home");
        for (String folder :
                List.of(
                        "/usr/share/fonts",
                        home + "/.local/share/fonts",
                        "/System/Library/Fonts",
                        System.getenv().getOrDefault("WINDIR", "C:/Windows") + "/Fonts")) {
            try (Stream<Path> found = Files.walk(Path.of(folder))) {
                found.forEach(files::add);
            } catch (IOException | UncheckedIOException | InvalidPathException e) {
                LOG.log(Level.TRACE, "No fonts are listed in " + folder, e);
            }
        }
        files.sort(null);
        emoji.addAll(matching(files, EMOJI));
        SCRIPTS.forEach(names -> scripts.addAll(matching(files, names)));
    }

    static @Nullable Typeface emojiWith(int codePoint) {
        return ALL.find(ALL.emoji, codePoint);
    }

    static @Nullable Typeface with(int codePoint) {
        return ALL.find(ALL.scripts, codePoint);
    }

    private synchronized @Nullable Typeface find(List<Path> files, int codePoint) {
        for (Path file : files) {
            Optional<Typeface> face = opened.computeIfAbsent(file, SystemTypefaces::open);
            if (face.isPresent() && face.get().has(codePoint)) {
                return face.get();
            }
        }
        return null;
    }

    private static Optional<Typeface> open(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            return Optional.of(
                    new Typeface(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()), 0));
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The system's font " + file + " is not used", e);
            return Optional.empty();
        }
    }

    private static Pattern named(String names) {
        return Pattern.compile("(?i)(" + names + ")\\.[ot]t[fc]");
    }

    private static List<Path> matching(List<Path> files, Pattern names) {
        return files.stream()
                .filter(file -> names.matcher(String.valueOf(file.getFileName())).matches())
                .toList();
    }
}
