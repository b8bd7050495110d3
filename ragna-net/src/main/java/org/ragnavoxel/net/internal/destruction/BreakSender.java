package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.ServerSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.physics.JointBreak;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Tells the players nearby of what breaks, for their sounds and their dust. */
final class BreakSender {
    private static final double HEARD_METRES = 128;

    /** A step tells of the largest first, so it is the least that are left out. */
    private static final int MOST_A_TICK = 32;

    private final ServerSession server;
    private final ServerEntities entities;
    private final Map<Peer, List<byte[]>> untold = new HashMap<>();

    BreakSender(ServerSession server, ServerEntities entities) {
        this.server = server;
        this.entities = entities;
    }

    void broke(BreakEvent event) {
        Vector3dc at = event.point();
        byte[] bytes = BreakNews.of(event).write(new ByteWriter()).toArray();
        for (Peer peer : server.peersNear(at.x(), at.y(), at.z(), HEARD_METRES)) {
            List<byte[]> own = untold.computeIfAbsent(peer, _ -> new ArrayList<>());
            if (own.size() < MOST_A_TICK) {
                own.add(bytes);
            }
        }
    }

    /** It is sent at once, so that a client still has the joint. */
    void broke(JointBreak event) {
        ByteWriter frame = Wire.frame(Wire.Down.JOINT_BREAK);
        NetIds.write(frame, event.entity().bits());
        Wire.writeRoughly(Wire.write(frame, event.why()), event.point());
        for (Peer peer : entities.watchers(event.entity())) {
            peer.connection().send(Lane.WORLD, Channel.DESTRUCTION, frame);
        }
    }

    void flush() {
        untold.forEach(
                (peer, news) -> {
                    ByteWriter frame = Wire.frame(Wire.Down.BREAKS);
                    Wire.write(frame, news, (bytes, out) -> out.raw(bytes));
                    peer.connection().send(Lane.WORLD, Channel.DESTRUCTION, frame);
                });
        untold.clear();
    }
}
