package org.ragnavoxel.sections.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.render.internal.terrain.TerrainTarget;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** A renderer of 1600 × 900 at medium quality that takes terrain meshes and draws no frame. */
public final class NullRenderer implements Renderer, TerrainTarget, SectionSink {
    /** How many quads each uploaded section has. */
    public final Map<SectionKey, Integer> quads = new HashMap<>();

    private final Vector3i origin = new Vector3i();
    private final Vector3d sun = new Vector3d(0, 1, 0);
    private RendererConfig config = RendererConfig.defaults();

    @Override
    public String deviceName() {
        return "none";
    }

    @Override
    public String driverName() {
        return "none";
    }

    @Override
    public Quality quality() {
        return Quality.MEDIUM;
    }

    @Override
    public double renderScale() {
        return 1;
    }

    @Override
    public int width() {
        return 1600;
    }

    @Override
    public int height() {
        return 900;
    }

    @Override
    public Vector3dc sunDirection() {
        return sun;
    }

    @Override
    public void setSunDirection(double x, double y, double z) {
        sun.set(x, y, z).normalize();
    }

    @Override
    public RendererConfig config() {
        return config;
    }

    @Override
    public void configure(RendererConfig next) {
        config = next;
    }

    @Override
    public Vector3ic origin() {
        return origin;
    }

    @Override
    public void setOrigin(int blockX, int blockY, int blockZ) {
        origin.set(blockX, blockY, blockZ);
    }

    @Override
    public RenderStats stats() {
        throw noFrame();
    }

    @Override
    public void flush() {}

    @Override
    public Picture capture() {
        throw noFrame();
    }

    @Override
    public CompletableFuture<Picture> captureAsync(int maxWidth) {
        throw noFrame();
    }

    @Override
    public TerrainTarget terrainTarget() {
        return this;
    }

    @Override
    public SectionSink sections() {
        return this;
    }

    @Override
    public boolean isUsable() {
        return true;
    }

    @Override
    public void claim() {}

    @Override
    public void unclaim() {}

    @Override
    public void submitUploads() {}

    @Override
    public int upload(SectionKey key, SectionMesh mesh) {
        quads.put(key, mesh.quadCount());
        return quads.size();
    }

    @Override
    public void setPalette(Palette palette) {}

    @Override
    public void setViewDistance(float metres) {}

    @Override
    public void show(int handle, int capMask) {}

    @Override
    public void hide(int handle) {}

    @Override
    public void release(int handle) {}

    private static IllegalStateException noFrame() {
        return new IllegalStateException("The null renderer draws no frame");
    }
}
