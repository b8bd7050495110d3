package org.ragnavoxel.storage;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Input;
import org.ragnavoxel.storage.internal.codec.Output;

/** How one of TileDB's files was written. TileDB trusts its files, so it sees only checked ones. */
record FileSum(String name, long length, int crc) {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9_]+(\\.tdb)?");

    static FileSum of(Path folder, String name) throws IOException {
        byte[] bytes = SaveFiles.readAll(folder.resolve(name));
        return new FileSum(name, bytes.length, Output.crc(bytes, 0, bytes.length));
    }

    static FileSum read(Input in) throws FormatException {
        return new FileSum(readName(in), in.i64(), in.i32());
    }

    /** Reads a name that is like TileDB's, and so cannot lead out of its folder. */
    static String readName(Input in) throws FormatException {
        String name = in.string();
        require(PLAIN_NAME.matcher(name).matches(), "it names a file that no save has");
        return name;
    }

    /** Returns the names in a folder that TileDB may have given. */
    static List<String> plainNames(Path folder) throws IOException {
        return Disk.names(folder).stream().filter(PLAIN_NAME.asMatchPredicate()).toList();
    }

    void write(Output out) {
        out.string(name).i64(length).i32(crc);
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
