package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.query.VoxelHit;

/** A server with two players far apart, who each dig. It needs ragna-world, and no GPU. */
public class Server {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    public static void main(String[] args) {
        var terrain = new ReferenceWorld(1);
        // Nobody looks into the distance here, so the rings are small.
        var config = StreamingConfig.builder().rings(4, 16, 24, 32).voxelHeightMetres(4).build();

        try (var world = new World();
                var streamer = new ChunkStreamer(terrain, config);
                Focus ada = streamer.addFocus(eyes(terrain, 8, 8));
                Focus ben = streamer.addFocus(eyes(terrain, 5000, -3000))) {
            // From here a real server updates once a tick, and moves each focus with its player.
            streamer.awaitSettled(world);
            IO.println(streamer.stats().residentChunks() + " chunks are in memory");
            dig(streamer, "Ada", ada.position());
            dig(streamer, "Ben", ben.position());
        }
    }

    private static Vector3d eyes(ReferenceWorld terrain, double x, double z) {
        return new Vector3d(x, terrain.heightAt(x, z) + 1.7, z);
    }

    private static void dig(ChunkStreamer streamer, String player, Vector3dc eyes) {
        VoxelHit ground = streamer.raycast(eyes, DOWN, 10).orElseThrow();
        // So small a stamp so near a focus is made at once. Others complete in a later update.
        var _ = streamer.stamp(Primitive.sphere(ground.point(), 1, Palette.AIR));
        double after = streamer.raycast(eyes, DOWN, 10).orElseThrow().distance();
        IO.println(player + " dug " + Math.round(100 * (after - ground.distance())) + " cm down");
    }
}
