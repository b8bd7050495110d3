package org.ragnavoxel.net.internal.messages;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.ServerSession;

/**
 * Carries the frames of messages and chat between the server and the client of one engine, so that
 * a host is served as any player is. They arrive in the next frame.
 */
public final class HostLine {
    private final Queue<Runnable> queue = new ArrayDeque<>();
    private @Nullable ServerSession server;
    private @Nullable ClientSession client;

    private HostLine() {}

    public static HostLine of(PluginContext context) {
        return context.world()
                .tryResource(HostLine.class)
                .orElseGet(
                        () -> {
                            var line = context.provide(HostLine.class, new HostLine());
                            context.addSystem(
                                    Phase.INPUT,
                                    Stage.POST_UPDATE,
                                    "host's messages",
                                    (_, _) -> line.deliver());
                            return line;
                        });
    }

    public HostLine with(ServerSession session) {
        server = session;
        return this;
    }

    public HostLine with(ClientSession session) {
        client = session;
        return this;
    }

    boolean isHosting() {
        return server != null && server.host().isPresent();
    }

    <T> void toServer(Class<T> half, BiConsumer<T, NetPlayer> handler) {
        ServerSession session = Objects.requireNonNull(server);
        NetPlayer host = session.host().orElseThrow();
        queue.add(
                () -> {
                    if (host.isConnected()) {
                        handler.accept(session.replicator(half), host);
                    }
                });
    }

    <T> void toHost(Class<T> half, Consumer<T> handler) {
        ClientSession session = client;
        if (session != null) {
            queue.add(() -> handler.accept(session.replicator(half)));
        }
    }

    private void deliver() {
        for (int left = queue.size(); left > 0; left--) {
            queue.remove().run();
        }
    }
}
