package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.SaveException.Reason;

/** Finds a save's real path, and refuses one that the system could not hold files under. */
final class SavePaths {
    /** The longest path inside a save is shorter than this. */
    private static final int INNER_LENGTH = 110;

    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_LENGTH =
            Disk.WINDOWS
                    ? 32_000
                    : System.getProperty("os.name", "").startsWith("Mac") ? 1024 : 4096;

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
        for (Path name : real) {
            if (name.toString().length() > MAX_NAME_LENGTH) {
                throw refusal(
                        real.toString(), "a name in it is longer than the system's 255 characters");
            }
        }
        if (real.toString().length() > MAX_LENGTH - INNER_LENGTH) {
            throw refusal(
                    real.toString(),
                    "its files' paths would be longer than the system's %d characters"
                            .formatted(MAX_LENGTH));
        }
        return real;
    }

    private static SaveException refusal(String path, String problem) {
        return SaveException.of(Reason.BAD_PATH, "Cannot save to %s: %s".formatted(path, problem));
    }
}
