package org.ragnavoxel.net.internal.prediction;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.world.VoxelWorld;

/** Keeps the terrain around a player loaded, on whichever streamer the engine has. */
final class StreamerFocus implements AutoCloseable {
    private static final double NEAR_METRES = 8;

    private final Engine engine;
    private @Nullable VoxelWorld terrain;
    private @Nullable Focus focus;

    StreamerFocus(Engine engine) {
        this.engine = engine;
    }

    void follow(Vector3dc place) {
        double limit = Units.WORLD_LIMIT_METRES;
        Vector3d within = place.min(new Vector3d(limit), new Vector3d()).max(new Vector3d(-limit));
        VoxelWorld current = engine.terrain().current().orElse(null);
        if (!Objects.equals(current, terrain)) {
            close();
            terrain = current;
            focus = current instanceof ChunkStreamer streamer ? streamer.addFocus(within) : null;
        } else if (focus != null) {
            focus.setPosition(within);
        }
    }

    /**
     * Returns whether the streamer has yet to load the ground under the place. Where there is none
     * to load, that ends once all near it is settled.
     */
    boolean awaitsGround() {
        if (focus == null || !(terrain instanceof ChunkStreamer streamer) || streamer.isClosed()) {
            return false;
        }
        Vector3dc at = focus.position();
        VoxelSample ground =
                streamer.sample(
                        Units.voxelAt(at.x()),
                        Units.voxelAt(Math.max(at.y() - 0.5, -Units.WORLD_LIMIT_METRES)),
                        Units.voxelAt(at.z()));
        return ground.accuracy() != VoxelSample.Accuracy.EXACT && !streamer.settled(NEAR_METRES);
    }

    @Override
    public void close() {
        if (focus != null && terrain != null && !terrain.isClosed()) {
            focus.close();
        }
        focus = null;
        terrain = null;
    }
}
