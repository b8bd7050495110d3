package org.ragnavoxel.examples.valley;

import org.joml.Vector3d;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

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
        var dice = new Dice(seed);
        var set = PrimitiveSet.builder();
        if (dice.chance(0.4) || land.coverAt(x, z) == Palette.AIR) {
            return set.build();
        }
        var centre = new Vector3d(x, land.heightAt(x, z), z);
        // Under a crown it might prop up a felled tree.
        if (land.topAt(x, z) > Math.max(0, centre.y)) {
            return set.build();
        }
        // On a steep bank it would have rolled away.
        for (int side = 0; side < 4; side++) {
            Vector3d beside = Dice.towards(side / 4.0, 1.5).add(centre);
            if (Math.abs(land.heightAt(beside.x, beside.z) - centre.y) > 1) {
                return set.build();
            }
        }
        double size = dice.between(0.5, 1.3);
        for (int i = 0; i < 3; i++) {
            var edges =
                    new Vector3d(
                                    dice.between(1, 1.6),
                                    dice.between(0.9, 1.3),
                                    dice.between(0.8, 1.2))
                            .mul(size);
            set.add(Primitive.box(centre, edges, dice.tilt(0.8), Materials.ROCK));
        }
        Vector3d stone = Dice.towards(dice.between(0, 1), 1.3 * size).add(centre);
        stone.y = land.heightAt(stone.x, stone.z);
        if (Math.abs(stone.y - centre.y) < 0.8 && land.coverAt(stone.x, stone.z) != Palette.AIR) {
            set.add(
                    Primitive.box(
                            stone,
                            new Vector3d(0.5, 0.4, 0.35).mul(size),
                            dice.tilt(0.8),
                            Materials.DARK_STONE));
        }
        if (centre.y > 2 && centre.y < 200) {
            Vector3d patch =
                    Dice.towards(dice.between(0, 1), 0.5 * size).add(centre).add(0, 0.5 * size, 0);
            set.add(
                    Primitive.sphere(patch, 0.3 * size, Materials.MOSS)
                            .withGrain(Grain.BRICK)
                            .fringed(0)
                            .withPriority(Priority.PAINT_ONLY));
        }
        return set.build();
    }
}
