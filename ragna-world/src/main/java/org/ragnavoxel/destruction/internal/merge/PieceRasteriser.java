package org.ragnavoxel.destruction.internal.merge;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.List;
import java.util.Objects;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Puts pieces back into a world, cell for cell. A cell whose place is taken goes to a free one
 * nearby or above. Whole bricks of foliage move as bricks, and so look as they did on the tree.
 */
public final class PieceRasteriser {
    private static final int NEAR_CELLS = 6;

    /** A cell rises by at most this many bricks, since the rock above a cave may have no end. */
    private static final int MAX_RISE_BRICKS = 512;

    private static final int[] NEAR_FACES = {
        Quad.POS_Y, Quad.POS_X, Quad.NEG_X, Quad.POS_Z, Quad.NEG_Z, Quad.NEG_Y
    };

    private final MergeBuffer buffer;
    private final PhysicsMaterials materials;
    private final double cellMetres;
    private final int[] cell = new int[3];
    private final char[] ids = new char[Block.BRICKS];
    private final MaterialMapping mapping;
    private int[] terrainIds = {};
    private @Nullable GapFinder gaps;
    private long lostCells;

    public PieceRasteriser(BlockSource world, PhysicsMaterials materials) {
        this.materials = materials;
        mapping = new MaterialMapping(materials, world.level());
        buffer = new MergeBuffer(world, materials);
        cellMetres = Units.cellMetres(world.level());
    }

    /**
     * Lets a piece down until it touches something, by at most a distance, and puts it there.
     *
     * @return how far it was let down
     */
    public double add(VoxelShape piece, BodyPose given, double maxDropMetres) {
        BodyPose pose = new BodyPose().set(given);
        pose.position.y -= cellMetres * gapUnder(piece, pose, (int) (maxDropMetres / cellMetres));
        terrainIds = mapping.idsOf(piece.cells().palette());
        Vector3d brick = pose.position.div(EDGE * cellMetres, new Vector3d());
        gaps = new GapFinder(buffer, this::isFree, new Vector3i(brick, RoundingMode.FLOOR));
        var cells = new CellFrame(piece, pose, cellMetres);
        var bricks = new CellFrame(piece, pose, EDGE * cellMetres);
        Grid grid = piece.cells().grid();
        grid.bricks()
                .forEach((x, y, z) -> addCells(grid.block(x >> 3, y >> 3, z >> 3), x, y, z, cells));
        grid.bricks()
                .forEach(
                        (x, y, z) -> {
                            int id =
                                    grid.block(x >> 3, y >> 3, z >> 3)
                                            .brickId(Block.brickIndex(x, y, z));
                            if (id != MIXED
                                    && materials.is(terrainIds[id], PhysicsMaterials.SOFT)) {
                                bricks.place(x, y, z, cell);
                                addBrick(cell[0], cell[1], cell[2], terrainIds[id]);
                            }
                        });
        return given.position.y - pose.position.y;
    }

    /** Returns the new cells of each block that changes. */
    public List<VoxelVolume> blocks() {
        return buffer.changedBlocks();
    }

    /** Returns the region of each block that the result depends on. */
    public List<Region> readBlocks() {
        return buffer.readBlocks();
    }

    /** Returns how many cells lay outside the world's limits, or had no free place near. */
    public long lostCells() {
        return lostCells;
    }

    private int gapUnder(VoxelShape piece, BodyPose pose, int most) {
        int gap = most;
        var point = new Vector3d();
        var at = new Vector3i();
        for (float[] hull : piece.hulls()) {
            for (int i = 0; i < hull.length; i += 3) {
                pose.toWorld(point.set(hull[i], hull[i + 1], hull[i + 2]), point).div(cellMetres);
                at.set(point.add(0, 0.5, 0), RoundingMode.FLOOR);
                int free = 0;
                while (free < gap && isFree(buffer.get(at.x, at.y - free - 1, at.z))) {
                    free++;
                }
                gap = free;
            }
        }
        return gap;
    }

