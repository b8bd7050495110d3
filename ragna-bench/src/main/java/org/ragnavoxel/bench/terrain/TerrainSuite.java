package org.ragnavoxel.bench.terrain;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.ragnavoxel.bench.harness.BestTimes;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.bench.stream.Settling;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** {@code scripts/bench terrain}. Each run has a new world, so nothing is remembered. */
public final class TerrainSuite implements Suite {
    private static final int COLUMNS = 4;

    @Override
    public void check() {
        for (int level : new int[] {0, 3}) {
            int top = (int) (Worlds.hills().heightAt(0, 0) / Units.cellMetres(level)) & -8;
            var region = new Region(level, 0, top - 32, 0, 32, top + 32, 32);
            requireWithinACell(cells(Worlds.hillsByHand(), region), cells(Worlds.hills(), region));
        }
        Region crags = Region.cube(5, 0, -48, 0, 56);
        requireWithinACell(cells(Worlds.cragsByHand(), crags), cells(Worlds.crags(), crags));
    }

    @Override
    public void measure(Report report, boolean quick) {
        int turns = quick ? 5 : 10;
        if (report.wants("terrain.height")) {
            BestTimes times =
                    race(turns, Worlds::hills, Worlds::hillsByHand, TerrainSuite::columns);
            report.add(
                    "terrain.height",
                    "ms a column",
                    times.ours() / COLUMNS,
                    "fillHeights",
                    times.theirs() / COLUMNS,
                    12);
        }
        if (report.wants("terrain.height.surface")) {
            BestTimes times =
                    race(turns, Worlds::hills, Worlds::hillsByHand, TerrainSuite::surfaces);
            report.add(
                    "terrain.height.surface",
                    "ms a column",
                    times.ours() / COLUMNS,
                    "fillHeights",
                    times.theirs() / COLUMNS);
        }
        if (report.wants("terrain.density")) {
            Vector3d eye = Worlds.crags().spawn();
            var config = StreamingConfig.forQuality(Quality.LOW);
            BestTimes times =
                    race(
                            quick ? 2 : 3,
                            Worlds::crags,
                            Worlds::cragsByHand,
                            world -> Settling.run(world, config, eye));
            report.add(
                    "terrain.density",
                    "s to settle",
                    times.ours() / 1000,
                    "fillDensity",
                    times.theirs() / 1000,
                    5);
        }
    }

    private static BestTimes race(
            int turns,
            Supplier<TerrainSource> ours,
            Supplier<TerrainSource> theirs,
            Consumer<TerrainSource> work) {
        return BestTimes.of(
                turns, () -> milliseconds(ours, work), () -> milliseconds(theirs, work));
    }

    private static double milliseconds(
            Supplier<TerrainSource> world, Consumer<TerrainSource> work) {
        System.gc();
        long start = System.nanoTime();
        work.accept(world.get());
        return (System.nanoTime() - start) * 1e-6;
    }

    /**
     * Makes columns as the streamer does: each chunk of the band, unless it is known to be uniform.
     */
    private static void columns(TerrainSource source) {
        for (int x = 0; x < COLUMNS; x++) {
            HeightBand band = source.columnBand(Region.ofChunk(new ChunkCoord(5 * x, 0, 3), 0));
            int last = (int) Math.floor(band.maxMetres() / Units.CHUNK_METRES);
            for (int y = (int) Math.ceil(band.minMetres() / Units.CHUNK_METRES) - 1;
                    y <= last;
                    y++) {
                Region chunk = Region.ofChunk(new ChunkCoord(5 * x, y, 3), 0);
                if (source.classify(chunk) == VoxelVolume.MIXED) {
                    cells(source, chunk);
                }
            }
        }
    }

    /** Makes each column as one region, so that neither side gains from its band. */
    private static void surfaces(TerrainSource source) {
        for (int x = 0; x < COLUMNS; x++) {
            cells(source, new Region(0, 5120 * x, -1536, 3072, 5120 * x + 1024, 1536, 4096));
        }
    }

    private static VoxelVolume cells(TerrainSource source, Region region) {
        var out = new VolumeBuilder(source.palette(), region);
        source.generate(out);
        return out.build();
    }

    private static void requireWithinACell(VoxelVolume theirs, VoxelVolume ours) {
        Region region = ours.region();
        Suite.requireSame("there is a surface", VoxelVolume.MIXED, ours.uniformId());
        for (int z = region.minZ(); z < region.maxZ(); z++) {
            for (int x = region.minX(); x < region.maxX(); x++) {
                for (int y = region.minY() + 1; y < region.maxY() - 1; y++) {
                    int id = ours.get(x, y, z);
                    Suite.requireSame(
                            "the cells",
                            true,
                            id == theirs.get(x, y, z)
                                    || id == theirs.get(x, y - 1, z)
                                    || id == theirs.get(x, y + 1, z));
                }
            }
        }
    }
}
