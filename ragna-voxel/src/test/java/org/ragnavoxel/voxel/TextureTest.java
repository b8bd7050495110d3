package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.internal.palette.AppearanceCodec;

class TextureTest {
    private static final Texture CHECKS = Texture.of(2, 1, new int[] {0xFF000000, 0xFFFFFF});
    private static final Texture RED = Texture.of(3, 5, (_, _) -> 0xFF0000);

    @Test
    void aMaterialsColourIsTheMeanLightOfItsTextures() {
        Material checked = Material.builder("checked").texture(CHECKS).build();
        assertEquals(0xBCBCBC, checked.colour());
        assertEquals(0, checked.colourVariation());
        assertEquals(checked, checked.toBuilder("checked").build());
        assertEquals(List.of(), checked.toBuilder("plain").colour(0x102030).build().textures());
        assertEquals(
                List.of(CHECKS, CHECKS, RED, CHECKS, CHECKS, CHECKS),
                Material.builder("capped").textures(RED, CHECKS, CHECKS).build().textures());
    }

    @Test
    void texturesAreEqualByPixelsSizeAndFilter() {
        assertEquals(CHECKS, Texture.of(2, 1, (x, _) -> x * 0xFFFFFF));
        assertEquals(0.5, CHECKS.heightMetres());
        assertNotEquals(CHECKS, Texture.of(1, 2, (_, y) -> y * 0xFFFFFF).withSizeMetres(1, 0.5));
        assertNotEquals(CHECKS, CHECKS.withSizeMetres(2, 0.5));
        assertNotEquals(CHECKS, CHECKS.withFilter(Texture.Filter.BLOCKY));
    }

    @Test
    void badTexturesAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> Texture.of(2, 2, new int[3]));
        assertThrows(IllegalArgumentException.class, () -> Texture.of(0, 2, new int[0]));
        assertThrows(IllegalArgumentException.class, () -> Texture.of(4097, 1, (_, _) -> 0));
        assertThrows(IllegalArgumentException.class, () -> RED.withSizeMetres(1, Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> RED.withSizeMetres(0, 1));
        assertThrows(
                IllegalArgumentException.class, () -> Material.builder("a").textures(List.of(RED)));
    }

    @Test
    void lightMaterialsAreLeafyUnlessToldOtherwise() {
        Material leaves = Material.builder("leaves").density(80).build();
        assertTrue(leaves.leafy());
        assertFalse(leaves.toBuilder("stone").density(2000).build().leafy());
        Material foam = leaves.toBuilder("foam").leafy(false).build();
        assertFalse(foam.toBuilder("copy").build().leafy());
        assertTrue(Material.builder("hedge").leafy(true).build().leafy());
    }

    @Test
    void anAppearanceComesBackFromItsBytes() {
        Material leaves = Material.builder("leaves").density(80).build();
        assertEquals(0, AppearanceCodec.encode(Palette.of(leaves)).length);

        Texture blocky = RED.withFilter(Texture.Filter.BLOCKY).withSizeMetres(0.3, 7);
        Palette palette =
                Palette.of(
                        Material.builder("crate").textures(blocky, CHECKS, RED).build(),
                        leaves.toBuilder("foam").leafy(false).build(),
                        leaves);
        List<Material> plain =
                List.of(
                        Material.builder("crate").colourVariation(0).build(),
                        leaves.toBuilder("foam").build(),
                        leaves);
        byte[] bytes = AppearanceCodec.encode(palette);
        assertEquals(palette, AppearanceCodec.decode(plain, bytes));
        bytes[bytes.length / 2]++;
        assertThrows(IllegalArgumentException.class, () -> AppearanceCodec.decode(plain, bytes));
    }
}
