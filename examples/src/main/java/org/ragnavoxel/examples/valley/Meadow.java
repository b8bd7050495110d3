package org.ragnavoxel.examples.valley;

import org.ragnavoxel.terrain.Surface;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.worldgen.Grass;

/** Lets the valley's grass and flowers grow on the turf and heath of the reference world. */
record Meadow(Surface surface, double cellMetres, boolean hasStreets) implements Grass.Soil {
    static final Grass PLANTS =
            Grass.of(named("grass"), named("dry grass"))
                    .withFlowers(named("poppy"), named("buttercup"))
                    .withFlowers(named("buttercup"), named("buttercup"))
                    .withFlowers(named("daisy"), named("buttercup"))
                    .withSpikes(named("lupin"));

    @Override
    public int top(int x, int z) {
        return surface.top(x, z);
    }

    @Override
    public boolean isFertile(int x, int z) {
        int id = surface.id(x, z);
        return (id == Materials.TURF || id == Materials.HEATH)
                && !(hasStreets && Village.isPaved(x * cellMetres, z * cellMetres));
    }

    @Override
    public boolean isFirm(int x, int z) {
        return surface.id(x, z) != Palette.AIR;
    }

    private static Material named(String name) {
        return Materials.PALETTE.material(Materials.PALETTE.idOf(name));
    }
}
