package org.ragnavoxel.voxel.query;

import static org.ragnavoxel.voxel.Units.CHUNK_LEVEL;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Follows one ray, each step leaving the largest empty cube around it.
 *
 * <p>Axes that the ray runs down are mirrored, voxel {@code v} becoming {@code ~v}, so that it runs
 * up all three. The time at which it crosses a plane is always worked out from the origin, and
 * equal times go in the order X, Y, Z. So long steps visit what steps of one voxel would.
 */
final class RayWalk extends ChunkCursor {
    private static final int AT_ORIGIN = -1;

    // -1 on a mirrored axis, else 0.
    private final int flipX;
    private final int flipY;
    private final int flipZ;

    private final double originX;
    private final double originY;
    private final double originZ;
    private final double speedX;
    private final double speedY;
    private final double speedZ;
    private final double paceX;
    private final double paceY;
    private final double paceZ;
    private final double reach;
    private final long[] mask = new long[Bricks.EDGE];

    // The voxel that the ray is in, and when and along which axis it came in.
    private int x;
    private int y;
    private int z;
    private double time;
    private int axis = AT_ORIGIN;

    /** The voxel may lag behind the ray, but is in the same aligned cube of this size. */
    private int looseShift;

    RayWalk(VoxelReader reader, VoxelFilter filter, Vector3dc origin, Motion motion) {
        super(reader, filter);
        flipX = motion.x() < 0 ? -1 : 0;
        flipY = motion.y() < 0 ? -1 : 0;
        flipZ = motion.z() < 0 ? -1 : 0;
        originX = Motion.inVoxels(origin.x()) * (flipX | 1);
        originY = Motion.inVoxels(origin.y()) * (flipY | 1);
        originZ = Motion.inVoxels(origin.z()) * (flipZ | 1);
        speedX = Math.abs(motion.x());
        speedY = Math.abs(motion.y());
        speedZ = Math.abs(motion.z());
        paceX = 1 / speedX;
        paceY = 1 / speedY;
        paceZ = 1 / speedZ;
        reach = motion.reach();
        x = (int) Math.floor(originX);
        y = (int) Math.floor(originY);
        z = (int) Math.floor(originZ);
    }

    @Nullable VoxelHit firstHit() {
        ChunkBounds bounds = reader.chunkBounds();
        int endX = (flipX == 0 ? bounds.maxX() : -bounds.minX()) << CHUNK_LEVEL;
        int endY = (flipY == 0 ? bounds.maxY() : -bounds.minY()) << CHUNK_LEVEL;
        int endZ = (flipZ == 0 ? bounds.maxZ() : -bounds.minZ()) << CHUNK_LEVEL;
        int startX = (flipX == 0 ? bounds.minX() : -bounds.maxX()) << CHUNK_LEVEL;
        int startY = (flipY == 0 ? bounds.minY() : -bounds.maxY()) << CHUNK_LEVEL;
        int startZ = (flipZ == 0 ? bounds.minZ() : -bounds.maxZ()) << CHUNK_LEVEL;
        if (x < startX || y < startY || z < startZ) {
            enter(startX, startY, startZ, endX, endY, endZ);
        }
        while (time <= reach && x < endX && y < endY && z < endZ) {
            Grid grid = open(x ^ flipX, y ^ flipY, z ^ flipZ);
            if (grid == null) {
                leave(CHUNK_LEVEL);
            } else {
                int id = crossChunk(grid);
                if (id != 0) {
                    return hit(id);
                }
            }
        }
        return null;
    }

    /** Moves on to the last of three planes, stopping on each axis at the end given. */
    private void enter(int startX, int startY, int startZ, int endX, int endY, int endZ) {
        double timeX = x < startX ? (startX - originX) * paceX : -1;
        double timeY = y < startY ? (startY - originY) * paceY : -1;
        double timeZ = z < startZ ? (startZ - originZ) * paceZ : -1;
        time = Math.max(timeX, Math.max(timeY, timeZ));
        axis = time == timeZ ? 2 : time == timeY ? 1 : 0;
        if (time <= reach) {
            x = axis == 0 ? startX : place(x, Math.max(x, endX), originX, speedX, paceX, true);
            y = axis == 1 ? startY : place(y, Math.max(y, endY), originY, speedY, paceY, axis > 1);
            z = axis == 2 ? startZ : place(z, Math.max(z, endZ), originZ, speedZ, paceZ, false);
        }
    }

    /** Returns the id that stopped the ray, or 0 once it has left the chunk or run out. */
    private int crossChunk(Grid grid) {
        narrow(level + 6);
        int fromX = x;
        int fromY = y;
        int fromZ = z;
        int blockShift = level + 6;
        do {
            Block block =
                    grid.block(
                            (x ^ flipX) >> blockShift,
                            (y ^ flipY) >> blockShift,
                            (z ^ flipZ) >> blockShift);
            int id = block.uniformId();
            int shift = Math.min(blockShift, CHUNK_LEVEL);
            if (id == MIXED) {
                id = crossBlock(block, shift);
                if (id != 0) {
                    return id;
                }
            } else if (test(id)) {
                return id;
            } else {
                leave(shift);
            }
        } while (staysIn(fromX, fromY, fromZ, CHUNK_LEVEL));
        return 0;
    }

