package org.ragnavoxel.bench.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;

/** The same small commits to a save of 100,000 chunks and to one of 1,000, which take turns. */
final class Growth {
    private static final int FEW = 1000;
    private static final int MANY = 100_000;
    private static final int WARM_UP = 100;
    private static final int COMMITS = 600;
    private static final int ROW = 400;

    private Growth() {}

    /** Each commit changes one voxel of a chunk, a record and a game's data. */
    static void measure(Report report, Path folder, Chunk first) {
        try (var few = filled(folder.resolve("few"), FEW, first);
                var many = filled(folder.resolve("many"), MANY, first)) {
            List<WorldStore> stores = List.of(few, many);
            long[] nanos = new long[2];
            Chunk chunk = first;
            for (int i = -WARM_UP; i < COMMITS; i++) {
                chunk = withVoxelChanged(chunk, i + WARM_UP);
                byte[] number = Integer.toString(i).getBytes(UTF_8);
                SaveBatch batch =
                        SaveBatch.builder()
                                .put(chunk)
                                .putRecord("entities", chunk.coord(), number)
                                .putData("player", number)
                                .build();
                for (int turn = 0; turn < 2; turn++) {
                    int side = (i + turn) & 1;
                    long start = System.nanoTime();
                    stores.get(side).write(batch);
                    nanos[side] += i < 0 ? 0 : System.nanoTime() - start;
                }
            }
            Suite.requireSame("the number of chunks", MANY, many.chunks().size());
            report.add(
                    "store.growth",
                    "ms a commit",
                    nanos[1] / 1e6 / COMMITS,
                    "1,000 chunks",
                    nanos[0] / 1e6 / COMMITS,
                    0.7);
        }
    }

    /** The others are solid chunks of level 6, since only their number matters. */
    private static WorldStore filled(Path folder, int count, Chunk first) {
        WorldStore store = WorldStore.open(folder);
        List<Chunk> batch = new ArrayList<>(List.of(first));
        for (int i = 1; i < count; i++) {
            var coord = new ChunkCoord(i % ROW, first.coord().y() - 10, i / ROW);
            var out =
                    new VolumeBuilder(
                            first.voxels().palette(), Region.ofChunk(coord, Units.BLOCK_LEVEL));
            batch.add(Chunk.of(out.fill(1).build()));
            if (batch.size() == FEW) {
                store.writeChunks(batch, 1);
                batch.clear();
            }
        }
        return store;
    }

    private static Chunk withVoxelChanged(Chunk chunk, int index) {
        Region all = chunk.voxels().region();
        int x = all.minX() + index;
        int y = all.minY() + all.sizeY() / 2;
        int z = all.minZ() + 100;
        VolumeBuilder out = chunk.voxels().toBuilder();
        out.set(x, y, z, chunk.voxels().get(x, y, z) == Palette.AIR ? 1 : Palette.AIR);
        Chunk changed = chunk.with(out.build());
        changed.atLevel(Units.BLOCK_LEVEL);
        return changed;
    }
}
