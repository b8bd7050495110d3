package org.ragnavoxel.voxel.models;

import java.util.List;
import org.joml.Vector3i;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.models.internal.SolidCells;

/**
 * Lays parts over each other, one small box at a time, so that the memory needed does not depend on
 * how large they are or how far apart.
 */
final class Overlay {
    private static final int TILE = 64;

    /** A part in one frame, with the box around its voxels in the model. */
    record Piece(VoxelVolume cells, Placement placement, Box bounds) {}

    private final SolidCells solids;
    private final VoxelVisitor visitor;
    private final char[] ids = new char[TILE * TILE * TILE];
    private final int[] painted = new int[ids.length];
    private final Vector3i landed = new Vector3i();
    private int paintedCount;

    Overlay(SolidCells solids, VoxelVisitor visitor) {
        this.solids = solids;
        this.visitor = visitor;
    }

    /** Returns where a box that is not empty lands. */
    static Box place(Box box, Placement placement) {
        Vector3i a = placement.apply(box.minX(), box.minY(), box.minZ(), new Vector3i());
        Vector3i b =
                placement.apply(box.maxX() - 1, box.maxY() - 1, box.maxZ() - 1, new Vector3i());
        return Box.cube(a.x, a.y, a.z, 1).union(Box.cube(b.x, b.y, b.z, 1));
    }

    /** Visits each voxel in a box once, with the id that the last piece gives it. */
    void visit(List<Piece> pieces, Box within) {
        List<Piece> inside =
                pieces.stream().filter(piece -> piece.bounds.overlaps(within)).toList();
        if (inside.isEmpty()) {
            return;
        }
        Box box = SolidCells.NOTHING;
        for (Piece piece : inside) {
            box = box.union(piece.bounds.intersect(within));
        }
        if (inside.size() == 1) {
            visit(inside.getFirst(), box, visitor);
        } else if (box.maxX() - box.minX() > TILE
                || box.maxY() - box.minY() > TILE
                || box.maxZ() - box.minZ() > TILE) {
            visit(inside, box.half(false));
            visit(inside, box.half(true));
        } else {
            visitTile(inside, box);
        }
    }

    private void visitTile(List<Piece> pieces, Box tile) {
        for (Piece piece : pieces) {
            visit(
                    piece,
                    tile,
                    (x, y, z, id) -> {
                        int row = (y - tile.minY()) * TILE + z - tile.minZ();
                        int index = row * TILE + x - tile.minX();
                        if (ids[index] == Palette.AIR) {
                            painted[paintedCount++] = index;
                        }
                        ids[index] = (char) id;
                    });
        }
        for (int i = 0; i < paintedCount; i++) {
            int index = painted[i];
            visitor.visit(
                    tile.minX() + index % TILE,
                    tile.minY() + index / (TILE * TILE),
                    tile.minZ() + index / TILE % TILE,
                    ids[index]);
            ids[index] = Palette.AIR;
        }
        paintedCount = 0;
    }

    private void visit(Piece piece, Box within, VoxelVisitor out) {
        solids.forEach(
                piece.cells,
                place(within.intersect(piece.bounds), piece.placement.inverse()),
                (x, y, z, id) -> {
                    piece.placement.apply(x, y, z, landed);
                    out.visit(landed.x, landed.y, landed.z, id);
                });
    }
}
