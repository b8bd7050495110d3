package org.ragnavoxel.physics;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.PhysicsOutlines.LineSink;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The load in some structures at one moment. Immutable.
 *
 * @param bonds every cross-section that has a strength, about half a metre apart
 */
public record LoadMap(List<BondLoad> bonds) {
    /** The colours from a utilisation of 1/256 up to 1, which is four times as much at each. */
    private static final int[] COLOURS = {0x3060FF, 0x20D0E0, 0x40E040, 0xFFE020, 0xFF2020};

    private static final int OVERLOADED = 0xFFFF30FF;

    /** Copies the list. */
    public LoadMap {
        bonds = List.copyOf(bonds);
    }

    /** Returns the bond that is nearest to breaking. */
    public Optional<BondLoad> worst() {
        return bonds.stream().max(Comparator.comparingDouble(BondLoad::utilisation));
    }

    /** Returns the bonds whose centres lie within a distance of a point. */
    public LoadMap near(Vector3dc point, double metres) {
        Checks.inWorld("A point", point);
        Checks.within("metres", metres, 0, Double.MAX_VALUE);
        return new LoadMap(
                bonds.stream().filter(bond -> bond.centre().distance(point) <= metres).toList());
    }

    /**
     * Outlines each bond: blue with next to no load, green at a sixteenth of its strength, yellow
     * at a quarter, red at all of it, and magenta above. The less it bears, the fainter it is.
     */
    public void draw(LineSink lines) {
        Objects.requireNonNull(lines, "lines");
        for (BondLoad bond : bonds) {
            int colour = colourOf(bond.utilisation());
            Vector3dc from = bond.outline().getLast();
            for (Vector3dc to : bond.outline()) {
                lines.line(from, to, colour);
                from = to;
            }
        }
    }

    private static int colourOf(double utilisation) {
        if (utilisation > 1) {
            return OVERLOADED;
        }
        int last = COLOURS.length - 1;
        double place = Math.max(0, last + Math.log(utilisation) / Math.log(4));
        int below = Math.min((int) place, last - 1);
        int colour = (int) (0x18 + 0xE7 * Math.pow(place / last, 2)) << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = COLOURS[below] >> shift & 0xFF;
            int to = COLOURS[below + 1] >> shift & 0xFF;
            colour |= (int) (from + (to - from) * (place - below)) << shift;
        }
        return colour;
    }
}
