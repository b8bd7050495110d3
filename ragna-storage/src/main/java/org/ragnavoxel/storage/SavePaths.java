package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.SaveException.Reason;

/** Refuses the paths for which TileDB would fail, or quietly make another folder. */
final class SavePaths {
    /** The longest path inside a save is shorter than this. */
    private static final int INNER_BYTES = 130;

    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_BYTES =
            Disk.WINDOWS ? 260 : System.getProperty("os.name", "").startsWith("Mac") ? 1024 : 4096;

    private SavePaths() {}

    /** Returns the absolute path with no link in it, whether or not the folder is there yet. */
    static Path resolve(Path given) throws IOException {
        if (!given.getFileSystem().equals(FileSystems.getDefault())) {
            throw refusal(given.toUri().toString(), "it is not on a local disk");
        }
        Path absolute = given.toAbsolutePath();
        Path there = absolute;
        while (!Files.exists(there) && there.getParent() != null) {
            there = Objects.requireNonNull(there.getParent());
        }
        Path real = there.toRealPath();
        for (int i = there.getNameCount(); i < absolute.getNameCount(); i++) {
            real = real.resolve(absolute.getName(i));
        }
        real = real.normalize();
        String problem = problemWith(real, System.getProperty("sun.jnu.encoding", "UTF-8"));
        if (problem != null) {
            throw refusal(real.toString(), problem);
        }
        return real;
    }

    /** Says what is wrong with a path, where file names have an encoding. */
    static @Nullable String problemWith(Path path, String encoding) {
        String text = path.toString();
        // JNI hands TileDB each half of such a character as a character of its own.
        if (text.chars().anyMatch(c -> Character.isSurrogate((char) c) || c == '\uFFFD')) {
            return "TileDB cannot take an emoji or another rare character in a path";
        }
        if (!encoding.equalsIgnoreCase("UTF-8") && text.chars().anyMatch(c -> c >= 0x80)) {
            return "TileDB takes letters outside ASCII only where file names are UTF-8, not "
                    + encoding;
        }
        for (Path name : path) {
            if (name.toString().getBytes(UTF_8).length > MAX_NAME_BYTES) {
                return "a name in it is longer than 255 bytes";
            }
        }
        return text.getBytes(UTF_8).length > MAX_BYTES - INNER_BYTES
                ? "it is longer than %d bytes".formatted(MAX_BYTES - INNER_BYTES)
                : null;
    }

    private static SaveException refusal(String path, String problem) {
        return SaveException.of(Reason.BAD_PATH, "Cannot save to %s: %s".formatted(path, problem));
    }
}
