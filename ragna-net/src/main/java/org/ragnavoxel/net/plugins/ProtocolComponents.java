package org.ragnavoxel.net.plugins;

import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.NetProtocol;

/**
 * Registers a protocol's components, so that they are saved and loaded while nobody is connected.
 * That has to wait for the codecs and assets which the game declares as it starts.
 */
final class ProtocolComponents {
    private final NetProtocol protocol;
    private final ComponentRegistry registry;
    private boolean registered;

    private ProtocolComponents(NetProtocol protocol, ComponentRegistry registry) {
        this.protocol = protocol;
        this.registry = registry;
    }

    static void install(NetProtocol protocol, PluginContext context) {
        var components = new ProtocolComponents(protocol, ComponentRegistry.of(context.world()));
        protocol.namedComponents().forEach(components.registry::registerLazily);
        context.addSystem(Phase.INPUT, Stage.FIRST, "register", (_, _) -> components.register());
    }

    private void register() {
        if (!registered) {
            registered = true;
            protocol.register(registry);
        }
    }
}
