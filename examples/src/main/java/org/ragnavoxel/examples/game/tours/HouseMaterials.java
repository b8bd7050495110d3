package org.ragnavoxel.examples.game.tours;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Texture;

/** What a {@link House} is made of. */
final class HouseMaterials {
    static final Material BRICK =
            Material.builder("house brick")
                    .preset(MaterialPreset.BRICK)
                    .texture(
                            courses(
                                    16, 6, 0xC9BFAE, 0xA04A32, 0x8F3F2C, 0xB05A3A, 0x9A5038,
                                    0x7C3A2C))
                    .build();
    static final Material TILES =
            Material.builder("house tiles")
                    .preset(MaterialPreset.BRICK)
                    .texture(courses(16, 12, 0x30343C, 0x4A525E, 0x555C66, 0x424A56, 0x5C6068))
                    .roughness(0.6f)
                    .build();
    static final Material FOOTING = of("house footing", 0x8D8880, 0.12f, MaterialPreset.CONCRETE);
    static final Material TRIM = of("house trim", 0xD8CDB8, 0.06f, MaterialPreset.BRICK);
    static final Material BEAM = of("house beam", 0x6B4A2C, 0.14f, MaterialPreset.WOOD);
    static final Material PLANK = of("house plank", 0xB48A56, 0.12f, MaterialPreset.WOOD);
    static final Material FRAME = of("house frame", 0xF0ECE2, 0.02f, MaterialPreset.WOOD);
    static final Material SHUTTER = of("house shutter", 0x2F5D4A, 0.06f, MaterialPreset.WOOD);
    static final Material GLASS =
            Material.builder("house glass")
                    .preset(MaterialPreset.GLASS)
                    .colour(0xB8DCE8)
                    .colourVariation(0)
                    .roughness(0.05f)
                    .kind(Material.Kind.TRANSLUCENT)
                    .build();

    private static final int UNITS_ALONG = 8;

    private HouseMaterials() {}

    static Palette addedTo(Palette palette) {
        return palette.with(BRICK, TILES, FOOTING, TRIM, BEAM, PLANK, FRAME, SHUTTER, GLASS);
    }

    private static Material of(String name, int colour, float variation, MaterialPreset preset) {
        return Material.builder(name)
                .preset(preset)
                .colour(colour)
                .colourVariation(variation)
                .build();
    }

    /** Lays staggered units of a size in voxels, with a joint of one voxel. */
    private static Texture courses(int length, int height, int joint, int... colours) {
        int width = UNITS_ALONG * length;
        int rows = 2 * UNITS_ALONG * height;
        return Texture.of(
                        width,
                        rows,
                        (x, y) -> {
                            int along = (x + y / height % 2 * length / 2) % width;
                            int unit = Hash.of(along / length, y / height);
                            return along % length == 0 || y % height == 0
                                    ? joint
                                    : colours[Math.floorMod(unit, colours.length)];
                        })
                .withSizeMetres(width / 64.0, rows / 64.0)
                .withFilter(Texture.Filter.BLOCKY);
    }
}
