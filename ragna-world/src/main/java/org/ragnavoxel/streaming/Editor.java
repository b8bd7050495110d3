package org.ragnavoxel.streaming;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.CheckedTerrain;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * Checks the edits that a game asks for, and chooses whether each is made at once or by workers.
 */
final class Editor {
    /** An edit of up to this size is quick enough for the main thread. */
    private static final double SMALL_CUBIC_METRES = 12;

    private static final int MAX_CHUNKS = 4096;
    private static final Region NOWHERE = Region.cube(0, 0, Integer.MIN_VALUE, 0, 8);

    private final CheckedTerrain terrain;
    private final EditQueue edits;
    private final Lookup lookup;

    Editor(CheckedTerrain terrain, EditQueue edits, Lookup lookup) {
        this.terrain = terrain;
        this.edits = edits;
        this.lookup = lookup;
    }

    CompletableFuture<List<Chunk>> stamp(PrimitiveSet shapes) {
        Set<ChunkCoord> coords = shapes.chunks();
        requireFewChunks(coords.size());
        return paint(coords, shapes.boundingCubicMetres(), shapes::rasterise);
    }

    CompletableFuture<List<Chunk>> fill(Box voxels, int id) {
        Set<ChunkCoord> coords = chunksIn(voxels);
        Box box = voxels.touched(terrain.finestLevel());
        return paint(
                coords,
                count(voxels) / Math.pow(Units.VOXELS_PER_METRE, 3),
                out ->
                        out.fillBox(
                                box.minX(),
                                box.minY(),
                                box.minZ(),
                                box.maxX(),
                                box.maxY(),
                                box.maxZ(),
                                id));
    }

    private CompletableFuture<List<Chunk>> paint(
            Set<ChunkCoord> coords, double cubicMetres, Consumer<VolumeBuilder> brush) {
        // Painting nothing finds an id that the palette lacks here, and not on a worker.
        brush.accept(new VolumeBuilder(terrain.palette(), NOWHERE));
        if (coords.isEmpty()
                || (cubicMetres <= SMALL_CUBIC_METRES && edits.firstNotAtHand(coords) == null)) {
            CompletableFuture<List<Chunk>> made = edits.newFuture();
            made.complete(edits.makeNow(coords, brush));
            return made;
        }
        return edits.makeLater(coords, brush);
    }

    boolean canMap(Box voxels) {
        return edits.firstNotAtHand(chunksIn(voxels)) == null;
    }

    List<Chunk> map(Box voxels, CellMapper function) {
        Set<ChunkCoord> coords = chunksIn(voxels);
        ChunkCoord missing = edits.firstNotAtHand(coords);
        if (missing != null) {
            throw new IllegalStateException(
                    missing
                            + (edits.isWaitedFor(missing)
                                    ? " waits for an earlier stamp"
                                    : " is not resident in full detail")
                            + ". Ask canEdit first, or use stamp, which works at any distance.");
        }
        int level = terrain.finestLevel();
        Box box = voxels.touched(level);
        CellMapper inCells =
                level == 0
                        ? function
                        : (x, y, z, id) -> function.map(x << level, y << level, z << level, id);
        return edits.makeNow(
                coords,
                out ->
                        out.map(
                                box.minX(),
                                box.minY(),
                                box.minZ(),
                                box.maxX(),
                                box.maxY(),
                                box.maxZ(),
                                inCells));
    }

    boolean replace(Chunk snapshot, VoxelVolume cells) {
        Chunk now = lookup.fullDetail(snapshot.coord());
        if (now == null
                || edits.isWaitedFor(snapshot.coord())
                || !now.voxels().region().equals(snapshot.voxels().region())
                || Change.between(snapshot.voxels(), now.voxels()) != null) {
            return false;
        }
        ChangedChunks.Edited edited = EditQueue.compare(now, cells);
        edits.commit(edited == null ? List.of() : List.of(edited));
        return true;
    }

    private static Set<ChunkCoord> chunksIn(Box voxels) {
        Set<ChunkCoord> coords = new LinkedHashSet<>();
        if (!voxels.isEmpty()) {
            Box chunks = voxels.touched(Units.CHUNK_LEVEL);
            requireFewChunks(count(chunks));
            chunks.forEach((x, y, z) -> coords.add(new ChunkCoord(x, y, z)));
        }
        return coords;
    }

    private static double count(Box box) {
        return ((double) box.maxX() - box.minX())
                * ((double) box.maxY() - box.minY())
                * ((double) box.maxZ() - box.minZ());
    }

    private static void requireFewChunks(double count) {
        if (count > MAX_CHUNKS) {
            throw new IllegalArgumentException(
                    "One edit may touch at most %d chunks, not %.0f".formatted(MAX_CHUNKS, count));
        }
    }
}
