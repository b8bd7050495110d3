package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** How a changed chunk looks from afar, beside terrain whose source leaves out small things. */
class FarEditTest {
    /** Green ground up to 4.1 m, with a red flower every half metre at the finest level alone. */
    private record Meadow() implements TerrainSource {
        @Override
        public Palette palette() {
            return Meshes.PALETTE;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(4.1, Meshes.GREEN);
            Region in = out.region();
            for (int z = in.minZ() & -32; in.level() == 0 && z < in.maxZ(); z += 32) {
                for (int x = in.minX() & -32; x < in.maxX(); x += 32) {
                    out.fillBox(x + 5, 262, z + 5, x + 6, 276, z + 6, Meshes.RED);
                }
            }
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(4, 4.5);
        }
    }

    @Test
    void itsFlowersVanishLikeThoseBesideItAndItsThinRoofStays() {
        try (var stage = new Stage(Quality.MEDIUM);
                var world = new World();
                var streamer = new ChunkStreamer(new Meadow(), Streamed.smallRings().build())) {
            stage.camera.setPosition(8, 34, 20).lookAt(8, 4, 8);
            Runnable settle =
                    () -> {
                        do {
                            streamer.update(world, stage.renderer, stage.camera);
                            stage.renderer.submitUploads();
                            streamer.awaitWork();
                        } while (!streamer.settled());
                    };
            settle.run();
            assertEquals(0, Pixels.count(stage.draw(), Meshes.RED));

            streamer.fillBox(new Vector3i(256, 400, 256), new Vector3i(768, 401, 768), Meshes.BLUE);
            settle.run();
            Picture edited = stage.draw();
            assertEquals(0, Pixels.count(edited, Meshes.RED));
            assertTrue(Pixels.count(edited, Meshes.GREEN) > 10_000);
            for (double x = 4.5; x < 12; x += 0.25) {
                for (double z = 5; z < 11.5; z += 0.25) {
                    assertEquals(Meshes.BLUE, Pixels.idOf(stage.colourAt(edited, x, 6.5, z)));
                }
            }
        }
    }
}