    private int crossBlock(Block block, int blockShift) {
        narrow(level + 3);
        int fromX = x;
        int fromY = y;
        int fromZ = z;
        int shift = level + 3;
        do {
            int brick =
                    Block.brickIndex(
                            (x ^ flipX) >> shift, (y ^ flipY) >> shift, (z ^ flipZ) >> shift);
            int id = block.brickId(brick);
            if (id == MIXED) {
                id = crossBrick(block, brick);
                if (id != 0) {
                    return id;
                }
            } else if (test(id)) {
                return id;
            } else {
                leave(shift);
            }
        } while (staysIn(fromX, fromY, fromZ, blockShift));
        return 0;
    }

    private int crossBrick(Block block, int brick) {
        narrow(level);
        int fromX = x;
        int fromY = y;
        int fromZ = z;
        block.select(brick, this, mask);
        do {
            int cellX = (x ^ flipX) >> level;
            int cellY = (y ^ flipY) >> level;
            int cellZ = (z ^ flipZ) >> level;
            if (((mask[cellY & 7] >>> ((cellZ << 3) | (cellX & 7))) & 1) != 0) {
                return block.get(cellX, cellY, cellZ);
            }
            leave(level);
        } while (staysIn(fromX, fromY, fromZ, level + 3));
        return 0;
    }

    private boolean staysIn(int fromX, int fromY, int fromZ, int shift) {
        return ((x ^ fromX) | (y ^ fromY) | (z ^ fromZ)) >> shift == 0 && time <= reach;
    }

    /** Moves into the next aligned cube of {@code 1 << shift} voxels, to no exact place in it. */
    private void leave(int shift) {
        int inside = (1 << shift) - 1;
        int nextX = (x | inside) + 1;
        int nextY = (y | inside) + 1;
        int nextZ = (z | inside) + 1;
        double timeX = (nextX - originX) * paceX;
        double timeY = (nextY - originY) * paceY;
        double timeZ = (nextZ - originZ) * paceZ;
        if (timeX <= timeY && timeX <= timeZ) {
            time = timeX;
            axis = 0;
            x = nextX;
        } else if (timeY <= timeZ) {
            time = timeY;
            axis = 1;
            y = nextY;
        } else {
            time = timeZ;
            axis = 2;
            z = nextZ;
        }
        looseShift = shift;
    }

    /** Makes sure that the voxel is in the right cube of {@code 1 << shift} voxels. */
    private void narrow(int shift) {
        if (looseShift > shift) {
            int inside = (1 << looseShift) - 1;
            x = axis == 0 ? x : place(x, x | inside, originX, speedX, paceX, true);
            y = axis == 1 ? y : place(y, y | inside, originY, speedY, paceY, axis > 1);
            z = axis == 2 ? z : place(z, z | inside, originZ, speedZ, paceZ, false);
            looseShift = 0;
        }
    }

    /**
     * Returns the voxel from {@code first} to {@code last} that the ray is in now, on one axis.
     *
     * @param winsTies whether a plane that it reaches just now counts as crossed
     */
    private int place(
            int first, int last, double origin, double speed, double pace, boolean winsTies) {
        if (first == last) {
            return first;
        }
        int voxel = Math.max(first, Math.min(last, (int) Math.floor(origin + speed * time)));
        while (voxel < last && crossed((voxel + 1 - origin) * pace, winsTies)) {
            voxel++;
        }
        while (voxel > first && !crossed((voxel - origin) * pace, winsTies)) {
            voxel--;
        }
        return voxel;
    }

    private boolean crossed(double when, boolean winsTies) {
        return winsTies ? when <= time : when < time;
    }

    private VoxelHit hit(int id) {
        narrow(0);
        int along = axis == AT_ORIGIN ? surfaceAtOrigin() : axis;
        int flip = along == 0 ? flipX : along == 1 ? flipY : flipZ;
        Face face = along == AT_ORIGIN ? Face.NONE : Face.metAlong(along, flip != 0);
        double metres = time / Units.VOXELS_PER_METRE;
        var point =
                new Vector3d(
                                (originX + speedX * time) * (flipX | 1),
                                (originY + speedY * time) * (flipY | 1),
                                (originZ + speedZ * time) * (flipZ | 1))
                        .div(Units.VOXELS_PER_METRE);
        return new VoxelHit(x ^ flipX, y ^ flipY, z ^ flipZ, id, face, metres, level, point);
    }

    /** Returns the axis of an open face that the origin lies on and the ray points into. */
    private int surfaceAtOrigin() {
        if (originX == x && speedX > 0 && isOpen(x - 1, y, z)) {
            return 0;
        }
        if (originY == y && speedY > 0 && isOpen(x, y - 1, z)) {
            return 1;
        }
        return originZ == z && speedZ > 0 && isOpen(x, y, z - 1) ? 2 : AT_ORIGIN;
    }

    private boolean isOpen(int atX, int atY, int atZ) {
        return !test(reader.voxelAt(atX ^ flipX, atY ^ flipY, atZ ^ flipZ));
    }
}
