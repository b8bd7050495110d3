package org.ragnavoxel.render.internal;

import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;

/** The side of a renderer that the engine calls. Main thread only. */
public interface RenderBackend extends Renderer, AutoCloseable {
    /** Returns the window; off screen, one that has no events and never asks to close. */
    Window window();

    /** Returns where terrain meshes go. */
    SectionSink sections();

    /** Returns where objects and lights go. */
    ActorSink actors();

    /** Sets the game's clock, which moves clouds, ripples and the exposure. */
    void setTime(double seconds);

    /** Returns false once the back end is closed or has failed; its meshes are then gone. */
    boolean isUsable();

    /** Reserves {@link #sections} for one world, and throws if another has them. */
    void claim();

    /** Frees the sections for another world. */
    void unclaim();

    /** Draws a frame, waiting only to pace frames. At a size of zero it only submits uploads. */
    void drawFrame(Camera camera);

    /** Returns what is drawn over the next frame. Whoever fills it also clears it. */
    OverlayList overlay();

    /** Submits staged uploads without drawing, which makes room for more. */
    void submitUploads();

    /** Waits for the GPU and frees everything. Closing twice is harmless; stats stay readable. */
    @Override
    void close();
}
