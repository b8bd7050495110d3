package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.Cause;

/** The numbers that begin the terrain's frames, and the parts that several of them have. */
final class Frames {
    // From the server, on the world lane.

    /** The server has other terrain: its epoch and its description. */
    static final int RESET = 0;

    /** A cause, an author, a form, chunks with their versions before, and what the form has. */
    static final int CHANGE = 1;

    /** The answer to an intention, with the versions of the chunks that have its result. */
    static final int ANSWER = 2;

    /** Chunks whose hashes the server wants, as they are at this point of the lane. */
    static final int CHECK = 3;

    // From the server, on the bulk lane: a transfer in parts.

    static final int PART = 4;
    static final int LAST_PART = 5;

    // The forms of a change. Those from RECIPE on are the kinds of recipe.

    static final int COMMAND = 0;
    static final int DIFFS = 1;
    static final int RECIPE = 2;

    // The kinds of transfer. Each follows the count of world frames before it, and has a chunk.

    /** The chunk is as generated, or out of range. */
    static final int DROP = 0;

    /** A version, and the blocks that differ from generation. */
    static final int WHOLE = 1;

    /** A version, and the blocks that differ from those that the client has said it has. */
    static final int BLOCKS = 2;

    /** A version and its hash. A client whose chunk has another answers with its blocks' hashes. */
    static final int PROBE = 3;

    /** A level and its cells. */
    static final int COARSE = 4;

    /** Changes to the coarse cells that the client has. */
    static final int COARSE_DIFFS = 5;

    // From a client, all on the world lane.

    /** An epoch, a range, and the chunks that it has. What comes before it is of an older epoch. */
    static final int OFFER = 0;

    /** How many more transfers it has taken in. */
    static final int ACKNOWLEDGE = 1;

    static final int BLOCK_HASHES = 2;
    static final int CHUNK_HASHES = 3;

    /** Chunks that it could not bring up to date. */
    static final int DIFFERS = 4;

    static final int EDIT = 5;
    static final int UNDO = 6;
    static final int REDO = 7;
    static final int CHECKPOINT = 8;
    static final int CLEAR_HISTORY = 9;

    /** The most chunks of one edit, and so of one frame. */
    static final int MAX_CHUNKS = 4096;

    static final int MAX_OFFERED_CHUNKS = 32_768;
    static final int MAX_CHECKED_CHUNKS = 4;
    static final int MAX_RECIPE_KINDS = 8;

    private static final List<Cause> USUAL_CAUSES =
            List.of(
                    Cause.EDIT,
                    Cause.UNDO,
                    Cause.REDO,
                    DestructionCauses.FRACTURE,
                    DestructionCauses.BLAST,
                    DestructionCauses.DAMAGE,
                    DestructionCauses.IMPACT,
                    DestructionCauses.COLLAPSE,
                    DestructionCauses.MERGE);

    private static final int CONSEQUENCE = 1;
    private static final int FLOW = 2;

    private Frames() {}

    static ByteWriter of(int kind) {
        return new ByteWriter().unsigned(kind);
    }

    static ByteWriter write(ByteWriter out, ChunkCoord chunk) {
        return out.signed(chunk.x()).signed(chunk.y()).signed(chunk.z());
    }

    static ChunkCoord chunk(ByteReader in) {
        return new ChunkCoord(in.signedInt(), in.signedInt(), in.signedInt());
    }

    static ByteWriter write(ByteWriter out, Collection<ChunkCoord> chunks) {
        out.unsigned(chunks.size());
        chunks.forEach(chunk -> write(out, chunk));
        return out;
    }

    static List<ChunkCoord> chunks(ByteReader in, int most) {
        List<ChunkCoord> chunks = new ArrayList<>();
        for (int left = in.upTo(most); left > 0; left--) {
            chunks.add(chunk(in));
        }
        return chunks;
    }

    static int version(ByteReader in) {
        return in.upTo(Integer.MAX_VALUE - 1);
    }

    static ByteWriter write(ByteWriter out, Cause cause) {
        int usual = USUAL_CAUSES.indexOf(cause);
        int flags = (cause.isConsequence() ? CONSEQUENCE : 0) | (cause.isFlow() ? FLOW : 0);
        return usual >= 0
                ? out.unsigned(usual)
                : out.unsigned((long) USUAL_CAUSES.size() + flags).text(cause.name());
    }

    static Cause cause(ByteReader in) {
        int number = in.upTo(USUAL_CAUSES.size() + (CONSEQUENCE | FLOW));
        int flags = number - USUAL_CAUSES.size();
        return flags < 0
                ? USUAL_CAUSES.get(number)
                : new Cause(in.text(), (flags & CONSEQUENCE) != 0, (flags & FLOW) != 0);
    }
}
