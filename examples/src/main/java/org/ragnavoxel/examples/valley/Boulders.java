package org.ragnavoxel.examples.valley;

import org.joml.Vector3d;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.worldgen.Rocks;

/**
 * Mossy boulders with smaller stones at their feet, for a {@link org.ragnavoxel.terrain.Scatter}.
 */
final class Boulders {
    static final double SPACING_METRES = 21;
    static final double REACH_METRES = 3;

    /** No boulder stands higher than this over the ground at its middle, or lies deeper. */
    static final double HEIGHT_METRES = 1.5;

    private Boulders() {}

    static PrimitiveSet at(ReferenceWorld land, double x, double z, long seed) {
        var random = new Pcg32(seed);
        if (random.nextDouble() < 0.4 || land.coverAt(x, z) == Palette.AIR) {
            return PrimitiveSet.of();
        }
        var centre = new Vector3d(x, land.heightAt(x, z), z);
        // Under a crown it might prop up a felled tree.
        if (land.topAt(x, z) > Math.max(0, centre.y)) {
            return PrimitiveSet.of();
        }
        // On a steep bank it would have rolled away.
        for (int side = 0; side < 4; side++) {
            Vector3d beside = Dice.towards(side / 4.0, 1.5).add(centre);
            if (Math.abs(land.heightAt(beside.x, beside.z) - centre.y) > 1) {
                return PrimitiveSet.of();
            }
        }
        return Rocks.boulder(
                centre,
                random,
                (atX, atZ) ->
                        land.coverAt(atX, atZ) == Palette.AIR
                                ? Double.NaN
                                : land.heightAt(atX, atZ),
                Materials.ROCK,
                Materials.DARK_STONE,
                centre.y > 2 && centre.y < 200 ? Materials.MOSS : Palette.AIR);
    }
}
