package org.ragnavoxel.examples.valley;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * A ruined round tower, laid stone by stone, with a door towards +Z, windows, and a stair that
 * winds up inside.
 */
final class Tower {
    static final double RADIUS_METRES = 3.6;
    static final double HEIGHT_METRES = 16;

    private static final double COURSE = 0.5;
    private static final double WALL = 0.7;
    private static final int STONES = 22;
    private static final double DOOR = 0.75;

    /** The foundation reaches so far down, to meet sloping ground. */
    private static final double FOOTING = 3;

    private static final double STEP = 0.22;
    private static final int STEPS_A_TURN = 26;

    private final PrimitiveSet.Builder set = PrimitiveSet.builder();
    private final Vector3dc foot;
    private final Dice dice;

    private Tower(Vector3dc foot, long seed) {
        this.foot = foot;
        dice = new Dice(seed);
    }

    /**
     * Returns a tower in one piece, with the middle of its floor at a point in metres. Its ids are
     * those of {@link Materials}.
     */
    static PrimitiveSet at(Vector3dc foot, long seed) {
        var tower = new Tower(foot, seed);
        tower.layFloor();
        tower.layWall();
        tower.cutOpenings();
        tower.layStair();
        tower.growMoss();
        return tower.set.build();
    }

    private void layFloor() {
        // Eight oblongs, turned against each other, make a disc of sixteen sides.
        double across = 2 * RADIUS_METRES + 0.5;
        for (int i = 0; i < 8; i++) {
            var size = new Vector3d(across, FOOTING, 0.2 * across);
            set.add(
                    Primitive.box(
                            point(0, 0, -FOOTING / 2),
                            size,
                            Dice.facing(i / 16.0),
                            Materials.DARK_STONE));
            // The same again clears any slope that stands over the floor.
            set.add(
                    Primitive.box(point(0, 0, FOOTING / 2), size, Dice.facing(i / 16.0), 0)
                            .withPriority(Priority.CARVE));
        }
    }

    private void layWall() {
        double length = 2 * Math.PI * RADIUS_METRES / STONES;
        for (int course = 0; course * COURSE < HEIGHT_METRES; course++) {
            double y = (course + 0.5) * COURSE;
            for (int stone = 0; stone < STONES; stone++) {
                double turn = (stone + course % 2 * 0.5) / STONES;
                if (y < heightAt(turn)) {
                    // Each stone overlaps those around it, and some stand proud of the wall.
                    double out =
                            RADIUS_METRES
                                    - WALL / 2
                                    + dice.between(-0.05, 0.05)
                                    + (course < 2 || course == 23 ? 0.14 : 0);
                    var size = new Vector3d(WALL, COURSE + 0.02, length + 0.04);
                    set.add(
                            Primitive.box(
                                    point(turn, out, y),
                                    size,
                                    Dice.facing(turn),
                                    dice.oneOf(Materials.MASONRY)));
                }
            }
        }
    }

    /**
     * Returns how much of the wall still stands: all of it on one side, and a ragged half on the
     * other.
     */
    private static double heightAt(double turn) {
        double fallen = Math.max(0, Dice.towards(turn - 0.9, 1).x + 0.35);
        return HEIGHT_METRES - 4.6 * fallen - 0.5 * (1 + Dice.towards(5 * turn, 1).x);
    }

    private void layStair() {
        for (int step = 0; step < 2 * STEPS_A_TURN; step++) {
            double turn = DOOR + 0.1 + (double) step / STEPS_A_TURN;
            var size = new Vector3d(1.7, 2 * STEP, 0.85);
            if ((step + 3) * STEP < heightAt(turn)) {
                set.add(
                        Primitive.box(
                                point(turn, RADIUS_METRES - 1.25, step * STEP),
                                size,
                                Dice.facing(turn),
                                Materials.WOOD));
            }
        }
    }

    private void cutOpenings() {
        cutArch(DOOR, 0, 1.5, 2.1);
        for (int window = 0; window < 5; window++) {
            double turn = DOOR + 0.42 + 0.29 * window;
            double sill = 2.6 + 1.66 * window;
            if (sill + 2.6 < heightAt(turn)) {
                cutArch(turn, sill, 0.7, 1.1);
            }
        }
    }

    private void cutArch(double turn, double sill, double width, double height) {
        var size = new Vector3d(1.7, height, width);
        set.add(
                Primitive.box(
                                point(turn, RADIUS_METRES - 0.3, sill + height / 2),
                                size,
                                Dice.facing(turn),
                                0)
                        .withPriority(Priority.CARVE));
        set.add(
                Primitive.capsule(
                                point(turn, RADIUS_METRES - 1, sill + height),
                                point(turn, RADIUS_METRES + 0.2, sill + height),
                                width / 2,
                                0)
                        .withPriority(Priority.CARVE));
    }

    private void growMoss() {
        for (int patch = 0; patch < 16; patch++) {
            double size = dice.between(0.4, 0.9);
            Vector3d centre =
                    point(
                            dice.between(0, 1),
                            RADIUS_METRES,
                            patch % 2 == 0 ? size : dice.between(1, 11));
            set.add(
                    Primitive.ellipsoid(
                                    centre, new Vector3d(size, 1.6 * size, size), Materials.MOSS)
                            .withGrain(Grain.BRICK)
                            .fringed(patch)
                            .withPriority(Priority.PAINT_ONLY));
        }
    }

    private Vector3d point(double turn, double out, double up) {
        return Dice.towards(turn, out).add(foot).add(0, up, 0);
    }
}
