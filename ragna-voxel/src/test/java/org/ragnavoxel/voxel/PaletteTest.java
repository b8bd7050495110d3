package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import org.junit.jupiter.api.Test;

class PaletteTest {
    private static final Material ROCK = Material.of("rock", 0x808080);
    private static final Material TURF = Material.of("turf", 0x408020);

    @Test
    void palettesAreEqualIfEachIdHasAnEqualMaterial() {
        Palette palette = Palette.of(ROCK, TURF);
        Palette again = Palette.of(ROCK).with(Material.of("turf", 0x408020));
        assertEquals(palette, again);
        assertEquals(palette.hashCode(), again.hashCode());
        assertNotEquals(palette, Palette.of(TURF, ROCK));
        assertNotEquals(palette, Palette.of(ROCK));
        assertNotEquals(palette, Palette.of(ROCK, TURF.toBuilder("turf").density(9).build()));
    }
}
