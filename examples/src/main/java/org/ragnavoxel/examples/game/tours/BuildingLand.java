package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * A landscape with further materials to build with.
 *
 * @param palette starts with the landscape's own
 */
record BuildingLand(Landscape land, Palette palette) implements Landscape {
    @Override
    public void generate(VolumeBuilder out) {
        land.generate(out);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return land.columnBand(columns);
    }

    @Override
    public int classify(Region region) {
        return land.classify(region);
    }

    @Override
    public String generatorId() {
        return land.generatorId();
    }

    @Override
    public int generatorVersion() {
        return land.generatorVersion();
    }

    @Override
    public int descriptionHash() {
        return land.descriptionHash();
    }

    @Override
    public long seed() {
        return land.seed();
    }

    @Override
    public double heightAt(double x, double z) {
        return land.heightAt(x, z);
    }

    @Override
    public double topAt(double x, double z) {
        return land.topAt(x, z);
    }

    @Override
    public Vector3d spawn() {
        return land.spawn();
    }
}
