package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** A square stone tower with wooden floors, windows and battlements. */
final class Tower {
    static final double WIDTH_METRES = 3.5;
    static final double HEIGHT_METRES = 10;

    private static final double WALL_METRES = 0.5;
    private static final double STOREY_METRES = 3;
    private static final double FOOTING_METRES = 2;

    private final PrimitiveSet.Builder parts = PrimitiveSet.builder();
    private final Vector3dc foot;

    private Tower(Vector3dc foot) {
        this.foot = foot;
    }

    /** Returns the shapes of a tower whose floor has its middle at a point. */
    static PrimitiveSet at(Vector3dc foot, Palette palette) {
        var tower = new Tower(foot);
        double inside = WIDTH_METRES - 2 * WALL_METRES;
        tower.box(
                -FOOTING_METRES,
                HEIGHT_METRES,
                WIDTH_METRES,
                WIDTH_METRES,
                palette.idOf("sandstone"));
        tower.box(0, HEIGHT_METRES + 1, inside, inside, Palette.AIR);
        for (double floor = STOREY_METRES; floor < HEIGHT_METRES; floor += STOREY_METRES) {
            tower.box(
                    floor - 0.25,
                    floor,
                    WIDTH_METRES + 0.25,
                    WIDTH_METRES + 0.25,
                    palette.idOf("bark"));
            tower.openings(floor - 2, floor - 0.75, 0.5);
        }
        tower.openings(HEIGHT_METRES - 0.5, HEIGHT_METRES + 1, 1.25);
        return tower.parts.build();
    }

    private void openings(double from, double to, double width) {
        box(from, to, width, WIDTH_METRES + 1, Palette.AIR);
        box(from, to, WIDTH_METRES + 1, width, Palette.AIR);
    }

    private void box(double from, double to, double sizeX, double sizeZ, int id) {
        Vector3d centre = foot.add(0, (from + to) / 2, 0, new Vector3d());
        parts.add(Primitive.box(centre, new Vector3d(sizeX, to - from, sizeZ), id));
    }
}
