package org.ragnavoxel.examples.game.art;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The body of an open car that faces −Z, and its wheel. */
public final class BuggyModels {
    public static final double WHEEL_RADIUS = 0.48;

    private static final int PAINT = 1;
    private static final int FRAME = 2;
    private static final int RUBBER = 3;
    private static final int LAMP = 4;
    private static final int TAIL_LAMP = 5;
    private static final Palette PALETTE =
            Palette.of(
                    Material.builder("paint")
                            .colour(0xE8701A)
                            .colourVariation(0)
                            .roughness(0.3f)
                            .build(),
                    Material.builder("frame").colour(0xB8BCC2).roughness(0.4f).build(),
                    Material.of("rubber", 0x24262A),
                    Material.builder("lamp").colour(0xFFF0C0).emission(6).build(),
                    Material.builder("tail lamp").colour(0xE02010).emission(2).build());

    private BuggyModels() {}

    public static ObjectModel body() {
        var shapes = PrimitiveSet.builder();
        shapes.add(Primitive.box(at(0, 0, 0), at(1.4, 0.5, 3), PAINT));
        shapes.add(
                Primitive.box(
                        at(0, 0.45, -1.25),
                        at(1.5, 0.5, 1.6),
                        new Quaterniond().rotateX(-0.22),
                        Palette.AIR));
        shapes.add(Primitive.box(at(0, 0.2, 0.25), at(1.2, 0.6, 1.3), Palette.AIR));
        shapes.add(Primitive.box(at(0, 0.32, 1.2), at(0.8, 0.2, 0.45), FRAME));
        for (int side = -1; side <= 1; side += 2) {
            double x = 0.62 * side;
            shapes.add(Primitive.box(at(0.3 * side, 0.25, 0.75), at(0.46, 0.75, 0.14), RUBBER));
            shapes.add(Primitive.capsule(at(x, 0.2, -0.55), at(0.9 * x, 0.95, -0.1), 0.04, FRAME));
            shapes.add(
                    Primitive.capsule(
                            at(0.9 * x, 0.95, -0.1), at(0.9 * x, 0.95, 0.85), 0.04, FRAME));
            shapes.add(Primitive.capsule(at(0.9 * x, 0.95, 0.85), at(x, 0.2, 1.4), 0.04, FRAME));
            shapes.add(Primitive.sphere(at(0.45 * side, 0, -1.48), 0.1, LAMP));
            shapes.add(Primitive.box(at(0.5 * side, 0.1, 1.5), at(0.22, 0.1, 0.04), TAIL_LAMP));
        }
        for (double z : new double[] {-0.1, 0.85}) {
            shapes.add(Primitive.capsule(at(-0.56, 0.95, z), at(0.56, 0.95, z), 0.04, FRAME));
        }
        for (double z : new double[] {-1.3, 1.3}) {
            shapes.add(Primitive.capsule(at(-0.85, -0.28, z), at(0.85, -0.28, z), 0.05, RUBBER));
        }
        return ObjectModel.of(PALETTE, shapes.build());
    }

    /** Returns a wheel whose axle is its X. */
    public static ObjectModel wheel() {
        var shapes = PrimitiveSet.builder();
        for (int lug = 0; lug < 8; lug++) {
            var turn = new Quaterniond().rotateX(lug * Math.PI / 8);
            shapes.add(
                    Primitive.box(
                            at(0, 0, 0), at(0.34, 2 * WHEEL_RADIUS - 0.01, 0.14), turn, RUBBER));
        }
        shapes.add(Primitive.ellipsoid(at(0, 0, 0), at(0.21, 0.36, 0.36), FRAME));
        return ObjectModel.of(PALETTE, shapes.build());
    }

    private static Vector3d at(double x, double y, double z) {
        return new Vector3d(x, y, z);
    }
}
