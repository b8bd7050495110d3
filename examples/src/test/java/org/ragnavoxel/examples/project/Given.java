package org.ragnavoxel.examples.project;

import java.nio.file.Path;
import java.util.Map;
import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Scheduler;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/**
 * What the fragments in the docs take for granted. Each is compiled inside a subclass, so a name
 * that a fragment uses without declaring it belongs here.
 */
public abstract class Given extends Application {
    public record Position(float x, float y, float z) {}

    public record Velocity(float x, float y, float z) {}

    public record Frozen() {}

    public record Burning() {}

    public static final class Health {
        public int points;
    }

    public static final class MyGame extends Application {}

    public interface Host {
        void doItsOwnWork();
    }

    protected Host host;
    protected World world;
    protected Scheduler systems;
    protected Map<Entity, Position> index;
    protected VoxelScene scene;
    protected ChunkStreamer streamer;
    protected TerrainSource source;
    protected Palette palette;
    protected Material rock;
    protected Material turf;
    protected Vector3d eye;
    protected Vector3d forward;
    protected Path file;
    protected double[] xs;
    protected double[] zs;
    protected float[] heights;

    void fall(World world, float seconds) {}
}
