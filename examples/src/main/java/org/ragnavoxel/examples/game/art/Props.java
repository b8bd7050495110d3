package org.ragnavoxel.examples.game.art;

import org.joml.Vector3d;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Models of small things, built from primitives around their pivots. */
public final class Props {
    /** From a torch's pivot, where its light is, down to its foot. */
    public static final double TORCH_METRES = 0.9;

    private static final int FLAME_FRAMES = 6;

    private Props() {}

    /** Returns a torch with a moving flame. It hangs below its pivot, so as not to hide a light. */
    public static ObjectModel torch() {
        var palette =
                Palette.of(
                        Material.of("stick", 0x6B4A2B),
                        Material.of("pitch", 0x2A211B),
                        glowing(0xFF7A1E, 9),
                        glowing(0xFFD060, 14));
        var frames = new PrimitiveSet[FLAME_FRAMES];
        for (int frame = 0; frame < FLAME_FRAMES; frame++) {
            double turn = 2 * Math.PI * frame / FLAME_FRAMES;
            var tip =
                    new Vector3d(0.025, 0.02 * Math.sin(3 * turn + 1) - 0.13, 0).rotateY(2 * turn);
            frames[frame] =
                    PrimitiveSet.of(
                            Primitive.capsule(up(-TORCH_METRES), 0.02, up(-0.4), 0.028, 1),
                            Primitive.capsule(up(-0.3), 0.055, tip, 0.012, 3),
                            Primitive.sphere(up(-0.32), 0.058, 4),
                            Primitive.capsule(up(-0.42), up(-0.38), 0.045, 2));
        }
        return ObjectModel.of(palette, frames);
    }

    /** Returns a bundle of three sticks with a lit fuse. */
    public static ObjectModel charge() {
        var palette =
                Palette.of(
                        Material.of("paper", 0xC2362B),
                        Material.of("cord", 0x2A211B),
                        glowing(0xFFD060, 20));
        var shapes = PrimitiveSet.builder();
        for (int stick = 0; stick < 3; stick++) {
            var at = new Vector3d(0.035, 0, 0).rotateY(stick * 2 * Math.PI / 3);
            shapes.add(Primitive.capsule(up(-0.1).add(at), up(0.1).add(at), 0.032, 1));
        }
        shapes.add(Primitive.ellipsoid(up(0), new Vector3d(0.078, 0.02, 0.078), 2));
        shapes.add(Primitive.capsule(up(0.1), up(0.18), 0.012, 2));
        shapes.add(Primitive.sphere(up(0.19), 0.025, 3));
        return ObjectModel.of(palette, shapes.build());
    }

    private static Material glowing(int colour, float emission) {
        return Material.builder("glow " + colour).colour(colour).emission(emission).build();
    }

    private static Vector3d up(double metres) {
        return new Vector3d(0, metres, 0);
    }
}
