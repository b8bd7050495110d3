package org.ragnavoxel.examples.valley;

import java.util.List;
import java.util.stream.Stream;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;

/** The valley's voxel ids: those of the reference world, and its own after them. */
public final class Materials {
    /** Saves hold ids, so a new material goes at the end. */
    public static final Palette PALETTE =
            ReferenceWorld.PALETTE.with(
                    matt("stone", 0x9A9488, 0.14f, 2400, MaterialPreset.STONE),
                    matt("wood", 0x9A7146, 0.16f, 600, MaterialPreset.WOOD),
                    matt("brick", 0x96503A, 0.18f, 1900, MaterialPreset.BRICK),
                    Material.builder("glass")
                            .colour(0xCFE6EC)
                            .colourVariation(0)
                            .roughness(0.05f)
                            .preset(MaterialPreset.GLASS)
                            .kind(Material.Kind.TRANSLUCENT)
                            .build(),
                    glowing("lamp", 0xFFC27A, 12),
                    matt("red paint", 0xB8322A, 0.05f, 1500, MaterialPreset.BRICK),
                    matt("yellow paint", 0xDDB230, 0.05f, 1500, MaterialPreset.BRICK),
                    matt("green paint", 0x3C8F4E, 0.05f, 1500, MaterialPreset.BRICK),
                    matt("blue paint", 0x2F5FB0, 0.05f, 1500, MaterialPreset.BRICK),
                    matt("white paint", 0xE2DFD6, 0.05f, 1500, MaterialPreset.BRICK),
                    matt("dark stone", 0x7C776E, 0.16f, 2400, MaterialPreset.STONE),
                    matt("warm stone", 0xA1917A, 0.14f, 2400, MaterialPreset.STONE),
                    matt("moss", 0x55692F, 0.25f, 2400, MaterialPreset.STONE),
                    matt("grass", 0x64823A, 0.25f, 40),
                    matt("dry grass", 0x8C9148, 0.25f, 40),
                    matt("poppy", 0xC4362B, 0.15f, 40),
                    matt("buttercup", 0xE0BC2E, 0.12f, 40),
                    matt("daisy", 0xE6E3D8, 0.06f, 40),
                    matt("lupin", 0x6F5BBE, 0.2f, 40),
                    matt("blossom", 0xDDA5B6, 0.18f, 80),
                    matt("copper leaves", 0x8F4230, 0.25f, 80),
                    glowing("blue crystal", 0x4CB8FF, 0.7f),
                    glowing("violet crystal", 0xB06CFF, 0.7f),
                    glowing("green crystal", 0x4CF0A0, 0.7f),
                    glowing("amber crystal", 0xFFA83C, 0.7f),
                    glowing("rose crystal", 0xFF6C96, 0.7f));

    /** One for each cluster, in the order of {@link Valley#crystals}. */
    static final List<Integer> CRYSTALS =
            ids("blue crystal", "violet crystal", "green crystal", "amber crystal", "rose crystal");

    static final int ROCK = id("rock");
    static final int TURF = id("turf");
    static final int HEATH = id("heath");
    static final int WOOD = id("wood");
    static final int BARK = id("bark");
    static final int DARK_STONE = id("dark stone");
    static final int MOSS = id("moss");
    static final int GRASS = id("grass");
    static final List<Integer> MASONRY = ids("stone", "stone", "warm stone", "dark stone");
    static final List<Integer> PETALS = ids("poppy", "buttercup", "daisy", "lupin");
    static final List<Integer> FOLIAGE =
            ids("blossom", "oak leaves", "copper leaves", "blossom", "maple leaves");

    private Materials() {}

    private static Material matt(
            String name, int colour, float variation, float density, MaterialPreset preset) {
        return matt(name, colour, variation, density).toBuilder(name)
                .preset(preset)
                .density(density)
                .build();
    }

    private static Material matt(String name, int colour, float variation, float density) {
        return Material.builder(name)
                .colour(colour)
                .colourVariation(variation)
                .density(density)
                .build();
    }

    private static Material glowing(String name, int colour, float emission) {
        return Material.builder(name)
                .colour(colour)
                .roughness(0.25f)
                .emission(emission)
                .preset(MaterialPreset.STONE)
                .build();
    }

    private static int id(String name) {
        return PALETTE.idOf(name);
    }

    private static List<Integer> ids(String... names) {
        return Stream.of(names).map(Materials::id).toList();
    }
}
