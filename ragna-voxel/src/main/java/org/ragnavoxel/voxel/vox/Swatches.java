package org.ragnavoxel.voxel.vox;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** The colours and materials of a file's 255 colour indices. */
final class Swatches {
    private static final List<String> OLD_TYPES = List.of("_diffuse", "_metal", "_glass", "_emit");

    /** The values that an old material may hold, in the order of its bits. */
    private static final List<String> OLD_PROPERTIES =
            List.of("_plastic", "_rough", "_spec", "_ior", "_att", "_flux");

    private final int[] colours = defaultColours();
    private final Map<Integer, Map<String, String>> attributes = new HashMap<>();

    /** Reads RGBA, whose first entry is colour index 1. The last is unused, and may be left out. */
    void readColours(ChunkInput in) throws IOException {
        for (int index = 1; index <= Limit.COLOURS.most; index++) {
            colours[index] = Integer.reverseBytes(in.int32()) >>> 8;
        }
    }

    /** Reads MATL. Its id is the colour index, whether a file lists 0 to 255 or 1 to 256. */
    void readMaterial(ChunkInput in) throws IOException {
        put(in.int32(), in.attributes());
    }

    /** Reads MATT. */
    void readOldMaterial(ChunkInput in) throws IOException {
        int index = in.int32();
        int type = in.int32();
        Map<String, String> values = new HashMap<>();
        values.put("_type", OLD_TYPES.get(type >= 0 && type < OLD_TYPES.size() ? type : 0));
        values.put("_weight", Float.toString(in.float32()));
        int present = in.int32();
        for (int bit = 0; bit < OLD_PROPERTIES.size() && in.remaining() >= 4; bit++) {
            if (((present >> bit) & 1) != 0) {
                values.put(OLD_PROPERTIES.get(bit), Float.toString(in.float32()));
            }
        }
        put(index, values);
    }

    /** Returns a palette whose ids are the colour indices. */
    Palette palette() {
        List<Material> materials = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int index = 1; index <= Limit.COLOURS.most; index++) {
            Map<String, String> values = new HashMap<>(attributes.getOrDefault(index, Map.of()));
            Material material = Finishes.read(index, colours[index], values);
            while (!names.add(material.name())) {
                values.put(Finishes.NAME, material.name() + " " + index);
                material = Finishes.read(index, colours[index], values);
            }
            materials.add(material);
        }
        return Palette.of(materials);
    }

    /** Adds the chunks for materials, of which the first has colour index 1. */
    static void write(List<Material> materials, ChunkOutput out) throws VoxFormatException {
        int[] defaults = defaultColours();
        var rgba = new ChunkOutput();
        for (int index = 1; index <= Limit.COLOURS.most; index++) {
            int rgb =
                    index <= materials.size() ? materials.get(index - 1).colour() : defaults[index];
            rgba.ints(Integer.reverseBytes((rgb << 8) | 0xFF));
        }
        out.chunk("RGBA", rgba.ints(0));
        for (int index = 1; index <= materials.size(); index++) {
            Map<String, String> values = Finishes.write(index, materials.get(index - 1));
            out.chunk("MATL", new ChunkOutput().ints(index).attributes(values));
        }
    }

    private void put(int index, Map<String, String> values) {
        if (index >= 1 && index <= Limit.COLOURS.most) {
            values.keySet().retainAll(Finishes.KEYS);
            attributes.put(index, values);
        }
    }

    /** A cube of six steps a channel without black, then ramps of red, green, blue and grey. */
    private static int[] defaultColours() {
        int[] colours = new int[256];
        int index = 1;
        for (int step = 0; step < 6 * 6 * 6 - 1; step++) {
            int darker = ((step / 36) << 16) | ((step / 6 % 6) << 8) | (step % 6);
            colours[index++] = 0xFFFFFF - 0x33 * darker;
        }
        for (int channels : new int[] {0x110000, 0x001100, 0x000011, 0x111111}) {
            for (int digit = 14; digit > 0; digit--) {
                if (digit % 3 != 0) {
                    colours[index++] = channels * digit;
                }
            }
        }
        return colours;
    }
}
