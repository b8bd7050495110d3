package org.ragnavoxel.render.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Quality;

/** The service that a rendering module provides. */
public interface BackendProvider {
    /**
     * What to open.
     *
     * @param quality null to suit the device
     * @param validate whether to run the API's validation layers, and fail if they are missing
     * @param adaptive whether a window may take its quality and render scale from measured frames,
     *     of this run or an earlier one
     * @param memoryLimitBytes the most GPU memory to use, if the device has that much to spare
     */
    record Request(
            String title,
            int width,
            int height,
            boolean headless,
            boolean vsync,
            boolean validate,
            @Nullable Quality quality,
            boolean adaptive,
            long memoryLimitBytes) {}

    /**
     * Opens a back end on the calling thread, or frees what it took and throws.
     *
     * @throws org.ragnavoxel.render.GraphicsException if the driver or the display falls short
     */
    RenderBackend open(Request request);
}
