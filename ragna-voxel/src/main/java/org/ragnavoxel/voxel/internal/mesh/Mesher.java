package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Makes the quads of a section, finding the faces of 64 cells with each operation. An opaque cell
 * shows a face to anything that is not opaque, and a translucent one to anything that is neither
 * opaque nor its own material. It reuses its buffers, so each thread needs its own.
 */
public final class Mesher {
    // The flags of an id. HIDES is set for opaque ids, and for the translucent id being meshed.
    private static final int HIDES = 0;
    private static final int LISTED = 1;
    private static final int TRANSLUCENT_NOW = 2;
    private static final int FIRST_INDEX_BIT = 3;

    private static final int MAX_PLANES = 16;

    private final int[] flags;
    private final int[] opaqueIds;
    private final int[] translucentIds;
    private int opaqueCount;
    private int translucentCount;

    /** The layers {@code [minY, maxY)} hold all that is not air. */
    private int minY;

    private int maxY;

    /** The lowest Y of a quad so far, caps aside. */
    private int lowest;

    private final Block[] neighbours = new Block[Quad.FACES];
    private final Rows hiding = new Rows();
    private final Rows translucent = new Rows();
    private final Rows[] planes = new Rows[MAX_PLANES];
    private int planesMade;
    private final QuadList out = new QuadList();
    private final Unpacker unpacker;
    private final FaceMerger merger;

    public Mesher(Palette palette) {
        this(palette, Kernels.fastest());
    }

    Mesher(Palette palette, Kernels kernels) {
        unpacker = kernels.newUnpacker();
        merger = kernels.newMerger(out);
        flags = new int[palette.size()];
        opaqueIds = new int[palette.size()];
        translucentIds = new int[palette.size()];
        for (int id = 0; id < flags.length; id++) {
            flags[id] = palette.isOpaque(id) ? 1 << HIDES : 0;
        }
        flags[Palette.AIR] = 1 << LISTED;
    }

    /**
     * Meshes a section of a volume that has the section's level and holds all of it. Past the
     * volume's region lies air.
     */
    public SectionMesh mesh(VoxelVolume volume, SectionKey key) {
        Grid grid = Grid.of(volume);
        if (volume.region().level() != key.level() || !grid.bricks().contains(bricksOf(key))) {
            throw new IllegalArgumentException(key + " is not inside " + volume.region());
        }
        Block block = grid.block(key.x(), key.y(), key.z());
        if (block.uniformId() == Palette.AIR) {
            return SectionMesh.EMPTY;
        }
        for (int face = 0; face < Quad.FACES; face++) {
            SectionKey next = key.neighbour(face);
            boolean held = grid.bricks().overlaps(bricksOf(next));
            neighbours[face] = held ? grid.block(next.x(), next.y(), next.z()) : Block.AIR;
        }
        int[] starts = new int[SectionMesh.GROUPS + 1];
        out.count = 0;
        listIds(block);
        lowest = maxY;
        merger.useLayers(minY, maxY);
        if (opaqueCount > 0) {
            meshOpaque(block, starts);
        }
        int opaqueQuads = out.count;
        for (int i = 0; i < translucentCount; i++) {
            meshTranslucent(block, translucentIds[i]);
        }
        forgetIds();
        Arrays.fill(neighbours, Block.AIR);
        return out.count == 0 ? SectionMesh.EMPTY : finish(starts, opaqueQuads);
    }

    private static Box bricksOf(SectionKey key) {
        return Box.cube(key.x() * EDGE, key.y() * EDGE, key.z() * EDGE, EDGE);
    }

    private void listIds(Block block) {
        if (block.uniformId() != MIXED) {
            minY = 0;
            maxY = CELLS;
            list(block.uniformId());
            return;
        }
        minY = CELLS;
        maxY = 0;
        for (int y = 0; y < EDGE; y++) {
            long mixed = block.mixedBricks(y);
            int first = Block.brickIndex(0, y, 0);
            int before = Palette.AIR;
            for (long left = ~mixed; left != 0; left &= left - 1) {
                int id = block.brickId(first + Long.numberOfTrailingZeros(left));
                if (id != before && id != Palette.AIR) {
                    list(id);
                    before = id;
                }
            }
            if (mixed != 0 || before != Palette.AIR) {
                minY = Math.min(minY, y * EDGE);
                maxY = (y + 1) * EDGE;
            }
        }
        for (int i = block.listedIds() - 1; i >= 0; i--) {
            list(block.listedId(i));
        }
    }

