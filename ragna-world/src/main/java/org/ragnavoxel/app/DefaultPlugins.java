package org.ragnavoxel.app;

import org.ragnavoxel.audio.AudioPlugin;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugins;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.overlay.OverlayPlugin;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.reload.ReloadPlugin;

/** The plugins of an application whose settings change none. */
final class DefaultPlugins {
    /** {@code awaitSettled} goes in this order too: a piece waits for the terrain and its model. */
    static final Plugins ALL =
            Plugins.of(new InputPlugin(), new FlyCameraPlugin(), new FloatingOriginPlugin())
                    .with(EngineSettings.defaults().plugins())
                    .with(
                            new TerrainDrawingPlugin(),
                            new ObjectsPlugin(),
                            new ParticlesPlugin(),
                            new LiquidPlugin(),
                            new LiquidDrawingPlugin(),
                            new PhysicsPlugin(),
                            new ThirdPersonCameraPlugin(),
                            new ThumbnailPlugin(),
                            new OverlayPlugin(),
                            new AudioPlugin(),
                            new ReloadPlugin(),
                            new StatisticsPlugin());

    private DefaultPlugins() {}
}
