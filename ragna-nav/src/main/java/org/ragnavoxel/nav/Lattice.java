package org.ragnavoxel.nav;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Columns;
import org.ragnavoxel.nav.internal.columns.Lazy;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.PatchCache;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.ragnavoxel.voxel.Units;

/**
 * A grid of upright lines, each with the heights at which an agent's feet can be. A fine one has
 * room for the whole agent, and a coarse one only gives the lie of the land. One thread at a time
 * uses it.
 */
final class Lattice {
    /** A flier or a swimmer keeps so many voxels from floors and ceilings. */
    private static final int BERTH = 5;

    /** The heights of one line from {@code low} to {@code high}, and a search's state there. */
    static final class Room {
        final int x;
        final int z;
        final int low;
        final int high;
        final boolean wet;
        boolean closed;
        float spent = Float.POSITIVE_INFINITY;
        int y;
        @Nullable Room parent;

        Room(int x, int z, int low, int high, boolean wet) {
            this.x = x;
            this.z = z;
            this.low = low;
            this.high = high;
            this.wet = wet;
        }
    }

    final NavProfile profile;
    final boolean coarse;

    /** The distance between two lines. */
    final double metres;

    private final int level;
    private final int spacing;

    /** How many columns the agent covers to each side of a line. */
    private final int half;

    private final int floor;
    private final Map<Long, Lazy<Patch>> patches = new HashMap<>();
    private final Map<Long, Room[]> lines = new HashMap<>();
    private @Nullable Patch last;
    private int lackedX;
    private int lackedZ;
    private int reads;

    // The bottom and the top of each range of heights that is still free.
    private int[] free = new int[32];
    private int[] spare = new int[32];
    private int used;

    /** Takes the level of its columns, and the lowest voxel of the world. */
    Lattice(NavProfile profile, int level, int floor) {
        this.profile = profile;
        this.level = level;
        this.floor = floor;
        coarse = level != Patch.FINE_LEVEL;
        half = coarse ? 0 : (int) Math.ceil(profile.radiusMetres() / Patch.CELL_METRES + 0.4);
        spacing = coarse ? 1 : Math.max(2, half / 2);
        metres = spacing * Units.cellMetres(level);
    }

    /** Takes the patches around the one that it has last lacked, on the world's thread. */
    void supply(PatchCache cache) {
        for (int i = 0; i < 9; i++) {
            int x = lackedX + i % 3 - 1;
            int z = lackedZ + i / 3 - 1;
            patches.computeIfAbsent(Patch.key(x, z), _ -> cache.at(level, x, z));
        }
    }

    /** Returns how many patches it has had to read from the world. */
    int reads() {
        return reads;
    }

    /** Returns the rooms of a line, or null if it needs a {@link #supply} first. */
    Room @Nullable [] at(int x, int z) {
        Room[] rooms = lines.get(Patch.key(x, z));
        if (rooms == null) {
            rooms = profile.medium() == NavProfile.Medium.GROUND ? floors(x, z) : spaces(x, z);
            if (rooms != null) {
                lines.put(Patch.key(x, z), rooms);
            }
        }
        return rooms;
    }

    private Room @Nullable [] floors(int x, int z) {
        Patch patch = patchAt(x, z);
        if (patch == null) {
            return null;
        }
        int column = patch.column(x, z);
        Columns solid = patch.solid();
        Columns liquid = patch.liquid();
        Room[] rooms = new Room[solid.end(column) - solid.first(column)];
        for (int i = 0; i < rooms.length; i++) {
            int ground = solid.top(solid.first(column) + i);
            int top = ground;
            for (int span = liquid.first(column); span < liquid.end(column); span++) {
                top = liquid.bottom(span) == ground ? liquid.top(span) : top;
            }
            rooms[i] =
                    new Room(
                            x,
                            z,
                            top,
                            top,
                            Voxels.metres(top - ground) > 0.6 * profile.heightMetres());
        }
        return rooms;
    }

    private Room @Nullable [] spaces(int x, int z) {
        free[0] = floor;
        free[1] = Columns.TOP;
        used = 2;
        for (int columnZ = z * spacing - half;
                columnZ < z * spacing + Math.max(1, half);
                columnZ++) {
            for (int columnX = x * spacing - half;
                    columnX < x * spacing + Math.max(1, half);
                    columnX++) {
                Patch patch = patchAt(columnX, columnZ);
                if (patch == null) {
                    return null;
                }
                narrowBy(patch, patch.column(columnX, columnZ));
            }
        }
        int berth = coarse ? 0 : BERTH;
        int height = Voxels.voxel(profile.heightMetres()) + 1;
        Room[] rooms = new Room[used / 2];
        int count = 0;
        for (int i = 0; i < used; i += 2) {
            if (free[i] + berth <= free[i + 1] - height - berth) {
                rooms[count++] =
                        new Room(x, z, free[i] + berth, free[i + 1] - height - berth, false);
            }
        }
        return Arrays.copyOf(rooms, count);
    }

    private void narrowBy(Patch patch, int column) {
        Columns solid = patch.solid();
        for (int span = solid.first(column); span < solid.end(column); span++) {
            remove(solid.bottom(span), solid.top(span));
        }
        Columns liquid = patch.liquid();
        boolean swims = profile.medium() == NavProfile.Medium.WATER;
        int dry = Columns.BOTTOM;
        for (int span = liquid.first(column); span < liquid.end(column); span++) {
            remove(
                    swims ? dry : liquid.bottom(span),
                    swims ? liquid.bottom(span) : liquid.top(span));
            dry = liquid.top(span);
        }
        if (swims) {
            remove(dry, Columns.TOP);
        }
    }

    private void remove(int bottom, int top) {
        int[] out = spare.length < used + 2 ? new int[2 * used] : spare;
        int count = 0;
        for (int i = 0; i < used; i += 2) {
            if (free[i] < bottom) {
                out[count++] = free[i];
                out[count++] = Math.min(free[i + 1], bottom);
            }
            if (free[i + 1] > top) {
                out[count++] = Math.max(free[i], top);
                out[count++] = free[i + 1];
            }
        }
        spare = free;
        free = out;
        used = count;
    }

    private @Nullable Patch patchAt(int x, int z) {
        Patch patch = last;
        if (patch != null && ((x - patch.minX()) | (z - patch.minZ())) >>> 6 == 0) {
            return patch;
        }
        Lazy<Patch> lazy = patches.get(Patch.key(Patch.around(x), Patch.around(z)));
        if (lazy == null) {
            lackedX = Patch.around(x);
            lackedZ = Patch.around(z);
            return null;
        }
        reads += lazy.peek() == null ? 1 : 0;
        last = lazy.get();
        return last;
    }
}
