package org.ragnavoxel.physics.internal.shape;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * Finds the first cell of a kind that a moving convex shape meets. It halves boxes along the
 * borders of chunks, blocks and bricks, and drops those that are empty, off the path or too far
 * along it.
 */
final class VolumeCast {
    private interface Searcher {
        void search(Box box);
    }

    private final Gjk gjk;
    private final Convex shape;
    private final Vector3dc direction;
    private final PhysicsMaterials materials;
    private final int kind;
    private final Vector3d min = new Vector3d();
    private final Vector3d max = new Vector3d();
    private final BoxCast path;
    private final long[] mask = new long[EDGE];
    private double reach;
    private ShapeCast.@Nullable Hit best;

    VolumeCast(
            Gjk gjk,
            Convex shape,
            Vector3dc direction,
            double maxMetres,
            PhysicsMaterials materials,
            int kind) {
        this.gjk = gjk;
        this.shape = shape;
        this.direction = direction;
        this.materials = materials;
        this.kind = kind;
        reach = maxMetres;
        shape.bounds(min, max);
        path = new BoxCast(min, max, direction);
    }

    ShapeCast.@Nullable Hit firstIn(VoxelReader world) {
        ChunkBounds all = world.chunkBounds();
        var chunks =
                new Box(all.minX(), all.minY(), all.minZ(), all.maxX(), all.maxY(), all.maxZ());
        searchChunks(world, chunks.intersect(aroundPath(Units.CHUNK_METRES)));
        return best;
    }

    ShapeCast.@Nullable Hit firstIn(VoxelVolume cells) {
        double size = EDGE * cells.region().cellMetres();
        searchBricks(cells, cells.grid().bricks().intersect(aroundPath(size)));
        return best;
    }

    private void searchChunks(VoxelReader world, Box chunks) {
        if (!isOnPath(chunks, Units.CHUNK_METRES)) {
            return;
        }
        if (!chunks.isSinglePlace()) {
            split(chunks, half -> searchChunks(world, half));
            return;
        }
        VoxelVolume cells = world.chunkAt(chunks.minX(), chunks.minY(), chunks.minZ());
        if (cells != null) {
            double size = EDGE * cells.region().cellMetres();
            Box own = chunks.scaled((int) (Units.CHUNK_METRES / size));
            searchBricks(cells, own.intersect(aroundPath(size)));
        }
    }

    private void searchBricks(VoxelVolume cells, Box bricks) {
        double size = EDGE * cells.region().cellMetres();
        if (!isOnPath(bricks, size)) {
            return;
        }
        int x = bricks.minX();
        int y = bricks.minY();
        int z = bricks.minZ();
        if (bricks.touched(3).isSinglePlace()) {
            Block block = cells.grid().block(x >> 3, y >> 3, z >> 3);
            int id = block.uniformIdIn(bricks);
            if (id != MIXED) {
                if (materials.is(id, kind)) {
                    take(cells, bricks.scaled(EDGE));
                }
                return;
            }
            if (bricks.isSinglePlace()) {
                materials.select(block, Block.brickIndex(x, y, z), kind, mask);
                searchCells(cells, bricks.scaled(EDGE));
                return;
            }
            if (Double.isNaN(cast(bricks, size))) {
                return;
            }
        }
        split(bricks, half -> searchBricks(cells, half));
    }

