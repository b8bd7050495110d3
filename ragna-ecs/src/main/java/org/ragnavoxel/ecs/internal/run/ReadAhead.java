package org.ragnavoxel.ecs.internal.run;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * Brings the next chunks' columns into the cache, during an iteration too long for it. Copying them
 * into mirrors reads one short stream at a time, and memory is faster with four side by side.
 */
final class ReadAhead {
    /** 16 MiB. Chunks that are in a cache already only lose by it. */
    private static final int MIN_STEPS = 1024;

    private static final int CHUNKS = 4;

    private final Storage storage;

    /** Java has no prefetch, and the JIT drops a load whose result goes nowhere. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    ReadAhead(Storage storage) {
        this.storage = storage;
    }

    /** Expects the next steps, up to before {@code end}, to want the columns of the last one. */
    void prepare(Mirrors mirrors, Plan plan, int step, int end) {
        if (plan.size() < MIN_STEPS
                || step % CHUNKS != 0
                || step + CHUNKS > end
                || plan.match(step + CHUNKS - 1) != plan.match(step - 1)) {
            return;
        }
        for (int i = 0; i < mirrors.forgotten(); ) {
            int from = mirrors.start(i);
            int to = mirrors.end(i++);
            // Neighbouring columns make one longer stream.
            while (i < mirrors.forgotten() && mirrors.start(i) == to) {
                to = mirrors.end(i++);
            }
            sink += touch(plan, step, from, to);
        }
    }

    private int touch(Plan plan, int step, int from, int to) {
        MemorySegment a = storage.chunkWithId(plan.chunkId(step)).memory;
        MemorySegment b = storage.chunkWithId(plan.chunkId(step + 1)).memory;
        MemorySegment c = storage.chunkWithId(plan.chunkId(step + 2)).memory;
        MemorySegment d = storage.chunkWithId(plan.chunkId(step + 3)).memory;
        int sum = 0;
        // With bytes in place of ints, the JIT makes a loop that gains nothing.
        for (int line = from; line < to; line += PrimitiveType.ALIGNMENT) {
            sum += a.get(JAVA_INT_UNALIGNED, line) + b.get(JAVA_INT_UNALIGNED, line);
            sum += c.get(JAVA_INT_UNALIGNED, line) + d.get(JAVA_INT_UNALIGNED, line);
        }
        return sum;
    }
}
