package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.examples.valley.Materials;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Level turf with a trunk, a tuft of grass and a pond, which streams in next to no time. */
final class Lawn implements Landscape {
    static final double GROUND = 4;
    static final Vector3dc TRUNK = new Vector3d(13, GROUND + 1, 4);
    static final Vector3dc TUFT = new Vector3d(8, GROUND, 5);
    static final Vector3dc POND = new Vector3d(8, GROUND - 1.5, 14);

    private final PrimitiveSet things =
            PrimitiveSet.of(
                    Primitive.capsule(
                            TRUNK.sub(0, 1, 0, new Vector3d()),
                            TRUNK.add(0, 4, 0, new Vector3d()),
                            0.3,
                            id("bark")),
                    Primitive.box(
                            TUFT.add(0, 0.125, 0, new Vector3d()), new Vector3d(0.25), id("grass")),
                    Primitive.box(POND, new Vector3d(6, 3, 6), id("water")));

    private static int id(String name) {
        return Materials.PALETTE.idOf(name);
    }

    @Override
    public Palette palette() {
        return Materials.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        things.rasterise(out.fillBelow(GROUND, id("turf")));
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(GROUND - 0.5, GROUND + 0.5).including(things, columns);
    }

    @Override
    public double heightAt(double x, double z) {
        return GROUND;
    }

    @Override
    public double topAt(double x, double z) {
        return GROUND + 6;
    }

    @Override
    public Vector3d spawn() {
        return new Vector3d(8, GROUND + Legs.EYE_METRES, 8);
    }
}
