package org.ragnavoxel.net;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * A checksum of every voxel of the chunks that differ from generation, for tests that compare a
 * client with its server, also across processes. It reads the voxels themselves, and nothing that
 * replication keeps. Each chunk is generated and read whole, which takes tens of milliseconds.
 * Immutable.
 */
public final class TerrainChecksums {
    private final Vector3dc centre;
    private final double radiusMetres;
    private final Map<ChunkCoord, Long> sums = new ConcurrentHashMap<>();

    private TerrainChecksums(Vector3dc centre, double radiusMetres) {
        this.centre = new Vector3d(centre);
        this.radiusMetres = radiusMetres;
    }

    /** Reads a whole world, on the shared job system. */
    public static TerrainChecksums of(WorldSnapshot world) {
        return of(world, new Vector3d(), Double.POSITIVE_INFINITY);
    }

    /**
     * Reads the chunks that reach into a sphere, such as those that a client has in full detail.
     */
    public static TerrainChecksums of(WorldSnapshot world, Vector3dc centre, double radiusMetres) {
        var result = new TerrainChecksums(centre, radiusMetres);
        List<ChunkCoord> chunks = world.changedChunks().stream().filter(result::covers).toList();
        JobSystem.global()
                .parallelFor(
                        chunks.size(),
                        1,
                        i -> {
                            Region region = Region.ofChunk(chunks.get(i), world.finestLevel());
                            VoxelVolume cells = world.read(region);
                            if (!cells.equals(world.readGenerated(region))) {
                                result.sums.put(chunks.get(i), BlockComparer.hash(cells.grid()));
                            }
                        });
        return result;
    }

    /**
     * Reads what {@link #toBytes} wrote.
     *
     * @throws IllegalArgumentException if the bytes are damaged
     */
    public static TerrainChecksums fromBytes(byte[] bytes) {
        var in = new ByteReader(bytes);
        var result = new TerrainChecksums(new Vector3d(in.real(), in.real(), in.real()), in.real());
        for (int left = in.count(); left > 0; left--) {
            result.sums.put(
                    new ChunkCoord(in.signedInt(), in.signedInt(), in.signedInt()), in.word());
        }
        in.requireEnd();
        return result;
    }

    /** Returns them as bytes, for the same version of the engine. */
    public byte[] toBytes() {
        var out =
                new ByteWriter()
                        .real(centre.x())
                        .real(centre.y())
                        .real(centre.z())
                        .real(radiusMetres);
        out.unsigned(sums.size());
        sums.forEach(
                (chunk, sum) ->
                        out.signed(chunk.x()).signed(chunk.y()).signed(chunk.z()).word(sum));
        return out.toArray();
    }

    /** Returns how many of the chunks that were read differ from generation. */
    public int chunkCount() {
        return sums.size();
    }

    /** Returns the chunks whose voxels differ between the two, among those in both spheres. */
    public List<ChunkCoord> mismatches(TerrainChecksums other) {
        return Stream.concat(sums.keySet().stream(), other.sums.keySet().stream())
                .distinct()
                .filter(chunk -> covers(chunk) && other.covers(chunk))
                .filter(chunk -> !Objects.equals(sums.get(chunk), other.sums.get(chunk)))
                .toList();
    }

    private boolean covers(ChunkCoord chunk) {
        Vector3d low = new Vector3d(chunk.x(), chunk.y(), chunk.z()).mul(Units.CHUNK_METRES);
        Vector3d high = new Vector3d(Units.CHUNK_METRES).add(low);
        return new Vector3d(centre).max(low).min(high).distance(centre) <= radiusMetres;
    }
}
