package org.ragnavoxel.net.plugins;

import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.internal.destruction.DestructionClient;
import org.ragnavoxel.net.internal.destruction.DestructionServer;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.liquid.LiquidClient;
import org.ragnavoxel.net.internal.liquid.LiquidServer;
import org.ragnavoxel.net.internal.messages.ClientLobby;
import org.ragnavoxel.net.internal.messages.ClientMessenger;
import org.ragnavoxel.net.internal.messages.HostLine;
import org.ragnavoxel.net.internal.messages.ServerLobby;
import org.ragnavoxel.net.internal.messages.ServerMessenger;
import org.ragnavoxel.net.internal.prediction.ClientPrediction;
import org.ragnavoxel.net.internal.prediction.ServerAvatars;
import org.ragnavoxel.net.internal.prediction.SharedPhysics;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.terrain.TerrainClient;
import org.ragnavoxel.net.internal.terrain.TerrainServer;

/**
 * The one list of what is replicated. Both sides have the same order, which is that of all calls,
 * and so also of the claims on a player's budget.
 */
final class Replicators {
    private Replicators() {}

    static void install(ServerSession server, PluginContext context) {
        SharedPhysics.install(server);

        // Terrain
        server.add(new TerrainServer(server, context));

        // Entities and prediction
        var entities = ServerEntities.install(server, context);
        ServerAvatars.install(server, entities, context);

        // Destruction
        DestructionServer.install(server, context);

        // Liquids
        server.add(new LiquidServer(server, context));

        // Players and messages
        HostLine line = HostLine.of(context).with(server);
        server.add(new ServerLobby(server, line));
        var messenger = new ServerMessenger(server, line);
        messenger.setContexts(entities::context);
        server.add(messenger);
    }

    static void install(ClientSession client, PluginContext context) {
        // A change of foliage merges debris, so a client makes it while it has none of the
        // server's.
        SharedPhysics.install(client);

        // Terrain
        client.add(new TerrainClient(client, context));

        // Entities and prediction
        var entities = ClientEntities.install(client, context);
        ClientPrediction.install(client, entities, context);

        // Destruction
        DestructionClient.install(client, context);

        // Liquids
        client.add(new LiquidClient(client, context));

        // Players and messages
        HostLine line = HostLine.of(context).with(client);
        client.add(new ClientLobby(client, line));
        var messenger = new ClientMessenger(client, line);
        messenger.setContext(entities.context());
        client.add(messenger);
    }
}
