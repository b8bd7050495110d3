package org.ragnavoxel.liquid.internal;

import org.jspecify.annotations.Nullable;

/**
 * Liquid in the air: a jet that leaves an opening, or a drop. Lengths are in voxels, and times in
 * steps.
 *
 * @param x with {@code z}, the middle of where it starts
 * @param top the height at which its upper side starts
 * @param thickness the height of the opening's wet part, or a drop's width
 * @param bottom the height at which it ends
 * @param towards the way that a jet leaves, or null for a drop
 * @param speed that way, or a drop's downwards
 * @param flux the volume that it lands in a step
 */
public record Fall(
        double x,
        double z,
        double top,
        double width,
        double thickness,
        double bottom,
        @Nullable Side towards,
        double speed,
        double flux) {
    public static final double GRAVITY = Link.GRAVITY;

    /** Returns the fall at a share of the way to a later one that leaves the same way. */
    public Fall lerp(Fall to, double share) {
        return new Fall(
                x + (to.x - x) * share,
                z + (to.z - z) * share,
                top + (to.top - top) * share,
                width + (to.width - width) * share,
                thickness + (to.thickness - thickness) * share,
                bottom + (to.bottom - bottom) * share,
                towards,
                speed + (to.speed - speed) * share,
                flux + (to.flux - flux) * share);
    }

    /** Returns the index of a drop's column in its tile. */
    int column() {
        return TileKey.columnAt((int) Math.floor(x), (int) Math.floor(z));
    }

    /** Returns a drop's voxels in one layer of that. */
    Mask layer(int y) {
        return y + 0.5 < bottom || y + 0.5 >= top - speed
                ? Mask.NONE
                : Mask.within(ends(x) | (ends(z) << 8));
    }

    private int ends(double middle) {
        double within = middle - TileKey.COLUMN_VOXELS * Math.floor(middle / TileKey.COLUMN_VOXELS);
        int first = Math.clamp(Math.round(within - width / 2), 0, 15);
        return first | (Math.clamp(Math.round(within + width / 2) - 1, first, 15) << 4);
    }

    /** Returns the jet through a link, or null if it has none. */
    static @Nullable Fall through(Link link) {
        Cell from = link.flux > 0 ? link.first : link.second;
        Cell to = link.across(from);
        if (link.side == null || Math.abs(link.flux) < 0.5 || link.sill - to.head <= Link.FALL) {
            return null;
        }
        int first = Integer.numberOfTrailingZeros(link.extent);
        int width = Integer.SIZE - Integer.numberOfLeadingZeros(link.extent) - first;
        double middle = first + width / 2.0;
        TileKey key = link.second.tile.key;
        double top = Math.clamp(from.head, link.sill, link.top);
        return new Fall(
                key.voxelX(link.second.span.column) + link.side.z * middle,
                key.voxelZ(link.second.span.column) + link.side.x * middle,
                top,
                width,
                top - link.sill,
                to.head,
                link.flux > 0 ? link.side : link.side.opposite(),
                Math.abs(link.speed),
                Math.abs(link.flux));
    }

    static Fall of(Drop drop) {
        double length = Math.max(drop.top - drop.bottom, 1);
        double width = Math.min(Math.sqrt(drop.volume / length), TileKey.COLUMN_VOXELS);
        double room = (TileKey.COLUMN_VOXELS - width) / 2;
        boolean lands = drop.bottom - drop.speed <= drop.cell.level();
        return new Fall(
                (drop.x & -16) + 8 + Math.clamp((drop.x & 15) - 7.5, -room, room),
                (drop.z & -16) + 8 + Math.clamp((drop.z & 15) - 7.5, -room, room),
                drop.top + drop.speed,
                width,
                width,
                drop.bottom,
                null,
                drop.speed,
                lands ? drop.volume * Math.min(drop.speed / length, 1) : 0);
    }
}
