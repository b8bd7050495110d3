package org.ragnavoxel.net.plugins;

import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.ServerSession;

/**
 * The one list of what is replicated. Both sides have the same order, which is that of all calls,
 * and so also of the claims on a player's budget.
 */
final class Replicators {
    private Replicators() {}

    static void install(ServerSession server, PluginContext context) {
        // Terrain

        // Entities and prediction

        // Destruction

        // Liquids

        // Players and messages
    }

    static void install(ClientSession client, PluginContext context) {
        // Terrain

        // Entities and prediction

        // Destruction

        // Liquids

        // Players and messages
    }
}
