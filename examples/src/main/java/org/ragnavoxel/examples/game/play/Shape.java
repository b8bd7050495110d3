package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;

/** The form of a brush. Boxes keep to a grid of their own size, so that they stack into walls. */
enum Shape {
    BALL("ball"),
    CUBE("cube"),
    SLAB("slab");

    /** A shape in its place. */
    record Placed(Shape shape, Vector3dc centre, Vector3dc size) {
        Primitive of(int id) {
            return shape == BALL
                    ? Primitive.sphere(centre, size.x() / 2, id)
                    : Primitive.box(centre, size, id);
        }

        boolean comesWithin(double metres, Vector3dc point) {
            if (shape == BALL) {
                return point.distance(centre) < size.x() / 2 + metres;
            }
            Vector3d outside = point.sub(centre, new Vector3d()).absolute().fma(-0.5, size);
            return outside.max(new Vector3d()).length() < metres;
        }
    }

    final String label;

    Shape(String label) {
        this.label = label;
    }

    /** Places it on a surface, or else in it. */
    Placed at(Aim aim, double widthMetres, boolean onTop) {
        var size =
                new Vector3d(
                        widthMetres, this == SLAB ? widthMetres / 8 : widthMetres, widthMetres);
        if (this == BALL) {
            return new Placed(this, aim.point(), size);
        }
        Vector3d point = aim.out((onTop ? 0.5 : -0.5) / Units.VOXELS_PER_METRE);
        return new Placed(this, point.div(size).floor().add(0.5, 0.5, 0.5).mul(size), size);
    }
}
