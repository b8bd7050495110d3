package org.ragnavoxel.physics;

import java.util.List;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that the physics gives a hollow body into which liquid has run. Remove it to bail
 * the body out, or set it to take in ballast.
 *
 * @param shares how full each hollow is, from 0 to 1, and the largest hollow first
 */
public record Flooding(List<Double> shares) {
    /** Checks the shares. */
    public Flooding {
        shares = List.copyOf(shares);
        shares.forEach(share -> Checks.within("A share of flooding", share, 0, 1));
    }
}
