package org.ragnavoxel.terrain;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Species;
import org.ragnavoxel.terrain.internal.Tree;

/**
 * A square of the world with a place, in metres, for one tree.
 *
 * @param bits five random numbers of 12 bits each
 */
record Plot(double x, double z, long bits) {
    /** Under 150 m², since some plots of a forest lie over a cave or on a steep bank. */
    static final double METRES = 10.9;

    /** The share of trees that differ in kind from those around them. */
    private static final float STRAY_SHARE = 0.05f;

    static Plot at(long seed, int plotX, int plotZ) {
        long bits = Hash.mix(seed + Hash.mix((long) plotZ << 32 | Integer.toUnsignedLong(plotX)));
        return new Plot(
                (plotX + 0.22 + 0.56 * share(bits, 0)) * METRES,
                (plotZ + 0.22 + 0.56 * share(bits, 1)) * METRES,
                bits);
    }

    /** Returns the plot's number along an axis. */
    static int numberAt(double metres) {
        return (int) Math.floor(metres / METRES);
    }

    boolean holdsATree(float chance) {
        return share(bits, 2) < chance;
    }

    /**
     * Returns its tree, on ground of a height, where one species is the commonest.
     *
     * @param room how far it may reach, in metres
     */
    Tree tree(double ground, Species stand, double room, float slope) {
        Species species = Woodland.among(stand, share(bits, 4), STRAY_SHARE);
        // Trees near the tree line are stunted.
        double growth = share(bits, 3) * Math.clamp((280 - ground) / 130, 0, 1);
        growth = species.conifer ? Math.sqrt(growth) : growth;
        double height = Tree.MIN_HEIGHT + (Tree.MAX_HEIGHT - Tree.MIN_HEIGHT) * growth;
        return new Tree(
                x,
                ground,
                z,
                height,
                species.crownRadius(height, room, slope),
                species,
                Materials.PALETTE.idOf(species.bark()),
                Materials.PALETTE.idOf(species.foliage),
                bits);
    }

    private static float share(long bits, int which) {
        return ((bits >>> (12 * which)) & 0xFFF) * 0x1p-12f;
    }
}
