package org.ragnavoxel.bench.stream;

import static org.ragnavoxel.voxel.internal.mesh.SectionKey.CELLS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.sections.internal.SectionMesher;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/**
 * Generates and meshes what a streamer did, in one parallel loop. It is told what to do, so it
 * classifies nothing, orders nothing, meshes no section that is empty and makes no entity.
 */
final class BareLoop {
    private final TerrainSource source;
    private final Settling plan;
    private final List<List<SectionKey>> sections;
    private final ThreadLocal<SectionMesher> meshers;

    BareLoop(TerrainSource source, Settling plan) {
        this.source = source;
        this.plan = plan;
        sections = plan.generated().stream().map(this::meshedFrom).toList();
        meshers = ThreadLocal.withInitial(() -> new SectionMesher(source.palette()));
    }

    /** A region for meshing has a rim around its sections, which one for chunks has not. */
    static boolean isForChunks(Region region) {
        return Math.floorMod(region.minX(), 16) == 0;
    }

    static VoxelVolume generate(TerrainSource source, Region region) {
        var out = new VolumeBuilder(source.palette(), region);
        source.generate(out);
        return out.build();
    }

    /** Returns the seconds that it took, and throws unless its meshes are the streamer's. */
    double run() {
        var chunks = new VoxelVolume[sections.size()];
        Map<SectionKey, Integer> quads = new ConcurrentHashMap<>();
        long start = System.nanoTime();
        JobSystem.global()
                .parallelFor(
                        sections.size(),
                        1,
                        index -> {
                            Region region = plan.generated().get(index);
                            VoxelVolume cells = generate(source, region);
                            if (isForChunks(region)) {
                                chunks[index] = cells;
                            }
                            for (SectionKey key : sections.get(index)) {
                                quads.put(key, meshers.get().mesh(cells, key).quadCount());
                            }
                        });
        double seconds = (System.nanoTime() - start) * 1e-9;
        Suite.requireSame("the meshes", plan.quads(), quads);
        Suite.requireSame(
                "the chunks",
                plan.generated().stream().filter(BareLoop::isForChunks).count(),
                Arrays.stream(chunks).filter(Objects::nonNull).count());
        return seconds;
    }

    private List<SectionKey> meshedFrom(Region region) {
        List<SectionKey> keys = new ArrayList<>();
        for (int y = Math.ceilDiv(region.minY(), CELLS); (y + 1) * CELLS < region.maxY(); y++) {
            for (int z = Math.ceilDiv(region.minZ(), CELLS); (z + 1) * CELLS < region.maxZ(); z++) {
                for (int x = Math.ceilDiv(region.minX(), CELLS);
                        (x + 1) * CELLS < region.maxX();
                        x++) {
                    keys.add(new SectionKey(region.level(), x, y, z));
                }
            }
        }
        keys.removeIf(key -> isForChunks(region) || !plan.quads().containsKey(key));
        return keys;
    }
}
