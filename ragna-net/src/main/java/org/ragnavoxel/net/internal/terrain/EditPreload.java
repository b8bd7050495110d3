package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Has a worker generate the blocks that a player's edit will be painted on. The engine's thread
 * paints a small edit itself, and generating would take it several times as long.
 */
final class EditPreload {
    /** A streamer leaves larger edits to its workers anyway. */
    private static final double MAX_CUBIC_METRES = 12;

    /** Busy workers put an edit off for no longer than this. */
    private static final double MAX_SECONDS = 0.25;

    private record Place(Grid grid, int index) {}

    private final double deadline;

    /** Those of earlier edits of the same chunks, which this one must not pass. */
    private final Set<EditPreload> earlier = new HashSet<>();

    private boolean loaded;
    private boolean ended;

    /** Starts on the blocks that are missing, if there are any. */
    EditPreload(SharedTerrain terrain, Edit.Operation operation, double now) {
        deadline = now + MAX_SECONDS;
        List<Place> missing = new ArrayList<>();
        Set<ChunkCoord> chunks = new HashSet<>();
        forEachBlock(
                terrain.world,
                operation,
                (chunk, block) -> {
                    chunks.add(chunk);
                    terrain.world
                            .snapshot(chunk)
                            .map(cells -> cells.voxels().grid())
                            .filter(grid -> !grid.has(block.x(), block.y(), block.z()))
                            .ifPresent(
                                    grid ->
                                            missing.add(
                                                    new Place(
                                                            grid,
                                                            grid.placeOf(
                                                                    block.x(), block.y(),
                                                                    block.z()))));
                });
        chunks.stream().map(terrain.preloads::get).filter(Objects::nonNull).forEach(earlier::add);
        loaded = missing.isEmpty();
        if (!loaded) {
            terrain.jobs.startUrgent(
                    () -> missing.forEach(place -> place.grid.blockAt(place.index)),
                    _ -> loaded = true);
        }
        if (!isReady(now)) {
            chunks.forEach(chunk -> terrain.preloads.put(chunk, this));
        }
    }

    /** Returns whether the edit may be made. */
    boolean isReady(double now) {
        earlier.removeIf(other -> other.isOver(now));
        return (loaded && earlier.isEmpty()) || now >= deadline;
    }

    /** Notes that the edit has had its turn. */
    void end() {
        ended = true;
        earlier.clear();
    }

    /** Returns whether later edits no longer wait for it. */
    boolean isOver(double now) {
        return ended || now >= deadline;
    }

    private static void forEachBlock(
            VoxelWorld world, Edit.Operation operation, BiConsumer<ChunkCoord, Vector3ic> visitor) {
        // Scenes and coarse worlds generate nothing on demand.
        if (world.limits().isEmpty()
                && world.finestLevel() < Units.BRICK_LEVEL
                && Operations.cubicMetres(operation) <= MAX_CUBIC_METRES) {
            int shift = Units.BLOCK_LEVEL + world.finestLevel();
            for (Box voxels : Operations.voxelsOf(operation)) {
                voxels.touched(shift)
                        .forEach(
                                (x, y, z) ->
                                        visitor.accept(
                                                ChunkCoord.ofVoxel(
                                                        x << shift, y << shift, z << shift),
                                                new Vector3i(x, y, z)));
            }
        }
    }
}