    private void addCells(Block block, int brickX, int brickY, int brickZ, CellFrame placement) {
        int uniform = block.brickId(Block.brickIndex(brickX, brickY, brickZ));
        if (uniform != MIXED && !materials.is(terrainIds[uniform], PhysicsMaterials.HARD)) {
            return;
        }
        CellMasks.unpack(block, Block.brickIndex(brickX, brickY, brickZ), ids);
        for (int i = 0; i < Block.BRICKS; i++) {
            int id = terrainIds[ids[i]];
            if (materials.is(id, PhysicsMaterials.SOLID)) {
                placement.place(
                        EDGE * brickX + (i & 7),
                        EDGE * brickY + (i >> 6),
                        EDGE * brickZ + ((i >> 3) & 7),
                        cell);
                addCell(cell[0], cell[1], cell[2], id);
            }
        }
    }

    private void addCell(int x, int y, int z, int id) {
        int there = buffer.get(x, y, z);
        if (isFree(there)) {
            buffer.set(x, y, z, id);
        } else if (there != MergeBuffer.OUTSIDE
                && materials.is(there, PhysicsMaterials.SOFT)
                && materials.is(id, PhysicsMaterials.HARD)) {
            buffer.set(x, y, z, id);
            addAbove(x, y, z, there);
        } else if (!addNear(x, y, z, id)) {
            addAbove(x, y, z, id);
        }
    }

    private boolean addNear(int x, int y, int z, int id) {
        for (int distance = 1; distance <= NEAR_CELLS; distance++) {
            for (int face : NEAR_FACES) {
                int i = x + distance * Quad.normal(face, 0);
                int j = y + distance * Quad.normal(face, 1);
                int k = z + distance * Quad.normal(face, 2);
                if (isFree(buffer.get(i, j, k))) {
                    buffer.set(i, j, k, id);
                    return true;
                }
            }
        }
        return false;
    }

    private void addAbove(int x, int from, int z, int id) {
        for (int y = from; y - from < EDGE * MAX_RISE_BRICKS; y++) {
            int whole = buffer.brickId(x >> 3, y >> 3, z >> 3);
            if (whole == MergeBuffer.OUTSIDE) {
                break;
            } else if (whole != MIXED && !isFree(whole)) {
                y |= EDGE - 1;
            } else if (isFree(buffer.get(x, y, z))) {
                buffer.set(x, y, z, id);
                return;
            }
        }
        addToGaps(buffer.get(x, from, z), id, 1);
    }

    private void addBrick(int x, int from, int z, int id) {
        for (int y = from; y - from < MAX_RISE_BRICKS; y++) {
            int whole = buffer.brickId(x, y, z);
            if (whole == MergeBuffer.OUTSIDE) {
                break;
            } else if (whole != MIXED && isFree(whole)) {
                buffer.fillBrick(x, y, z, id);
                return;
            }
        }
        addToGaps(buffer.brickId(x, from, z), id, Block.BRICKS);
    }

    /** Takes cells that have no room above their place, given what is in that. */
    private void addToGaps(int there, int id, int count) {
        for (int i = 0; i < count; i++) {
            if (there == MergeBuffer.OUTSIDE || !Objects.requireNonNull(gaps).put(id)) {
                lostCells++;
            }
        }
    }

    private boolean isFree(int id) {
        return id != MergeBuffer.OUTSIDE && !materials.is(id, PhysicsMaterials.SOLID);
    }

    /** Takes the cubes of one size in a piece to those in the world. */
    private static final class CellFrame {
        private final ShearRotation turn;
        private final Vector3i from = new Vector3i();
        private final Vector3i to = new Vector3i();

        CellFrame(VoxelShape piece, BodyPose pose, double metres) {
            turn = new ShearRotation(pose.rotation);
            from.set(piece.pivot().div(metres, new Vector3d()), RoundingMode.FLOOR);
            Vector3d middle = new Vector3d(from).add(0.5, 0.5, 0.5).mul(metres).sub(piece.pivot());
            to.set(pose.toWorld(middle, middle).div(metres), RoundingMode.FLOOR);
        }

        void place(int x, int y, int z, int[] out) {
            out[0] = x - from.x;
            out[1] = y - from.y;
            out[2] = z - from.z;
            turn.apply(out);
            out[0] += to.x;
            out[1] += to.y;
            out[2] += to.z;
        }
    }
}
