package org.ragnavoxel.bench.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ragnavoxel.core.internal.os.Disk;

/** A new folder, which is deleted with all in it as it closes. */
public record Scratch(Path folder) implements AutoCloseable {
    /** Makes one under {@code target} if there is that, as the system's own may be in memory. */
    public static Scratch create() {
        Path target = Path.of("target").toAbsolutePath();
        try {
            return new Scratch(
                    Files.isDirectory(target)
                            ? Files.createTempDirectory(target, "bench")
                            : Files.createTempDirectory("ragna-bench"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Disk.tryDeleteTree(folder);
    }
}
