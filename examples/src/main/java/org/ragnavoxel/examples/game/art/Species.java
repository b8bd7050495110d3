package org.ragnavoxel.examples.game.art;

import org.joml.Vector3d;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The animals: one four-legged body in different proportions. They face -Z and stand on Y = 0. */
public enum Species {
    RABBIT(0x9C8062, new Build(0.17, 0.05, 0.04, 0.03, 0.17, 0.02, 0.16)),
    WHITE_RABBIT(0xDAD4C8, new Build(0.16, 0.05, 0.04, 0.03, 0.17, 0.02, 0.16)),
    FOX(0xC8641E, new Build(0.27, 0.2, 0.08, 0.1, 0.09, 0.32, 0.05)),
    FAWN(0xA87440, new Build(0.3, 0.42, 0.25, 0.08, 0.11, 0.05, 0.18)),
    SHEEP(0xE4DECE, new Build(0.5, 0.3, 0.14, 0.09, 0.06, 0.04, 0.06));

    /** The first frames show it grazing, and the rest one bound. */
    public static final int GRAZING_FRAMES = 6;

    public static final int BOUNDING_FRAMES = 6;

    private static final int COAT = 1;
    private static final int PALE = 2;
    private static final int DARK = 3;
    private static final double[] HEAD_DOWN = {0, 0, 0.6, 1, 0.9, 1};

    /** Lengths in metres; that of the body is from its middle to one end. */
    private record Build(
            double body,
            double legs,
            double neck,
            double snout,
            double ears,
            double tail,
            double leap) {}

    private final int colour;

    @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
    private final Build build;

    Species(int colour, Build build) {
        this.colour = colour;
        this.build = build;
    }

    public ObjectModel model() {
        var frames = new PrimitiveSet[GRAZING_FRAMES + BOUNDING_FRAMES];
        for (int frame = 0; frame < GRAZING_FRAMES; frame++) {
            frames[frame] = pose(HEAD_DOWN[frame], 0, 0);
        }
        for (int frame = 0; frame < BOUNDING_FRAMES; frame++) {
            double share = (double) frame / BOUNDING_FRAMES;
            frames[GRAZING_FRAMES + frame] =
                    pose(
                            0.15,
                            build.leap * Math.sin(Math.PI * share),
                            -Math.cos(2 * Math.PI * share));
        }
        return ObjectModel.of(
                Palette.of(
                        Material.of("coat", colour),
                        Material.of("pale", 0xF0EADC),
                        Material.of("dark", 0x241C18)),
                frames);
    }

    /** The legs are gathered at a stretch of -1, and flung out at 1. */
    private PrimitiveSet pose(double headDown, double lift, double stretch) {
        double girth = 0.07 + 0.17 * build.body;
        double back = lift + build.legs + 0.8 * girth;
        var shoulder = new Vector3d(0, back + 0.02, -0.7 * build.body);
        Vector3d head =
                new Vector3d(0, build.neck + 0.07, 0).rotateX(-0.6 - 1.6 * headDown).add(shoulder);
        Vector3d nose =
                new Vector3d(0, -0.02, -0.055 - build.snout).rotateX(-0.7 * headDown).add(head);
        var rump = new Vector3d(0, back + 0.02, build.body);
        Vector3d tailTip = new Vector3d(0, 0.3 * stretch - 0.2, 1).mul(build.tail).add(rump);
        var shapes = PrimitiveSet.builder();
        shapes.add(
                Primitive.ellipsoid(
                        new Vector3d(0, back - 0.025, -0.02),
                        new Vector3d(0.85 * girth, 0.9 * girth, 0.95 * build.body),
                        PALE));
        shapes.add(
                Primitive.ellipsoid(
                        new Vector3d(0, back, 0),
                        new Vector3d(0.9 * girth, girth, build.body),
                        COAT));
        shapes.add(Primitive.capsule(shoulder, 0.6 * girth, head, 0.045, COAT));
        shapes.add(Primitive.capsule(head, 0.068, nose, 0.024, COAT));
        shapes.add(Primitive.sphere(new Vector3d(0, 0.005, -0.015).add(nose), 0.018, DARK));
        shapes.add(Primitive.capsule(rump, 0.025, tailTip, 0.015 + 0.14 * build.tail, COAT));
        shapes.add(
                Primitive.sphere(new Vector3d(0, 0, 0.1 * build.tail).add(tailTip), 0.047, PALE));
        for (int side = -1; side <= 1; side += 2) {
            Vector3d ear = new Vector3d(0.035 * side, 0.04, 0.015).add(head);
            Vector3d earTip = new Vector3d(0.3 * side, 0.9, 0.3).mul(build.ears).add(ear);
            shapes.add(Primitive.capsule(ear, 0.026, earTip, 0.015, COAT));
            shapes.add(
                    Primitive.sphere(
                            new Vector3d(0.052 * side, 0.02, -0.035).add(head), 0.015, DARK));
            for (int end = -1; end <= 1; end += 2) {
                var hip = new Vector3d(0.55 * girth * side, back - 0.03, 0.6 * build.body * end);
                Vector3d foot =
                        new Vector3d(0, lift + 0.02 - hip.y, 0)
                                .rotateX(-0.6 * stretch * end)
                                .add(hip);
                shapes.add(Primitive.capsule(hip, 0.4 * girth, foot, 0.018, COAT));
                shapes.add(Primitive.sphere(foot, 0.022, build.legs > 0.1 ? DARK : PALE));
            }
        }
        return shapes.build();
    }
}
