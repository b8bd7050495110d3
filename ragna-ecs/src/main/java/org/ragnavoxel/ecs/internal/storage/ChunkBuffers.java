package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/**
 * A chunk as NIO buffers, for loops in place. A segment reads a float as an int and converts it,
 * and the C2 of Java 25 vectorises no loop that does. These two buffers read floats and doubles as
 * such.
 */
public record ChunkBuffers(ByteBuffer bytes, FloatBuffer floats, DoubleBuffer doubles) {
    static ChunkBuffers of(MemorySegment memory) {
        ByteBuffer bytes = memory.asByteBuffer().order(ByteOrder.nativeOrder());
        return new ChunkBuffers(bytes, bytes.asFloatBuffer(), bytes.asDoubleBuffer());
    }
}
