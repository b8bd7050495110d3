package org.ragnavoxel.examples.game.art;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The villagers and the players. Their frames are laid out as those of a {@link Species}. */
public enum Villager {
    MILLER(0xE0D8C4, 0x5C4830, 0xD8A47C, 0x8C8478),
    FISHER(0x2F5F98, 0x38342C, 0x9C6844, 0xD8B440),
    SHEPHERD(0x4C7C40, 0x6C4C2C, 0xE4B890, 0x7C3C1C),
    INNKEEPER(0xA8382C, 0x2C2C34, 0x70482C, 0x241C18),
    SCARLET(0xF03828, 0x28304C, 0xE4B890, 0xF8F4E8),
    AZURE(0x28A8F0, 0x28304C, 0x70482C, 0xF8F4E8),
    AMBER(0xF8B818, 0x28304C, 0xD8A47C, 0xF8F4E8),
    VIOLET(0xA050E8, 0x28304C, 0x9C6844, 0xF8F4E8);

    public static final List<Villager> RESIDENTS = List.of(MILLER, FISHER, SHEPHERD, INNKEEPER);
    public static final List<Villager> PLAYERS = List.of(SCARLET, AZURE, AMBER, VIOLET);

    /** The frame after those of a {@link Species}, and how high its seat is. */
    public static final int SITTING_FRAME = Species.GRAZING_FRAMES + Species.BOUNDING_FRAMES;

    public static final double SEAT_METRES = 0.78;

    private static final int SHIRT = 1;
    private static final int TROUSERS = 2;
    private static final int SKIN = 3;
    private static final int HAT = 4;
    private static final int DARK = 5;

    @SuppressWarnings("ImmutableEnumChecker") // A palette is immutable.
    private final Palette palette;

    Villager(int shirt, int trousers, int skin, int hat) {
        palette =
                Palette.of(
                        Material.of("shirt", shirt),
                        Material.of("trousers", trousers),
                        Material.of("skin", skin),
                        Material.of("hat", hat),
                        Material.of("dark", 0x241C18));
    }

    public ObjectModel model() {
        int resting = Species.GRAZING_FRAMES;
        var frames = new PrimitiveSet[SITTING_FRAME + 1];
        frames[SITTING_FRAME] = pose(0, 0, 1.3);
        for (int frame = 0; frame < SITTING_FRAME; frame++) {
            frames[frame] =
                    frame < resting
                            ? pose(0, 0.4 * Math.sin(2 * Math.PI * frame / resting), 0)
                            : pose(
                                    0.5
                                            * Math.sin(
                                                    2
                                                            * Math.PI
                                                            * (frame - resting)
                                                            / Species.BOUNDING_FRAMES),
                                    0,
                                    0);
        }
        return ObjectModel.of(palette, frames);
    }

    /** All are angles in radians, the last that by which legs and arms reach forward. */
    private static PrimitiveSet pose(double stride, double glance, double reach) {
        var shapes = PrimitiveSet.builder();
        var head = new Vector3d(0, 1.58, 0);
        shapes.add(Primitive.ellipsoid(up(0.92), new Vector3d(0.18, 0.14, 0.13), TROUSERS));
        shapes.add(Primitive.ellipsoid(up(1.18), new Vector3d(0.2, 0.3, 0.14), SHIRT));
        shapes.add(Primitive.sphere(head, 0.12, SKIN));
        shapes.add(Primitive.sphere(onFace(0, -0.01, glance).add(head), 0.025, SKIN));
        shapes.add(Primitive.cylinder(up(1.65), 0.2, 0.02, HAT));
        shapes.add(Primitive.cylinder(up(1.65), 0.11, 0.11, HAT));
        for (int side = -1; side <= 1; side += 2) {
            shapes.add(
                    Primitive.sphere(
                            onFace(0.4 * side, 0.025, glance).mul(0.92).add(head), 0.016, DARK));
            var hip = new Vector3d(0.09 * side, 0.88, 0);
            Vector3d foot = up(-0.82).rotateX(side * stride + reach).add(hip);
            shapes.add(Primitive.capsule(hip, 0.085, foot, 0.055, TROUSERS));
            shapes.add(Primitive.capsule(foot, new Vector3d(0, 0, -0.12).add(foot), 0.055, DARK));
            var shoulder = new Vector3d(0.21 * side, 1.36, 0);
            Vector3d hand =
                    new Vector3d(0.05 * side, -0.52, 0)
                            .rotateX(reach / 2 - side * stride)
                            .add(shoulder);
            shapes.add(Primitive.capsule(shoulder, 0.06, hand, 0.042, SHIRT));
            shapes.add(Primitive.sphere(up(-0.04).add(hand), 0.045, SKIN));
        }
        return shapes.build();
    }

    private static Vector3d onFace(double round, double up, double glance) {
        return new Vector3d(0, up, -0.12).rotateY(round + glance);
    }

    private static Vector3d up(double metres) {
        return new Vector3d(0, metres, 0);
    }
}