    /** Searches a part of the brick whose mask is in hand, shrunk to the cells that it has. */
    private void searchCells(VoxelVolume cells, Box part) {
        int x = part.minX() & -EDGE;
        int y = part.minY() & -EDGE;
        int z = part.minZ() & -EDGE;
        long within =
                Bricks.rectangle(
                        part.minX() - x, part.minZ() - z, part.maxX() - x, part.maxZ() - z);
        long any = 0;
        int layers = 0;
        int count = 0;
        for (int layer = part.minY() - y; layer < part.maxY() - y; layer++) {
            long word = mask[layer] & within;
            any |= word;
            layers |= word == 0 ? 0 : 1 << layer;
            count += Long.bitCount(word);
        }
        if (count == 0) {
            return;
        }
        int columns = 0;
        for (int row = 0; row < EDGE; row++) {
            columns |= (int) (any >>> (EDGE * row)) & 0xFF;
        }
        var tight =
                new Box(
                        x + Integer.numberOfTrailingZeros(columns),
                        y + Integer.numberOfTrailingZeros(layers),
                        z + Long.numberOfTrailingZeros(any) / EDGE,
                        x + Integer.SIZE - Integer.numberOfLeadingZeros(columns),
                        y + Integer.SIZE - Integer.numberOfLeadingZeros(layers),
                        z + EDGE - Long.numberOfLeadingZeros(any) / EDGE);
        double size = cells.region().cellMetres();
        if (!isOnPath(tight, size)) {
            return;
        }
        if (count == tight.count()) {
            take(cells, tight);
        } else if (!Double.isNaN(cast(tight, size))) {
            split(tight, half -> searchCells(cells, half));
        }
    }

    /** Takes a box that is all of the kind as the hit, if it is met first. */
    private void take(VoxelVolume cells, Box solid) {
        double size = cells.region().cellMetres();
        double distance = cast(solid, size);
        if (!Double.isNaN(distance) && (best == null || distance < reach)) {
            Vector3d at = gjk.point;
            int id =
                    cells.get(
                            Math.clamp(placeOf(at.x, size), solid.minX(), solid.maxX() - 1),
                            Math.clamp(placeOf(at.y, size), solid.minY(), solid.maxY() - 1),
                            Math.clamp(placeOf(at.z, size), solid.minZ(), solid.maxZ() - 1));
            best = new ShapeCast.Hit(distance, new Vector3d(at), new Vector3d(gjk.normal), id);
            reach = distance;
        }
    }

    private double cast(Box box, double size) {
        return gjk.cast(
                shape,
                direction,
                reach,
                Convex.box(
                        size * box.minX(),
                        size * box.minY(),
                        size * box.minZ(),
                        size * box.maxX(),
                        size * box.maxY(),
                        size * box.maxZ()));
    }

    private boolean isOnPath(Box box, double size) {
        if (box.isEmpty()) {
            return false;
        }
        double entry =
                path.entry(
                        size * box.minX(),
                        size * box.minY(),
                        size * box.minZ(),
                        size * box.maxX(),
                        size * box.maxY(),
                        size * box.maxZ());
        return best == null ? entry <= reach : entry < reach;
    }

    /** Cuts a box at the roundest border in it, and searches the nearer half first. */
    private void split(Box box, Searcher searcher) {
        int[] from = {box.minX(), box.minY(), box.minZ()};
        int[] to = {box.maxX(), box.maxY(), box.maxZ()};
        int axis = 0;
        int shift = -1;
        for (int each = 0; each < 3; each++) {
            int differs = 31 - Integer.numberOfLeadingZeros(from[each] ^ (to[each] - 1));
            if (differs > shift) {
                axis = each;
                shift = differs;
            }
        }
        int border = shift == 31 ? 0 : ((to[axis] - 1) >> shift) << shift;
        int end = to[axis];
        to[axis] = border;
        var lower = new Box(from[0], from[1], from[2], to[0], to[1], to[2]);
        from[axis] = border;
        to[axis] = end;
        var upper = new Box(from[0], from[1], from[2], to[0], to[1], to[2]);
        boolean down = direction.get(axis) < 0;
        searcher.search(down ? upper : lower);
        searcher.search(down ? lower : upper);
    }

    private Box aroundPath(double size) {
        Vector3d way = direction.mul(Math.min(reach, 4 * Units.WORLD_LIMIT_METRES), new Vector3d());
        Vector3d low = min.add(way, new Vector3d()).min(min);
        Vector3d high = way.add(max).max(max);
        return new Box(
                placeOf(low.x, size) - 1,
                placeOf(low.y, size) - 1,
                placeOf(low.z, size) - 1,
                placeOf(high.x, size) + 2,
                placeOf(high.y, size) + 2,
                placeOf(high.z, size) + 2);
    }

    private static int placeOf(double metres, double size) {
        return Math.clamp(
                (long) Math.floor(metres / size), Integer.MIN_VALUE + 2, Integer.MAX_VALUE - 2);
    }
}
