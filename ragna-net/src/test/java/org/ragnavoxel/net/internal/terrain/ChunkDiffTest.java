package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.Edit;

class ChunkDiffTest {
    private static final Palette MANY =
            Palette.of(IntStream.range(1, 20).mapToObj(id -> Material.of("m" + id, id)).toList());

    /** Balls, boxes, noise and single cells, in and around a corner of a chunk. */
    private static VoxelVolume changed(VoxelVolume cells, SplittableRandom random) {
        VolumeBuilder out = cells.toBuilder();
        Region region = cells.region();
        int edge = Math.min(region.sizeX(), 100);
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
            int x = region.minX() + random.nextInt(edge);
            int y = region.minY() + random.nextInt(edge);
            int z = region.minZ() + random.nextInt(edge);
            int id = random.nextInt(4);
            int ids = 2 + random.nextInt(18);
            int size = 1 + random.nextInt(edge / 2);
            int seed = random.nextInt();
            switch (random.nextInt(5)) {
                case 0 -> out.set(x, y, z, id);
                case 1 ->
                        out.fillBox(
                                x - 2 * size,
                                y - 2 * size,
                                z - 2 * size,
                                x + size,
                                y + size,
                                z + size,
                                id);
                case 2 ->
                        out.map(
                                x - size,
                                y,
                                z,
                                x + size,
                                y + 9,
                                z + 9,
                                (i, j, k, _) -> Math.floorMod(Hash.of(seed, i, j, k), ids));
                default -> out.fillSphere(x, y, z, size, id);
            }
        }
        return out.build();
    }

    private static VoxelVolume air(int level) {
        return new VolumeBuilder(MANY, Region.ofChunk(new ChunkCoord(-3, 1, 5), level)).build();
    }

    @Test
    void anyChangeAtAnyLevelIsRebuiltExactly() {
        for (int seed = 0; seed < Integer.getInteger("ragna.diffs", 280); seed++) {
            var random = new SplittableRandom(seed);
            VoxelVolume before = changed(air(seed % 7), random);
            VoxelVolume after = changed(before, random);
            assertEquals(
                    after,
                    ChunkDiff.apply(ChunkDiff.between(before, after), before, before),
                    "Seed " + seed);
        }
    }

    @Test
    void aDigTakesAFractionOfItsPatch() {
        VoxelVolume ground =
                air(0).toBuilder()
                        .fillHeights(
                                (x, z) -> 20 + Math.sin(5 * x) * Math.cos(7 * z) / 4, Layers.of(1))
                        .build();
        VolumeBuilder dug = ground.toBuilder();
        Terrains.ball(-40.3, 20, 88.1, 1, Palette.AIR).rasterise(dug);
        var patch =
                new Edit.Patch(VoxelPatch.builder(MANY, 0).addChanges(ground, dug.build()).build());
        assertTrue(
                4 * ChunkDiff.between(ground, dug.build()).length
                        < Edit.of(patch).toBytes().length);
    }

    @Test
    void damagedDiffsAreRefusedOrHarmless() {
        for (int level : new int[] {0, 6}) {
            VoxelVolume before = air(level);
            List<byte[]> valid =
                    IntStream.range(0, 8)
                            .mapToObj(
                                    seed ->
                                            ChunkDiff.between(
                                                    before,
                                                    changed(before, new SplittableRandom(seed))))
                            .toList();
            int refused =
                    Mutations.check(
                            valid,
                            300,
                            in -> {
                                VoxelVolume cells = ChunkDiff.apply(in.rest(), before, before);
                                var _ = Chunk.of(cells).atLevel(Units.BLOCK_LEVEL);
                            });
            assertTrue(refused > 30);
        }
    }

    @Test
    void damagedOperationsAreRefusedOrHarmless() {
        VoxelVolume before = air(0);
        List<byte[]> valid =
                Stream.of(
                                new Edit.SetVoxel(1, -2, 3, 4),
                                new Edit.FillBox(new Vector3i(-5), new Vector3i(70), 1),
                                new Edit.FillSphere(new Vector3i(9), 20, 0),
                                new Edit.Stamp(
                                        PrimitiveSet.of(
                                                Terrains.ball(1, 2, 3, 0.5, 2)
                                                        .fringed(1)
                                                        .mixed(2, 3, 4),
                                                Primitive.box(new Vector3d(), new Vector3d(1), 0))),
                                new Edit.Patch(
                                        VoxelPatch.builder(MANY, 0)
                                                .addChanges(
                                                        before,
                                                        changed(before, new SplittableRandom(3)))
                                                .build()))
                        .map(
                                operation ->
                                        Packing.unpack(Operations.toBytes(operation, MANY), 1 << 20)
                                                .rest())
                        .toList();
        try (var world = new ChunkStreamer(new Plain(0, 0, MANY), Plain.config())) {
            int refused =
                    Mutations.check(
                            valid,
                            1500,
                            in -> {
                                Edit.Operation read =
                                        Operations.read(
                                                new ByteWriter()
                                                        .unsigned(0)
                                                        .raw(in.rest())
                                                        .toArray(),
                                                MANY);
                                if (Operations.cubicMetres(read) <= 8
                                        && Operations.furthestMetres(read, new Vector3d()) < 200) {
                                    world.submit(Edit.of(read));
                                }
                            });
            assertTrue(refused > 500);
        }
    }
}
