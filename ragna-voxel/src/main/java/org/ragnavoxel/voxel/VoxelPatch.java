package org.ragnavoxel.voxel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.bytes.Envelope;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * New ids for some cells of a world, however scattered, kept packed. It sets those cells and leaves
 * all others alone. Immutable, and safe to share between threads.
 */
public final class VoxelPatch {
    private static final int BYTES_A_BLOCK = 120;

    private final int level;
    private final PackedBlocks blocks;
    private final Map<ChunkCoord, List<PackedBlocks.Entry>> byChunk = new LinkedHashMap<>();

    private VoxelPatch(int level, PackedBlocks blocks) {
        this.level = level;
        this.blocks = blocks;
        for (PackedBlocks.Entry entry : blocks.entries()) {
            if (!entry.bricks().isEmpty()) {
                entry.bricks()
                        .touched(Units.CHUNK_LEVEL - Units.BRICK_LEVEL - level)
                        .forEach(
                                (x, y, z) ->
                                        byChunk.computeIfAbsent(
                                                        new ChunkCoord(x, y, z),
                                                        _ -> new ArrayList<>())
                                                .add(entry));
            }
        }
    }

    /** Starts an empty patch for cells of a palette and a level from 0 to 6. */
    public static Builder builder(Palette palette, int level) {
        return new Builder(palette, level);
    }

    /** Returns the level of its cells. */
    public int level() {
        return level;
    }

    /** Returns the chunks in which it sets cells. */
    public Set<ChunkCoord> chunks() {
        return Collections.unmodifiableSet(byChunk.keySet());
    }

    /** Returns how many blocks it sets cells in, a measure of its cost. */
    public int blockCount() {
        return blocks.entries().size();
    }

    /** Counts the cells that it sets. */
    public long cellCount() {
        return blocks.cellCount();
    }

    /** Returns the ids that it may set, each once. */
    public IntStream ids() {
        return blocks.ids().distinct();
    }

    /**
     * Returns for each of its blocks a box of voxels around those that it sets there.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public List<Box> boxes() {
        return blocks.entries().stream()
                .filter(entry -> !entry.bricks().isEmpty())
                .map(entry -> entry.bricks().scaled(Bricks.EDGE << level))
                .toList();
    }

    /** Returns about how much heap it takes. */
    public long bytes() {
        return blocks.entries().stream()
                .mapToLong(entry -> BYTES_A_BLOCK + entry.delta().length)
                .sum();
    }

    /** Sets those of its cells that lie in a builder of the same palette and level. */
    public void applyTo(VolumeBuilder out) {
        out.requireAlike(blocks.palette(), level);
        out.region()
                .cells()
                .touched(Units.CHUNK_LEVEL - level)
                .forEach(
                        (x, y, z) ->
                                blocks.paint(
                                        byChunk.getOrDefault(new ChunkCoord(x, y, z), List.of()),
                                        out.grid()));
    }

    /**
     * Writes it as a part of an edit's bytes.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public void write(ByteWriter out) {
        blocks.write(out.unsigned(level));
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @param mostParts the most blocks, where one that is larger than a chunk counts for each chunk
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    public static VoxelPatch read(ByteReader in, Palette palette, int mostParts) {
        int level = in.upTo(Units.BLOCK_LEVEL);
        int chunksAcrossLog = Math.max(0, level + Units.BLOCK_LEVEL - Units.CHUNK_LEVEL);
        PackedBlocks blocks = PackedBlocks.read(in, palette, mostParts >> (3 * chunksAcrossLog));
        Envelope.requireRoom(
                ((long) BYTES_A_BLOCK * blocks.entries().size()) << (3 * chunksAcrossLog));
        return new VoxelPatch(level, blocks);
    }

    /** Collects changes. For one thread at a time. */
    public static final class Builder {
        private final int level;
        private final PackedBlocks blocks;

        private Builder(Palette palette, int level) {
            if (level < 0 || level > Units.BLOCK_LEVEL) {
                throw new IllegalArgumentException("A patch's level is from 0 to 6, not " + level);
            }
            this.level = level;
            blocks = new PackedBlocks(palette);
        }

        /** Adds the cells that differ between two volumes of one region, with their later ids. */
        public Builder addChanges(VoxelVolume before, VoxelVolume after) {
            if (!before.region().equals(after.region())
                    || after.region().level() != level
                    || !before.palette().equals(blocks.palette())
                    || !after.palette().equals(blocks.palette())) {
                throw new IllegalArgumentException(
                        "%s and %s are not one region with the patch's palette and level"
                                .formatted(before, after));
            }
            blocks.add(BlockChanges.between(before.grid(), after.grid()));
            return this;
        }

        /** Returns the patch. The builder stays usable and never changes the result. */
        public VoxelPatch build() {
            return new VoxelPatch(level, blocks.copy());
        }
    }
}
