package org.ragnavoxel.examples.dedicated;

import java.io.InputStream;
import java.io.PrintStream;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.examples.multiplayer.RulesPlugin;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.dedicated.DedicatedPlugin;
import org.ragnavoxel.net.dedicated.DedicatedServer;
import org.ragnavoxel.net.dedicated.DedicatedSettings;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** The game's world with no picture, for others to play in. */
public class GameServer extends Engine {
    private static final int MAX_DEBRIS = 1500;

    /**
     * What a server starts from.
     *
     * @param store is closed with the server
     */
    public record Setup(
            DedicatedSettings settings,
            Landscape land,
            ChunkStore store,
            InputStream in,
            PrintStream out) {}

    private final Setup setup;

    public GameServer(Setup setup, Plugin... more) {
        super(
                EngineSettings.builder()
                        .fixedStepSeconds(1.0 / setup.settings.ticksPerSecond())
                        .plugins(
                                all ->
                                        all.with(
                                                        new PhysicsPlugin(),
                                                        new LiquidPlugin(),
                                                        new NavigationPlugin(),
                                                        new VillagePlugin(),
                                                        new ServerPlugin(SharedWorld.PROTOCOL),
                                                        new RulesPlugin(),
                                                        new DedicatedPlugin())
                                                .with(more))
                        .build());
        this.setup = setup;
    }

    @Override
    protected void onStart() {
        terrain()
                .open(
                        setup.store,
                        store -> new ChunkStreamer(setup.land, StreamingConfig.forServer(), store));
        // Characters and bodies keep the ground around themselves.
        resource(Physics.class)
                .configure(
                        PhysicsConfig.defaults()
                                .withFocusRadiusMetres(0)
                                .withMaxDebris(MAX_DEBRIS));
        resource(Avatars.class)
                .spawnWith(player -> newAvatar(player, SharedWorld.startIn(setup.land, player)));
        resource(DedicatedServer.class).start(setup.settings, setup.in, setup.out);
    }

    /** Makes the avatar of a player who joins for the first time. */
    protected Entity newAvatar(NetPlayer player, Vector3dc feet) {
        return world().create(Transform.at(feet), CharacterController.person());
    }
}
