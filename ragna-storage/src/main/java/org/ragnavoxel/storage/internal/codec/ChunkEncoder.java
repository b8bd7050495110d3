package org.ragnavoxel.storage.internal.codec;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Encodes chunks in the format that docs/saving.md gives. It keeps the groups of the latest ones,
 * and compresses again only those that have changed since. Thread-safe.
 */
public final class ChunkEncoder {
    private static final long KEPT_BYTES = 32 << 20;
    private static final int SCRATCH_BYTES = 1 << 12;

    private final RecentChunks<List<Group>> recent =
            new RecentChunks<>(KEPT_BYTES, groups -> groups.stream().mapToLong(Group::bytes).sum());
    private final LongAdder compressedBytes = new LongAdder();

    /** Encodes every level of a chunk, from 6 down to its own. */
    public Payload encode(Chunk chunk) {
        try {
            return Payload.of(encode(Levels.of(chunk)));
        } catch (FormatException e) {
            throw new IllegalStateException(chunk.coord() + " was encoded wrongly", e);
        }
    }

    /** The same, from blocks. */
    public Blob encode(Levels chunk) {
        List<Group> groups = groupsOf(chunk);
        recent.put(chunk.coord, groups);
        var used = new BitSet();
        groups.forEach(group -> used.or(group.used));
        byte[] materials = IdMap.encodeNames(used, chunk.palette);
        long length = materials.length;
        for (Group group : groups) {
            length += Payload.DIRECTORY_ENTRY_BYTES + group.frame.length;
        }
        if (Blob.HEADER_BYTES + length + Integer.BYTES > Blob.MAX_BYTES) {
            throw new IllegalArgumentException(
                    chunk.coord + " cannot be saved: even compressed it takes more than 1 GiB");
        }
        Output out =
                Blob.begin(Blob.Kind.CHUNK, chunk.finest, Blob.Cell.of(chunk.coord), (int) length);
        out.bytes(materials);
        groups.forEach(group -> group.writeDirectoryEntry(out));
        groups.forEach(group -> out.bytes(group.frame));
        return Blob.end(out);
    }

    /** Returns how many plain bytes have been through the compressor so far. */
    public long compressedBytes() {
        return compressedBytes.sum();
    }

    /** Forgets the groups that it has kept of one chunk. */
    public void forget(ChunkCoord coord) {
        recent.remove(coord);
    }

    /** Forgets the groups that it has kept. */
    public void clear() {
        recent.clear();
    }

    private List<Group> groupsOf(Levels chunk) {
        List<Group> earlier = recent.get(chunk.coord);
        List<Group> groups = new ArrayList<>();
        var scratch = new Output(SCRATCH_BYTES);
        try (var zstd = Frames.compressor()) {
            for (int level = Layout.COARSEST; level >= chunk.finest; level--) {
                Block[] source = chunk.at(level);
                Layout layout = Layout.of(chunk.coord, level);
                Box all = layout.blocks();
                var codec = new BlockCodec(layout);
                for (Box box : layout.groups()) {
                    Block[] blocks = new Block[box.count()];
                    box.forEach(
                            (x, y, z) ->
                                    blocks[box.indexOf(x, y, z)] = source[all.indexOf(x, y, z)]);
                    int at = groups.size();
                    if (earlier != null
                            && at < earlier.size()
                            && earlier.get(at).standsFor(blocks)) {
                        groups.add(earlier.get(at));
                    } else {
                        groups.add(new Group(blocks, codec, scratch, zstd));
                        compressedBytes.add(groups.getLast().plainLength);
                    }
                }
            }
        }
        return groups;
    }
}
