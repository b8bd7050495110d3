package org.ragnavoxel.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Output;

/** How one of TileDB's files was written. TileDB trusts its files, so it sees only checked ones. */
record FileSum(String name, long length, int crc) {
    static FileSum of(Path folder, String name) throws IOException {
        byte[] bytes = Files.readAllBytes(folder.resolve(name));
        return new FileSum(name, bytes.length, Output.crc(bytes, 0, bytes.length));
    }

    /** Says what is wrong with the file, if anything. */
    @Nullable String problemIn(Path folder) throws IOException {
        String problem = lengthProblem(folder.resolve(name), length);
        if (problem == null && !equals(of(folder, name))) {
            return folder.resolve(name) + " fails its checksum";
        }
        return problem;
    }

    static @Nullable String lengthProblem(Path file, long length) throws IOException {
        if (Files.notExists(file)) {
            return file + " is missing";
        }
        long found = Files.size(file);
        return found == length ? null : "%s has %d bytes and not %d".formatted(file, found, length);
    }
}
