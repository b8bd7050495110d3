package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.BlockWriter;
import org.ragnavoxel.voxel.internal.storage.CellBuffer;

/** Volumes as values: equality, bytes, views by block, and the differences between two. */
class VolumeDataTest {
    private static final Palette PALETTE =
            Palette.of(IntStream.range(0, 700).mapToObj(i -> Material.of("m" + i, i)).toList());

    /** It has a whole block, and parts of others on both sides of zero. */
    private static final Region REGION = new Region(0, -16, -64, 0, 72, 8, 64);

    private static VolumeBuilder scribble(VolumeBuilder out, Random random) {
        for (int i = 0; i < 6; i++) {
            int x = random.nextInt(-16, 72);
            int y = random.nextInt(-64, 8);
            int z = random.nextInt(64);
            int id = random.nextInt(4);
            int ids = random.nextBoolean() ? 3 : PALETTE.size();
            var _ =
                    switch (random.nextInt(4)) {
                        case 0 -> out.fillSphere(x, y, z, random.nextInt(30), id);
                        case 1 -> out.fillBox(-99, -99, -99, 99, y, 99, id);
                        case 2 -> out.set(x, y, z, id);
                        default ->
                                out.map(
                                        x,
                                        y,
                                        z,
                                        x + 20,
                                        y + 20,
                                        z + 20,
                                        (_, _, _, _) -> random.nextInt(ids));
                    };
        }
        return out;
    }

    private static VoxelVolume random(Random random) {
        return scribble(new VolumeBuilder(PALETTE, REGION), random).build();
    }

