package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Assembly;
import org.ragnavoxel.voxel.internal.storage.Block;

/** One version of a chunk as it is stored: a whole chunk, and the deltas since. Immutable. */
public final class StoredVoxels {
    private final Payload whole;
    private final List<Delta> deltas;
    private final Set<String> materials;

    StoredVoxels(Payload whole, List<Delta> deltas) {
        this.whole = whole;
        this.deltas = deltas;
        Collection<String> names =
                deltas.isEmpty() ? whole.materials() : deltas.getLast().materials();
        materials = new HashSet<>(names);
    }

    /** Checks that each blob follows the one before it. */
    public static StoredVoxels of(List<Blob> chain) throws FormatException {
        Blob last = chain.getFirst();
        Payload whole = Payload.of(last);
        List<Delta> deltas = new ArrayList<>();
        for (Blob blob : chain.subList(1, chain.size())) {
            var delta = new Delta(blob);
            require(
                    delta.previousCrc() == last.crc()
                            && blob.level() == last.level()
                            && blob.cell().equals(last.cell()),
                    "a delta belongs to another version");
            deltas.add(delta);
            last = blob;
        }
        return new StoredVoxels(whole, deltas);
    }

    public ChunkCoord coord() {
        return whole.coord();
    }

    public int finestLevel() {
        return whole.finestLevel();
    }

    /** Returns whether no level has been cut off. */
    public boolean isWhole() {
        return whole.isWhole();
    }

    /** Returns the names of the materials that the chunk holds. */
    public Set<String> materials() {
        return Set.copyOf(materials);
    }

    /** Returns about how much memory it keeps alive. */
    public long bytes() {
        return 2048L
                + whole.bytes().length
                + deltas.stream().mapToLong(delta -> 512L + delta.blob.length()).sum();
    }

    /** Returns a smaller copy that decodes from a level up. */
    public StoredVoxels from(int level) {
        return new StoredVoxels(whole.from(level), deltas);
    }

    /** Decodes one level, from {@link #finestLevel} to 6, into the ids of a palette. */
    public VoxelVolume decode(int level, Palette palette) throws FormatException {
        Block[] blocks = blocks(level, palette);
        var out = new VolumeBuilder(palette, Region.ofChunk(coord(), level));
        out.grid().paste(Assembly.grid(Layout.of(coord(), level).bricks(), blocks));
        return out.build();
    }

    /** Decodes every level. */
    public Levels levels(Palette palette) throws FormatException {
        List<Block[]> levels = new ArrayList<>();
        for (int level = finestLevel(); level <= Layout.COARSEST; level++) {
            levels.add(blocks(level, palette));
        }
        return new Levels(coord(), finestLevel(), palette, levels);
    }

    private Block[] blocks(int level, Palette palette) throws FormatException {
        Block[] blocks = whole.blocks(level, palette, materials);
        if (!deltas.isEmpty()) {
            Map<Integer, List<BlockPatch>> patches = new HashMap<>();
            try (var zstd = Frames.decompressor()) {
                for (Delta delta : deltas) {
                    delta.collect(level, palette, materials, zstd, patches);
                }
            }
            patches.forEach((index, some) -> blocks[index] = BlockPatch.apply(blocks[index], some));
        }
        return blocks;
    }
}
