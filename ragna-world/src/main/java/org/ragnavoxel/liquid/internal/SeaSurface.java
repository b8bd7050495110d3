package org.ragnavoxel.liquid.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * The top layer of the generated sea within one tile. Immutable.
 *
 * @param patches its connected components
 * @param walled whether an edit has put a solid into the sea's top brick
 */
record SeaSurface(List<Patch> patches, boolean walled) {
    private static final List<Patch> WHOLE = patchesOf(columnsOf(Mask.ALL));

    /** Voxels of the layer that are joined by their faces. */
    static final class Patch {
        private final Mask[] columns = columnsOf(Mask.NONE);

        /** For each side and each column along it, a bit for each of its voxels there. */
        private final char[] edges = new char[4 * 16];

        int area;

        boolean meets(int column, Mask voxels) {
            return columns[column].meets(voxels);
        }

        boolean reaches(Side side) {
            return joins(WHOLE.getFirst(), side);
        }

        /** Returns whether it goes on in a patch of the next tile. */
        boolean joins(Patch next, Side side) {
            int shared = 0;
            for (int i = 0; i < 16; i++) {
                shared |= edges[16 * side.index + i] & next.edges[16 * side.opposite().index + i];
            }
            return shared != 0;
        }

        private void add(int column, Mask part) {
            columns[column] = columns[column].isEmpty() ? part : columns[column].or(part);
            area += part.count();
            for (Side side : Side.ALL) {
                if (TileKey.isAtBorder(column, side)) {
                    int along = side.x == 0 ? column & 15 : column >> 4;
                    edges[16 * side.index + along] |= (char) edgeOf(part, side);
                }
            }
        }
    }

    private record Part(int column, Mask voxels) {}

    static SeaSurface read(TileKey key, ColumnVoxels reader, TerrainReader terrain) {
        int top = terrain.seaLevel() - 1;
        Region bricks = key.region(top & -Bricks.EDGE, (top & -Bricks.EDGE) + Bricks.EDGE);
        VoxelVolume generated = terrain.generated(bricks);
        VoxelVolume now = terrain.read(bricks);
        boolean edited = !now.equals(generated);
        boolean walled = false;
        var wet = new Mask[TileKey.COLUMNS];
        for (int column = 0; column < wet.length; column++) {
            int x = key.voxelX(column);
            int z = key.voxelZ(column);
            Mask[] liquid = reader.liquid(generated, x, z);
            wet[column] = liquid[top - bricks.minY()];
            if (edited && !walled) {
                Mask[] open = reader.open(now, x, z);
                for (int i = 0; i < open.length; i++) {
                    walled |= !liquid[i].without(open[i]).isEmpty();
                }
            }
        }
        boolean whole = Arrays.stream(wet).allMatch(Mask.ALL::equals);
        return new SeaSurface(whole ? WHOLE : patchesOf(wet), walled);
    }

    /** Empties the masks. */
    private static List<Patch> patchesOf(Mask[] left) {
        List<Patch> patches = new ArrayList<>();
        for (int column = 0; column < left.length; column++) {
            while (!left[column].isEmpty()) {
                patches.add(take(left, new Part(column, left[column].firstPart())));
            }
        }
        return List.copyOf(patches);
    }

    /** Takes all that is joined to a part out of the masks. */
    private static Patch take(Mask[] left, Part first) {
        var patch = new Patch();
        var open = new ArrayDeque<>(List.of(first));
        left[first.column] = left[first.column].without(first.voxels);
        while (!open.isEmpty()) {
            Part part = open.remove();
            patch.add(part.column, part.voxels);
            for (Side side : Side.ALL) {
                int next = TileKey.columnBeside(part.column, side);
                Mask rest = TileKey.isAtBorder(part.column, side) ? Mask.NONE : left[next];
                while (!rest.isEmpty()) {
                    Mask piece = rest.firstPart();
                    rest = rest.without(piece);
                    if ((edgeOf(part.voxels, side) & edgeOf(piece, side.opposite())) != 0) {
                        left[next] = left[next].without(piece);
                        open.add(new Part(next, piece));
                    }
                }
            }
        }
        return patch;
    }

    private static int edgeOf(Mask voxels, Side side) {
        return (int) (voxels.edges() >>> (16 * side.index)) & 0xFFFF;
    }

    private static Mask[] columnsOf(Mask each) {
        var columns = new Mask[TileKey.COLUMNS];
        Arrays.fill(columns, each);
        return columns;
    }
}
