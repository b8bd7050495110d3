package org.ragnavoxel.physics.internal.liquid;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The liquids as cargo meets them: inside a hull there is only what has run into that. */
public record ShelteredLiquids(Liquids outside, List<Floater> hulls) implements Liquids {
    @Override
    public boolean mayWet(Vector3dc min, Vector3dc max) {
        return outside.mayWet(min, max);
    }

    @Override
    public boolean probe(double x, double z, double lowY, double highY, Sample found) {
        if (!outside.probe(x, z, lowY, highY, found)) {
            return false;
        }
        var point = new Vector3d(x, (lowY + found.level) / 2, z);
        for (Floater hull : hulls) {
            int hollow = hull.hollowAt(point);
            if (hollow >= 0) {
                found.level = Math.min(found.level, hull.levels[hollow]);
                found.current.set(hull.body.velocityAt(point));
            }
        }
        return found.level > lowY;
    }
}
