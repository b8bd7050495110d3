package org.ragnavoxel.examples.valley;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * A place to build in, with its own origin and heading. Its front is −Z, and all is in metres. What
 * is built goes into lists that the village's yards share.
 */
record Yard(Vector3dc origin, double turns, PrimitiveSet.Builder shapes, List<Spot> spots) {
    /** Returns a yard within this one, which is turned to the left. */
    Yard inner(double x, double y, double z, double moreTurns) {
        return new Yard(point(x, y, z), turns + moreTurns, shapes, spots);
    }

    Vector3d point(double x, double y, double z) {
        return Dice.facing(turns).transform(new Vector3d(x, y, z)).add(origin);
    }

    /** Fills a box between two corners. */
    void fill(double x, double y, double z, double toX, double toY, double toZ, int id) {
        shapes.add(box(x, y, z, toX, toY, toZ, id));
    }

    void carve(double x, double y, double z, double toX, double toY, double toZ) {
        shapes.add(box(x, y, z, toX, toY, toZ, Palette.AIR).withPriority(Priority.CARVE));
    }

    /** Fills a square post between two heights. */
    void post(double x, double z, double width, double bottom, double top, int id) {
        fill(x - width / 2, bottom, z - width / 2, x + width / 2, top, z + width / 2, id);
    }

    Primitive box(double x, double y, double z, double toX, double toY, double toZ, int id) {
        return Primitive.box(
                point((x + toX) / 2, (y + toY) / 2, (z + toZ) / 2),
                new Vector3d(toX - x, toY - y, toZ - z).absolute(),
                Dice.facing(turns),
                id);
    }

    /** Notes where a thing belongs that is no part of the terrain. */
    void put(Spot.Kind kind, double x, double y, double z, double moreTurns) {
        spots.add(new Spot(kind, point(x, y, z), 2 * Math.PI * (turns + moreTurns)));
    }
}
