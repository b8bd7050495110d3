package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.storage.WorldStore;

/** The player who draws the world, saves it, and serves it on 127.0.0.1. */
final class Host extends Application {
    private final Land land;
    private final Path save;

    Host(ApplicationSettings.Builder settings, Land land, Path save) {
        super(
                settings.plugins(
                                all ->
                                        all.with(
                                                new NavigationPlugin(),
                                                new ServerPlugin(Prop.PROTOCOL)))
                        .build());
        this.land = land;
        this.save = save;
    }

    NetServer server() {
        return world().resource(NetServer.class);
    }

    @Override
    protected void onStart() {
        QuickSaver.register(world());
        stream(land.source(), land.config().apply(renderer().quality()), WorldStore.open(save));
        camera().setPosition(land.home());
        world().resource(Avatars.class)
                .spawnWith(
                        _ ->
                                world().create(
                                                Transform.at(land.home()),
                                                CharacterController.person()));
        server().listen(ServerSettings.builder().port(0).temporary().host("Host").build());
    }
}
