package org.ragnavoxel.streaming;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.streaming.RecordingRenderer.Entry;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The obvious model of an edited world: one edit after another, on one thread. Immutable. */
final class Expected {
    private final TerrainSource source;
    private final Map<ChunkCoord, Chunk> changed;
    private final Map<SectionKey, long[]> meshes = new HashMap<>();
    private final Mesher mesher;

    Expected(TerrainSource source) {
        this(source, Map.of());
    }

    private Expected(TerrainSource source, Map<ChunkCoord, Chunk> changed) {
        this.source = source;
        this.changed = changed;
        mesher = new Mesher(source.palette());
    }

    Expected with(Primitive shape) {
        var next = new HashMap<>(changed);
        for (ChunkCoord coord : PrimitiveSet.of(shape).chunks()) {
            VoxelVolume before = cells(Region.ofChunk(coord, source.finestLevel()));
            VolumeBuilder builder = before.toBuilder();
            shape.rasterise(builder);
            if (Change.between(before, builder.build()) != null) {
                next.put(coord, Chunk.of(builder.build()));
            }
        }
        return new Expected(source, next);
    }

    VoxelVolume cells(Region region) {
        var out = new VolumeBuilder(source.palette(), region);
        if (changed.values().stream().noneMatch(chunk -> chunk.voxels().region().equals(region))) {
            source.generate(out);
        }
        changed.values().forEach(chunk -> chunk.copyTo(out));
        return out.build();
    }

    /** Returns the sections whose meshes are not this world's. */
    List<SectionKey> wrongIn(RecordingRenderer renderer) {
        return renderer.shown().stream()
                .filter(entry -> !Arrays.equals(entry.mesh().quads(), meshOf(entry.key())))
                .map(Entry::key)
                .toList();
    }

    private long[] meshOf(SectionKey section) {
        return meshes.computeIfAbsent(
                section,
                key -> {
                    var withRim =
                            Region.cube(
                                    key.level(),
                                    64 * key.x() - 8,
                                    64 * key.y() - 8,
                                    64 * key.z() - 8,
                                    80);
                    return mesher.mesh(cells(withRim), key).quads();
                });
    }
}
