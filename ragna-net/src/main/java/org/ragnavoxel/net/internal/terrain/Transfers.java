package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Connection;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Sends one player's transfers on the bulk lane, in parts as its budget allows. */
final class Transfers {
    private static final int PART_BYTES = 16 << 10;

    /** No more begin while this many, or this many bytes, have not been acknowledged. */
    private static final int MOST_UNACKNOWLEDGED = 1024;

    private static final long MOST_UNACKNOWLEDGED_BYTES = 4 << 20;

    private record Sent(Holding holding, int bytes) {}

    private final Connection connection;
    private final ArrayDeque<Sent> unacknowledged = new ArrayDeque<>();
    private long unacknowledgedBytes;
    private byte @Nullable [] current;
    private int offset;

    Transfers(Connection connection) {
        this.connection = connection;
    }

    /** Returns whether another may begin. */
    boolean hasRoom() {
        return current == null
                && connection.bulkBudget() > 0
                && unacknowledged.size() < MOST_UNACKNOWLEDGED
                && unacknowledgedBytes < MOST_UNACKNOWLEDGED_BYTES;
    }

    boolean isIdle() {
        return unacknowledged.isEmpty();
    }

    void begin(Holding holding, ByteWriter transfer) {
        holding.inFlight = true;
        unacknowledged.add(new Sent(holding, transfer.size()));
        unacknowledgedBytes += transfer.size();
        current = transfer.toArray();
        offset = 0;
        send();
    }

    void send() {
        for (byte[] bytes = current;
                bytes != null && (offset == 0 || connection.bulkBudget() > 0);
                bytes = current) {
            int end = Math.min(bytes.length, offset + PART_BYTES);
            current = end == bytes.length ? null : bytes;
            // A first part also ends any transfer that was cut short by other terrain.
            connection.send(
                    Lane.BULK,
                    Channel.TERRAIN,
                    Frames.of(current == null ? Frames.LAST_PART : Frames.PART)
                            .unsigned(offset / PART_BYTES)
                            .raw(Arrays.copyOfRange(bytes, offset, end)));
            offset = end;
        }
    }

    /** Returns how many the client may have taken in. */
    int acknowledgeable() {
        return unacknowledged.size() - (current == null ? 0 : 1);
    }

    /** Ends the oldest. */
    Holding acknowledge() {
        Sent sent = unacknowledged.remove();
        unacknowledgedBytes -= sent.bytes;
        sent.holding.inFlight = false;
        return sent.holding;
    }
}
