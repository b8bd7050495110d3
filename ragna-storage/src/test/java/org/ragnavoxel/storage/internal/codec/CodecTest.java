package org.ragnavoxel.storage.internal.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.PALETTE;
import static org.ragnavoxel.storage.Samples.assertSameCells;
import static org.ragnavoxel.storage.Samples.mutate;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.storage.Samples;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.TerrainFingerprint;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.internal.storage.Block;

class CodecTest {
    private static final ChunkCoord ZERO = new ChunkCoord(0, 0, 0);

    @Test
    void everyLevelComesBackInEveryPartOfABlock() throws FormatException {
        for (int i = 0; i < 28; i++) {
            Chunk chunk = Samples.chunk(Samples.at(2 * i), i % 7, i);
            Payload payload = Payload.parse(new ChunkEncoder().encode(chunk).bytes());
            for (int level = i % 7; level <= 6; level++) {
                assertSameCells(chunk.atLevel(level), payload.decode(level, PALETTE));
                assertSameCells(chunk.atLevel(level), payload.from(level).decode(level, PALETTE));
            }
        }
    }

    @Test
    void bricksHoldAnyNumberOfIds() throws FormatException {
        var palette =
                Palette.of(
                        IntStream.range(0, 65_535).mapToObj(i -> Material.of("m" + i, 0)).toList());
        var out = new VolumeBuilder(palette, Region.ofChunk(ZERO, 4));
        out.map(
                0,
                0,
                0,
                64,
                64,
                64,
                (x, y, z, _) -> {
                    int count = 1 + Block.brickIndex(x >> 3, y >> 3, z >> 3);
                    return 65_535 - Block.brickIndex(x, y, z) % count;
                });
        Chunk chunk = Chunk.of(out.build());
        assertSameCells(chunk.voxels(), new ChunkEncoder().encode(chunk).decode(4, palette));
    }

    @Test
    void aSliceNamesOnlyItsOwnMaterials() {
        var block = new VolumeBuilder(PALETTE, Region.cube(6, 0, 0, 0, 64)).fill(2);
        block.fillBox(0, 0, 0, 16, 16, 16, 1);
        var chunk = Chunk.of(block.build().slice(Region.ofChunk(ZERO, 6)));
        assertEquals(List.of("rock"), new ChunkEncoder().encode(chunk).materials());
    }

    @Test
    void aSmallEditIsLittleWorkAndAFarRingDecodesLittle() throws FormatException {
        var out = new VolumeBuilder(PALETTE, Region.ofChunk(ZERO, 0));
        out.fillHeights(
                (x, z) -> 8 + Math.sin(x) + Math.sin(1.3 * z), Layers.of(1).toppedWith(2, 0.1));
        Chunk before = Chunk.of(out.build());
        var encoder = new ChunkEncoder();
        Payload first = encoder.encode(before);
        long whole = encoder.compressedBytes();
        assertTrue(first.from(3).bytes().length < first.bytes().length / 15);

        Chunk after =
                before.with(before.voxels().toBuilder().fillSphere(400, 560, 400, 64, 0).build());
        Payload second = encoder.encode(after);
        assertTrue(encoder.compressedBytes() - whole < whole / 5);
        assertArrayEquals(new ChunkEncoder().encode(after).bytes(), second.bytes());
        assertSameCells(after.voxels(), second.decode(0, PALETTE));
    }

    @Test
    void anyFlippedBitAndAnyTruncationIsCaught() {
        byte[] whole = new ChunkEncoder().encode(Samples.chunk(ZERO, 6, 1)).bytes();
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] bytes = whole.clone();
            bytes[bit / 8] = (byte) (bytes[bit / 8] ^ (1 << (bit % 8)));
            assertThrows(FormatException.class, () -> Payload.parse(bytes));
            byte[] cut = Arrays.copyOf(whole, bit / 8);
            assertThrows(FormatException.class, () -> Payload.parse(cut));
        }
    }

    @Test
    void mutationsBehindARightChecksumAreRefusedOrDecodedInBoundedMemory() {
        byte[] whole = new ChunkEncoder().encode(Samples.chunk(ZERO, 2, 1)).bytes();
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        var random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 4000; i++) {
            byte[] bytes = mutate(whole, i % 4 == 0 ? whole.length : 130, random);
            int end = bytes.length - 4;
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(end, Output.crc(bytes, 0, end));
            long allocated = threads.getCurrentThreadAllocatedBytes();
            try {
                Payload payload = Payload.parse(bytes);
                for (int level = payload.finestLevel(); level <= 6; level++) {
                    payload.decode(level, PALETTE);
                }
            } catch (FormatException _) {
                refused++;
            }
            assertTrue(threads.getCurrentThreadAllocatedBytes() - allocated < 4 << 20);
        }
        assertTrue(refused > 3000, "Refused " + refused);
    }

    /** The checksums stop these in a payload, so they are fed to the innermost decoder. */
    @Test
    void aMutatedBlockIsRefusedOrHoldsOnlyKnownIds() throws FormatException {
        var codec = new BlockCodec(Layout.of(ZERO, 6));
        var out = new Output(16);
        var cells = new VolumeBuilder(PALETTE, Region.ofChunk(ZERO, 6));
        cells.map(0, 0, 0, 16, 16, 16, (x, y, z, _) -> (x + y + z) % (1 + x / 8 + 2 * (y / 8)));
        codec.write(cells.build().grid().block(0, 0, 0), out, new BitSet());
        byte[] whole = out.toArray();
        var ids =
                new IdMap(
                        new TreeMap<>(Map.of(1, "rock", 2, "turf", 3, Samples.ICE.name())),
                        PALETTE,
                        List.of());
        var random = new Random(4);
        int refused = 0;
        for (int i = 0; i < 4000; i++) {
            byte[] bytes = mutate(whole, i % 2 == 0 ? whole.length : 64, random);
            try {
                Block block = codec.read(new Input(bytes, 0, bytes.length), ids);
                for (int cell = 0; cell < 4096; cell++) {
                    assertTrue(block.get(cell & 15, (cell >> 4) & 15, cell >> 8) <= 3);
                }
            } catch (FormatException _) {
                refused++;
            }
        }
        assertTrue(refused > 2000 && refused < 4000, "Refused " + refused);
    }

    @Test
    void metadataKeepsTextures() throws FormatException {
        Texture texture = Texture.of(5, 3, (x, y) -> 0x102030 * x + y).withSizeMetres(2, 3);
        WorldMeta world =
                WorldMeta.of(Palette.of(Material.builder("tile").texture(texture).build()));
        assertEquals(world, MetaCodec.decode(MetaCodec.encode(world)));
    }

    @Test
    void mutatedMetadataIsRefusedOrDecoded() throws FormatException {
        WorldMeta world =
                Samples.WORLD
                        .withSizeChunks(1, 2, 3)
                        .withFingerprint(new TerrainFingerprint(List.of(4, -5), true));
        byte[] whole = MetaCodec.encode(world);
        assertEquals(world, MetaCodec.decode(whole));
        var random = new Random(6);
        int refused = 0;
        for (int i = 0; i < 4000; i++) {
            try {
                MetaCodec.decode(mutate(whole, whole.length, random));
            } catch (FormatException _) {
                refused++;
            }
        }
        assertTrue(refused > 1000, "Refused " + refused);
    }
}
