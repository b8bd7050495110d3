package org.ragnavoxel.net.internal.messages;

import java.util.function.Consumer;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.net.ClientMessages;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientReplicator;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.session.HeldFrames;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

/** The client's half of the game's messages. */
public final class ClientMessenger implements ClientReplicator, ClientMessages {
    private final ClientSession session;
    private final HostLine line;
    private final MessageCodec codec;
    private final Listeners<Consumer<Object>> listeners = new Listeners<>();
    private final HeldFrames held = new HeldFrames();
    private final MessageOutbox outbox;
    private long waits;
    private long marks;
    private CompactContext context = CompactContext.NONE;

    public ClientMessenger(ClientSession session, HostLine line) {
        this.session = session;
        this.line = line;
        codec = new MessageCodec(session);
        outbox = new MessageOutbox(session);
    }

    /** Says how entities are named. */
    public void setContext(CompactContext entities) {
        context = entities;
    }

    @Override
    public Channel channel() {
        return Channel.MESSAGES;
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        if (lane == Lane.DATAGRAM) {
            read(frame);
        } else if (frame.remaining() > 0) {
            held.run(frame.remaining(), () -> read(frame));
        } else if (lane == Lane.WORLD) {
            marks++;
        } else {
            long wait = ++waits;
            held.run(0, () -> held.holdUntil(() -> marks >= wait));
        }
    }

    @Override
    public void endOfTick(long tick) {
        held.release();
    }

    @Override
    public void write() {
        outbox.drain();
    }

    @Override
    public void disconnected() {
        outbox.clear();
        held.clear();
        waits = 0;
        marks = 0;
    }

    @Override
    public <T> Subscription on(Class<T> type, Consumer<T> listener) {
        var _ = codec.declared(type);
        return listeners.add(
                message -> {
                    if (type.isInstance(message)) {
                        listener.accept(type.cast(message));
                    }
                });
    }

    @Override
    public boolean send(Object message) {
        session.requireOwner();
        boolean remote = session.isConnected();
        MessageCodec.Encoded frame =
                codec.encode(message, remote ? context : MessageCodec.SAME_WORLD);
        if (remote) {
            outbox.send(codec.laneOf(message), frame);
        } else if (line.isHosting()) {
            line.toServer(
                    ServerMessenger.class,
                    (server, host) -> server.receiveFromHost(host, frame.bytes()));
        }
        return remote || line.isHosting();
    }

    void receiveAsHost(byte[] frame) {
        tell(codec.decode(new ByteReader(frame), MessageCodec.SAME_WORLD).message());
    }

    private void read(ByteReader frame) {
        Object message = codec.decode(frame, context).message();
        MessageCodec.tell(() -> tell(message));
    }

    private void tell(Object message) {
        listeners.tell(listener -> listener.accept(message));
    }
}
