package org.ragnavoxel.net.internal.terrain;

import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Writes the terrain's frames to one player's world lane, and counts them. */
final class Outbox {
    /** The share of a tick's budget that is left to the entities, however much terrain waits. */
    private static final double OTHERS_SHARE = 0.25;

    final Peer peer;

    /** A transfer is taken in after the frames that were written before it, so it names this. */
    private long frames;

    private long allowance;

    Outbox(Peer peer) {
        this.peer = peer;
    }

    /** Takes the terrain's share of a new tick's budget, which lasts until the next tick. */
    void renew() {
        allowance = (long) ((1 - OTHERS_SHARE) * peer.connection().budget());
    }

    boolean hasRoom() {
        return allowance > 0;
    }

    void send(ByteWriter frame) {
        peer.connection().send(Lane.WORLD, Channel.TERRAIN, frame);
        allowance -= frame.size();
        frames++;
    }

    ByteWriter transfer(int kind, ChunkCoord coord) {
        return Frames.write(new ByteWriter().unsigned(frames).unsigned(kind), coord);
    }
}
