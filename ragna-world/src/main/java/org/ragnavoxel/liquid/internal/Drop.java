package org.ragnavoxel.liquid.internal;

/** Liquid that falls freely down a column, as an upright bar. Lengths are in voxels. */
final class Drop {
    private static final double MOST_SPEED = 30;

    final int x;
    final int z;

    /** Where it will land. */
    Cell cell;

    int volume;
    double bottom;
    double top;
    double speed;

    /** Whether the shape of an edit has taken its share, so that the edit's change must not. */
    boolean brushed;

    Drop(Cell cell, int x, int z, double bottom, double top, int volume) {
        this.cell = cell;
        this.x = x;
        this.z = z;
        this.bottom = bottom;
        this.top = top;
        this.volume = volume;
    }

    /** Falls for a step, and gives its cell what has passed the surface. */
    void fall() {
        speed = Math.min(speed + Link.GRAVITY, MOST_SPEED);
        double length = top - bottom;
        bottom -= speed;
        top -= speed;
        double level = cell.level();
        if (bottom < level) {
            int landed = top <= level ? volume : (int) (volume * (level - bottom) / length);
            bottom = level;
            volume -= landed;
            cell.volume += landed;
            cell.impact += (float) (landed * speed * speed / (2 * Link.GRAVITY));
        }
    }
}
