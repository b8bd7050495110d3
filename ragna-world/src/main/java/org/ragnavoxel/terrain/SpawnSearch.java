package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;

/** Finds a place to stand that looks along -Z over land and water towards mountains. */
final class SpawnSearch {
    private static final double EYE_METRES = 1.7;

    /** Views are judged on a map with points 32 m apart. */
    private static final int MAP_LEVEL = 11;

    private static final int SEARCH_POINTS = 72;
    private static final int VIEW_POINTS = 96;
    private static final int FINALISTS = 40;

    private record Place(double x, double z, double score) {}

    private SpawnSearch() {}

    /** Returns an eye position over the best place whose ground {@code isFirm} accepts. */
    static Vector3d find(Relief relief, Predicate<Vector3d> isFirm) {
        List<Place> places = List.of();
        // A seed may put open sea at zero; then the search moves on along X.
        for (int centre = 0; places.isEmpty(); centre += 2 * SEARCH_POINTS) {
            places = rankPlaces(relief, centre);
        }
        Place best = places.getFirst();
        double bestScore = Double.NEGATIVE_INFINITY;
        for (Place place : places.subList(0, Math.min(FINALISTS, places.size()))) {
            var ground = new Vector3d(place.x, relief.heightAt(place.x, place.z), place.z);
            double score = place.score + foreground(relief, ground);
            if (score > bestScore && isFirm.test(ground)) {
                best = place;
                bestScore = score;
            }
        }
        return new Vector3d(best.x, relief.heightAt(best.x, best.z) + EYE_METRES, best.z);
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
    private static double foreground(Relief relief, Vector3d ground) {
        double penalty = 0;
        for (int metres = 3; metres <= 24; metres *= 2) {
            for (int side = -1; side <= 1; side++) {
                double rise =
                        relief.heightAt(ground.x + side * 0.5 * metres, ground.z - metres)
                                - ground.y;
                penalty += Math.max(0, (rise - EYE_METRES) / metres + 0.2);
                penalty += metres == 3 ? Math.max(0, -rise / metres) : 0;
            }
        }
        return -0.4 * penalty;
    }
}
