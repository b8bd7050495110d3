package org.ragnavoxel.voxel.vox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.models.Model;

/** What a model shows, in forms that are easy to compare. */
final class Scenes {
    private Scenes() {}

    /** Returns the id at each cell of a frame, in the file's axes. */
    static Map<List<Integer>, Integer> inFileAxes(Model model, int frame) {
        Map<List<Integer>, Integer> cells = new HashMap<>();
        model.forEachVoxel(
                frame, (x, y, z, id) -> assertNull(cells.put(List.of(x, -z - 1, y), id)));
        return cells;
    }

    static byte[] written(Model model) throws IOException {
        var out = new ByteArrayOutputStream();
        VoxFile.write(model, out);
        return out.toByteArray();
    }

    /** Writes a model and reads it back, checks that both show the same, and returns the copy. */
    static Model roundTrip(Model model) throws IOException {
        Model copy = VoxFile.read(new ByteArrayInputStream(written(model)));
        assertEquals(model.frameCount(), copy.frameCount());
        assertEquals(model.materials(), copy.materials());
        for (int frame = 0; frame < model.frameCount(); frame++) {
            assertEquals(materials(model, frame), materials(copy, frame), "frame " + frame);
        }
        return copy;
    }

    private static Map<String, Material> materials(Model model, int frame) {
        Map<String, Material> cells = new HashMap<>();
        model.forEachVoxel(
                frame,
                (x, y, z, id) -> cells.put(x + " " + y + " " + z, model.palette().material(id)));
        return cells;
    }
}
