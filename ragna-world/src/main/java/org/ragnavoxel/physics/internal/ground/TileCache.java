package org.ragnavoxel.physics.internal.ground;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.ground.TileMesher.Built;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** The tiles that were built last, by the voxels that they were built from. Thread-safe. */
public final class TileCache {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private record Source(SectionKey tile, Palette palette, double foliageDensity, long voxels) {}

    private static final class Entry {
        final CompletableFuture<Built> built = new CompletableFuture<>();
        long bytes;
    }

    private final LinkedHashMap<Source, Entry> recent = new LinkedHashMap<>(16, 0.75f, true);

    /** Neighbouring tiles, and the versions of one, read mostly the same blocks. */
    private final Map<Block, Long> hashes = Collections.synchronizedMap(new WeakHashMap<>());

    private final long maxBytes;
    private long bytes;
    private long hits;

    public TileCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    public synchronized long hits() {
        return hits;
    }

    /** Builds a tile, unless another worker has done so or is at it. */
    Built build(
            SectionKey key,
            PhysicsMaterials materials,
            TerrainSnapshot world,
            @Nullable Built earlier) {
        Box voxels = TileMesher.cellsOf(key).scaled(1 << key.level());
        if (world.level() > 0 || !world.holds(voxels)) {
            return new TileMesher(key, materials).build(world, earlier);
        }
        var source =
                new Source(
                        key,
                        materials.palette(),
                        materials.foliageDensity(),
                        hashOf(world, voxels.touched(6)));
        var own = new Entry();
        Entry entry = find(source, own);
        if (entry.equals(own)) {
            try {
                own.built.complete(new TileMesher(key, materials).build(world, earlier));
            } catch (RuntimeException | Error failure) {
                forget(source, own);
                own.built.completeExceptionally(failure);
                throw failure;
            }
            count(source, own);
        }
        try {
            Built built = entry.built.join();
            return new Built(
                    world.version(),
                    built.hard(),
                    built.triangles(),
                    built.grid(),
                    null,
                    built.liquid(),
                    built.source());
        } catch (CompletionException _) {
            return new TileMesher(key, materials).build(world, earlier);
        }
    }

    private synchronized Entry find(Source source, Entry otherwise) {
        Entry known = recent.putIfAbsent(source, otherwise);
        hits += known == null ? 0 : 1;
        return known == null ? otherwise : known;
    }

    private synchronized void forget(Source source, Entry entry) {
        recent.remove(source, entry);
    }

    private synchronized void count(Source source, Entry entry) {
        if (entry.equals(recent.get(source))) {
            entry.bytes = entry.built.join().bytes();
            bytes += entry.bytes;
        }
        while (bytes > maxBytes) {
            bytes -= recent.pollFirstEntry().getValue().bytes;
        }
    }

    /**
     * Equal voxels that are stored in different ways may differ in it, which costs only a build.
     */
    private long hashOf(TerrainSnapshot world, Box blocks) {
        long[] hash = {0};
        blocks.forEach(
                (x, y, z) ->
                        hash[0] =
                                mix(hash[0], hashOf(world.around(x, y, z).grid().block(x, y, z))));
        return hash[0];
    }

    private long hashOf(Block block) {
        if (block.uniformId() != Bricks.MIXED) {
            return block.uniformId();
        }
        Long hash = hashes.get(block);
        if (hash == null) {
            hash = hashOfMixed(block);
            hashes.put(block, hash);
        }
        return hash;
    }

    private static long hashOfMixed(Block block) {
        long hash = Bricks.MIXED;
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int id = block.brickId(brick);
            hash = mix(hash, id == Bricks.MIXED ? -block.idCount(brick) : id);
        }
        for (int i = 0; i < block.listedIds(); i++) {
            hash = mix(hash, block.listedId(i));
        }
        for (long word : block.planes()) {
            hash = mix(hash, word);
        }
        return hash;
    }

    static long mix(long hash, long word) {
        long product = (hash + word + ODD) * ODD;
        return product ^ product >>> 29;
    }
}
