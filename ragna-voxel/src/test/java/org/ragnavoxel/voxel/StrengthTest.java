package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.internal.palette.AppearanceCodec;

class StrengthTest {
    @Test
    void strengthFrictionAndFlowSurviveCopiesAndBytes() {
        List<Material> whole = new ArrayList<>();
        List<Material> plain = new ArrayList<>();
        for (MaterialPreset preset : MaterialPreset.values()) {
            whole.add(Material.builder(preset.name()).preset(preset).build());
            plain.add(Material.builder(preset.name()).density(preset.density()).build());
        }
        Material.Builder water = Material.builder("water").kind(Material.Kind.LIQUID);
        plain.add(water.build());
        whole.add(water.flowing(true).build());

        whole.forEach(each -> assertEquals(each, each.toBuilder(each.name()).build()));
        Palette palette = Palette.of(whole);
        assertEquals(palette, AppearanceCodec.decode(plain, AppearanceCodec.encode(palette)));
        assertTrue(whole.getLast().flowing());
    }

    @Test
    void byDefaultNothingHasStrengthOrFlows() {
        assertTrue(Material.of("rock", 0).strength().isEmpty());
        assertFalse(Material.builder("rock").flowing(true).build().flowing());
        assertThrows(
                IllegalArgumentException.class,
                () -> MaterialPreset.WOOD.strength().times(Float.NaN));
    }
}
