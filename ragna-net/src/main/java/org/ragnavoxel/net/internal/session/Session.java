package org.ragnavoxel.net.internal.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.core.internal.os.UserFolders;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Registration;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.internal.transport.Network;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.work.ThreadGuard;

/**
 * What the two sides have in common: an engine, a protocol, a network and replicators.
 *
 * @param <R> this side's half of a replicator
 */
public abstract sealed class Session<R> permits ServerSession, ClientSession {
    final List<R> replicators = new ArrayList<>();
    final Map<Channel, R> byChannel = new EnumMap<>(Channel.class);
    Network network;
    private final Engine engine;
    private final NetProtocol protocol;
    private final ThreadGuard guard;

    Session(Engine engine, NetProtocol protocol, Network network) {
        this.engine = engine;
        this.protocol = protocol;
        this.network = network;
        guard = engine.resource(ThreadGuard.class);
    }

    public Engine engine() {
        return engine;
    }

    public NetProtocol protocol() {
        return protocol;
    }

    /** Returns the network's steady time, which tests simulate. Use it for rates and timeouts. */
    public double now() {
        return network.seconds();
    }

    /** Puts another network in place of QUIC, before listening or connecting. */
    public void use(Network other) {
        network = other;
    }

    /** Returns the replicator of a class, once all have been added. */
    public <T> T replicator(Class<T> type) {
        return replicators.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "There is no replicator " + type.getName()));
    }

    /** Returns the protocol's components in the order of their names, as both sides have them. */
    public List<Registration<?>> components() {
        var registry = ComponentRegistry.of(engine.world());
        protocol.register(registry);
        List<Registration<?>> found = new ArrayList<>();
        for (Class<?> type : protocol.components()) {
            found.add(
                    registry.find(type)
                            .orElseThrow(
                                    () ->
                                            new IllegalStateException(
                                                    "%s is to be replicated, but is not registered. Name it with the protocol's component(name, type)."
                                                            .formatted(type.getName()))));
        }
        found.sort(Comparator.comparing(Registration::name));
        return found;
    }

    public void requireOwner() {
        guard.requireOwner("The network");
    }

    Path defaultFolder(String side) {
        return UserFolders.data(protocol.game(), System.getProperties(), System.getenv())
                .resolve("multiplayer", side);
    }

    void add(Channel channel, R replicator) {
        if (channel == Channel.SESSION || byChannel.putIfAbsent(channel, replicator) != null) {
            throw new IllegalArgumentException("The channel " + channel + " is taken");
        }
        replicators.add(replicator);
    }

    R on(Channel channel) {
        R replicator = byChannel.get(channel);
        if (replicator == null) {
            throw ByteReader.damaged("nothing listens on the channel " + channel);
        }
        return replicator;
    }
}
