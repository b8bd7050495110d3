package org.ragnavoxel.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3i;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.assets.AssetException;
import org.ragnavoxel.voxel.models.Model;

/** What the tests of the importers share. */
abstract class ImportCase {
    /** A unit of the file is a voxel. */
    static final MeshImporter UNITS = MeshImporter.defaults().withScale(1 / 64.0);

    @TempDir Path folder;

    Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    Path write(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).resolveSibling(""));
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the colour of each voxel. */
    static Map<Vector3i, Integer> voxels(Model model) {
        Map<Vector3i, Integer> all = new HashMap<>();
        model.forEachVoxel(
                0,
                (x, y, z, id) ->
                        all.put(new Vector3i(x, y, z), model.palette().material(id).colour()));
        return all;
    }

    static void assertRefused(String words, Executable call) {
        String message = "" + assertThrows(AssetException.class, call).getMessage();
        assertTrue(message.contains(words) && message.lines().count() == 1, message);
    }
}
