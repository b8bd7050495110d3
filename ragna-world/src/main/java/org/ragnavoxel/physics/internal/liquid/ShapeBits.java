package org.ragnavoxel.physics.internal.liquid;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.Compound;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** Cuts a shape into small bits, whose volumes add up to its own. */
final class ShapeBits {
    /** Takes a bit. The vectors are reused. */
    interface Visitor {
        void visit(Vector3dc middle, Vector3dc extent, double volume, boolean watertight);
    }

    private ShapeBits() {}

    /** Visits bits that are at most about a length wide, or single voxels. */
    static void forEach(CollisionShape shape, double metres, Visitor visitor) {
        switch (shape) {
            case VoxelShape voxels -> ofVoxels(voxels, metres, visitor);
            case Compound compound ->
                    compound.parts().forEach(part -> ofPart(part, metres, visitor));
            case CollisionShape.Cuboid box -> ofBox(box.half(), metres, visitor);
            case CollisionShape.Capsule capsule -> ofCapsule(capsule, metres, visitor);
        }
    }

    private static void ofPart(PlacedShape part, double metres, Visitor visitor) {
        double scale = part.scale();
        var size = new Vector3d();
        // Bits that lie askew must be closer, or they would leave gaps in a grid.
        forEach(
                part.shape(),
                metres / scale / 1.5,
                (middle, extent, volume, watertight) ->
                        visitor.visit(
                                part.toOuter(middle),
                                size.set(scale * Math.cbrt(extent.x() * extent.y() * extent.z())),
                                volume * scale * scale * scale,
                                watertight));
    }

    private static void ofBox(Vector3dc half, double metres, Visitor visitor) {
        Vector3d counts = half.mul(2 / metres, new Vector3d()).sub(1e-6, 1e-6, 1e-6).ceil();
        Vector3d extent = half.mul(2, new Vector3d()).div(counts);
        var middle = new Vector3d();
        for (int y = 0; y < counts.y; y++) {
            for (int z = 0; z < counts.z; z++) {
                for (int x = 0; x < counts.x; x++) {
                    middle.set(x, y, z).add(0.5, 0.5, 0.5).mul(extent).sub(half);
                    visitor.visit(middle, extent, extent.x * extent.y * extent.z, true);
                }
            }
        }
    }

    private static void ofCapsule(CollisionShape.Capsule capsule, double metres, Visitor visitor) {
        double step = Math.min(metres, Math.max(capsule.radius() / 8, capsule.reach() / 2000));
        int[] count = {0};
        ofBox(capsule.half(), step, (middle, _, _, _) -> count[0] += isIn(capsule, middle) ? 1 : 0);
        double radius = capsule.radius();
        double volume = Math.PI * radius * radius * (4 * radius / 3 + 2 * capsule.reach());
        ofBox(
                capsule.half(),
                step,
                (middle, extent, _, _) -> {
                    if (isIn(capsule, middle)) {
                        visitor.visit(middle, extent, volume / count[0], true);
                    }
                });
    }

    private static boolean isIn(CollisionShape.Capsule capsule, Vector3dc point) {
        double past = Math.max(0, Math.abs(point.y()) - capsule.reach());
        return Vector3d.length(point.x(), past, point.z()) < capsule.radius();
    }

    private static void ofVoxels(VoxelShape shape, double metres, Visitor visitor) {
        double cell = shape.cells().region().cellMetres();
        int edge = Integer.highestOneBit(Math.clamp((int) (metres / cell + 1e-6), 1, EDGE));
        Grid grid = shape.cells().grid();
        var bricks = new BrickCutter(shape, edge, cell, visitor);
        grid.bricks()
                .touched(3)
                .forEach(
                        (i, j, k) -> {
                            Block block = grid.block(i, j, k);
                            if (block.uniformId() != Palette.AIR) {
                                grid.bricks()
                                        .inBlock(i, j, k)
                                        .forEach((x, y, z) -> bricks.cut(block, x, y, z));
                            }
                        });
    }

    private static final class BrickCutter {
        private final VoxelShape shape;
        private final int edge;
        private final double cell;
        private final Visitor visitor;
        private final long[] solid = new long[EDGE];
        private final long[] hard = new long[EDGE];
        private final Vector3d middle = new Vector3d();
        private final Vector3d extent;

        BrickCutter(VoxelShape shape, int edge, double cell, Visitor visitor) {
            this.shape = shape;
            this.edge = edge;
            this.cell = cell;
            this.visitor = visitor;
            extent = new Vector3d(edge * cell);
        }

        void cut(Block block, int brickX, int brickY, int brickZ) {
            int brick = Block.brickIndex(brickX, brickY, brickZ);
            if (!shape.materials().has(block, brick, PhysicsMaterials.SOLID)) {
                return;
            }
            shape.materials().select(block, brick, PhysicsMaterials.SOLID, solid);
            shape.materials().select(block, brick, PhysicsMaterials.HARD, hard);
            for (int z = 0; z < EDGE; z += edge) {
                for (int x = 0; x < EDGE; x += edge) {
                    long square = Bricks.rectangle(x, z, x + edge, z + edge);
                    for (int y = 0; y < EDGE; y += edge) {
                        int count = 0;
                        long anyHard = 0;
                        for (int layer = y; layer < y + edge; layer++) {
                            count += Long.bitCount(solid[layer] & square);
                            anyHard |= hard[layer] & square;
                        }
                        if (count > 0) {
                            middle.set(brickX, brickY, brickZ).mul(EDGE).add(x, y, z).mul(cell);
                            middle.fma(0.5, extent).sub(shape.pivot());
                            visitor.visit(middle, extent, count * cell * cell * cell, anyHard != 0);
                        }
                    }
                }
            }
        }
    }
}
