package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Keeps the meshes that a streamer hands over, and fails on any misuse of a handle. */
public final class RecordingRenderer implements SectionSink {
    static final int HIDDEN = -1;

    public record Entry(SectionKey key, SectionMesh mesh, int capMask) {}

    public final Map<Integer, Entry> resident = new HashMap<>();
    final Vector3i origin = new Vector3i();
    public BooleanSupplier hasRoom = () -> true;
    int rows = 200;
    int uploads;

    /** The middle of each box that was marked as edited, in voxels. */
    public final List<Vector3i> editsMarked = new ArrayList<>();

    public final RenderBackend backend =
            (RenderBackend)
                    Proxy.newProxyInstance(
                            getClass().getClassLoader(),
                            new Class<?>[] {RenderBackend.class},
                            (proxy, method, arguments) ->
                                    answer(proxy, method.getName(), arguments));

    @SuppressWarnings("ReferenceEquality")
    private Object answer(Object proxy, String method, Object[] arguments) {
        return switch (method) {
            case "terrainTarget" -> proxy;
            case "sections" -> this;
            case "origin" -> origin;
            case "quality" -> Quality.MEDIUM;
            case "width" -> 2 * rows;
            case "height" -> rows;
            case "renderScale" -> 1.0;
            case "isUsable" -> true;
            case "claim", "unclaim", "submitUploads" -> null;
            case "equals" -> proxy == arguments[0];
            default -> throw new AssertionError("A streamer has no need of " + method);
        };
    }

    public List<Entry> shown() {
        List<Entry> shown = new ArrayList<>(resident.values());
        shown.removeIf(entry -> entry.capMask == HIDDEN);
        return shown;
    }

    @Override
    public void setPalette(Palette palette) {}

    @Override
    public void setViewDistance(float metres) {}

    @Override
    public void markEdited(Vector3ic minVoxel, Vector3ic maxVoxel) {
        editsMarked.add(new Vector3i(minVoxel).add(maxVoxel).div(2));
    }

    @Override
    public int upload(SectionKey key, SectionMesh mesh) {
        assertTrue(mesh.quadCount() > 0);
        if (!hasRoom.getAsBoolean()) {
            return NO_ROOM;
        }
        resident.put(uploads, new Entry(key, mesh, HIDDEN));
        return uploads++;
    }

    @Override
    public void show(int handle, int capMask) {
        Entry entry = resident.get(handle);
        resident.put(handle, new Entry(entry.key, entry.mesh, capMask));
    }

    @Override
    public void hide(int handle) {
        show(handle, HIDDEN);
    }

    @Override
    public void release(int handle) {
        assertNotNull(resident.remove(handle));
    }
}
