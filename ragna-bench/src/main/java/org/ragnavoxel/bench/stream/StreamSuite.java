package org.ragnavoxel.bench.stream;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Viewpoint;

/** Settles the reference world at its spawn point, with the default rings. */
public final class StreamSuite implements Suite {
    /** A flight at 50 m/s sweeps the first ring over so many columns of voxels a second. */
    private static final double FLIGHT_COLUMNS = 16e6;

    /** Makes the suite. */
    public StreamSuite() {}

    @Override
    public void check() {
        var world = new ReferenceWorld(1);
        var tiny =
                StreamingConfig.builder()
                        .rings(0, 0, 10, 10)
                        .viewDistanceMetres(10)
                        .cellPixels(64)
                        .build();
        Settling plan = Settling.run(world, tiny, new Vector3d(0, world.heightAt(0, 0) + 55, 0));
        Suite.requireSame("there are meshes", false, plan.quads().isEmpty());
        new BareLoop(world, plan).run();
    }

    @Override
    public void measure(Report report, boolean quick) {
        Vector3dc eye = new ReferenceWorld(1).spawn();
        // This run also warms up the code that both sides share.
        Settling plan = Settling.run(new ReferenceWorld(1), StreamingConfig.defaults(), eye);
        int rounds = quick ? 4 : 8;
        double[] streamer = new double[rounds];
        double[] bare = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            System.gc();
            bare[round] = new BareLoop(new ReferenceWorld(1), plan).run();
            System.gc();
            Settling run = Settling.run(new ReferenceWorld(1), StreamingConfig.defaults(), eye);
            Suite.requireSame("the meshes", plan.quads(), run.quads());
            streamer[round] = run.seconds();
        }
        report.add(
                "stream.efficiency",
                "s to settle",
                least(streamer),
                "bare loop",
                least(bare),
                0.85);
        measureGeneration(report, eye, rounds);
    }

    /** Times one core on the chunks of the first ring, trees and caves included. */
    private static void measureGeneration(Report report, Vector3dc eye, int rounds) {
        TerrainSource world = new ReferenceWorld(1);
        List<Region> parts = firstRing(world, eye);
        double columns =
                parts.stream().map(part -> List.of(part.minX(), part.minZ())).distinct().count()
                        * (double) parts.getFirst().sizeX()
                        * parts.getFirst().sizeZ();
        double voxels = seconds(rounds, parts, part -> BareLoop.generate(world, part));
        report.add(
                "stream.columns",
                "ns a column",
                1e9 * voxels / columns,
                "a flight's need",
                1e9 / FLIGHT_COLUMNS,
                1);
        report.note(
                String.format(
                        Locale.ROOT,
                        "One core generates %.1f million columns of level 0 a second.",
                        columns / voxels / 1e6));

        int level = Units.BRICK_LEVEL;
        List<Region> chunks = parts.stream().map(part -> chunkOf(part, level)).distinct().toList();
        double direct = seconds(rounds, chunks, chunk -> BareLoop.generate(world, chunk));
        double coarsened =
                seconds(rounds, parts, part -> BareLoop.generate(world, part).coarsen(level));
        report.add(
                "stream.coarse",
                "ms a chunk",
                1e3 * direct / chunks.size(),
                "level 0, coarsened",
                1e3 * coarsened / chunks.size());
    }

    /** Returns the parts of the default first ring's chunks that are not uniform. */
    private static List<Region> firstRing(TerrainSource world, Vector3dc eye) {
        StreamingConfig config = StreamingConfig.defaults();
        double radius = config.voxelRadiusMetres();
        var focus = new Viewpoint(0, 0);
        focus.moveTo(eye, 0);
        List<Region> parts = new ArrayList<>();
        int edge = Units.CHUNK_METRES;
        VoxelBoxes.around(eye, radius)
                .touched(Units.CHUNK_LEVEL)
                .forEach(
                        (x, y, z) -> {
                            Region chunk = Region.ofChunk(new ChunkCoord(x, y, z), 0);
                            double height = Math.abs(eye.y() - (y + 0.5) * edge) - edge / 2.0;
                            if (focus.distanceToColumn(x * edge, z * edge, edge) < radius
                                    && height <= config.voxelHeightMetres()
                                    && world.classify(chunk) == VoxelVolume.MIXED) {
                                parts.addAll(VoxelBoxes.uprightParts(chunk));
                            }
                        });
        return parts;
    }

    private static Region chunkOf(Region part, int level) {
        return Region.ofChunk(ChunkCoord.ofVoxel(part.minX(), part.minY(), part.minZ()), level);
    }

    private static double seconds(int rounds, List<Region> regions, Consumer<Region> work) {
        double[] times = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            long start = System.nanoTime();
            regions.forEach(work);
            times[round] = (System.nanoTime() - start) * 1e-9;
        }
        return least(times);
    }

    private static double least(double[] times) {
        return Arrays.stream(times).min().orElseThrow();
    }
}
