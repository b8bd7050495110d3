package org.ragnavoxel.worldgen;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.voxel.HeightFunction;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/** Boulders of 1 to 2 m, half sunk in the ground, with a smaller stone beside each. */
public final class Rocks {
    private static final Prop.Size SIZE = new Prop.Size(2.1, 1.6, 1);

    private Rocks() {}

    /** Returns bare boulders of one material. */
    public static Prop boulders(Material rock) {
        return of(List.of(rock), site -> at(site, site.id(rock), site.id(rock), Palette.AIR));
    }

    /** Returns boulders with a patch of moss, and stones of their own material. */
    public static Prop boulders(Material rock, Material stone, Material moss) {
        return of(
                List.of(rock, stone, moss),
                site -> at(site, site.id(rock), site.id(stone), site.id(moss)));
    }

    /**
     * Returns one boulder as primitives, for a {@link org.ragnavoxel.terrain.Scatter} or an edit.
     *
     * @param ground where the small stone lies. It is left out where that is NaN or steep.
     * @param moss the id of the moss, or air for none
     */
    public static PrimitiveSet boulder(
            Vector3dc centre, Pcg32 random, HeightFunction ground, int rock, int stone, int moss) {
        var set = PrimitiveSet.builder();
        double size = between(random, 0.5, 1.3);
        for (int i = 0; i < 3; i++) {
            var edges =
                    new Vector3d(
                            between(random, 1, 1.6),
                            between(random, 0.9, 1.3),
                            between(random, 0.8, 1.2));
            set.add(Primitive.box(centre, edges.mul(size), tilt(random), rock));
        }
        Vector3d beside = anyWay(random, 1.3 * size).add(centre);
        beside.y = ground.heightAt(beside.x, beside.z);
        if (Math.abs(beside.y - centre.y()) < 0.8) {
            set.add(
                    Primitive.box(
                            beside, new Vector3d(0.5, 0.4, 0.35).mul(size), tilt(random), stone));
        }
        if (moss != Palette.AIR) {
            Vector3d patch = anyWay(random, 0.5 * size).add(centre).add(0, 0.5 * size, 0);
            set.add(
                    Primitive.sphere(patch, 0.3 * size, moss)
                            .withGrain(Grain.BRICK)
                            .fringed(0)
                            .withPriority(Priority.PAINT_ONLY));
        }
        return set.build();
    }

    private static Prop of(List<Material> materials, Prop.Maker maker) {
        return Prop.of(DescriptionHash.names(materials), SIZE, materials, maker);
    }

    private static PrimitiveSet at(Prop.Site site, int rock, int stone, int moss) {
        return boulder(
                new Vector3d(site.x(), site.y(), site.z()),
                new Pcg32(site.seed()),
                site.ground(),
                rock,
                stone,
                moss);
    }

    private static double between(Pcg32 random, double min, double max) {
        return min + (max - min) * random.nextDouble();
    }

    private static Quaterniond tilt(Pcg32 random) {
        var lean =
                new Quaterniond(
                        between(random, -0.8, 0.8) / 2, 0, between(random, -0.8, 0.8) / 2, 1);
        double half = Math.PI * random.nextDouble();
        return lean.normalize()
                .mul(new Quaterniond(0, StrictMath.sin(half), 0, StrictMath.cos(half)));
    }

    private static Vector3d anyWay(Pcg32 random, double length) {
        double angle = 2 * Math.PI * random.nextDouble();
        return new Vector3d(length * StrictMath.cos(angle), 0, -length * StrictMath.sin(angle));
    }
}
