package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.query.VoxelHit;
import org.ragnavoxel.world.VoxelWorld;

/** A server with two players far apart, who each dig. It needs ragna-world, and no GPU. */
public class Server extends Engine {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    private final ReferenceWorld land = new ReferenceWorld(1);
    private final Vector3dc ada = eyes(8, 8);
    private final Vector3dc ben = eyes(5000, -3000);

    Server() {
        super(EngineSettings.builder().fixedStepSeconds(1 / 20.0).build());
    }

    @Override
    protected void onStart() {
        // Nobody looks into the distance here, so the rings are small.
        var config = StreamingConfig.builder().rings(4, 16, 24, 32).voxelHeightMetres(4).build();
        ChunkStreamer streamer = terrain().set(new ChunkStreamer(land, config));
        // A real server keeps each focus, and moves it with its player.
        streamer.addFocus(ada);
        streamer.addFocus(ben);
        if (awaitSettled()) {
            IO.println(streamer.stats().residentChunks() + " chunks are in memory");
        }
    }

    @Override
    protected void onFixedStep(float seconds) {
        if (time().steps() == 5) {
            dig("Ada", ada);
        } else if (time().steps() == 10) {
            dig("Ben", ben);
            requestStop();
        }
    }

    private Vector3d eyes(double x, double z) {
        return new Vector3d(x, land.heightAt(x, z) + 1.7, z);
    }

    private void dig(String player, Vector3dc eyes) {
        VoxelWorld voxels = resource(VoxelWorld.class);
        VoxelHit ground = voxels.raycast(eyes, DOWN, 10).orElseThrow();
        // So small a stamp so near a focus is made at once. Others complete in a later frame.
        voxels.stamp(Primitive.sphere(ground.point(), 1, Palette.AIR));
        double after = voxels.raycast(eyes, DOWN, 10).orElseThrow().distance();
        IO.println(player + " dug " + Math.round(100 * (after - ground.distance())) + " cm down");
    }

    public static void main(String[] args) {
        new Server().run();
    }
}
