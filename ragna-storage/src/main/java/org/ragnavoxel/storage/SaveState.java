package org.ragnavoxel.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.natives.ZstdLibrary;

/**
 * A save as it was found on the disk.
 *
 * @param end where the next commit goes, or null for a save of format 1
 * @param unwritten by timestamp, the journals that a save of format 1 gets when it is migrated
 */
record SaveState(Index index, Journal.@Nullable End end, Map<Long, byte[]> unwritten) {
    /** Reads a save, and refuses one whose index, schema or metadata is damaged. */
    static SaveState read(SaveFolder folder) throws IOException {
        List<String> problems = new ArrayList<>();
        SaveState state = read(folder, folder.readHead(), problems);
        if (state == null || !problems.isEmpty()) {
            throw SaveException.damaged(folder.path, problems.getFirst());
        }
        return state;
    }

    /** Lists what is damaged instead, and returns null if some of the index is lost. */
    static @Nullable SaveState read(SaveFolder folder, Head head, List<String> problems)
            throws IOException {
        ZstdLibrary.load();
        SaveState state =
                switch (head) {
                    case Format1 old -> old.load(folder, problems);
                    case Head.Pointer pointer -> Journal.replay(folder, pointer, problems);
                };
        if (state != null) {
            problems.addAll(folder.problemsBesideBlobs(state.index));
        }
        return state;
    }
}
