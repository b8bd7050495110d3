package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.FIRST_CODE_BIT;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.TRANSLUCENT_NOW;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Meshes a block among its six neighbours with one set of kernels, into buffers that it reuses. */
final class BlockMesher {
    final SectionIds ids;
    private final Rows cells = new Rows();
    private final QuadList out = new QuadList();
    private final Unpacker unpacker;
    private final FaceFinder finder;
    private final FaceMerger merger;

    /** The opaque cells of the last block, if it was mixed. */
    final BlockMask opaque = new BlockMask();

    /** The cells of the translucent id being meshed. */
    private final BlockMask translucent = new BlockMask();

    /** Room for the bits of the codes that {@link #cells} does not hold. */
    private final List<Rows> moreCells = new ArrayList<>();

    /** The lowest Y of a quad so far, caps aside. */
    private int lowest;

    BlockMesher(Palette palette, Kernels kernels) {
        ids = new SectionIds(palette);
        unpacker = kernels.newUnpacker(ids);
        finder = kernels.newFaceFinder();
        merger = new FaceMerger(ids, cells, out, kernels);
    }

    /** Meshes a block that is not all air, given its neighbour across each face. */
    SectionMesh mesh(Block block, Block[] neighbours, @Nullable BrickIds shown) {
        int[] starts = new int[SectionMesh.GROUPS + 1];
        out.count = 0;
        ids.list(block);
        opaque.clear();
        lowest = ids.maxY();
        if (ids.opaqueCount > 0) {
            meshOpaque(block, neighbours, starts, shown);
        }
        int opaqueQuads = out.count;
        for (int i = 0; i < ids.translucentCount; i++) {
            meshTranslucent(block, neighbours, ids.translucent[i]);
        }
        return out.count == 0 ? SectionMesh.EMPTY : finish(starts, opaqueQuads);
    }

    private void meshOpaque(
            Block block, Block[] neighbours, int[] starts, @Nullable BrickIds shown) {
        int pairs = 0;
        for (int flag = FIRST_CODE_BIT + 2; ids.isInUse(flag); flag += 2) {
            if (pairs == moreCells.size()) {
                moreCells.add(new Rows());
            }
            unpacker.unpack(block, flag, moreCells.get(pairs++), opaque);
        }
        unpack(block, neighbours, FIRST_CODE_BIT, opaque, shown);
        out.useIds(ids.opaque, ids.opaqueCount, moreCells.subList(0, pairs));
        merger.useHighBit(true);
        for (int face = 0; face < Quad.FACES; face++) {
            mergeVisible(block, neighbours[face], face);
            starts[SectionMesh.OPAQUE + face + 1] = out.count;
        }
        for (int face = 0; face < Quad.FACES; face++) {
            mergeSide(block, neighbours[face], face, true);
            starts[SectionMesh.CAPS + face + 1] = out.count;
        }
    }

    private void meshTranslucent(Block block, Block[] neighbours, int id) {
        ids.setMeshing(id, true);
        translucent.clear();
        unpack(block, neighbours, TRANSLUCENT_NOW, translucent, null);
        out.useIds(new int[] {id}, 1, List.of());
        merger.useHighBit(false);
        for (int face = 0; face < Quad.FACES; face++) {
            mergeVisible(block, neighbours[face], face);
        }
        ids.setMeshing(id, false);
    }

    /** Unpacks what the faces need: of a uniform block, only its sides by a mixed neighbour. */
    private void unpack(
            Block block, Block[] neighbours, int flag, BlockMask mask, @Nullable BrickIds shown) {
        if (block.uniformId() == MIXED) {
            unpacker.unpack(block, flag, cells, mask);
            cells.fillSlice(Quad.NEG_Y, ids.minY() - 1, 0);
            cells.fillSlice(Quad.POS_Y, ids.maxY(), 0);
        }
        for (int face = 0; face < Quad.FACES; face++) {
            if (reachesSide(face) && !isPlainSide(block, neighbours[face])) {
                if (block.uniformId() != MIXED) {
                    cells.fillSlice(face, Rows.side(face), -1);
                }
                unpacker.unpackBorder(face, neighbours[face], cells, mask);
            }
        }
        if (block.uniformId() == MIXED) {
            finder.find(block, mask, shown);
        }
    }

    private void mergeVisible(Block block, Block next, int face) {
        boolean mixed = block.uniformId() == MIXED;
        int y =
                mixed
                        ? merger.mergeVisible(face, finder.rows(face))
                        : mergeSide(block, next, face, false);
        lowest = Math.min(lowest, y);
    }

    /**
     * Merges the faces on one side of the section that the neighbour there hides, or those that it
     * does not, and returns their lowest Y.
     */
    private int mergeSide(Block block, Block next, int face, boolean hidden) {
        if (!isPlainSide(block, next)) {
            return reachesSide(face) ? merger.mergeSide(face, hidden) : CELLS;
        }
        if (hidden != ids.hides(next.uniformId())) {
            return CELLS;
        }
        out.addSide(face, block.uniformId());
        return face == Quad.POS_Y ? CELLS - 1 : 0;
    }

    private boolean reachesSide(int face) {
        return face == Quad.POS_Y ? ids.maxY() == CELLS : face != Quad.NEG_Y || ids.minY() == 0;
    }

    /** Returns whether the side between two blocks is a single quad, hidden or not. */
    private static boolean isPlainSide(Block block, Block next) {
        return block.uniformId() != MIXED && next.uniformId() != MIXED;
    }

    /** Copies the quads out, and groups the translucent ones, which came by material, by face. */
    private SectionMesh finish(int[] starts, int opaqueQuads) {
        long[] merged = out.quads;
        long[] quads = Arrays.copyOf(merged, out.count);
        int next = opaqueQuads;
        for (int face = 0; face < Quad.FACES; face++) {
            for (int i = opaqueQuads; i < quads.length; i++) {
                if (Quad.face(merged[i]) == face) {
                    quads[next++] = merged[i];
                }
            }
            starts[SectionMesh.TRANSLUCENT + face + 1] = next;
        }
        return new SectionMesh(quads, starts, lowest, ids.maxY());
    }
}
