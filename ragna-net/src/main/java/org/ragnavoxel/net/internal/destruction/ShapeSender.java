package org.ragnavoxel.net.internal.destruction;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Sends whole shapes to the players who lack them, on the bulk lane and in the order of asking.
 * Workers pack each once for all.
 *
 * <p>A shape is its key, a place in the connection's list of palettes, the palette that is put
 * there or no bytes, and its cells. It goes in frames that each say whether another follows.
 */
final class ShapeSender {
    /** How many places the list has. The first is for the terrain's palette. */
    static final int PALETTES = 64;

    private static final int FRAME_BYTES = 16 << 10;

    /** Workers pack this many of a player's shapes ahead of the sending. */
    private static final int AHEAD = 64;

    private static final int MOST_PACKED = 8192;
    private static final int MOST_ASKED = 1 << 16;

    private static final class Receiver {
        final SequencedMap<Long, PieceShape> asked = new LinkedHashMap<>();
        final SequencedMap<Palette, Integer> palettes = new LinkedHashMap<>();
        byte[] sending = {};
        int sent;
    }

    private final JobSystem jobs;
    private final Map<Peer, Receiver> receivers = new HashMap<>();
    private final SequencedMap<Long, CompletableFuture<byte[]>> packed = new LinkedHashMap<>();

    ShapeSender(JobSystem jobs) {
        this.jobs = jobs;
    }

    void ask(Peer peer, PieceShape shape) {
        SequencedMap<Long, PieceShape> asked =
                receivers.computeIfAbsent(peer, _ -> new Receiver()).asked;
        if (asked.size() >= MOST_ASKED) {
            throw new IllegalArgumentException("The client asks for too many pieces at once");
        }
        asked.put(shape.key(), shape);
    }

    void left(Peer peer) {
        receivers.remove(peer);
        if (receivers.isEmpty()) {
            packed.clear();
        }
    }

    void write(Peer peer, Predicate<Palette> isTerrains) {
        Receiver to = receivers.get(peer);
        if (to == null) {
            return;
        }
        while (peer.connection().bulkBudget() > 0
                && (to.sent < to.sending.length || takeNext(to, isTerrains))) {
            int end = Math.min(to.sent + FRAME_BYTES, to.sending.length);
            ByteWriter frame =
                    Wire.frame(Wire.Down.SHAPE).unsigned(end < to.sending.length ? 1 : 0);
            frame.raw(Arrays.copyOfRange(to.sending, to.sent, end));
            peer.connection().send(Lane.BULK, Channel.DESTRUCTION, frame);
            to.sent = end;
        }
        to.asked.entrySet().stream()
                .limit(AHEAD)
                .forEach(
                        each -> {
                            var _ = pack(each.getKey(), each.getValue());
                        });
    }

    private boolean takeNext(Receiver to, Predicate<Palette> isTerrains) {
        Map.Entry<Long, PieceShape> next = to.asked.firstEntry();
        CompletableFuture<byte[]> cells =
                next == null ? null : pack(next.getKey(), next.getValue());
        if (cells == null || !cells.isDone()) {
            return false;
        }
        Palette palette = to.asked.pollFirstEntry().getValue().cells().palette();
        ByteWriter out = new ByteWriter().word(next.getKey());
        Integer place = isTerrains.test(palette) ? Integer.valueOf(0) : to.palettes.get(palette);
        if (place == null) {
            int free = to.palettes.size() + 1;
            place = free < PALETTES ? free : to.palettes.pollFirstEntry().getValue();
            to.palettes.put(palette, place);
            out.unsigned(place).bytes(PieceShape.bytesOf(palette));
        } else {
            out.unsigned(place).bytes(new byte[0]);
        }
        to.sending = out.raw(cells.join()).toArray();
        to.sent = 0;
        return true;
    }

    private CompletableFuture<byte[]> pack(long key, PieceShape shape) {
        CompletableFuture<byte[]> cells = packed.get(key);
        if (cells == null) {
            cells = jobs.submit(shape::toBytes);
        }
        var _ = packed.putLast(key, cells);
        if (packed.size() > MOST_PACKED) {
            packed.pollFirstEntry();
        }
        return cells;
    }
}
