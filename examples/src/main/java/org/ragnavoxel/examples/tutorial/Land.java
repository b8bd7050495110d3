package org.ragnavoxel.examples.tutorial;

import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.y;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.worldgen.Grass;
import org.ragnavoxel.worldgen.ProceduralWorld;
import org.ragnavoxel.worldgen.Trees;

/** Endless hills, with oaks on the high ground. */
final class Land {
    static final ProceduralWorld TERRAIN =
            ProceduralWorld.builder(1)
                    .height(noise(1, 200, 5).times(14))
                    .layer(material("turf", 0x587233, MaterialPreset.SOIL), 0.1)
                    .layer(material("soil", 0x6E5238, MaterialPreset.SOIL), 4)
                    .grass(Grass.of(Material.of("grass", 0x64823A)))
                    .scatter(Trees.oak(), 14, y().above(4))
                    .materials(List.of(material("brick", 0xA0624C, MaterialPreset.BRICK)))
                    .build();

    private Land() {}

    /** Returns the point that is some metres above the generated ground. */
    static Vector3d at(double x, double z, double metresUp) {
        return new Vector3d(x, TERRAIN.heightAt(x, z) + metresUp, z);
    }

    static Material material(String name, int colour, MaterialPreset preset) {
        return Material.builder(name).colour(colour).preset(preset).build();
    }
}
