package org.ragnavoxel.physics.internal.physx;

import java.util.List;
import physx.physics.PxFilterData;
import physx.physics.PxPairFlagEnum;
import physx.physics.PxShape;

/**
 * What a shape collides with. PhysX lets two meet if the mask of either has the other's layer, so
 * the masks of all layers must agree with each other.
 *
 * @param layerBit the one bit of its layer
 * @param mask the bits of the layers that it meets
 * @param reports which of its contacts PhysX tells of, which takes time
 */
public record Filter(int layerBit, int mask, Reports reports) {
    /** What PhysX tells of a shape. */
    public enum Reports {
        NONE,
        /** When it meets another. */
        MEETINGS,
        /** Also when they part. */
        ALL
    }

    public static final int DEFAULT_LAYER = 0;
    public static final int TERRAIN_LAYER = 1;
    public static final int CHARACTER_LAYER = 2;
    public static final int DEBRIS_LAYER = 3;

    /** The ground leaves every choice to the other side, and so never has to change. */
    public static final Filter GROUND = new Filter(1 << TERRAIN_LAYER, 0, Reports.NONE);

    /** Meets everything. */
    public static final Filter DEFAULT = new Filter(1 << DEFAULT_LAYER, -1, Reports.NONE);

    public boolean meets(Filter other) {
        return ((layerBit & other.mask) | (other.layerBit & mask)) != 0;
    }

    /**
     * Sets it for the simulation, and for scene queries whose first word is a mask.
     *
     * @param small whether they are of a shard. Two of those on the layer of debris are not swept
     *     against each other.
     */
    void applyTo(List<PxShape> shapes, boolean small) {
        int pairs =
                small && layerBit == 1 << DEBRIS_LAYER
                        ? 0
                        : PxPairFlagEnum.eDETECT_CCD_CONTACT.value;
        if (reports == Reports.ALL) {
            pairs |= PxPairFlagEnum.eNOTIFY_TOUCH_LOST.value;
        }
        if (reports != Reports.NONE) {
            pairs |=
                    PxPairFlagEnum.eNOTIFY_TOUCH_FOUND.value
                            | PxPairFlagEnum.eNOTIFY_TOUCH_CCD.value
                            | PxPairFlagEnum.eNOTIFY_CONTACT_POINTS.value;
        }
        var simulation = new PxFilterData(layerBit, mask, pairs, 0);
        var query = new PxFilterData(layerBit, 0, 0, 0);
        for (PxShape shape : shapes) {
            shape.setSimulationFilterData(simulation);
            shape.setQueryFilterData(query);
        }
        simulation.destroy();
        query.destroy();
    }
}
