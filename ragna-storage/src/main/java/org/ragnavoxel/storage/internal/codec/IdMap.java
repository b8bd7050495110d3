package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.util.Arrays;
import java.util.SortedMap;
import org.ragnavoxel.voxel.Palette;

/** Finds today's id for one that a chunk was written with, through the material's name. */
final class IdMap {
    private static final int UNNAMED = -1;

    private final int[] ids;

    IdMap(SortedMap<Integer, String> names, Palette palette) throws FormatException {
        ids = new int[names.isEmpty() ? 1 : names.lastKey() + 1];
        Arrays.fill(ids, 1, ids.length, UNNAMED);
        for (var entry : names.entrySet()) {
            try {
                ids[entry.getKey()] = palette.idOf(entry.getValue());
            } catch (IllegalArgumentException _) {
                throw new FormatException("it holds the unknown material " + entry.getValue());
            }
        }
    }

    int get(int written) throws FormatException {
        require(written < ids.length && ids[written] != UNNAMED, "an id has no material");
        return ids[written];
    }
}
