package org.ragnavoxel.voxel.primitives;

/**
 * How finely a primitive is cut out. It is tested once at the centre of each grain, and the whole
 * grain follows. Grains are cubes aligned with the world; all but the first are clumps of whole
 * bricks, which are stored as one id each and make large quads. Later releases may add constants,
 * so give a {@code switch} a default.
 */
public enum Grain {
    /** Each voxel by itself. */
    VOXEL(0),
    /** Cubes of 1/8 m. */
    BRICK(3),
    /** Cubes of 1/4 m. */
    TWO_BRICKS(4),
    /** Cubes of 1/2 m. */
    FOUR_BRICKS(5),
    /** Cubes of 1 m. */
    BLOCK(6);

    private final int level;

    Grain(int level) {
        this.level = level;
    }

    /** Returns the level whose cells are the grains. */
    public int level() {
        return level;
    }
}
