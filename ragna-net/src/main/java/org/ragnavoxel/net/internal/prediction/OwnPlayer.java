package org.ragnavoxel.net.internal.prediction;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.PredictionStats;
import org.ragnavoxel.objects.VoxelObjects;

/** Answers for the client if that is connected, and else for the host. */
final class OwnPlayer implements LocalPlayer {
    @Nullable ServerAvatars host;
    @Nullable ClientPrediction client;

    private final World world;

    private OwnPlayer(World world) {
        this.world = world;
    }

    /** Both plugins may be in one engine, so the first makes it. */
    static OwnPlayer of(PluginContext context) {
        World world = context.world();
        if (world.tryResource(OwnPlayer.class).isEmpty()) {
            var player = new OwnPlayer(world);
            world.setResource(OwnPlayer.class, player);
            context.provide(LocalPlayer.class, player);
        }
        return world.resource(OwnPlayer.class);
    }

    @Override
    public Optional<Entity> avatar() {
        return client != null && client.isConnected()
                ? client.avatar()
                : host == null ? Optional.empty() : host.hostAvatar();
    }

    @Override
    public Optional<Entity> vehicle() {
        return Optional.ofNullable(Seats.drivenBy(world, avatar().orElse(null)));
    }

    @Override
    public double viewSeconds() {
        double stepped =
                client != null && client.isConnected()
                        ? client.viewSeconds()
                        : host != null && host.isListening() ? host.seconds() : 0;
        FrameTime time = world.resource(FrameTime.class);
        // The picture lies between the last two steps.
        return stepped
                - (time.isDrawn() && world.tryResource(VoxelObjects.class).isPresent()
                        ? (1 - time.interpolation())
                                * world.resource(Engine.class).settings().fixedStepSeconds()
                        : 0);
    }

    @Override
    public PredictionStats predictionStats() {
        return client == null ? PredictionStats.NONE : client.stats();
    }
}
