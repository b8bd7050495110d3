package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/**
 * The changes since the last step. A run of those that liquids treat alike is kept as one, so a
 * game that builds its level with a million edits leaves two versions of each chunk here.
 */
final class ChangeLog {
    private final List<ChangeSet> earlier = new ArrayList<>();
    private final Map<ChunkCoord, ChunkChange> run = new TreeMap<>(VoxelBoxes.LOWEST_FIRST);
    private final List<Brush> brushes = new ArrayList<>();
    private @Nullable ChangeSet last;

    static boolean isUndoing(ChangeSet change) {
        return change.cause().equals(Cause.UNDO) || change.cause().equals(Cause.REDO);
    }

    void add(ChangeSet change) {
        if (last != null && !areAlike(last, change)) {
            earlier.add(joined(last));
            run.clear();
        }
        last = change;
        change.chunks().forEach(chunk -> run.merge(chunk.coord(), chunk, ChangeLog::join));
    }

    /** Notes a shape whose change, if it has one, comes next. */
    void add(Box voxels, Consumer<VolumeBuilder> paint) {
        boolean startsRun = last != null && (isUndoing(last) || isWrite(last));
        brushes.add(new Brush(voxels, paint, earlier.size() + (startsRun ? 1 : 0)));
    }

    List<Brush> brushes() {
        return Collections.unmodifiableList(brushes);
    }

    boolean isEmpty() {
        return last == null && brushes.isEmpty();
    }

    List<ChangeSet> list() {
        List<ChangeSet> all = new ArrayList<>(earlier);
        if (last != null) {
            all.add(joined(last));
        }
        return all;
    }

    void clear() {
        earlier.clear();
        brushes.clear();
        run.clear();
        last = null;
    }

    private ChangeSet joined(ChangeSet end) {
        return new ChangeSet(
                end.version(),
                end.cause(),
                end.author(),
                List.copyOf(run.values()),
                Optional.empty());
    }

    /** The liquids' own writes stay apart, since each is of one liquid and one tile. */
    private static boolean areAlike(ChangeSet one, ChangeSet other) {
        return !isWrite(one) && !isWrite(other) && isUndoing(one) == isUndoing(other);
    }

    private static boolean isWrite(ChangeSet change) {
        return change.cause().equals(FlowDriver.CAUSE);
    }

    private static ChunkChange join(ChunkChange first, ChunkChange second) {
        return new ChunkChange(
                first.before(),
                second.after(),
                first.minVoxel().min(second.minVoxel(), new Vector3i()),
                first.maxVoxel().max(second.maxVoxel(), new Vector3i()));
    }
}
