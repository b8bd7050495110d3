package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Puts a client's transfers together, and keeps each until the world frames that were written
 * before it have been dealt with. It outlasts a change of terrain, which the two lanes bring in any
 * order.
 */
final class TransferQueue {
    private static final long MAX_BYTES = ChunkDiff.MAX_BYTES;
    private static final int BYTES_A_TRANSFER = 200;

    private record Waiting(long after, ByteReader in, long bytes) {}

    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private ByteWriter parts = new ByteWriter();
    private long bytes;
    private long frames;

    /** Those from before this many frames are of earlier terrain. */
    private long firstFrame;

    void add(ByteReader frame, boolean last) {
        if (frame.unsigned() == 0) {
            parts = new ByteWriter();
        }
        if (bytes + parts.size() + frame.remaining() > MAX_BYTES) {
            throw ByteReader.damaged("more chunks wait than a server may send");
        }
        parts.raw(frame.rest());
        if (last) {
            var in = new ByteReader(parts.toArray());
            waiting.add(new Waiting(in.unsigned(), in, parts.size() + BYTES_A_TRANSFER));
            bytes += waiting.getLast().bytes;
            parts = new ByteWriter();
        }
    }

    /** Counts a frame of the world lane that has been dealt with. */
    void frameDone() {
        frames++;
    }

    /** Notes that the last such frame has brought other terrain. */
    void restart() {
        firstFrame = frames;
    }

    /** Returns the next transfer, from its kind on, if its time has come. */
    @Nullable ByteReader poll() {
        while (!waiting.isEmpty() && waiting.getFirst().after <= frames) {
            Waiting next = waiting.remove();
            bytes -= next.bytes;
            if (next.after >= firstFrame) {
                return next.in;
            }
        }
        return null;
    }
}
