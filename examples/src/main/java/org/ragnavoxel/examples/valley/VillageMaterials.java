package org.ragnavoxel.examples.valley;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Texture;

/** What the village is built of. Its bricks, boards and tiles are textures, and cost no voxels. */
final class VillageMaterials {
    /** Saves hold ids, so a new material goes at the end. */
    static final Palette PALETTE =
            Materials.PALETTE.with(
                    laid("brickwork", MaterialPreset.BRICK, courses(0xA45238, 0xB4A898, 16, 8)),
                    laid("masonry", MaterialPreset.STONE, courses(0x9C968A, 0x68645C, 32, 16)),
                    laid("cobbles", MaterialPreset.STONE, courses(0x948C80, 0x5C564C, 16, 16)),
                    laid("boards", MaterialPreset.WOOD, courses(0xA87C4C, 0x48321C, 64, 16)),
                    laid("red tiles", MaterialPreset.PLASTER, courses(0xB4583A, 0x6C3020, 16, 64)),
                    laid("slates", MaterialPreset.PLASTER, courses(0x68707C, 0x383C44, 16, 64)),
                    plain("beam", MaterialPreset.WOOD, 0x54381F),
                    plain("whitewash", MaterialPreset.BRICK, 0xE4DCC8),
                    plain("ochre wash", MaterialPreset.BRICK, 0xDCB468),
                    plain("rose wash", MaterialPreset.BRICK, 0xD49C88),
                    plain("shutter", MaterialPreset.WOOD, 0x3C6C5C),
                    Material.builder("embers").colour(0xFF6A1C).emission(6).build());

    static final int BRICKWORK = PALETTE.idOf("brickwork");
    static final int MASONRY = PALETTE.idOf("masonry");
    static final int COBBLES = PALETTE.idOf("cobbles");
    static final int BOARDS = PALETTE.idOf("boards");
    static final int RED_TILES = PALETTE.idOf("red tiles");
    static final int SLATES = PALETTE.idOf("slates");
    static final int BEAM = PALETTE.idOf("beam");
    static final int WHITEWASH = PALETTE.idOf("whitewash");
    static final int OCHRE_WASH = PALETTE.idOf("ochre wash");
    static final int ROSE_WASH = PALETTE.idOf("rose wash");
    static final int SHUTTER = PALETTE.idOf("shutter");
    static final int EMBERS = PALETTE.idOf("embers");
    static final int GLASS = PALETTE.idOf("glass");
    static final int SOIL = PALETTE.idOf("soil");
    static final int WATER = PALETTE.idOf("water");
    static final int WHITE_PAINT = PALETTE.idOf("white paint");
    static final int RED_PAINT = PALETTE.idOf("red paint");

    private static final int PIXELS = 64;

    private VillageMaterials() {}

    private static Material plain(String name, MaterialPreset preset, int colour) {
        return Material.builder(name).colour(colour).colourVariation(0.06f).preset(preset).build();
    }

    private static Material laid(String name, MaterialPreset preset, Texture texture) {
        return Material.builder(name).texture(texture).preset(preset).build();
    }

    /** Returns a square metre of blocks of a size in pixels, each row half a block further on. */
    private static Texture courses(int colour, int joint, int length, int height) {
        return Texture.of(
                PIXELS,
                PIXELS,
                (x, y) -> {
                    int along = (x + y / height % 2 * length / 2) % PIXELS;
                    int wear = Hash.of(colour, along / length, y / height) & 7;
                    return along % length == 0 || y % height == 0
                            ? joint
                            : colour - 0x050404 * wear;
                });
    }
}
