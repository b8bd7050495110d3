package org.ragnavoxel.terrain;

import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;

/** What the reference world is made of. */
final class Materials {
    static final Palette PALETTE =
            Palette.of(
                    solid("rock", 0x77736E, 0.15f, 2600, MaterialPreset.STONE),
                    solid("soil", 0x5E452F, 0.2f, 1500, MaterialPreset.SOIL),
                    solid("turf", 0x587233, 0.22f, 1300, MaterialPreset.SOIL),
                    solid("sand", 0xBFAB82, 0.09f, 1600, MaterialPreset.SAND),
                    solid("snow", 0xE6EAEF, 0.03f, 400, MaterialPreset.SNOW),
                    Material.builder("water")
                            .colour(0x1F6F8C)
                            .colourVariation(0)
                            .roughness(0.05f)
                            .density(1000)
                            .kind(Material.Kind.LIQUID)
                            .flowing(true)
                            .build(),
                    solid("sandstone", 0x8C8170, 0.16f, 2300, MaterialPreset.STONE),
                    solid("heath", 0x6E7042, 0.22f, 1300, MaterialPreset.SOIL),
                    solid("bark", 0x5A4634, 0.3f, 700, MaterialPreset.WOOD),
                    solid("birch bark", 0xC4BFB1, 0.3f, 650, MaterialPreset.WOOD),
                    solid("oak leaves", 0x43632A, 0.25f, 80),
                    solid("beech leaves", 0x53742C, 0.25f, 80),
                    solid("birch leaves", 0x6F8635, 0.25f, 80),
                    solid("maple leaves", 0x9C6E2C, 0.25f, 80),
                    solid("spruce needles", 0x2F4B30, 0.25f, 120),
                    solid("fir needles", 0x385A2C, 0.25f, 120));

    static final int ROCK = PALETTE.idOf("rock");
    static final int SOIL = PALETTE.idOf("soil");
    static final int TURF = PALETTE.idOf("turf");
    static final int WATER = PALETTE.idOf("water");

    private Materials() {}

    private static Material solid(
            String name, int colour, float variation, float density, MaterialPreset preset) {
        return solid(name, colour, variation, density).toBuilder(name)
                .preset(preset)
                .density(density)
                .build();
    }

    private static Material solid(String name, int colour, float variation, float density) {
        return Material.builder(name)
                .colour(colour)
                .colourVariation(variation)
                .density(density)
                .build();
    }
}
