package org.ragnavoxel.app;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.engine.SavingPlugin;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Renderer;

/** Gives each quick-save a small picture of the last frame. */
public final class ThumbnailPlugin implements Plugin {
    private static final int WIDTH = 320;

    /** Makes the plugin. */
    public ThumbnailPlugin() {}

    @Override
    public List<Class<? extends Plugin>> after() {
        return List.of(SavingPlugin.class);
    }

    @Override
    public void install(PluginContext context) {
        Renderer renderer = context.require(Renderer.class);
        AtomicBoolean drawn = new AtomicBoolean();
        context.addSystem(Phase.DRAWING, Stage.LAST, "note the frame", (_, _) -> drawn.set(true));
        context.world()
                .tryResource(QuickSaves.class)
                .ifPresent(
                        saves ->
                                saves.setThumbnails(
                                        () ->
                                                drawn.get()
                                                        ? pngOf(renderer.captureAsync(WIDTH))
                                                        : () -> new byte[0]));
    }

    /** A GPU that has failed costs the save its picture, and nothing more. */
    private static Supplier<byte[]> pngOf(CompletableFuture<Picture> frame) {
        return () -> frame.handle((it, _) -> it == null ? new byte[0] : it.toPng()).join();
    }
}
