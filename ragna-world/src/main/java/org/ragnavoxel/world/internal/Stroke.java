package org.ragnavoxel.world.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * An edit's operation, checked and ready to paint.
 *
 * @param boxes the voxels that it may change, in boxes that are not empty and share no block
 * @param cubicMetres a measure of how long it takes
 * @param bytes the heap that it keeps alive while it waits
 * @param brush paints its part of any region of the world's finest level
 */
record Stroke(
        List<Box> boxes,
        double cubicMetres,
        long bytes,
        Stroke.Manner manner,
        Consumer<VolumeBuilder> brush) {
    /** How a stroke's work can be shared out. */
    enum Manner {
        /** Any threads can paint any parts of it, as often as they like. */
        IN_TILES,
        /** The same, but it is quickest a chunk at a time. */
        BY_CHUNK,
        /** The caller's thread paints it, at once and once. */
        ON_THE_SPOT
    }

    /** Returns the box around all that it may change. */
    Box bounds() {
        return boxes.stream().reduce(Box.cube(0, 0, 0, 0), Box::union);
    }

    double chunkCount() {
        return boxes.stream().mapToDouble(box -> box.touched(Units.CHUNK_LEVEL).volume()).sum();
    }

    Set<ChunkCoord> chunks() {
        Set<ChunkCoord> coords = new LinkedHashSet<>();
        for (Box box : boxes) {
            box.touched(Units.CHUNK_LEVEL)
                    .forEach((x, y, z) -> coords.add(new ChunkCoord(x, y, z)));
        }
        return coords;
    }
}
