package org.ragnavoxel.net.internal.entities;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.data.SharedValue;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Sends one player each shared value once, in slices, and has the client forget the stalest. */
final class SharedSender {
    private static final int LEAST_SLICE_BYTES = 512;
    private static final int MOST_SLICE_BYTES = 1 << 20;

    /** The sizes of those that the client has, the least recently needed first. */
    private final Map<Long, Integer> held = new LinkedHashMap<>(16, 0.75f, true);

    /** Those that have been asked for since the last {@link #trim}. */
    private final Set<Long> needed = new HashSet<>();

    private long heldBytes;

    // The one that is on its way.
    private long key;
    private byte @Nullable [] bytes;
    private int sent;

    static long sizeOf(List<SharedValue> values) {
        Map<Long, Integer> sizes = new HashMap<>();
        var open = new ArrayDeque<>(values);
        while (!open.isEmpty()) {
            SharedValue value = open.remove();
            if (sizes.put(value.key(), value.bytes().size()) == null) {
                open.addAll(value.parts());
            }
        }
        return sizes.values().stream().mapToLong(Integer::longValue).sum();
    }

    /**
     * Writes what the client lacks of some values until a frame has a size, and returns whether
     * that was all.
     */
    boolean send(List<SharedValue> values, ByteWriter out, int size) {
        for (SharedValue value : values) {
            if (!send(value.parts(), out, size)) {
                return false;
            }
            needed.add(value.key());
            while (held.get(value.key()) == null) {
                if (out.size() >= size) {
                    return false;
                }
                if (bytes == null) {
                    key = value.key();
                    bytes = value.bytes().toArray();
                    sent = 0;
                }
                slice(bytes, out, size);
            }
        }
        return true;
    }

    /** Ends a tick. It spares what that has needed, or a large tree would never be complete. */
    void trim(ByteWriter out) {
        for (var each = held.entrySet().iterator();
                heldBytes > Wire.KEPT_SHARED_BYTES;
                each.remove()) {
            Map.Entry<Long, Integer> stalest = each.next();
            if (needed.contains(stalest.getKey())) {
                break;
            }
            heldBytes -= stalest.getValue();
            out.octet(Wire.FORGET).word(stalest.getKey());
        }
        needed.clear();
    }

    private void slice(byte[] whole, ByteWriter out, int size) {
        int end =
                Math.min(
                        sent
                                + Math.clamp(
                                        size - (long) out.size(),
                                        LEAST_SLICE_BYTES,
                                        MOST_SLICE_BYTES),
                        whole.length);
        out.octet(Wire.SHARED)
                .word(key)
                .unsigned(whole.length)
                .bytes(Arrays.copyOfRange(whole, sent, end));
        sent = end;
        if (end == whole.length) {
            held.put(key, end);
            heldBytes += end;
            bytes = null;
        }
    }
}
