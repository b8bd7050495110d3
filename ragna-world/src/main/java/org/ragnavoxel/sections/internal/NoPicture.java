package org.ragnavoxel.sections.internal;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Stands in for a renderer of 1600 × 900 at medium quality, where no GPU is wanted. */
public final class NoPicture implements SectionSink {
    /** How many quads each uploaded section has. */
    public final Map<SectionKey, Integer> quads = new HashMap<>();

    private final Vector3i origin = new Vector3i();

    /** Returns a renderer that answers only what a {@link SectionView} asks. */
    public Renderer renderer() {
        return (Renderer)
                Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        new Class<?>[] {RenderBackend.class},
                        (_, method, _) -> answer(method.getName()));
    }

    private @Nullable Object answer(String method) {
        return switch (method) {
            case "sections" -> this;
            case "origin" -> origin;
            case "quality" -> Quality.MEDIUM;
            case "width" -> 1600;
            case "height" -> 900;
            case "renderScale" -> 1.0;
            case "isUsable", "equals" -> true;
            case "claim", "unclaim" -> null;
            default -> throw new UnsupportedOperationException(method);
        };
    }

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
}
