package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class VoxelVolumeTest {
    @Property(tries = 60, seed = "1")
    void holdsWhatADenseArrayHolds(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(DenseVolume.randomRegion(random));
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);
        model.assertMatches(builder.build());
    }

    @Property(tries = 25, seed = "2")
    void aBuiltVolumeOutlivesLaterChanges(@ForAll long seed) {
        var random = new Random(seed);
        var model = new DenseVolume(DenseVolume.randomRegion(random));
        var builder = new VolumeBuilder(PALETTE, model.region);
        model.scribble(builder, random);
        VoxelVolume first = builder.build();

        new DenseVolume(model.region).scribble(builder, random);
        var _ = builder.build();
        model.assertMatches(first);

        VolumeBuilder copy = first.toBuilder();
        model.scribble(copy, random);
        model.assertMatches(copy.build());
    }

    @Property(tries = 40, seed = "3")
    void pastesASliceOverWhatWasThere(@ForAll long seed) {
        var random = new Random(seed);
        var source = new DenseVolume(Region.cube(0, -64, -64, -64, 128));
        var sourceBuilder = new VolumeBuilder(PALETTE, source.region);
        source.scribble(sourceBuilder, random);
        int corner = -8 * random.nextInt(9);
        Region part = Region.cube(0, corner, -64, corner, 8 * random.nextInt(1, 9));

        var target = new DenseVolume(Region.cube(0, -40, -72, -80, 96));
        var builder = new VolumeBuilder(PALETTE, target.region);
        target.scribble(builder, random);
        builder.paste(sourceBuilder.build().slice(part));
        part.cells().forEach((x, y, z) -> target.set(x, y, z, source.get(x, y, z)));
        target.assertMatches(builder.build());
    }

    @Test
    void aChangedCopySharesTheBlocksThatItLeavesAlone() {
        VoxelVolume before =
                new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 128)).fillBelow(0.3, 1).build();
        VoxelVolume after = before.toBuilder().set(3, 3, 3, 2).build();
        assertNotSame(before.grid().block(0, 0, 0), after.grid().block(0, 0, 0));
        assertSame(before.grid().block(1, 0, 0), after.grid().block(1, 0, 0));
    }

    @Test
    void memoryFollowsTheSurface() {
        Region chunk = Region.ofChunk(new ChunkCoord(-1, 0, 2), 0);
        var builder = new VolumeBuilder(PALETTE, chunk).fill(1);
        assertTrue(builder.build().bytes() <= 16 * 1024);

        builder.fill(0).fillHeights((x, z) -> 8 + Math.sin(x / 3) + Math.cos(z / 2), Layers.of(1));
        assertTrue(builder.build().bytes() < 2 * 1024 * 1024);
    }

    @Test
    void cellsPaintedBackToOneIdTakeNoMemory() {
        var builder = new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 64)).fill(2);
        long uniformBytes = builder.build().bytes();
        assertEquals(uniformBytes, builder.set(1, 2, 3, 5).set(1, 2, 3, 2).build().bytes());
    }

    @Test
    void aMaterialIsCopiedWholeAndFoundOnlyIfEqual() {
        Material glass =
                Material.builder("glass")
                        .colour(1)
                        .colourVariation(0.2f)
                        .roughness(0.3f)
                        .metalness(0.4f)
                        .emission(5)
                        .density(6)
                        .kind(Material.Kind.TRANSLUCENT)
                        .build();
        Palette palette = Palette.of(glass.toBuilder("other").build(), glass);
        assertEquals(2, palette.idOf(glass.toBuilder("glass").build()));
        assertThrows(
                IllegalArgumentException.class,
                () -> palette.idOf(glass.toBuilder("glass").colour(2).build()));
    }
}
