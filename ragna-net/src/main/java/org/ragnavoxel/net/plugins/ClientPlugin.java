package org.ragnavoxel.net.plugins;

import java.util.List;
import java.util.Objects;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.internal.quic.QuicNetwork;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.physics.PhysicsPlugin;

/** Provides the resource {@link NetClient}, which is idle until it is told to connect. */
public final class ClientPlugin implements Plugin {
    private final NetProtocol protocol;

    /** Makes the plugin for a game's protocol. */
    public ClientPlugin(NetProtocol protocol) {
        this.protocol = Objects.requireNonNull(protocol, "protocol");
    }

    @Override
    public void install(PluginContext context) {
        ProtocolComponents.install(protocol, context);
        var client = new ClientSession(context.engine(), protocol, new QuicNetwork());
        context.provide(NetClient.class, client);
        context.provide(ClientSession.class, client);
        context.addSystem(
                Phase.INPUT, Stage.POST_UPDATE, "receive", (_, seconds) -> client.receive(seconds));
        context.addSystem(
                Phase.FIXED_STEP, Stage.LAST, "step", (_, seconds) -> client.step(seconds));
        context.addSystem(Phase.END_OF_FRAME, "send", (_, _) -> client.send());
        Replicators.install(client, context);
        context.onStop(client::close);
    }

    @Override
    public List<Class<? extends Plugin>> after() {
        return List.of(PhysicsPlugin.class, LiquidPlugin.class);
    }
}