    private static VoxelVolume cellByCell(CellMapper ids) {
        var out = new VolumeBuilder(PALETTE, REGION).fill(9);
        REGION.cells().forEach((x, y, z) -> out.set(x, y, z, ids.map(x, y, z, 0)));
        return out.build();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void volumesAreEqualByTheirCellsHoweverTheyWereMade(long seed) {
        VoxelVolume volume = random(new Random(seed));
        VoxelVolume twin = cellByCell((x, y, z, _) -> volume.get(x, y, z));
        assertEquals(volume, twin);
        assertEquals(volume.hashCode(), twin.hashCode());
        VoxelVolume other = twin.toBuilder().set(71, 7, 63, twin.get(71, 7, 63) ^ 1).build();
        assertNotEquals(volume, other);
        assertNotEquals(volume.hashCode(), other.hashCode());

        // The blocks under a slice go on past it.
        Region part = new Region(0, -16, -64, 0, 72, 8, 56);
        assertEquals(volume.slice(part), other.slice(part));
        assertEquals(volume.slice(part).hashCode(), other.slice(part).hashCode());
        assertNotEquals(volume, volume.slice(part));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void bytesGiveTheSameMaterialsInAnyPalette(long seed) {
        VoxelVolume volume = random(new Random(seed));
        assertEquals(volume, VoxelVolume.fromBytes(volume.toBytes(), PALETTE));
        var reversed = Palette.of(PALETTE.materials().reversed());
        VoxelVolume read = VoxelVolume.fromBytes(volume.toBytes(), reversed);
        REGION.cells()
                .forEach(
                        (x, y, z) ->
                                assertEquals(
                                        (PALETTE.size() - volume.get(x, y, z)) % PALETTE.size(),
                                        read.get(x, y, z)));
    }

    private static VoxelVolume pinned() {
        return new VolumeBuilder(PALETTE, new Region(1, -64, 0, 0, 16, 64, 64))
                .fillBox(-64, 0, 0, 0, 64, 64, 2)
                .fillBox(0, 0, 0, 16, 3, 8, 1)
                .set(9, 9, 9, 3)
                .build();
    }

    @Test
    void releasedBytesStayReadable() {
        String hex =
                "56ab0163ac67600870706066ca3564ca3560ca35626264606064646260e86704d28c8cff710006220135ccf0606462f264000098867e81";
        assertEquals(pinned(), VoxelVolume.fromBytes(HexFormat.of().parseHex(hex), PALETTE));
    }

    @Test
    void aMissingMaterialIsNamed() {
        var palette = Palette.of(Material.of("m0", 0), Material.of("m1", 0));
        String message =
                assertThrows(
                                IllegalArgumentException.class,
                                () -> VoxelVolume.fromBytes(pinned().toBytes(), palette))
                        .getMessage();
        assertTrue(message.contains("m2"), message);
    }

    @Test
    void damagedBytesAreRefusedOrReadEvenWithARightChecksum() {
        var random = new Random(1);
        byte[] small =
                new VolumeBuilder(PALETTE, REGION)
                        .set(1, 2, 3, 4)
                        .set(-9, -9, 9, 1)
                        .build()
                        .toBytes();
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            byte[] bytes = i % 2 == 0 ? small.clone() : pinned().toBytes();
            bytes[random.nextInt(bytes.length - 4)] ^= (byte) random.nextInt(1, 256);
            assertThrows(
                    IllegalArgumentException.class, () -> VoxelVolume.fromBytes(bytes, PALETTE));
            var crc = new CRC32C();
            crc.update(bytes, 0, bytes.length - 4);
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(bytes.length - 4, (int) crc.getValue());
            try {
                var _ = VoxelVolume.fromBytes(bytes, PALETTE);
            } catch (IllegalArgumentException _) {
                refused++;
            }
        }
        assertTrue(refused > 1500, "refused " + refused);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aPatchSetsJustWhatChangedAndARevertJustWhatStayed(long seed) {
        var random = new Random(seed);
        VoxelVolume first = random(random);
        VoxelVolume second = scribble(first.toBuilder(), random).build();
        VoxelVolume third = scribble(second.toBuilder(), random).build();
        VoxelVolume other = random(random);

        VolumeBuilder patched = other.toBuilder();
        VoxelPatch.builder(PALETTE, 0).addChanges(first, second).build().applyTo(patched);
        assertEquals(
                cellByCell(
                        (x, y, z, _) ->
                                (first.get(x, y, z) != second.get(x, y, z) ? second : other)
                                        .get(x, y, z)),
                patched.build());

        var changes = BlockChanges.between(first.grid(), second.grid());
        VoxelVolume reverted = third.with(changes.revert(third.grid(), new int[0]));
        assertEquals(
                cellByCell(
                        (x, y, z, _) ->
                                (third.get(x, y, z) == second.get(x, y, z) ? first : third)
                                        .get(x, y, z)),
                reverted);

        // The change from the second to the third is someone else's.
        VoxelVolume fourth = scribble(third.toBuilder(), random).build();
        var both = changes.then(BlockChanges.between(third.grid(), fourth.grid()));
        assertEquals(reverted, fourth.with(both.revert(fourth.grid(), new int[0])));
    }

    @Test
    void viewsByBlockAgreeWithSingleCells() {
        VoxelVolume volume = random(new Random(5));
        int[] ids = new int[512];
        assertEquals(6, volume.blocks().size());
        for (VoxelBlock block : volume.blocks()) {
            Region region = block.region();
            assertEquals(volume.slice(region).uniformId(), block.uniformId());
            int[] counts = new int[PALETTE.size()];
            region.cells()
                    .forEach(
                            (x, y, z) -> {
                                int id = volume.get(x, y, z);
                                counts[id]++;
                                assertEquals(id, block.get(x, y, z));
                                if ((x + y + z) % 11 == 0) {
                                    block.readBrick(x, y, z, ids);
                                    assertEquals(id, ids[64 * (y & 7) + 8 * (z & 7) + (x & 7)]);
                                    assertEquals(
                                            volume.slice(Region.cube(0, x & -8, y & -8, z & -8, 8))
                                                    .uniformId(),
                                            block.brickId(x, y, z));
                                }
                            });
            for (int id = 0; id < 20; id++) {
                assertEquals(counts[id], block.count(id));
                assertEquals(counts[id] > 0, block.contains(id));
            }
        }
        assertThrows(
                IndexOutOfBoundsException.class, () -> volume.blockAround(0, 0, 0).get(-1, 0, 0));
    }

    @Test
    void bufferedCellsAgreeWithABuilder() {
        var random = new Random(1);
        VolumeBuilder model = random(random).toBuilder();
        var buffer = new CellBuffer(model.grid().pack(0, -1, 0));
        var writer = new BlockWriter();
        for (int round = 0; round < 12; round++) {
            for (int i = 0; i < 4 << round; i++) {
                int x = random.nextInt(64);
                int y = random.nextInt(-64, 0);
                int z = random.nextInt(64);
                int id = random.nextInt(round % 3 == 0 ? PALETTE.size() : 2);
                int before = buffer.get(x, y, z);
                int last = buffer.set(x, y, z, id, writer);
                assertEquals(before, last == VoxelVolume.MIXED ? buffer.base().get(x, y, z) : last);
                assertEquals(id, buffer.get(x, y, z));
                model.set(x, y, z, id);
            }
            VolumeBuilder built = model.build().toBuilder();
            built.grid().put(0, -1, 0, buffer.build(writer));
            assertEquals(model.build(), built.build());
        }
    }

    @Test
    void mappingGivesEachCellWhatTheFunctionReturns() {
        VoxelVolume volume = random(new Random(7));
        CellMapper function = (x, y, z, id) -> y > -30 ? (x * x + 3 * z + id) % 700 : id & z & 1;
        assertEquals(
                cellByCell(
                        (x, y, z, _) ->
                                x >= -3 && y < 5 && z >= 9
                                        ? function.map(x, y, z, volume.get(x, y, z))
                                        : volume.get(x, y, z)),
                volume.toBuilder().map(-3, -99, 9, 99, 5, 99, function).build());
    }
}
