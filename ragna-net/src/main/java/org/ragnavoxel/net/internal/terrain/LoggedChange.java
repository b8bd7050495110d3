package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/** A change in the form in which every player gets it: its command, or a diff for each chunk. */
final class LoggedChange {
    /** A larger diff would hold up the world lane, so its chunk is sent anew on the bulk lane. */
    private static final int MAX_DIFF_BYTES = 48 << 10;

    /** What it did to one chunk. */
    final class Part {
        final SharedChunk chunk;

        /** The version that it was made to. */
        final int from;

        /** Written once, by any thread. It is empty if there is none to be had. */
        private volatile byte @Nullable [] diff;

        private Part(SharedChunk chunk) {
            this.chunk = chunk;
            from = chunk.version - 1;
        }

        LoggedChange change() {
            return LoggedChange.this;
        }

        void encode(ChunkChange cells) {
            byte[] bytes = {};
            try {
                bytes = ChunkDiff.between(cells.before().voxels(), cells.after().voxels());
            } finally {
                diff = bytes.length > MAX_DIFF_BYTES ? new byte[0] : bytes;
            }
        }

        /** Leaves it without a diff, as one that is too large. */
        void forgo() {
            diff = new byte[0];
        }

        boolean isReady() {
            byte[] bytes = diff;
            return command != null || (bytes != null && bytes.length > 0);
        }

        boolean isTooLarge() {
            byte[] bytes = diff;
            return bytes != null && bytes.length == 0;
        }
    }

    final double seconds;
    final List<Part> parts = new ArrayList<>();
    private final byte[] header;
    private final byte @Nullable [] command;

    LoggedChange(ChangeSet changes, byte @Nullable [] command, double seconds) {
        this.command = command;
        this.seconds = seconds;
        header =
                Frames.write(Frames.of(Frames.CHANGE), changes.cause())
                        .signed(changes.author().id())
                        .toArray();
    }

    /** Takes a chunk whose version has just risen by it. */
    Part add(SharedChunk chunk) {
        parts.add(new Part(chunk));
        return parts.getLast();
    }

    /** Returns the frame for some of its parts, which are ready. */
    ByteWriter frame(List<Part> some) {
        ByteWriter out = begin(command != null ? Frames.COMMAND : Frames.DIFFS, some);
        if (command != null) {
            return out.raw(command);
        }
        some.forEach(part -> out.bytes(Objects.requireNonNull(part.diff)));
        return out;
    }

    ByteWriter frame(int kind, ChangeRecipe recipe) {
        return Frames.write(begin(Frames.RECIPE + kind, parts), recipe.alsoReads())
                .raw(recipe.bytes());
    }

    private ByteWriter begin(int form, List<Part> some) {
        ByteWriter out = new ByteWriter().raw(header).unsigned(form).unsigned(some.size());
        some.forEach(part -> Frames.write(out, part.chunk.coord).unsigned(part.from));
        return out;
    }
}
