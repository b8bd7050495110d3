package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.core.noise.Noise;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.query.VoxelHit;

/** A world of 1 m cubes, which pays for nothing finer. Clicks take and place cubes. */
public class Cubes extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("stone", 0x858280),
                    Material.of("earth", 0x7A5636),
                    Material.of("grass", 0x5C9434));
    private static final Layers GROUND =
            Layers.of(PALETTE.idOf("stone"))
                    .toppedWith(PALETTE.idOf("earth"), 3)
                    .toppedWith(PALETTE.idOf("grass"), 1);
    private static final Noise HILLS = FractalNoise.builder(3).octaves(4).wavelength(160).build();

    static final class Hills implements TerrainSource {
        @Override
        public int finestLevel() {
            return Units.BLOCK_LEVEL;
        }

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillHeights(Cubes::heightAt, GROUND);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-25, 25);
        }
    }

    @Override
    protected void onStart() {
        stream(new Hills());
        camera().setPosition(0, heightAt(0, 0) + 7, 0).setRotation(0, -0.25);
        useFlyCamera();
    }

    @Override
    protected void onUpdate(float seconds) {
        streamer().raycast(camera().position(), camera().forward(), 12).ifPresent(this::aimAt);
    }

    private void aimAt(VoxelHit hit) {
        Vector3d corner =
                new Vector3d(hit.x(), hit.y(), hit.z()).div(Units.VOXELS_PER_METRE).floor();
        overlay().worldBox(corner, new Vector3d(corner).add(1, 1, 1), 0xFFFFFFFF);

        // With no finer detail than cubes, to set a voxel is to set its cube.
        if (input().pressed(MouseButton.LEFT)) {
            streamer().setVoxel(hit.x(), hit.y(), hit.z(), Palette.AIR);
        }
        if (input().pressed(MouseButton.RIGHT)) {
            Vector3i free = hit.voxelInFront();
            streamer().setVoxel(free.x, free.y, free.z, PALETTE.idOf("stone"));
        }
    }

    private static double heightAt(double x, double z) {
        return 24 * HILLS.at(x, z);
    }

    public static void main(String[] args) {
        new Cubes().run();
    }
}
