package org.ragnavoxel.net.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Both halves of a replicator that only keeps what it is sent. */
final class Probe implements ServerReplicator, ClientReplicator {
    record Frame(Lane lane, long tick, String text) {}

    final List<Frame> frames = new ArrayList<>();
    Consumer<Peer> writer = _ -> {};
    double progress = 1;

    static NetRig.Builder rig() {
        return NetRig.builder()
                .onServer(engine -> engine.resource(ServerSession.class).add(new Probe()))
                .onClient(engine -> NetRig.session(engine).add(new Probe()));
    }

    static Probe of(Session<?> session) {
        return session.replicator(Probe.class);
    }

    static ByteWriter text(Object value) {
        return new ByteWriter().text(value.toString());
    }

    List<String> texts(Lane lane) {
        return frames.stream().filter(frame -> frame.lane == lane).map(Frame::text).toList();
    }

    @Override
    public Channel channel() {
        return Channel.SPARE;
    }

    @Override
    public void receive(Peer peer, Lane lane, ByteReader frame) {
        receive(lane, 0, frame);
    }

    @Override
    public void receive(Lane lane, long tick, ByteReader frame) {
        frames.add(new Frame(lane, tick, frame.text()));
        frame.requireEnd();
    }

    @Override
    public void write(Peer peer) {
        writer.accept(peer);
    }

    @Override
    public double progress(Peer peer) {
        return progress;
    }
}
