package org.ragnavoxel.render;

import java.util.List;

/**
 * Figures that a renderer keeps up to date, and that stay readable once it is closed. Only the
 * thread that runs the application may call it. Games do not implement this interface.
 */
public interface RenderStats {
    /** Returns how many frames the GPU has finished. */
    long framesFinished();

    /** Returns the GPU's time for the newest finished frame, in milliseconds. */
    double gpuMs();

    /** Returns the names of the passes of a frame, in order. They may differ between releases. */
    List<String> passNames();

    /**
     * Returns the part of {@link #gpuMs} that went to a pass, by its index in {@link #passNames}.
     */
    double passMs(int index);

    /** Returns how many quads the GPU's culling let through in the newest finished frame. */
    long quadsDrawn();

    /** Returns how many quads are in GPU memory. */
    long quadsResident();

    /** Returns the GPU memory that the renderer has taken, the window's images included. */
    long memoryBytes();

    /**
     * Returns what {@link #memoryBytes} is kept within. It follows what the driver has to spare.
     */
    long memoryBudgetBytes();

    /** Returns how long the latest frame kept the main thread waiting for the GPU or display. */
    double waitMs();

    /** Returns the number of validation warnings and errors so far; 0 unless validating. */
    int validationMessages();

    /**
     * Returns how many pixels show the inside of the terrain, or sky where the ground must be. The
     * count holds for a camera in the open, in a world that has ground under every column. It is
     * that of the newest finished frame with {@linkplain RendererConfig#withHoleCounting counting},
     * and 0 before the first.
     */
    int holePixels();

    /**
     * Returns the share of the terrain's pixels, in that same frame, that are drawn two or more
     * levels coarser than wanted although there is finer detail to show.
     */
    double coarseShare();
}
