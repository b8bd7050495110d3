package org.ragnavoxel.net.internal.text;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the small text files that people may edit. */
public final class TextFile {
    private static final int MAX_BYTES = 32 << 20;

    /** A line with no space around it, and its number from 1. */
    public record Line(Path file, int number, String text) {
        public IOException error(@Nullable String problem) {
            return new IOException("%s, line %d: %s".formatted(file, number, problem));
        }
    }

    private TextFile() {}

    /** Returns the lines that are neither blank nor comments. A file that is missing has none. */
    public static List<Line> read(Path file) throws IOException {
        if (Files.notExists(file)) {
            return List.of();
        }
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new IOException(file + " is no plain file of up to 32 MiB");
        }
        String text;
        try {
            text = Files.readString(file);
        } catch (CharacterCodingException _) {
            text = "\0";
        }
        if (text.indexOf(0) >= 0) {
            throw new IOException(file + " is not UTF-8 text; save it as that");
        }
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            String bare = line.replace("\uFEFF", "").replace('\u00A0', ' ').strip();
            if (!bare.isEmpty() && !bare.startsWith("#")) {
                lines.add(new Line(file, number, bare));
            }
        }
        return lines;
    }
}
