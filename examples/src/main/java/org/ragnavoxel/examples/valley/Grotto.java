package org.ragnavoxel.examples.valley;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * A tunnel that winds gently down to a chamber with a cluster of crystals. Small ones light the
 * way.
 */
final class Grotto {
    /** From the mouth to the middle of the chamber. */
    static final double LENGTH_METRES = 30;

    static final double DROP_METRES = 5;

    private static final int STEPS = 10;
    private static final double RADIUS = 2;
    private static final double WALL = 0.9;
    private static final Vector3dc CHAMBER = new Vector3d(7.5, 3.4, 7.5);

    private final Sites.Mouth mouth;
    private final int crystal;

    Grotto(Sites.Mouth mouth, int crystal) {
        this.mouth = mouth;
        this.crystal = crystal;
    }

    /** Returns the point on the floor some share of the way in. */
    Vector3d floorAt(double share) {
        double sway = 2.2 * Dice.towards(share, 1).z * share;
        return Dice.towards(mouth.heading(), LENGTH_METRES * share)
                .add(Dice.towards(mouth.heading() + 0.25, sway))
                .add(mouth.ground())
                .sub(0, DROP_METRES * Math.min(1, 1.15 * share), 0);
    }

    void addTo(PrimitiveSet.Builder set, Dice dice) {
        // Walls first, so that no natural cave leaves a pit in the floor.
        for (int step = 1; step < STEPS; step++) {
            set.add(
                    tunnel(step, RADIUS + WALL)
                            .withGrain(Grain.BRICK)
                            .withPriority(Priority.INTO_AIR));
        }
        addCrags(set, dice);
        set.add(chamber(2 * WALL).withGrain(Grain.BRICK).withPriority(Priority.INTO_AIR));
        // A porch clears the slabs from the way in.
        set.add(
                Primitive.capsule(
                                floorAt(0).add(0, RADIUS, 0),
                                floorAt(-0.07).add(0, RADIUS, 0),
                                RADIUS,
                                0)
                        .withPriority(Priority.CARVE));
        for (int step = 0; step < STEPS; step++) {
            set.add(tunnel(step, RADIUS).withPriority(Priority.CARVE));
            // An alcove overhead roughens the roof.
            Vector3d alcove =
                    floorAt((step + 0.9) / STEPS)
                            .add(dice.between(-0.9, 0.9), 2.7, dice.between(-0.9, 0.9));
            set.add(
                    Primitive.box(alcove, new Vector3d(2.4, 1.9, 2.4), dice.tilt(0.5), 0)
                            .withPriority(Priority.CARVE));
        }
        set.add(chamber(0).withPriority(Priority.CARVE));
        roughenChamber(set, dice);

        for (int step = 1; step < STEPS - 1; step += 2) {
            double side = step % 4 == 1 ? 0.25 : -0.25;
            Vector3d foot =
                    floorAt((double) step / STEPS)
                            .add(Dice.towards(mouth.heading() + side, 1.6))
                            .add(0, 0.7, 0);
            addCluster(set, dice, foot, 0.7, 5);
        }
        addCluster(set, dice, floorAt(1), 2.8, 17);
        for (int i = 0; i < 6; i++) {
            Vector3d foot =
                    floorAt(1)
                            .add(Dice.towards(mouth.heading() + (i - 2.5) / 8, 5.2))
                            .add(0, 0.85, 0);
            addCluster(set, dice, foot, dice.between(0.9, 1.6), 7);
        }
    }

    /** Piles arches of slabs over the first steps, where the tunnel stands out of the ground. */
    private void addCrags(PrimitiveSet.Builder set, Dice dice) {
        for (int i = 0; i < 24; i++) {
            Vector3d arc = Dice.towards((i % 6) / 10.0, RADIUS + 0.3);
            Vector3d at =
                    floorAt(0.03 + 0.075 * Math.floorDiv(i, 6))
                            .add(Dice.towards(mouth.heading() + 0.25, arc.x))
                            .add(0, 1.2 - 1.2 * arc.z, 0);
            var size =
                    new Vector3d(
                            dice.between(2.2, 3.2), dice.between(2, 3), dice.between(2.2, 3.2));
            set.add(
                    Primitive.box(
                            at,
                            size,
                            dice.tilt(0.7),
                            i % 3 == 0 ? Materials.DARK_STONE : Materials.ROCK));
        }
    }

    /** Cuts facets into the vault, and hangs stalactites from what is left of it. */
    private void roughenChamber(PrimitiveSet.Builder set, Dice dice) {
        for (int i = 0; i < 36; i++) {
            double out = Math.sqrt((i + 0.5) / 36);
            Vector3d at = vaultAt(i * Dice.GOLDEN_TURN, out);
            set.add(
                    Primitive.box(
                                    at.lerp(floorAt(1).add(0, CHAMBER.y(), 0), 0.16),
                                    new Vector3d(2.6, 1.6, 2.6),
                                    dice.tilt(0.9),
                                    0)
                            .withPriority(Priority.CARVE));
        }
        for (int i = 0; i < 14; i++) {
            Vector3d at = vaultAt(dice.between(0, 1), dice.between(0.3, 0.8));
            Vector3d tip = new Vector3d(at).sub(0, dice.between(1, 2.2), 0);
            set.add(
                    Primitive.capsule(at.add(0, 1.3, 0), 0.5, tip, 0.04, Materials.DARK_STONE)
                            .withPriority(Priority.INTO_AIR));
        }
    }

    /** Returns a point of the chamber's ceiling, some share of the way out from its top. */
    private Vector3d vaultAt(double turn, double out) {
        return floorAt(1)
                .add(Dice.towards(turn, out * CHAMBER.x()))
                .add(0, CHAMBER.y() * (1 + Math.sqrt(1 - out * out)), 0);
    }

    private Primitive tunnel(int step, double radius) {
        Vector3d from = floorAt((double) step / STEPS).add(0, RADIUS, 0);
        Vector3d to = floorAt((step + 1.0) / STEPS).add(0, RADIUS, 0);
        return Primitive.capsule(from, to, radius, Materials.ROCK);
    }

    private Primitive chamber(double margin) {
        return Primitive.ellipsoid(
                floorAt(1).add(0, CHAMBER.y(), 0),
                new Vector3d(margin).add(CHAMBER),
                Materials.ROCK);
    }

    /** Adds shards that fan out from a point, the middle one tallest. */
    private void addCluster(
            PrimitiveSet.Builder set, Dice dice, Vector3dc foot, double height, int shards) {
        for (int i = 0; i < shards; i++) {
            double length = i == 0 ? height : height * dice.between(0.35, 0.8);
            double width = 0.05 + 0.13 * length;
            var tilt = dice.tilt(i == 0 ? 0.15 : 0.95);
            Vector3d middle = tilt.transform(new Vector3d(0, 0.5 * length - 0.3, 0)).add(foot);
            Vector3d end = tilt.transform(new Vector3d(0, length - 0.3, 0)).add(foot);
            Vector3d tip = tilt.transform(new Vector3d(0, 1.2 * length - 0.3, 0)).add(foot);
            set.add(Primitive.box(middle, new Vector3d(width, length, width), tilt, crystal));
            set.add(Primitive.capsule(end, 0.5 * width, tip, 0.02, crystal));
        }
    }
}
