package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.internal.palette.AppearanceCodec;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;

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
    void aModelsColoursTakeTheNearestPresetAndKeepItThroughAFile(@TempDir Path folder)
            throws IOException {
        Palette art = Palette.of(Material.of("dark", 0x704820), Material.of("grey", 0x9090A0));
        var cells =
                new VolumeBuilder(art, Region.cube(0, 0, 0, 0, 8)).set(0, 0, 0, 1).set(1, 0, 0, 2);
        Model model =
                Model.of(cells.build())
                        .withPresets(
                                Map.of(
                                        0x906030,
                                        MaterialPreset.WOOD,
                                        0x808080,
                                        MaterialPreset.STEEL));
        assertEquals(
                art.material(1).toBuilder("dark").preset(MaterialPreset.WOOD).build(),
                model.palette().material(model.flatten(0).get(0, 0, 0)));
        assertEquals(
                MaterialPreset.STEEL.strength(),
                model.materials().getLast().strength().orElseThrow());

        VoxFile.write(model, folder.resolve("a.vox"));
        assertEquals(model.materials(), VoxFile.read(folder.resolve("a.vox")).materials());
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
