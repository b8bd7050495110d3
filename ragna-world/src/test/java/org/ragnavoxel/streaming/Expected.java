package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.streaming.RecordingRenderer.Entry;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The obvious model of an edited world: one edit after another, on one thread. Immutable. */
final class Expected {
    private record Variant(SectionKey key, Set<ChunkCoord> patched) {}

    private final TerrainSource source;
    private final Map<ChunkCoord, Chunk> changed;
    private final Map<ChunkCoord, List<Box>> patches;
    private final Map<Variant, long[]> meshes = new HashMap<>();
    private final Mesher mesher;

    Expected(TerrainSource source) {
        this(source, Map.of(), Map.of());
    }

    private Expected(
            TerrainSource source,
            Map<ChunkCoord, Chunk> changed,
            Map<ChunkCoord, List<Box>> patches) {
        this.source = source;
        this.changed = changed;
        this.patches = patches;
        mesher = new Mesher(source.palette());
    }

    Expected with(Primitive shape) {
        var next = new HashMap<>(changed);
        var nextPatches = new HashMap<>(patches);
        for (ChunkCoord coord : PrimitiveSet.of(shape).chunks()) {
            VoxelVolume before = cells(Region.ofChunk(coord, source.finestLevel()));
            VolumeBuilder builder = before.toBuilder();
            shape.rasterise(builder);
            var change = BlockChanges.between(before.grid(), builder.build().grid());
            if (!change.isEmpty()) {
                next.put(coord, Chunk.of(builder.build()));
                var boxes = new ArrayList<>(patches.getOrDefault(coord, List.of()));
                boxes.add(change.bounds().scaled(8 << source.finestLevel()));
                nextPatches.put(coord, boxes);
            }
        }
        return new Expected(source, next, nextPatches);
    }

    /** Returns the world once every changed chunk has been to the store. */
    Expected stored() {
        return new Expected(source, changed, Map.of());
    }

    VoxelVolume cells(Region region) {
        return cells(region, Set.of());
    }

    private VoxelVolume cells(Region region, Set<ChunkCoord> patched) {
        var out = new VolumeBuilder(source.palette(), region);
        if (changed.values().stream().noneMatch(chunk -> chunk.voxels().region().equals(region))) {
            source.generate(out);
        }
        changed.forEach(
                (coord, chunk) -> {
                    if (!patched.contains(coord)) {
                        chunk.copyTo(out);
                        return;
                    }
                    VoxelVolume coarse = chunk.atLevel(region.level());
                    for (Box patch : patches.get(coord)) {
                        Box in = patch.touched(region.level());
                        out.map(
                                in.minX(),
                                in.minY(),
                                in.minZ(),
                                in.maxX(),
                                in.maxY(),
                                in.maxZ(),
                                (x, y, z, _) -> coarse.get(x, y, z));
                    }
                });
        return out.build();
    }

    /**
     * Returns the sections whose meshes are not this world's, whichever chunks have been stored.
     */
    List<SectionKey> wrongIn(RecordingRenderer renderer) {
        return renderer.shown().stream()
                .filter(
                        entry ->
                                variantsOf(entry.key()).stream()
                                        .noneMatch(
                                                each ->
                                                        Arrays.equals(
                                                                entry.mesh().quads(),
                                                                meshOf(each))))
                .map(Entry::key)
                .toList();
    }

    private List<Variant> variantsOf(SectionKey key) {
        List<Variant> variants = new ArrayList<>(List.of(new Variant(key, Set.of())));
        for (ChunkCoord coord : patches.keySet()) {
            if (key.level() <= Units.BRICK_LEVEL
                    && Change.ofChunk(coord, source.finestLevel() + 1).touches(key)) {
                for (Variant without : List.copyOf(variants)) {
                    var patched = new HashSet<>(without.patched);
                    patched.add(coord);
                    variants.addFirst(new Variant(key, patched));
                }
            }
        }
        return variants;
    }

    private long[] meshOf(Variant variant) {
        SectionKey key = variant.key;
        var withRim =
                Region.cube(key.level(), 64 * key.x() - 8, 64 * key.y() - 8, 64 * key.z() - 8, 80);
        return meshes.computeIfAbsent(
                variant, _ -> mesher.mesh(cells(withRim, variant.patched), key).quads());
    }
}
