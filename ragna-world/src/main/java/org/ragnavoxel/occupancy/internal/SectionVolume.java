package org.ragnavoxel.occupancy.internal;

import java.util.Arrays;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.BlockMask;
import org.ragnavoxel.voxel.internal.mesh.BrickIds;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.Quad;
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
 * the root's own ids in its upper half. The first root has the flags and the emitters' range above
 * its bounds. It reuses its buffers: each thread needs its own.
 */
public final class SectionVolume {
    /** Where the flags begin in the upper half of the word that holds the bounds. */
    public static final int FLAGS_SHIFT = OccupancyTree.BOUNDS_BITS - Integer.SIZE;

    public static final int HAS_GLASS = 1;
    public static final int HAS_LIQUID = 2;
    public static final int HAS_FOLIAGE = 4;

    /** In the same half: eight times the logarithm of the emitters' range in cells, or 0. */
    public static final int RANGE_SHIFT = FLAGS_SHIFT + Byte.SIZE;

    private static final int KINDS = HAS_GLASS | HAS_LIQUID | HAS_FOLIAGE;
    private static final int EMITS = 8;

    // The numbers of the bits that put an id into the first tree and into the second.
    private static final int OPAQUE_BIT = 4;
    private static final int CLEAR_BIT = 5;

    private static final int PLACES = 3;

    private final Palette palette;
    private final int[] flagsOfId;
    private final OccupancyTree trees = new OccupancyTree();
    private final CellIds ids;
    private final BlockMask clearCells = new BlockMask();
    private final BrickIds clearIds = new BrickIds();

    public SectionVolume(Palette palette) {
        this.palette = palette;
        flagsOfId = new int[palette.size()];
        for (int id = 1; id < flagsOfId.length; id++) {
            flagsOfId[id] = flagsOf(palette.material(id));
        }
        ids = new CellIds(flagsOfId);
    }

    /**
     * Returns the volume of a section's block, given the mesh and the ids that a mesher just found.
     */
    public long[] of(Block block, SectionMesh mesh, Mesher mesher, BrickIds shown) {
        int flags = mesher.anyFlags(flagsOfId);
        boolean mixed = block.uniformId() == Bricks.MIXED;
        // Only a seam between levels shows the caps, so any of their ids is good enough.
        int firstCap = mesh.groupStart(SectionMesh.CAPS);
        boolean capped = firstCap < mesh.groupStart(SectionMesh.TRANSLUCENT);
        int capId = capped ? Quad.id(mesh.quads()[firstCap]) : Palette.AIR;
        long[] volume =
                mixed
                        ? treeOf(block, mesher.opaqueCells(), shown, OPAQUE_BIT, capId)
                        : treeOf(block.uniformId(), OPAQUE_BIT);
        if ((flags & (1 << CLEAR_BIT)) != 0) {
            long[] clear = mixed ? clearTreeOf(block) : treeOf(block.uniformId(), CLEAR_BIT);
            // Shaders read a node as one aligned vector.
            int at = (volume.length + 1) & ~1;
            volume = joined(volume, at, clear);
            volume[PLACES] |= at;
        }
        long upper = (long) (flags & KINDS) << FLAGS_SHIFT;
        if ((flags & EMITS) != 0) {
            var emitters = new Emitters(mesh, palette);
            if (!emitters.isEmpty()) {
                volume = joined(volume, volume.length, emitters.words());
                upper |= (long) emitters.rangeCode() << RANGE_SHIFT;
            }
        }
        volume[OccupancyTree.BOUNDS] |= upper << Integer.SIZE;
        return volume;
    }

    /** Returns the bounds around both of a volume's trees, or 0 if they are empty. */
    public static long bounds(long[] volume) {
        // With no second tree, its index is that of the first.
        return OccupancyTree.union(
                OccupancyTree.bounds(volume, 0),
                OccupancyTree.bounds(volume, (int) volume[PLACES]));
    }

    /** Returns how many cells the light of a volume's emitters reaches, or 0 if it has none. */
    public static float emitterRange(long[] volume) {
        long code = volume[OccupancyTree.BOUNDS] >>> (Integer.SIZE + RANGE_SHIFT);
        return code == 0 ? 0 : (float) Math.pow(2, code / 8.0);
    }

    private static int flagsOf(Material material) {
        int kind =
                switch (material.kind()) {
                    case OPAQUE -> (1 << OPAQUE_BIT) | (material.leafy() ? HAS_FOLIAGE : 0);
                    case TRANSLUCENT -> (1 << CLEAR_BIT) | HAS_GLASS;
                    case LIQUID -> (1 << CLEAR_BIT) | HAS_LIQUID;
                };
        return kind | (Emitters.isLight(material) ? EMITS : 0);
    }

    /** Rays go on through these cells, so they can meet all of them. */
    private long[] clearTreeOf(Block block) {
        clearCells.select(block, flagsOfId, CLEAR_BIT);
        clearIds.select(block, flagsOfId, CLEAR_BIT, clearCells);
        return treeOf(block, clearCells, clearIds, CLEAR_BIT, ids.commonId());
    }

    private long[] treeOf(Block block, BlockMask cells, BrickIds met, int flag, int fallbackId) {
        int tableWords = ids.pack(block, met, flag, fallbackId);
        long[] tree = trees.of(cells, tableWords);
        int table = tree.length - tableWords;
        ids.copyTo(tree, table);
        tree[PLACES] =
                (long) (tableWords == 0 ? CellIds.ALIKE | ids.commonId() : table) << Integer.SIZE;
        return tree;
    }

    private long[] treeOf(int uniformId, int flag) {
        boolean full = ((flagsOfId[uniformId] >> flag) & 1) != 0;
        long[] tree = OccupancyTree.uniform(full);
        tree[PLACES] = (long) (CellIds.ALIKE | (full ? uniformId : Palette.AIR)) << Integer.SIZE;
        return tree;
    }

    private static long[] joined(long[] first, int at, long[] second) {
        long[] both = Arrays.copyOf(first, at + second.length);
        System.arraycopy(second, 0, both, at, second.length);
        return both;
    }
}
