package org.ragnavoxel.examples.soak;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;

/** A client with no picture, which walks to where it is sent. */
final class Guest extends Engine {
    private static final double METRES_PER_SECOND = 4;

    /** The three engines share one heap, so it keeps only the chunks within its reach. */
    private static final StreamingConfig RINGS =
            StreamingConfig.builder()
                    .rings(16, 0, 0, 32)
                    .voxelHeightMetres(16)
                    .memoryBudgetBytes(Runtime.getRuntime().maxMemory() / 8)
                    .build();

    private final String name;
    private final Land land;
    private final Faults faults;
    private final Identity identity = Identity.generate();
    private @Nullable Vector3dc goal;

    Guest(String name, Land land, Faults faults) {
        super(
                EngineSettings.builder()
                        .plugins(
                                all ->
                                        all.with(
                                                new PhysicsPlugin(),
                                                new LiquidPlugin(),
                                                new ClientPlugin(Prop.PROTOCOL)))
                        .build());
        this.name = name;
        this.land = land;
        this.faults = faults;
    }

    String name() {
        return name;
    }

    void join(NetServer server) {
        String address = "127.0.0.1:" + server.address().getPort();
        client().connect(ClientSettings.builder(address, name).temporary(identity).build());
    }

    NetClient client() {
        return resource(NetClient.class);
    }

    boolean isPlaying() {
        return client().state() == ConnectionState.PLAYING
                && resource(LocalPlayer.class).avatar().isPresent();
    }

    /** Returns whether the server has answered all its edits. */
    boolean isAnswered() {
        return resource(ClientTerrain.class).unconfirmedEdits() == 0;
    }

    /** Takes null to stand still. */
    void walkTo(@Nullable Vector3dc point) {
        goal = point;
    }

    @Override
    protected void onStart() {
        terrain().set(new ChunkStreamer(land.source(), RINGS));
        resource(ClientTerrain.class).setRange(TerrainRange.of(StreamingConfig.defaults()));
        var _ = client().onStateChange(this::stateChanged);
    }

    @Override
    protected void onFixedStep(float seconds) {
        resource(LocalPlayer.class)
                .avatar()
                .ifPresent(avatar -> steer(world().get(avatar, CharacterController.class)));
    }

    private void stateChanged(ConnectionState state) {
        if (state == ConnectionState.RECONNECTING || state == ConnectionState.DISCONNECTED) {
            client().lastDisconnect()
                    .filter(end -> end.reason() != Disconnect.Reason.LEFT)
                    .ifPresent(end -> faults.add(name + " has lost the connection: " + end));
        }
    }

    private void steer(CharacterController legs) {
        var way = new Vector3d();
        if (goal != null) {
            goal.sub(legs.state().position(), way).y = 0;
        }
        if (way.length() < 0.5) {
            goal = null;
            legs.move(new Vector3d());
            return;
        }
        legs.move(way.normalize(METRES_PER_SECOND));
        if (legs.isOnGround() && legs.velocity().length() < METRES_PER_SECOND / 4) {
            legs.jump(1.2);
        }
    }
}
