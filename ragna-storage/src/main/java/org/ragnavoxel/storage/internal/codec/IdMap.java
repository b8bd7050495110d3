package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ragnavoxel.voxel.Palette;

/** Finds today's id for one that a chunk was written with, through the material's name. */
final class IdMap {
    private static final int UNNAMED = -1;
    private static final int MATERIAL_BYTES = Character.BYTES + Integer.BYTES;

    private final int[] ids;

    /**
     * @param needed the materials that the chunk still holds. A later delta has replaced every
     *     brick with any other, so the palette need not have that.
     */
    IdMap(SortedMap<Integer, String> names, Palette palette, Collection<String> needed)
            throws FormatException {
        ids = new int[names.isEmpty() ? 1 : names.lastKey() + 1];
        Arrays.fill(ids, 1, ids.length, UNNAMED);
        for (var entry : names.entrySet()) {
            try {
                ids[entry.getKey()] = palette.idOf(entry.getValue());
            } catch (IllegalArgumentException _) {
                require(
                        !needed.contains(entry.getValue()),
                        "it holds the unknown material " + entry.getValue());
                ids[entry.getKey()] = Palette.AIR;
            }
        }
    }

    /** Returns the list of some ids and their names, which leaves air out. */
    static byte[] encodeNames(BitSet used, Palette palette) {
        int[] ids = used.stream().filter(id -> id != Palette.AIR).toArray();
        var out = new Output(256).i32(ids.length);
        for (int id : ids) {
            out.u16(id).string(palette.material(id).name());
        }
        return out.toArray();
    }

    static SortedMap<Integer, String> readNames(Input in) throws FormatException {
        SortedMap<Integer, String> names = new TreeMap<>();
        int lastId = Palette.AIR;
        for (int left = in.count(MATERIAL_BYTES); left > 0; left--) {
            int id = in.u16();
            String name = in.string();
            require(id > lastId, "its materials are out of order");
            require(!name.isBlank(), "a material has no name");
            names.put(id, name);
            lastId = id;
        }
        return names;
    }

    int get(int written) throws FormatException {
        require(written < ids.length && ids[written] != UNNAMED, "an id has no material");
        return ids[written];
    }
}
