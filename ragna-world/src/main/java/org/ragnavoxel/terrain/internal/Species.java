package org.ragnavoxel.terrain.internal;

/** A kind of tree. */
public enum Species {
    OAK("oak leaves", false, 0.39, 0.026),
    BEECH("beech leaves", false, 0.33, 0.021),
    BIRCH("birch leaves", false, 0.25, 0.014),
    MAPLE("maple leaves", false, 0.34, 0.02),
    SPRUCE("spruce needles", true, 0.25, 0.017),
    FIR("fir needles", true, 0.28, 0.019);

    /** The name of its leaves in the reference world. */
    public final String foliage;

    public final boolean conifer;

    /** The radius of the crown, as a share of the height. */
    public final double spread;

    /** The radius of the trunk, as a share of the height. */
    public final double girth;

    Species(String foliage, boolean conifer, double spread, double girth) {
        this.foliage = foliage;
        this.conifer = conifer;
        this.spread = spread;
        this.girth = girth;
    }

    /** Returns the name of its bark in the reference world. */
    public String bark() {
        return this == BIRCH ? "birch bark" : "bark";
    }

    /**
     * Returns the radius of a crown that keeps clear of its neighbours and of the slope, so that a
     * tree whose trunk is cut has nothing to hang on.
     *
     * @param room how far the tree may reach, in metres
     */
    public double crownRadius(double height, double room, double slope) {
        double overSlope =
                conifer
                        ? (0.3 * height - 0.7) / (slope + 0.5)
                        : (0.42 * height - 1.3) / (slope + 0.1);
        return Math.min(height * spread, Math.min(room - Tree.FRINGE, overSlope));
    }
}
