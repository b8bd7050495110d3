package org.ragnavoxel.net.internal.session;

import java.util.List;
import java.util.function.BiConsumer;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The part of a hello or a welcome that holds something for each replicator. */
final class Sections {
    private Sections() {}

    static <R> void write(ByteWriter out, List<R> replicators, BiConsumer<R, ByteWriter> writer) {
        out.unsigned(replicators.size());
        for (R replicator : replicators) {
            var section = new ByteWriter();
            writer.accept(replicator, section);
            out.unsigned(section.size()).raw(section);
        }
    }

    static <R> void read(ByteReader in, List<R> replicators, BiConsumer<R, ByteReader> reader) {
        if (in.count() != replicators.size()) {
            throw Refusal.incompatible(
                    "The server and the client replicate different parts of the engine");
        }
        for (R replicator : replicators) {
            reader.accept(replicator, in.slice(in.count()));
        }
        in.requireEnd();
    }
}
