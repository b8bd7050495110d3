package org.ragnavoxel.voxel.vox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;

/**
 * Checks files that other programs wrote against another reader's values. They are other people's
 * work, so they lie beside the checkout, where there are any.
 */
class PublicFilesCheck {
    private static final Path FOLDER = Path.of("../../shared/vox");

    @Test
    void eachFileShowsWhatItsRowSaysAndSurvivesWriting() throws IOException {
        List<String> rows = Files.readAllLines(FOLDER.resolve("expected.tsv"));
        assertFalse(rows.size() < 2, "expected.tsv lists no file");
        for (String row : rows.subList(1, rows.size())) {
            List<String> fields = List.of(row.split("\t", -1));
            Path file = FOLDER.resolve(fields.getFirst());
            if (fields.get(1).equals("refuse")) {
                assertThrows(VoxFormatException.class, () -> VoxFile.read(file), row);
            } else {
                Model model = VoxFile.read(file);
                assertEquals(fields.subList(1, 5), describe(model), row);
                Scenes.roundTrip(model);
            }
        }
    }

    /** Returns the count, the size, the number of colours and a checksum, in the file's axes. */
    private static List<String> describe(Model model) {
        Bounds box = model.bounds(0);
        Set<Integer> colours = new HashSet<>();
        int[] countAndSum = new int[2];
        model.forEachVoxel(
                0,
                (x, y, z, id) -> {
                    int colour = model.palette().material(id).colour();
                    int hash =
                            ((x - box.minX()) * 73856093)
                                    ^ ((box.maxZ() - 1 - z) * 19349663)
                                    ^ ((y - box.minY()) * 83492791)
                                    ^ colour;
                    colours.add(colour);
                    countAndSum[0]++;
                    countAndSum[1] += hash * (hash | 1);
                });
        return List.of(
                "" + countAndSum[0],
                box.sizeX() + "," + box.sizeZ() + "," + box.sizeY(),
                "" + colours.size(),
                "%08x".formatted(countAndSum[1]));
    }
}
