package org.ragnavoxel.examples.valley;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/** A spreading tree about 12 m tall, whose limbs fork twice and end in clouds of leaves. */
final class GreatTree {
    /** No part of it is further from its trunk. */
    static final double REACH_METRES = 9;

    private static final int LIMBS = 6;

    private final PrimitiveSet.Builder wood = PrimitiveSet.builder();
    private final PrimitiveSet.Builder crown = PrimitiveSet.builder();
    private final Dice dice;
    private final int leaves;

    private GreatTree(long seed, int leaves) {
        this.leaves = leaves;
        dice = new Dice(seed);
    }

    /** Returns a tree in one piece, rooted at a point in metres. */
    static PrimitiveSet at(Vector3dc foot, long seed, int leaves) {
        var tree = new GreatTree(seed, leaves);
        tree.grow(foot);
        // Leaves go first, and wood fills only air, so that no twig shows through from afar.
        return tree.crown.addAll(tree.wood.build()).build();
    }

    private void grow(Vector3dc foot) {
        Vector3d knee = new Vector3d(foot).add(0, 1.5, 0);
        Vector3d fork =
                new Vector3d(foot)
                        .add(
                                dice.between(-0.3, 0.3),
                                dice.between(3.4, 4),
                                dice.between(-0.3, 0.3));
        wood.add(
                Primitive.capsule(
                        new Vector3d(foot).sub(0, 1.2, 0), 0.55, knee, 0.4, Materials.BARK));
        wood.add(Primitive.capsule(knee, 0.4, fork, 0.36, Materials.BARK));
        double heading = dice.between(0, 1);
        for (int i = 0; i < LIMBS; i++) {
            double turn = heading + i * Dice.GOLDEN_TURN;
            Vector3d root = Dice.towards(turn, dice.between(1.1, 1.6)).add(foot).sub(0, 0.6, 0);
            wood.add(
                    Primitive.capsule(
                            new Vector3d(foot).add(0, 0.4, 0), 0.32, root, 0.14, Materials.BARK));
            // The first limb is the most upright, and the last the most level.
            double spread = (i + 0.6) / LIMBS;
            branch(fork, Dice.towards(turn, 2.7 * spread).add(0, 3.7 - 2.4 * spread, 0), 0.23, 2);
        }
    }

    private void branch(Vector3dc from, Vector3dc along, double radius, int forks) {
        Vector3d to = new Vector3d(from).add(along);
        wood.add(
                Primitive.capsule(from, radius, to, 0.65 * radius, Materials.BARK)
                        .withPriority(Priority.INTO_AIR));
        if (forks == 0) {
            double size = dice.between(0.8, 1.25);
            crown.add(
                    Primitive.ellipsoid(to, new Vector3d(size, 0.55 * size, size), leaves)
                            .withGrain(Grain.BRICK)
                            .fringed(0)
                            .withPriority(Priority.INTO_AIR));
            return;
        }
        double heading = dice.between(0, 1);
        for (int i = 0; i < 3; i++) {
            Vector3d next =
                    Dice.towards(heading + i / 3.0, 0.33 * along.length())
                            .fma(dice.between(0.42, 0.6), along);
            branch(to, next.add(0, dice.between(-0.3, 0.4), 0), 0.55 * radius, forks - 1);
        }
    }
}
