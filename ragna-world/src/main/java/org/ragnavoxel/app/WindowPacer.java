package org.ragnavoxel.app;

import java.util.function.Supplier;
import org.ragnavoxel.engine.FramePacer;
import org.ragnavoxel.render.Renderer;

/**
 * Leaves the pacing to the display, unless the window is minimised.
 *
 * @param frameSeconds the length of every frame, or {@link #WALL_CLOCK}
 */
record WindowPacer(FrameTimer timer, Supplier<Renderer> renderer, double frameSeconds)
        implements FramePacer {
    static final double WALL_CLOCK = 0;

    static boolean isMinimised(Renderer renderer) {
        return renderer.width() == 0 || renderer.height() == 0;
    }

    @Override
    public double awaitFrame() {
        if (isMinimised(renderer.get())) {
            timer.idle();
        }
        double passed = timer.lap();
        return frameSeconds == WALL_CLOCK ? passed : frameSeconds;
    }

    @Override
    public void reset() {
        timer.reset();
    }
}
