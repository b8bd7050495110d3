package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.Rows.Y_STEP;
import static org.ragnavoxel.voxel.internal.mesh.Rows.Z_STEP;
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

    private final Block[] neighbours = new Block[Quad.FACES];
    private final Rows hiding = new Rows();
    private final Rows translucent = new Rows();
    private final Rows[] indexRows = new Rows[MAX_PLANES];
    private final long[][] planes = new long[MAX_PLANES][];
    private int planesMade;
    private final FaceMerger merger = new FaceMerger();

    public Mesher(Palette palette) {
        flags = new int[palette.size()];
        opaqueIds = new int[palette.size()];
        translucentIds = new int[palette.size()];
        for (int id = 0; id < flags.length; id++) {
            flags[id] = palette.isOpaque(id) ? 1 << HIDES : 0;
        }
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
        merger.clear();
        listIds(block);
        if (opaqueCount > 0) {
            meshOpaque(block, starts);
        }
        int opaqueQuads = merger.count();
        for (int i = 0; i < translucentCount; i++) {
            meshTranslucent(block, translucentIds[i]);
        }
        forgetIds();
        Arrays.fill(neighbours, Block.AIR);
        return merger.count() == 0 ? SectionMesh.EMPTY : finish(starts, opaqueQuads);
    }

    private static Box bricksOf(SectionKey key) {
        return Box.cube(key.x() * EDGE, key.y() * EDGE, key.z() * EDGE, EDGE);
    }

    private void listIds(Block block) {
        minY = CELLS;
        maxY = 0;
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            int id = block.brickId(brick);
            if (id == Palette.AIR) {
                continue;
            }
            minY = Math.min(minY, (brick >> 6) * EDGE);
            maxY = ((brick >> 6) + 1) * EDGE;
            if (id != MIXED) {
                list(id);
            } else {
                for (int index = block.idCount(brick) - 1; index >= 0; index--) {
                    list(block.id(brick, index));
                }
            }
        }
    }

    private void list(int id) {
        if (id == Palette.AIR || (flags[id] & (1 << LISTED)) != 0) {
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
        hiding.unpack(block, flags, HIDES);
        hiding.unpackBorder(neighbours, flags, HIDES);
        int planeCount = Bricks.planesFor(opaqueCount);
        for (; planesMade < planeCount; planesMade++) {
            indexRows[planesMade] = new Rows();
            planes[planesMade] = indexRows[planesMade].bits;
        }
        for (int p = 0; p < planeCount; p++) {
            indexRows[p].unpack(block, flags, FIRST_INDEX_BIT + p);
        }
        merger.useIds(opaqueIds, planes, planeCount);
        for (int face = 0; face < Quad.FACES; face++) {
            mergeVisible(face, hiding.bits);
            starts[SectionMesh.OPAQUE + face + 1] = merger.count();
        }
        for (int face = 0; face < Quad.FACES; face++) {
            mergeCap(face);
            starts[SectionMesh.CAPS + face + 1] = merger.count();
        }
    }

    private void meshTranslucent(Block block, int id) {
        flags[id] = (1 << HIDES) | (1 << TRANSLUCENT_NOW);
        hiding.unpack(block, flags, HIDES);
        hiding.unpackBorder(neighbours, flags, HIDES);
        translucent.unpack(block, flags, TRANSLUCENT_NOW);
        flags[id] = 0;
        merger.useIds(new int[] {id}, planes, 0);
        for (int face = 0; face < Quad.FACES; face++) {
            mergeVisible(face, translucent.bits);
        }
    }

    /** Merges the faces of {@code cells} that nothing hides. */
    private void mergeVisible(int face, long[] cells) {
        long[] faces = merger.faces;
        long[] hides = hiding.bits;
        int step = Quad.normal(face, 1) * Y_STEP + Quad.normal(face, 2) * Z_STEP;
        for (int y = minY; y < maxY; y++) {
            int first = Rows.index(y, 0);
            if (face == Quad.POS_X) {
                long beyond = hiding.beyondPosX[y];
                for (int z = 0; z < CELLS; z++) {
                    long hidden = (hides[first + z] >>> 1) | ((beyond >>> z) << 63);
                    faces[first + z] = cells[first + z] & ~hidden;
                }
            } else if (face == Quad.NEG_X) {
                long beyond = hiding.beyondNegX[y];
                for (int z = 0; z < CELLS; z++) {
                    long hidden = (hides[first + z] << 1) | ((beyond >>> z) & 1);
                    faces[first + z] = cells[first + z] & ~hidden;
                }
            } else {
                for (int row = first; row < first + CELLS; row++) {
                    faces[row] = cells[row] & ~hides[row + step];
                }
            }
        }
        merger.merge(face, minY, maxY);
    }

    /** Merges the opaque faces on one side of the section that the neighbour there hides. */
    private void mergeCap(int face) {
        long[] faces = merger.faces;
        long[] opaque = hiding.bits;
        int side = (face & 1) == 0 ? CELLS - 1 : 0;
        int step = Quad.normal(face, 1) * Y_STEP + Quad.normal(face, 2) * Z_STEP;
        if (face <= Quad.NEG_X) {
            long[] beyond = face == Quad.POS_X ? hiding.beyondPosX : hiding.beyondNegX;
            for (int y = minY; y < maxY; y++) {
                for (int z = 0; z < CELLS; z++) {
                    int row = Rows.index(y, z);
                    faces[row] = opaque[row] & (((beyond[y] >>> z) & 1) << side);
                }
            }
            merger.merge(face, minY, maxY);
        } else if (face <= Quad.NEG_Y) {
            for (int row = Rows.index(side, 0); row < Rows.index(side, CELLS); row++) {
                faces[row] = opaque[row] & opaque[row + step];
            }
            merger.merge(face, side, side + 1);
        } else {
            for (int y = minY; y < maxY; y++) {
                int row = Rows.index(y, side);
                faces[row] = opaque[row] & opaque[row + step];
            }
            merger.merge(face, minY, maxY);
        }
    }

    /** Copies the quads out, and groups the translucent ones, which came by material, by face. */
    private SectionMesh finish(int[] starts, int opaqueQuads) {
        long[] merged = merger.quads();
        long[] quads = Arrays.copyOf(merged, merger.count());
        int next = opaqueQuads;
        for (int face = 0; face < Quad.FACES; face++) {
            for (int i = opaqueQuads; i < quads.length; i++) {
                if (Quad.face(merged[i]) == face) {
                    quads[next++] = merged[i];
                }
            }
            starts[SectionMesh.TRANSLUCENT + face + 1] = next;
        }
        int lowest = opaqueQuads < quads.length ? minY : maxY;
        for (int group = SectionMesh.OPAQUE; group < SectionMesh.CAPS; group++) {
            // Within a group, quads come in the order of their Y.
            if (starts[group] < starts[group + 1]) {
                lowest = Math.min(lowest, Quad.y(quads[starts[group]]));
            }
        }
        return new SectionMesh(quads, starts, lowest, maxY);
    }
}
