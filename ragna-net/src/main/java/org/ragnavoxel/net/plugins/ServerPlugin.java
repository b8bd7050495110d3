package org.ragnavoxel.net.plugins;

import java.util.List;
import java.util.Objects;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.internal.quic.QuicNetwork;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.physics.PhysicsPlugin;

/** Provides the resource {@link NetServer}, which is idle until it is told to listen. */
public final class ServerPlugin implements Plugin {
    private final NetProtocol protocol;

    /** Makes the plugin for a game's protocol. */
    public ServerPlugin(NetProtocol protocol) {
        this.protocol = Objects.requireNonNull(protocol, "protocol");
    }

    @Override
    public void install(PluginContext context) {
        ProtocolComponents.install(protocol, context);
        var server = new ServerSession(context.engine(), protocol, new QuicNetwork());
        context.provide(NetServer.class, server);
        context.provide(ServerSession.class, server);
        context.addSystem(Phase.INPUT, Stage.POST_UPDATE, "receive", (_, _) -> server.receive());
        context.addSystem(Phase.END_OF_FRAME, "send", (_, _) -> server.send());
        Replicators.install(server, context);
        context.onStop(server::close);
    }

    @Override
    public List<Class<? extends Plugin>> after() {
        return List.of(PhysicsPlugin.class, LiquidPlugin.class);
    }
}
