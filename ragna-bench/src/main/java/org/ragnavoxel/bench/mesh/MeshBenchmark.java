package org.ragnavoxel.bench.mesh;

import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.ragnavoxel.sections.internal.SectionMesher;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** Meshes a slab of 4 by 1 by 4 sections on one thread, from stored cells to finished quads. */
@State(Scope.Thread)
public class MeshBenchmark {
    static final List<SectionKey> KEYS =
            IntStream.range(0, 16).mapToObj(i -> new SectionKey(0, i & 3, 0, i >> 2)).toList();

    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x4F8F3A),
                    Material.of("soil", 0x6B4F2F),
                    Material.of("rock", 0x808080));

    private static final Region WITH_RIM = new Region(0, -8, -8, -8, 264, 72, 264);

    @Param public Input input = Input.TERRAIN;

    final Mesher mesher = new Mesher(PALETTE);
    final SectionMesher sections = new SectionMesher(PALETTE);
    final PlainMesher plain = new PlainMesher();
    VoxelVolume slab = new VolumeBuilder(PALETTE, WITH_RIM).build();
    List<short[]> dense = List.of();

    @Setup
    public void setUp() {
        slab =
                slab.toBuilder()
                        .map(-8, -8, -8, 264, 72, 264, (x, y, z, _) -> input.at(x, y, z))
                        .build();
        dense = KEYS.stream().map(key -> PlainMesher.cellsOf(input, key)).toList();
    }

    /**
     * The mesher changes to its vector loops once they are compiled, which on two cores can take
     * longer than a quick run warms up. This keeps that change out of the measured time.
     */
    @State(Scope.Thread)
    public static class Compiled {
        private static final long MOST_NANOS = 10_000_000_000L;

        @Setup
        public void warmUp(MeshBenchmark sides) {
            long start = System.nanoTime();
            while (!sides.mesher.isWarm() && System.nanoTime() - start < MOST_NANOS) {
                KEYS.forEach(key -> sides.mesher.mesh(sides.slab, key));
            }
        }
    }

    @Benchmark
    public void ours(Blackhole sink, Compiled compiled) {
        for (SectionKey key : KEYS) {
            sink.consume(mesher.mesh(slab, key));
        }
    }

    /** As games call it, with the volume that light is traced through. */
    @Benchmark
    public void section(Blackhole sink, Compiled compiled) {
        for (SectionKey key : KEYS) {
            sink.consume(sections.mesh(slab, key));
        }
    }

    @Benchmark
    public void plain(Blackhole sink) {
        for (short[] cells : dense) {
            sink.consume(plain.mesh(cells));
        }
    }
}
