package org.ragnavoxel.sections.internal;

import java.util.List;
import java.util.Objects;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Changes;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.Immersion;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;
import org.ragnavoxel.world.internal.WorldCore;
import org.ragnavoxel.world.internal.hooks.WorldView;

/** Keeps a scene or a streamer drawn around a camera, and its picture level with its edits. */
public final class TerrainView implements WorldView {
    private final WorldCore world;
    private final Renderer renderer;
    private final SectionView sections;
    private final Changes undrawn;
    private Camera camera;
    private Cells drawn;
    private boolean followed;

    /** Starts drawing. The view moves {@code eye} with the camera. */
    public TerrainView(
            WorldCore world,
            Renderer renderer,
            Camera camera,
            SectionView.Settings settings,
            Viewpoint eye,
            WorkQueue queue) {
        this.world = world;
        this.renderer = renderer;
        this.camera = Objects.requireNonNull(camera, "camera");
        drawn = world.snapshot();
        sections = new SectionView(renderer, settings, drawn, eye, queue, world.phases);
        sections.change(drawn, List.of(), drawn.version());
        undrawn = world.changed.startDrawing();
    }

    public Renderer renderer() {
        return renderer;
    }

    public SectionView sections() {
        return sections;
    }

    public Camera camera() {
        return camera;
    }

    public void setCamera(Camera other) {
        camera = Objects.requireNonNull(other, "camera");
    }

    /** Catches up with the camera. Call it once a frame, before the queue takes results in. */
    public void follow(double frameSeconds) {
        sections.follow(camera, frameSeconds);
        followed = true;
    }

    /** Returns whether it has looked through the camera at least once. */
    public boolean hasFollowed() {
        return followed;
    }

    /**
     * Starts on all that has been committed since the last call, which will appear in one frame.
     */
    public void drawChanges() {
        if (!hasStartedOnAll()) {
            drawn = world.changed.cells();
            sections.change(drawn, undrawn.drain(), drawn.version());
        }
    }

    public boolean hasStartedOnAll() {
        return drawn.equals(world.changed.cells());
    }

    /** Tells the renderer whether the camera is in a liquid. */
    public void reportImmersion(VoxelReader reader) {
        Immersion.report(reader, camera, renderer.terrainTarget().sections());
    }

    /** Sends what has been staged to the GPU without a frame, which makes room for more. */
    public void submitUploads() {
        renderer.terrainTarget().submitUploads();
    }

    @Override
    public long shownVersion() {
        world.guard.requireOwner();
        return sections.shownVersion();
    }

    @Override
    public void holdBackFrom(long version) {
        world.guard.requireOwner();
        sections.hideFrom(version);
    }
}