    private void list(int id) {
        if ((flags[id] & (1 << LISTED)) != 0) {
            return;
        }
        if ((flags[id] & (1 << HIDES)) != 0) {
            flags[id] |= opaqueCount << FIRST_INDEX_BIT;
            opaqueIds[opaqueCount++] = id;
        } else {
            translucentIds[translucentCount++] = id;
        }
        flags[id] |= 1 << LISTED;
    }

    private void forgetIds() {
        for (; opaqueCount > 0; opaqueCount--) {
            flags[opaqueIds[opaqueCount - 1]] = 1 << HIDES;
        }
        translucentCount = 0;
    }

    private void meshOpaque(Block block, int[] starts) {
        int planeCount = Bricks.planesFor(opaqueCount);
        for (; planesMade < planeCount; planesMade++) {
            planes[planesMade] = new Rows();
        }
        for (int p = 0; p < planeCount; p++) {
            unpacker.unpack(block, flags, FIRST_INDEX_BIT + p, planes[p], minY, maxY);
        }
        out.useIds(opaqueIds, opaqueCount, planes, planeCount);
        unpackHiding(block);
        for (int face = 0; face < Quad.FACES; face++) {
            mergeVisible(block, face, hiding);
            starts[SectionMesh.OPAQUE + face + 1] = out.count;
        }
        for (int face = 0; face < Quad.FACES; face++) {
            mergeSide(block, face, true);
            starts[SectionMesh.CAPS + face + 1] = out.count;
        }
    }

    private void meshTranslucent(Block block, int id) {
        flags[id] = (1 << HIDES) | (1 << TRANSLUCENT_NOW);
        unpackHiding(block);
        if (block.uniformId() == MIXED) {
            unpacker.unpack(block, flags, TRANSLUCENT_NOW, translucent, minY, maxY);
        }
        out.useIds(new int[] {id}, 1, planes, 0);
        for (int face = 0; face < Quad.FACES; face++) {
            mergeVisible(block, face, translucent);
        }
        flags[id] = 0;
    }

    /** Unpacks what the faces need: for a uniform block, only its sides by a mixed neighbour. */
    private void unpackHiding(Block block) {
        boolean uniform = block.uniformId() != MIXED;
        if (!uniform) {
            unpacker.unpack(block, flags, HIDES, hiding, minY, maxY);
            hiding.clearLayer(minY - 1);
            hiding.clearLayer(maxY);
        }
        for (int face = 0; face < Quad.FACES; face++) {
            if (uniform && neighbours[face].uniformId() == MIXED) {
                hiding.fillSide(face);
            }
            if (reachesSide(face) && !isPlainSide(block, face)) {
                unpacker.unpackBorder(face, neighbours[face], flags, HIDES, hiding, minY, maxY);
            }
        }
    }

    /** Merges the faces of {@code cells} that nothing hides. */
    private void mergeVisible(Block block, int face, Rows cells) {
        boolean uniform = block.uniformId() != MIXED;
        int y = uniform ? mergeSide(block, face, false) : merger.mergeVisible(face, cells, hiding);
        lowest = Math.min(lowest, y);
    }

    /**
     * Merges the faces on one side of the section that the neighbour there hides, or those that it
     * does not, and returns their lowest Y.
     */
    private int mergeSide(Block block, int face, boolean hidden) {
        if (!isPlainSide(block, face)) {
            return reachesSide(face) ? merger.mergeSide(face, hiding, hidden) : CELLS;
        }
        if (hidden != ((flags[neighbours[face].uniformId()] & (1 << HIDES)) != 0)) {
            return CELLS;
        }
        out.addSide(face, block.uniformId());
        return face == Quad.POS_Y ? CELLS - 1 : 0;
    }

    private boolean reachesSide(int face) {
        return face == Quad.POS_Y ? maxY == CELLS : face != Quad.NEG_Y || minY == 0;
    }

    /** Returns whether one side is a single quad, hidden or not. */
    private boolean isPlainSide(Block block, int face) {
        return block.uniformId() != MIXED && neighbours[face].uniformId() != MIXED;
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
        return new SectionMesh(quads, starts, lowest, maxY);
    }
}
