package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.core.noise.Noise;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.query.VoxelHit;

/** A world of 1 m cubes, which pays for nothing finer. A click takes a cube away. */
public class Cubes extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("stone", 0x858280),
                    Material.of("earth", 0x7A5636),
                    Material.of("grass", 0x5C9434));
    private static final Layers GROUND =
            Layers.of(PALETTE.idOf("stone"))
                    .under(PALETTE.idOf("earth"), 3)
                    .under(PALETTE.idOf("grass"), 1);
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
        world().resource(ChunkStreamer.class)
                .raycast(camera().position(), camera().forward(), 12)
                .ifPresent(this::aimAt);
    }

    /** Hits are in voxels, and edits in the cells of the source's finest level: here, cubes. */
    private void aimAt(VoxelHit hit) {
        int shift = Units.BLOCK_LEVEL;
        var min = new Vector3i(hit.x() >> shift, hit.y() >> shift, hit.z() >> shift);
        var max = new Vector3i(min).add(1, 1, 1);
        overlay().worldBox(new Vector3d(min), new Vector3d(max), 0xFFFFFFFF);

        ChunkStreamer streamer = world().resource(ChunkStreamer.class);
        if (input().pressed(MouseButton.LEFT) && streamer.canEdit(min, max)) {
            streamer.edit(min, max, (_, _, _, _) -> Palette.AIR);
        }
    }

    private static double heightAt(double x, double z) {
        return 24 * HILLS.at(x, z);
    }

    public static void main(String[] args) {
        new Cubes().run();
    }
}
