package org.ragnavoxel.terrain;

/** A kind of tree. */
enum Species {
    OAK("bark", "oak leaves", false, 0.39, 0.026),
    BEECH("bark", "beech leaves", false, 0.33, 0.021),
    BIRCH("birch bark", "birch leaves", false, 0.25, 0.014),
    MAPLE("bark", "maple leaves", false, 0.34, 0.02),
    SPRUCE("bark", "spruce needles", true, 0.25, 0.017),
    FIR("bark", "fir needles", true, 0.28, 0.019);

    final int bark;
    final int leaves;
    final boolean conifer;

    /** The radius of the crown, as a share of the height. */
    final double spread;

    /** The radius of the trunk, as a share of the height. */
    final double girth;

    Species(String bark, String leaves, boolean conifer, double spread, double girth) {
        this.bark = Materials.PALETTE.idOf(bark);
        this.leaves = Materials.PALETTE.idOf(leaves);
        this.conifer = conifer;
        this.spread = spread;
        this.girth = girth;
    }
}
