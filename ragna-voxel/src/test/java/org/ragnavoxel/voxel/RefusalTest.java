package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RefusalTest {
    private final Palette palette = Palette.of(Material.of("rock", 0x808080));
    private final VolumeBuilder builder = new VolumeBuilder(palette, Region.cube(0, 0, 0, 0, 8));

    private static void refuses(String cause, Executable call) {
        String message = assertThrows(RuntimeException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void badMaterialsAndPalettes() {
        refuses("blank", () -> Material.builder(" "));
        refuses("no alpha", () -> Material.of("a", 0xFF102030));
        refuses("roughness of a", () -> Material.builder("a").roughness(Float.NaN));
        refuses("named a", () -> Palette.of(Material.of("a", 1), Material.of("a", 2)));
        refuses("named moss", () -> palette.idOf("moss"));
        refuses("air", () -> palette.material(0));
    }

    @Test
    void badRegions() {
        refuses("Y is [3, 11)", () -> Region.cube(0, 0, 3, 0, 8));
        refuses("X is [8, 8)", () -> Region.cube(0, 8, 8, 8, 0));
        refuses("not 17", () -> Region.cube(17, 0, 0, 0, 8));
        refuses("not 8", () -> Region.ofChunk(new ChunkCoord(0, 0, 0), 8));
        refuses("outside the world", () -> new ChunkCoord(1 << 21, 0, 0));
        refuses("outside the world", () -> Units.voxelAt(Double.NaN));
    }

    @Test
    void badFills() {
        refuses("id 2", () -> builder.fill(2));
        refuses("id -1", () -> builder.set(0, 0, 0, -1));
        refuses("id 9", () -> builder.fillHeights((x, z) -> 1, Layers.of(9)));
        refuses("NaN", () -> builder.fillHeights((x, z) -> Double.NaN, Layers.of(1)));
        refuses("NaN", () -> builder.fillBelow(Double.NaN, 1));
        refuses("NaN", () -> builder.fillDensity((x, y, z) -> Double.NaN, 1, 1, 1));
        refuses("maxSlope", () -> builder.fillDensity((x, y, z) -> 1, 0, 1, 1));
        refuses("thicker than 0", () -> Layers.of(1).toppedWith(1, 0));
        refuses("64 columns", () -> builder.fillColumns(new int[3], new byte[64], List.of()));
        refuses("Choice 0", () -> builder.fillColumns(new int[64], new byte[64], List.of()));
    }

    @Test
    void badUsesOfAVolume() {
        VoxelVolume volume = builder.build();
        refuses("(8, 0, 0)", () -> volume.get(8, 0, 0));
        refuses("not a part", () -> volume.slice(Region.cube(0, 8, 0, 0, 8)));
        refuses("not 0", () -> volume.coarsen(1).coarsen(0));
        refuses("level 1", () -> builder.paste(volume.coarsen(1)));
        refuses(
                "another palette",
                () -> new VolumeBuilder(DenseVolume.PALETTE, volume.region()).paste(volume));
    }
}
