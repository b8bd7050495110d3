package org.ragnavoxel.ecs.internal.run;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.ragnavoxel.core.internal.memory.Unchecked;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;

/** Vector loads make the processor prefetch further than scalar ones. It is loaded by name. */
final class VectorSweeper implements ReadAhead.Sweeper {
    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    @Override
    public int sweep(ArchetypeChunk chunk) {
        MemorySegment memory = Unchecked.segment(chunk.memory);
        long base = chunk.base;
        IntVector sum = IntVector.zero(SPECIES);
        for (int line = 0; line < ComponentType.CHUNK_BYTES; line += PrimitiveType.ALIGNMENT) {
            sum = sum.add(IntVector.fromMemorySegment(SPECIES, memory, base + line, ORDER));
        }
        return sum.lane(0);
    }
}
