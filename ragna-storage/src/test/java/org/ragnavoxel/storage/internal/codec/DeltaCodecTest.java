package org.ragnavoxel.storage.internal.codec;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.PALETTE;

import com.github.luben.zstd.Zstd;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.storage.Samples;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Deltas and values, whose bytes are mutated behind checksums that hold. */
class DeltaCodecTest {
    private static final Chunk BEFORE = Samples.chunk(Samples.at(0), 4, 1);
    private static final Chunk AFTER =
            Samples.with(Samples.with(BEFORE, 30, 31, 30, 0), 60, 60, 60, 2);

    private final Blob whole = new ChunkEncoder().encode(Levels.of(BEFORE));
    private final Blob delta =
            new DeltaEncoder(Levels.of(BEFORE), Levels.of(AFTER))
                    .encode(whole.crc(), Set.of("rock"));

    @Test
    void aDeltaFitsOnlyTheVersionThatItWasMadeFor() throws FormatException {
        Samples.assertSameCells(
                AFTER.voxels(), StoredVoxels.of(List.of(whole, delta)).decode(4, PALETTE));
        assertThrows(FormatException.class, () -> StoredVoxels.of(List.of(whole, delta, delta)));
        assertThrows(FormatException.class, () -> StoredVoxels.of(List.of(delta)));
    }

    @Test
    void aMutatedDeltaIsRefusedOrDecoded() throws FormatException {
        Samples.assertWithstandsMutation(
                delta.bytes(),
                12,
                bytes ->
                        StoredVoxels.of(List.of(whole, Blob.parse(Samples.reseal(bytes))))
                                .levels(PALETTE));
    }

    /** The frame's checksum stops these in a delta, so they are fed to the innermost decoder. */
    @Test
    void mutatedBricksAreRefusedOrHoldOnlyKnownIds() throws FormatException {
        Input in = delta.body(Blob.Kind.DELTA);
        in.i32();
        var ids = new IdMap(IdMap.readNames(in), PALETTE, List.of());
        in.frame();
        in.frame();
        Frames.Frame finest = in.frame();
        byte[] frame =
                Arrays.copyOfRange(delta.bytes(), finest.start(), finest.start() + finest.length());
        Samples.assertWithstandsMutation(
                Zstd.decompress(frame, finest.plainLength()),
                13,
                bytes -> {
                    Map<Integer, List<BlockPatch>> patches = new HashMap<>();
                    Delta.read(
                            new Input(bytes, 0, bytes.length),
                            Layout.of(BEFORE.coord(), 4),
                            ids,
                            patches);
                    Block block = BlockPatch.apply(Block.AIR, patches.get(0));
                    for (int cell = 0; cell < 512; cell++) {
                        assertTrue(
                                block.get(24 + (cell & 7), 24 + ((cell >> 3) & 7), 24 + (cell >> 6))
                                        <= 3);
                    }
                });
    }

    @Test
    void aMutatedValueIsRefusedOrDecoded() throws FormatException {
        Blob value = StoredValue.encode(new ValueKey("herd", Samples.at(3)), 5, new byte[100_000]);
        Samples.assertWithstandsMutation(
                value.bytes(),
                14,
                bytes -> new StoredValue(Blob.parse(Samples.reseal(bytes))).content());
    }
}
