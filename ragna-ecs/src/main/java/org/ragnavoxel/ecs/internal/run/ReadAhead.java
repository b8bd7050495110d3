package org.ragnavoxel.ecs.internal.run;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.memory.Unchecked;
import org.ragnavoxel.core.internal.simd.VectorModule;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Prefetch;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * Brings the next chunks into the cache, during an iteration too long for it. Memory is slow with
 * one short column after another. It is fastest in one stream with no gaps, so where most of a
 * chunk is wanted, all of it is read. Otherwise the columns of four chunks are read side by side.
 */
public final class ReadAhead {
    /** 16 MiB. Chunks that are in a cache already only lose by it. */
    public static final int MIN_STEPS = 1024;

    /** The chunks of a sweep. 256 KiB fit the second level of any processor's cache. */
    public static final int SWEPT = 16;

    private static final int CHUNKS = 4;

    /** Loading the Vector API takes milliseconds, which only a world that is swept should pay. */
    private static final class Vectors {
        static final @Nullable Sweeper SWEEPER =
                VectorModule.load(MethodHandles.lookup(), "VectorSweeper", Sweeper.class);
    }

    /** Reads all of a chunk, and returns something that depends on each cache line. */
    interface Sweeper {
        int sweep(ArchetypeChunk chunk);
    }

    private final Storage storage;
    private final Prefetch cells = new Prefetch();

    /** Java has no prefetch, and the JIT drops a load whose result goes nowhere. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    ReadAhead(Storage storage) {
        this.storage = storage;
    }

    /** Whether to read whole chunks, when so many bytes of each are wanted. */
    public static boolean worthSweeping(int bytes) {
        return bytes >= ComponentType.CHUNK_BYTES / 2;
    }

    /** Expects the next steps, up to before {@code end}, to want the columns of the last one. */
    void prepare(Mirrors mirrors, Plan plan, int step, int end) {
        if (mirrors.isPartial()) {
            if (step % SWEPT == 1) {
                touchListed(mirrors, plan, step, Math.min(end, step + SWEPT));
            }
            return;
        }
        if (plan.size() < MIN_STEPS
                || step % CHUNKS != 0
                || step + CHUNKS > end
                || plan.match(step + CHUNKS - 1) != plan.match(step - 1)) {
            return;
        }
        int bytes = 0;
        for (int i = 0; i < mirrors.forgotten(); i++) {
            bytes += mirrors.end(i) - mirrors.start(i);
        }
        if (worthSweeping(bytes)) {
            if (step % SWEPT == 0) {
                sweep(plan, step, Math.min(end, step + SWEPT));
            }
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

    void sweep(Plan plan, int from, int to) {
        for (int step = from; step < to; step++) {
            ArchetypeChunk chunk = storage.chunkWithId(plan.chunkId(step));
            sink += Vectors.SWEEPER == null ? sweep(chunk) : Vectors.SWEEPER.sweep(chunk);
        }
    }

    private void touchListed(Mirrors mirrors, Plan plan, int from, int to) {
        MemorySegment memory = Unchecked.all();
        if (memory == null) {
            return;
        }
        for (int step = from; step < to && plan.match(step) == plan.match(from - 1); step++) {
            long base = storage.chunkWithId(plan.chunkId(step)).base;
            for (int i = 0; i < Math.min(plan.listed(step), SWEPT); i++) {
                long row = plan.listedRow(step, i);
                for (int mirror = 0; mirror < mirrors.forgotten(); mirror++) {
                    cells.add(base + mirrors.start(mirror) + row * mirrors.cellBytes(mirror));
                }
            }
        }
        cells.run(memory);
    }

    private static int sweep(ArchetypeChunk chunk) {
        MemorySegment memory = Unchecked.segment(chunk.memory);
        int sum = 0;
        for (int line = 0; line < ComponentType.CHUNK_BYTES; line += PrimitiveType.ALIGNMENT) {
            sum += memory.get(JAVA_INT_UNALIGNED, chunk.base + line);
        }
        return sum;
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
