package org.ragnavoxel.storage.internal.codec;

import com.github.luben.zstd.ZstdCompressCtx;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Encodes chunks in the format that docs/saving.md gives. It keeps the groups of the latest ones,
 * and compresses again only those that have changed since. Thread-safe.
 */
public final class ChunkEncoder {
    private static final int ZSTD_LEVEL = 1;
    private static final long KEPT_BYTES = 32 << 20;
    private static final int SCRATCH_BYTES = 1 << 12;

    private final RecentChunks<List<Group>> recent =
            new RecentChunks<>(KEPT_BYTES, groups -> groups.stream().mapToLong(Group::bytes).sum());
    private final LongAdder compressedBytes = new LongAdder();

    /** Encodes every level of a chunk, from 6 down to its own. */
    public Payload encode(Chunk chunk) {
        List<Group> groups = groupsOf(chunk);
        recent.put(chunk.coord(), groups);
        byte[] materials = materials(groups, chunk.voxels().palette());
        long length = (long) Payload.HEADER_BYTES + materials.length + Integer.BYTES;
        for (Group group : groups) {
            length += Payload.DIRECTORY_ENTRY_BYTES + group.frame.length;
        }
        ChunkCoord coord = chunk.coord();
        if (length > Payload.MAX_BYTES) {
            throw new IllegalArgumentException(
                    coord + " cannot be saved: even compressed it takes more than 1 GiB");
        }
        var out = new Output((int) length);
        out.i32(Payload.MAGIC).u16(Payload.VERSION).u16(chunk.voxels().region().level());
        out.i32((int) length).i32(coord.x()).i32(coord.y()).i32(coord.z()).bytes(materials);
        groups.forEach(group -> group.writeDirectoryEntry(out));
        groups.forEach(group -> out.bytes(group.frame));
        try {
            return Payload.parse(out.seal().toArray());
        } catch (FormatException e) {
            throw new IllegalStateException(coord + " was encoded wrongly", e);
        }
    }

    /** Returns how many plain bytes have been through the compressor so far. */
    public long compressedBytes() {
        return compressedBytes.sum();
    }

    /** Forgets the groups that it has kept. */
    public void clear() {
        recent.clear();
    }

    private List<Group> groupsOf(Chunk chunk) {
        List<Group> earlier = recent.get(chunk.coord());
        List<Group> groups = new ArrayList<>();
        var scratch = new Output(SCRATCH_BYTES);
        try (var zstd = new ZstdCompressCtx()) {
            zstd.setLevel(ZSTD_LEVEL).setChecksum(true);
            int finest = chunk.voxels().region().level();
            for (int level = Layout.COARSEST; level >= finest; level--) {
                Grid grid = (level == finest ? chunk.voxels() : chunk.atLevel(level)).grid();
                Layout layout = Layout.of(chunk.coord(), level);
                var codec = new BlockCodec(layout);
                for (Box box : layout.groups()) {
                    Block[] blocks = new Block[box.count()];
                    box.forEach((x, y, z) -> blocks[box.indexOf(x, y, z)] = grid.block(x, y, z));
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

    private static byte[] materials(List<Group> groups, Palette palette) {
        var used = new BitSet();
        groups.forEach(group -> used.or(group.used));
        used.clear(Palette.AIR);
        var out = new Output(256).i32(used.cardinality());
        used.stream().forEach(id -> out.u16(id).string(palette.material(id).name()));
        return out.toArray();
    }
}
