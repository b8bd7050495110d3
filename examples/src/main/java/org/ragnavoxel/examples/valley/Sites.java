package org.ragnavoxel.examples.valley;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.terrain.ReferenceWorld;

/**
 * Chooses where the valley's landmarks stand, by scoring places on rings around the lake. Each is a
 * point on the ground.
 */
final class Sites {
    /** Due south of the lake, from where the view along -Z crosses it. */
    private static final double SOUTH = 0.75;

    private static final int GROTTOES = 5;
    private static final int GREAT_TREES = 14;

    /** A grotto's mouth, and the way in, in turns. */
    record Mouth(Vector3dc ground, double heading) {}

    final Vector3dc tower;
    final Vector3dc start;
    final List<Mouth> mouths = new ArrayList<>();
    final List<Vector3dc> trees = new ArrayList<>();

    private final ReferenceWorld land;
    private final Predicate<Vector3dc> reserved;
    private final List<Vector3dc> taken = new ArrayList<>();

    /** The trees and the grottoes keep off the places that are reserved. */
    Sites(ReferenceWorld land, Predicate<Vector3dc> reserved) {
        this.reserved = reserved;
        this.land = land;
        start = take(best(new Vector3d(), SOUTH, 0.1, 210, 380, this::viewFrom));
        // The tower stands ahead and to one side, and the first trees frame the view.
        Vector3dc left = best(start, 0.325, 0.03, 38, 85, this::towerAt);
        Vector3dc right = best(start, 0.175, 0.03, 38, 85, this::towerAt);
        boolean onTheLeft = towerAt(left) > towerAt(right);
        Vector3dc hill = onTheLeft ? left : right;
        // Its floor is level with the ground at the door.
        tower =
                take(
                        new Vector3d(hill)
                                .add(0, riseAt(hill, 0, Tower.RADIUS_METRES + 0.5) + 0.1, 0));
        trees.add(take(best(start, onTheLeft ? 0.125 : 0.375, 0.015, 15, 21, this::lawnAt)));
        for (int i = 0; i < GROTTOES; i++) {
            double turn = SOUTH + (double) i / GROTTOES;
            Vector3dc mouth =
                    take(best(new Vector3d(), turn, 0.07, 200, 420, at -> mouthAt(at, turn)));
            mouths.add(new Mouth(mouth, turn));
            taken.add(Dice.towards(turn, Grotto.LENGTH_METRES / 2).add(mouth));
        }
        for (int i = 1; i < GREAT_TREES; i++) {
            Vector3dc place =
                    best(
                            new Vector3d(),
                            SOUTH + (double) i / GREAT_TREES,
                            0.025,
                            170,
                            380,
                            this::lawnAt);
            if (lawnAt(place) > -3) {
                trees.add(take(place));
            }
        }
    }

    private Vector3dc take(Vector3dc place) {
        taken.add(place);
        return place;
    }

    /** Returns the best place in a fan around a centre. */
    private Vector3dc best(
            Vector3dc centre,
            double turn,
            double spread,
            double near,
            double far,
            ToDoubleFunction<Vector3dc> score) {
        Vector3dc best = centre;
        double highest = Double.NEGATIVE_INFINITY;
        int steps = Math.max(5, (int) Math.round(140 * spread));
        for (int across = 0; across <= steps; across++) {
            Vector3dc way = Dice.towards(turn + spread * (2.0 * across / steps - 1), 1);
            for (int along = 0; along <= steps; along++) {
                var place = new Vector3d(centre).fma(near + (far - near) * along / steps, way);
                place.y = land.heightAt(place.x, place.z);
                double value = score.applyAsDouble(place);
                if (value > highest) {
                    highest = value;
                    best = place;
                }
            }
        }
        return best;
    }

    /** Prefers a level spot from which the ground falls away to the lake. */
    private double viewFrom(Vector3dc place) {
        double horizon = -0.25;
        for (double ahead = 4; ahead < 200; ahead *= 1.5) {
            horizon = Math.max(horizon, (riseAt(place, 0, -ahead) - Valley.EYE_METRES) / ahead);
        }
        return -roughness(place, 3)
                - 14 * horizon
                - Math.max(0, 12 - place.y())
                - Math.abs(place.x()) / 150;
    }

    /** Prefers level ground that can be seen from the start. */
    private double towerAt(Vector3dc place) {
        double hidden = 0;
        for (double share = 0.2; share < 0.9; share += 0.2) {
            hidden =
                    Math.max(
                            hidden,
                            riseAt(new Vector3d(start).lerp(place, share), 0, 0)
                                    - Valley.EYE_METRES);
        }
        return -2 * hidden
                - roughness(place, Tower.RADIUS_METRES + 1)
                - wetness(place)
                - Math.abs(place.y() - start.y() + 3) / 6;
    }

    private double lawnAt(Vector3dc place) {
        return -roughness(place, 4) - wetness(place) - crowding(place, 15);
    }

    /** Prefers a level forecourt, with a steep bank behind it and deep ground over the chamber. */
    private double mouthAt(Vector3dc place, double turn) {
        if (place.y() < Grotto.DROP_METRES + 4) {
            return place.y() - 100;
        }
        Vector3dc way = Dice.towards(turn, 1);
        double bank = 0;
        for (double ahead = 6; ahead <= Grotto.LENGTH_METRES + 6; ahead += 10) {
            bank += Math.min(riseAt(place, ahead * way.x(), ahead * way.z()), 4);
        }
        double forecourt =
                Math.abs(riseAt(place, -2 * way.x(), -2 * way.z()))
                        + Math.abs(riseAt(place, -5 * way.x(), -5 * way.z()));
        return bank - 4 * forecourt - crowding(place, 50);
    }

    private double roughness(Vector3dc place, double reach) {
        return Math.abs(riseAt(place, reach, 0))
                + Math.abs(riseAt(place, -reach, 0))
                + Math.abs(riseAt(place, 0, reach))
                + Math.abs(riseAt(place, 0, -reach));
    }

    private static double wetness(Vector3dc place) {
        return 5 * Math.max(0, 3 - place.y());
    }

    private double crowding(Vector3dc place, double room) {
        if (reserved.test(place)) {
            return 1000;
        }
        return taken.stream().anyMatch(other -> other.distance(place) < room) ? 50 : 0;
    }

    private double riseAt(Vector3dc place, double dx, double dz) {
        return land.heightAt(place.x() + dx, place.z() + dz) - place.y();
    }
}
