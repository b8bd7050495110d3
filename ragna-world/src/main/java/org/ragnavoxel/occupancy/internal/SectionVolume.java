package org.ragnavoxel.occupancy.internal;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Packs what rays need of a section into one array, as volume.glsl reads it:
 *
 * <ol>
 *   <li>the {@link OccupancyTree} of its opaque cells, and their {@link CellIds};
 *   <li>the same two for its translucent and liquid cells, if it has any;
 *   <li>its {@link Emitters}, if it has any.
 * </ol>
 *
 * <p>The last word of a root holds the index of the second tree in its lower half, and the place of
 * the root's own ids in its upper half. The first root's bounds cover both trees, and have the
 * flags and the emitters' range above them. It reuses its buffers: each thread needs its own.
 */
public final class SectionVolume {
    /** Where the flags begin in the upper half of the word that holds the bounds. */
    public static final int FLAGS_SHIFT = OccupancyTree.BOUNDS_BITS - Integer.SIZE;

    public static final int HAS_GLASS = 1;
    public static final int HAS_LIQUID = 2;
    public static final int HAS_FOLIAGE = 4;

    /** In the same half: eight times the logarithm of the emitters' range in cells, or 0. */
    public static final int RANGE_SHIFT = FLAGS_SHIFT + Byte.SIZE;

    private static final int EMITS = 8;
    private static final int PLACES = 3;

    private final Palette palette;
    private final byte[] flagsOfId;
    private final IntPredicate isOpaque;
    private final IntPredicate isClear;
    private final OccupancyTree trees = new OccupancyTree();
    private final CellIds ids = new CellIds();

    public SectionVolume(Palette palette) {
        this.palette = palette;
        var flags = new byte[palette.size()];
        for (int id = 1; id < flags.length; id++) {
            flags[id] = (byte) flagsOf(palette.material(id));
        }
        flagsOfId = flags;
        isOpaque = palette::isOpaque;
        isClear = id -> (flags[id] & (HAS_GLASS | HAS_LIQUID)) != 0;
    }

    /** Returns the volume of a section, given cells of its level that hold it, and its mesh. */
    public long[] of(VoxelVolume cells, SectionKey key, SectionMesh mesh) {
        Block block = cells.grid().block(key.x(), key.y(), key.z());
        int flags = flagsIn(block);
        long[] tree = trees.of(block, isOpaque);
        long bounds = OccupancyTree.bounds(tree);
        ids.noteFaces(mesh);
        long[] volume = withIds(tree, block, isOpaque);
        if ((flags & (HAS_GLASS | HAS_LIQUID)) != 0) {
            ids.noteCells(block, isClear);
            long[] clear = withIds(trees.of(block, isClear), block, isClear);
            bounds = OccupancyTree.union(bounds, OccupancyTree.bounds(clear));
            // Shaders read a node as one aligned vector.
            int at = (volume.length + 1) & ~1;
            volume = joined(volume, at, clear);
            volume[PLACES] |= at;
        }
        long upper = (long) (flags & ~EMITS) << FLAGS_SHIFT;
        if ((flags & EMITS) != 0) {
            var emitters = new Emitters(mesh, palette);
            if (!emitters.isEmpty()) {
                volume = joined(volume, volume.length, emitters.words());
                upper |= (long) emitters.rangeCode() << RANGE_SHIFT;
            }
        }
        volume[OccupancyTree.BOUNDS] = Math.max(bounds, 0) | (upper << Integer.SIZE);
        return volume;
    }

    /** Returns how many cells the light of a volume's emitters reaches, or 0 if it has none. */
    public static float emitterRange(long[] volume) {
        long code = volume[OccupancyTree.BOUNDS] >>> (Integer.SIZE + RANGE_SHIFT);
        return code == 0 ? 0 : (float) Math.pow(2, code / 8.0);
    }

    private static int flagsOf(Material material) {
        int kind =
                switch (material.kind()) {
                    case OPAQUE -> material.leafy() ? HAS_FOLIAGE : 0;
                    case TRANSLUCENT -> HAS_GLASS;
                    case LIQUID -> HAS_LIQUID;
                };
        return kind | (Emitters.isLight(material) ? EMITS : 0);
    }

    private int flagsIn(Block block) {
        int flags = 0;
        for (int i = 0; i < block.listedIds(); i++) {
            flags |= flagsOfId[block.listedId(i)];
        }
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int id = block.brickId(brick);
            flags |= id == Bricks.MIXED ? 0 : flagsOfId[id];
        }
        return flags;
    }

    private long[] withIds(long[] tree, Block block, IntPredicate wanted) {
        long[] table = ids.pack(block, wanted);
        long place = table.length == 0 ? CellIds.ALIKE | ids.commonId() : tree.length;
        tree[PLACES] = place << Integer.SIZE;
        return table.length == 0 ? tree : joined(tree, tree.length, table);
    }

    private static long[] joined(long[] first, int at, long[] second) {
        long[] both = Arrays.copyOf(first, at + second.length);
        System.arraycopy(second, 0, both, at, second.length);
        return both;
    }
}
