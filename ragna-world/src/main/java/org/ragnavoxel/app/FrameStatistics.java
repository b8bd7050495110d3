package org.ragnavoxel.app;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;

/** Times the main thread's frames, and feeds the panel while that is shown. */
final class FrameStatistics {
    private final Engine engine;
    private final Renderer renderer;
    private @Nullable StatisticsPanel panel;
    private long frameStart;
    private double frameMs;

    FrameStatistics(Engine engine, Renderer renderer) {
        this.engine = engine;
        this.renderer = renderer;
    }

    void setShown(boolean shown) {
        if (shown != (panel != null)) {
            panel = shown ? new StatisticsPanel(engine, engine.resource(Overlay.class)) : null;
        }
    }

    void beginFrame() {
        frameStart = System.nanoTime();
    }

    void draw() {
        if (panel != null) {
            RenderStats stats = renderer.stats();
            panel.note(engine.time().wallSeconds(), Math.max(frameMs - stats.waitMs(), 0));
            panel.draw(stats);
        }
    }

    void endFrame() {
        frameMs = (System.nanoTime() - frameStart) * 1e-6;
    }
}
