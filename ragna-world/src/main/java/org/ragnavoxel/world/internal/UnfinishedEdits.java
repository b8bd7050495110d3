package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.internal.MemoryAccount.Allowance;

/**
 * The edits that a world had yet to commit at one moment. It paints them by itself, for a save when
 * the JVM exits and the world's own thread may never run again.
 */
record UnfinishedEdits(Cells cells, List<Chunk> buffered, List<Stroke> strokes)
        implements Supplier<Collection<Chunk>> {
    private static final System.Logger LOG = System.getLogger(UnfinishedEdits.class.getName());

    @Override
    public Collection<Chunk> get() {
        Map<ChunkCoord, Chunk> chunks = new LinkedHashMap<>();
        buffered.forEach(chunk -> chunks.put(chunk.coord(), chunk));
        var unlimited = new Allowance(Long.MAX_VALUE);
        for (Stroke stroke : strokes) {
            try {
                List<Chunk> painted = new ArrayList<>();
                Box within = stroke.bounds();
                for (ChunkCoord coord : stroke.chunks()) {
                    Chunk before = chunks.get(coord);
                    ChunkEdit edit =
                            ChunkPainter.paint(
                                    before != null
                                            ? before
                                            : ChunkPainter.bringIn(cells, coord, unlimited),
                                    stroke,
                                    within,
                                    unlimited);
                    if (edit != null) {
                        painted.add(edit.after());
                    }
                }
                painted.forEach(chunk -> chunks.put(chunk.coord(), chunk));
            } catch (RuntimeException failure) {
                LOG.log(System.Logger.Level.WARNING, "An edit failed and changed nothing", failure);
            }
        }
        return chunks.values();
    }
}
