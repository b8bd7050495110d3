package org.ragnavoxel.render.internal;

import java.util.List;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.terrain.TerrainTarget;

/** The side of a renderer that the engine calls. Main thread only. */
public interface RenderBackend extends Renderer, TerrainTarget, AutoCloseable {
    @Override
    default TerrainTarget terrainTarget() {
        return this;
    }

    /** Returns the window; off screen, one that has no events and never asks to close. */
    Window window();

    /** Returns where objects and lights go. */
    ActorSink actors();

    /** Returns where new particles go. */
    ParticleSink particles();

    /** Draws moving liquids from the next frame on, until it is given others. */
    default void showLiquids(LiquidMesh mesh) {}

    /** Keeps liquids out of some hulls in the next frame. */
    default void showHulls(List<HullMask> hulls) {}

    /** Sets the game's clock, which moves clouds, ripples and the exposure. */
    void setTime(double seconds);

    /** Draws a frame, waiting only to pace frames. At a size of zero it only submits uploads. */
    void drawFrame(Camera camera);

    /** Returns what is drawn over the next frame. Whoever fills it also clears it. */
    OverlayList overlay();

    /** Waits for the GPU and frees everything. Closing twice is harmless; stats stay readable. */
    @Override
    void close();
}
