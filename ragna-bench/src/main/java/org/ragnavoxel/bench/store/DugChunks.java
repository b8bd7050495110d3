package org.ragnavoxel.bench.store;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/** The reference world's surface chunks around the spawn point, each with a hole in its middle. */
final class DugChunks {
    private static final int ROW = 25;

    private final ReferenceWorld world = new ReferenceWorld(1);
    private final Vector3d spawn = world.spawn();

    Palette palette() {
        return world.palette();
    }

    /** Makes chunks, with their coarse levels worked out, so that no side pays for the other. */
    List<Chunk> make(int from, int count, int level) {
        return IntStream.range(from, from + count)
                .parallel()
                .mapToObj(index -> digAgain(generate(index, level), 0))
                .toList();
    }

    /** Digs one more hole in a chunk, some metres to the side of the first. */
    Chunk digAgain(Chunk chunk, double offsetMetres) {
        Vector3d centre = ground(chunk.coord().x(), chunk.coord().z()).add(offsetMetres, 0, 0);
        VolumeBuilder out = chunk.voxels().toBuilder();
        PrimitiveSet.of(Primitive.sphere(centre, 1, Palette.AIR).withPriority(Priority.CARVE))
                .rasterise(out);
        Chunk dug = chunk.with(out.build());
        dug.atLevel(Units.BLOCK_LEVEL);
        return dug;
    }

    private Chunk generate(int index, int level) {
        int x = (int) Math.floor(spawn.x / Units.CHUNK_METRES) + index % ROW - ROW / 2;
        int z = (int) Math.floor(spawn.z / Units.CHUNK_METRES) + index / ROW - ROW / 2;
        int y = (int) Math.floor(ground(x, z).y / Units.CHUNK_METRES);
        var out = new VolumeBuilder(palette(), Region.ofChunk(new ChunkCoord(x, y, z), level));
        world.generate(out);
        return Chunk.of(out.build());
    }

    private Vector3d ground(int chunkX, int chunkZ) {
        double x = (chunkX + 0.5) * Units.CHUNK_METRES;
        double z = (chunkZ + 0.5) * Units.CHUNK_METRES;
        return new Vector3d(x, world.heightAt(x, z), z);
    }
}
