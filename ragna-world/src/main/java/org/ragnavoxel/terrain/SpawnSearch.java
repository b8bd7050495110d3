package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * Finds a place to stand that looks along -Z over land and water towards mountains, between trees.
 */
final class SpawnSearch {
    private static final double EYE_METRES = 1.7;

    /** Views are judged on a map with points 32 m apart. */
    private static final int MAP_LEVEL = 11;

    private static final int SEARCH_POINTS = 72;
    private static final int VIEW_POINTS = 96;
    private static final int FINALISTS = 32;

    /** The ground in front of a spot is judged from points 2 m apart. */
    private static final int NEAR_LEVEL = 7;

    private record Place(double x, double z, double score) {}

    private SpawnSearch() {}

    /** Returns an eye position over the best place whose ground {@code isFirm} accepts. */
    static Vector3d find(Relief relief, Forest forest, Predicate<Vector3d> isFirm) {
        List<Place> places = List.of();
        // A seed may put open sea at zero; then the search moves on along X.
        for (int centre = 0; places.isEmpty(); centre += 2 * SEARCH_POINTS) {
            places = rankPlaces(relief, centre);
        }
        List<Place> spots = new ArrayList<>();
        for (Place place : places.subList(0, Math.min(FINALISTS, places.size()))) {
            addSpots(relief, forest, place, spots);
        }
        spots.sort(Comparator.comparingDouble(Place::score).reversed());
        Place best =
                spots.stream()
                        .filter(spot -> isFirm.test(groundAt(relief, spot)))
                        .findFirst()
                        .orElse(spots.getFirst());
        return groundAt(relief, best).add(0, EYE_METRES, 0);
    }

    private static Vector3d groundAt(Relief relief, Place place) {
        return new Vector3d(place.x, relief.heightAt(place.x, place.z), place.z);
    }

    /** Scores spots all over the square of the map that a place stands for. */
    private static void addSpots(Relief relief, Forest forest, Place place, List<Place> spots) {
        int x = (int) place.x / 2;
        int z = (int) place.z / 2;
        Lattice near = relief.heights(new Lattice(NEAR_LEVEL, x - 20, z - 34, x + 20, z + 8));
        List<Tree> trees = forest.around(place.x - 50, place.z - 80, place.x + 50, place.z + 16);
        for (double spotZ = place.z - 16; spotZ < place.z + 16; spotZ += 4) {
            for (double spotX = place.x - 16; spotX < place.x + 16; spotX += 4) {
                var ground = new Vector3d(spotX, near.at(spotX, spotZ), spotZ);
                spots.add(
                        new Place(
                                spotX,
                                spotZ,
                                place.score + foreground(near, ground) + framing(trees, ground)));
            }
        }
    }

    private static List<Place> rankPlaces(Relief relief, int centreX) {
        int reach = SEARCH_POINTS + VIEW_POINTS / 2;
        Lattice map =
                relief.heights(
                        new Lattice(
                                MAP_LEVEL,
                                centreX - reach,
                                -SEARCH_POINTS - VIEW_POINTS,
                                centreX + reach,
                                SEARCH_POINTS));
        List<Place> places = new ArrayList<>();
        double spacing = map.spacingMetres();
        for (int z = -SEARCH_POINTS; z <= SEARCH_POINTS; z++) {
            for (int x = centreX - SEARCH_POINTS; x <= centreX + SEARCH_POINTS; x++) {
                int at = (z - map.minZ) * map.width + x - map.minX;
                if (map.values[at] > 14 && map.values[at] < 60) {
                    places.add(new Place(x * spacing, z * spacing, view(map, at)));
                }
            }
        }
        places.sort(Comparator.comparingDouble(Place::score).reversed());
        return places;
    }

    /** Scores the angles that water, far land and peaks take up along three lines of sight. */
    private static double view(Lattice map, int from) {
        double eye = map.values[from] + EYE_METRES;
        double spacing = map.spacingMetres();
        double water = 0;
        double land = 0;
        double peaks = 0;
        for (int side = -1; side <= 1; side++) {
            double horizon = -0.3;
            for (int step = 1; step <= VIEW_POINTS; step += 1 + step / 12) {
                double height = map.values[from - step * map.width + side * (step / 2)];
                double rise = (Math.max(0, height) - eye) / (step * spacing);
                if (rise > horizon) {
                    if (height < 0) {
                        water += rise - horizon;
                    } else if (height > 150 && step > 20) {
                        peaks += rise - horizon;
                    } else if (step > 2) {
                        land += rise - horizon;
                    }
                    horizon = rise;
                }
            }
        }
        return 2 * Math.sqrt(Math.min(water, 0.25)) + 2 * Math.sqrt(peaks) + Math.sqrt(land);
    }

    /** Prefers ground that is level at the feet and then falls away. */
    private static double foreground(Lattice near, Vector3d ground) {
        double penalty = 0;
        for (int side = -1; side <= 1; side++) {
            double horizon = -0.22;
            for (int metres = 2; metres <= 48; metres += 2 + metres / 6) {
                double rise = near.at(ground.x + side * 0.4 * metres, ground.z - metres) - ground.y;
                horizon = Math.max(horizon, (rise - EYE_METRES) / metres);
                penalty += metres == 2 ? 0.1 * Math.max(0, -rise) : 0;
            }
            penalty += horizon + 0.22;
        }
        return -1.5 * penalty;
    }

    /** Prefers a near tree at each side of the view, and none that stands in the way. */
    private static double framing(List<Tree> trees, Vector3d ground) {
        double left = 0;
        double right = 0;
        double blocked = 0;
        for (Tree tree : trees) {
            double ahead = ground.z - tree.z();
            double aside = Math.abs(tree.x() - ground.x);
            if (Vector2d.length(ahead, aside) < tree.reach() + 3) {
                blocked += 2;
            } else if (ahead > 0 && aside - tree.reach() < 0.4 * ahead) {
                blocked += Math.clamp((tree.top() - ground.y + 0.1 * ahead) / ahead, 0, 1);
            } else if (aside < 1.1 * ahead) {
                double size = Math.clamp((tree.top() - ground.y) / ahead, 0, 0.7);
                left = tree.x() < ground.x ? Math.max(left, size) : left;
                right = tree.x() > ground.x ? Math.max(right, size) : right;
            }
        }
        return 0.5 * (Math.sqrt(left) + Math.sqrt(right)) - blocked;
    }
}
