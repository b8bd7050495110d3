package org.ragnavoxel.app;

import java.util.function.Supplier;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.FramePacer;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.render.Renderer;

/**
 * Leaves the pacing to the display, unless the window is minimised. A replay sets the length of its
 * frames.
 *
 * @param frameSeconds the length of every frame, or {@link #WALL_CLOCK}
 */
record WindowPacer(
        FrameTimer timer, Supplier<Renderer> renderer, Supplier<World> world, double frameSeconds)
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
        double usual = frameSeconds == WALL_CLOCK ? passed : frameSeconds;
        return world.get().tryResource(Input.class).orElse(null) instanceof InputState input
                ? input.replayedSeconds().orElse(usual)
                : usual;
    }

    /** A replay must take its steps in the same frames as its recording. */
    @Override
    public boolean isRealTime() {
        return frameSeconds == WALL_CLOCK
                && !(world.get().tryResource(Input.class).orElse(null) instanceof InputState input
                        && input.isOnTape());
    }

    @Override
    public void reset() {
        timer.reset();
    }
}
