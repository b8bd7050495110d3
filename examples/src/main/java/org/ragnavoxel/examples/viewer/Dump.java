package org.ragnavoxel.examples.viewer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ragnavoxel.voxel.models.Model;

/** Lists the visible voxels of a frame as lines of {@code x,y,z,rrggbb}. */
final class Dump {
    private Dump() {}

    static void write(Model model, int frame, Path file) throws IOException {
        List<String> endings =
                model.palette().materials().stream()
                        .map(material -> ",%06x".formatted(material.colour()) + '\n')
                        .toList();
        try (Writer out = Files.newBufferedWriter(file)) {
            model.forEachVoxel(
                    frame,
                    (x, y, z, id) -> append(out, x + "," + y + "," + z + endings.get(id - 1)));
        } catch (IOException | UncheckedIOException e) {
            throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private static void append(Writer out, String line) {
        try {
            out.write(line);
        } catch (IOException e) {
            throw new UncheckedIOException(String.valueOf(e.getMessage()), e);
        }
    }
}
