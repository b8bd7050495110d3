package org.ragnavoxel.liquid.internal;

import java.util.List;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * All that one step depends on, taken on the world's thread. So the result does not depend on when
 * a worker gets to it.
 *
 * @param terrain has the changes
 * @param ended the writes that have been made or given up since the last input
 * @param moves false to take the changes in and let no time pass
 */
record StepInput(
        WorldSnapshot terrain,
        List<ChangeSet> changes,
        List<Brush> brushes,
        List<ChunkCoord> reloads,
        List<Write> ended,
        List<Tap> taps,
        boolean moves) {}
