package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.terrain.internal.Tree;

/**
 * Finds a place to stand that looks along -Z over land and water towards mountains, between trees.
 */
final class SpawnSearch {
    private static final double EYE_METRES = 1.7;

    /** Views are judged on a map with points 32 m apart. */
    private static final int MAP_LEVEL = 11;

    private static final int SEARCH_POINTS = 96;
    private static final int VIEW_POINTS = 96;
    private static final int FINALISTS = 64;

    /** How many squares are searched, one after another along X, for one with land. */
    private static final int SQUARES = 32;

    /** The ground in front of a spot is judged from points 2 m apart. */
    private static final int NEAR_LEVEL = 7;

    private static final int NEAR_METRES = 48;

    /** How far below the horizontal a view begins, and how far above it a peak fits, as slopes. */
    private static final double LOWEST = -0.45;

    private static final double HIGHEST = 0.3;

    /** Near ground that rises above this slope hides what lies beyond. */
    private static final double NEAR_HIGHEST = -0.16;

    private record Place(double x, double z, double score) {}

    private final Relief relief;
    private final Woodland woodland;
    private final Forest forest;
    private final Caves caves;

    SpawnSearch(Relief relief, Woodland woodland, Forest forest, Caves caves) {
        this.caves = caves;
        this.relief = relief;
        this.woodland = woodland;
        this.forest = forest;
    }

    /** Returns an eye position over the best place whose ground {@code isFirm} accepts. */
    Vector3d find(Predicate<Vector3d> isFirm) {
        int reach = SEARCH_POINTS + VIEW_POINTS * 2 / 3;
        for (int square = 0; square < SQUARES; square++) {
            int centre = 2 * SEARCH_POINTS * square;
            Lattice map =
                    skyline(
                            new Lattice(
                                    MAP_LEVEL,
                                    centre - reach,
                                    -SEARCH_POINTS - VIEW_POINTS,
                                    centre + reach,
                                    SEARCH_POINTS));
            List<Place> spots = new ArrayList<>();
            for (Place place : finalists(map, centre)) {
                addSpots(map, place, spots);
            }
            spots.sort(Comparator.comparingDouble(Place::score).reversed());
            for (Place spot : spots) {
                var ground = new Vector3d(spot.x, relief.heightAt(spot.x, spot.z), spot.z);
                if (isLawn(ground, isFirm)) {
                    return ground.add(0, EYE_METRES, 0);
                }
            }
        }
        // A reshaped world may have no meadow at all.
        return new Vector3d(0, Math.max(0, relief.heightAt(0, 0)) + EYE_METRES, 0);
    }

    /** Returns whether a place is firm, and the ground in front of it has no hole. */
    private boolean isLawn(Vector3d ground, Predicate<Vector3d> isFirm) {
        return isFirm.test(ground) && !caves.openNear(ground.x, ground.z - 6, 6);
    }

    /** Fills a lattice with the heights of the ground, raised where it is wooded. */
    private Lattice skyline(Lattice out) {
        float[] forests = woodland.forestsAt(relief.heights(out)).values;
        for (int i = 0; i < forests.length; i++) {
            out.values[i] += forests[i] > 0 && out.values[i] > Woodland.SHORE_METRES ? 9 : 0;
        }
        return out;
    }

    private List<Place> finalists(Lattice map, int centreX) {
        List<Place> places = new ArrayList<>();
        double spacing = map.spacingMetres();
        for (int z = -SEARCH_POINTS; z <= SEARCH_POINTS; z++) {
            for (int x = centreX - SEARCH_POINTS; x <= centreX + SEARCH_POINTS; x++) {
                float height = map.point(x, z);
                if (height > 14 && height < 70 && height > map.point(x, z - 1) + 5) {
                    var eye = new Vector3d(x * spacing, height, z * spacing);
                    places.add(new Place(eye.x, eye.z, view(map, null, eye)));
                }
            }
        }
        places.sort(Comparator.comparingDouble(Place::score).reversed());
        return places.subList(0, Math.min(FINALISTS, places.size()));
    }

    /** Scores spots all over the square of the map that a place stands for. */
    private void addSpots(Lattice map, Place place, List<Place> spots) {
        int x = (int) place.x / 2;
        int z = (int) place.z / 2;
        Lattice near = relief.heights(new Lattice(NEAR_LEVEL, x - 24, z - 34, x + 24, z + 8));
        List<Tree> trees = forest.around(place.x - 50, place.z - 80, place.x + 50, place.z + 16);
        for (double spotZ = place.z - 16; spotZ < place.z + 16; spotZ += 4) {
            for (double spotX = place.x - 16; spotX < place.x + 16; spotX += 4) {
                var eye = new Vector3d(spotX, near.at(spotX, spotZ) + EYE_METRES, spotZ);
                // The ground should be level enough at the feet to be in the picture.
                double drop = Math.max(0, eye.y - near.at(spotX, spotZ - 3) - EYE_METRES - 0.5);
                double tilt =
                        Math.abs(near.at(spotX - 3, spotZ - 2) - near.at(spotX + 3, spotZ - 2)) / 6;
                spots.add(
                        new Place(
                                spotX,
                                spotZ,
                                view(map, near, eye)
                                        + framing(trees, eye)
                                        - drop
                                        - 3 * Math.max(0, tilt - 0.15)));
            }
        }
    }

    /** Scores the angles that water, far land and peaks take up along five lines of sight. */
    private static double view(Lattice map, @Nullable Lattice near, Vector3d eye) {
        double water = 0;
        double land = 0;
        double peaks = 0;
        double cutOff = 0;
        for (int side = -2; side <= 2; side++) {
            double horizon = LOWEST;
            for (double ahead = near == null ? 32 : 2; ahead < 32 * VIEW_POINTS; ahead *= 1.14) {
                Lattice ground = near != null && ahead < NEAR_METRES ? near : map;
                double height = ground.at(eye.x + 0.3 * side * ahead, eye.z - ahead);
                double rise = ((height > 0 ? height : 0) - eye.y) / ahead;
                if (rise > horizon) {
                    water += height < 0 ? rise - horizon : 0;
                    peaks += height > 200 && ahead > 1000 ? rise - horizon : 0;
                    cutOff +=
                            ahead < NEAR_METRES && rise > NEAR_HIGHEST
                                    ? 2 * (rise - Math.max(horizon, NEAR_HIGHEST))
                                    : 0;
                    land += height > 0 && ahead > 150 ? rise - horizon : 0;
                    horizon = rise;
                }
            }
            cutOff += Math.max(0, horizon - HIGHEST);
        }
        return 2 * Math.sqrt(Math.min(water, 0.7))
                + 4 * Math.sqrt(peaks)
                + Math.sqrt(land)
                - 2 * cutOff;
    }

    /** Prefers a near tree at each side of the view, and none that stands in the way. */
    private static double framing(List<Tree> trees, Vector3d eye) {
        double left = 0;
        double right = 0;
        double blocked = 0;
        for (Tree tree : trees) {
            double ahead = eye.z - tree.z();
            double aside = Math.abs(tree.x() - eye.x);
            if (Vector2d.length(ahead, aside) < tree.reach() + 3) {
                blocked += 2;
            } else if (ahead > 0 && aside - tree.reach() < 0.5 * ahead) {
                blocked += Math.clamp((tree.top() - eye.y + 0.1 * ahead) / ahead, 0, 1);
            } else if (aside < 1.1 * ahead) {
                double size = Math.clamp((tree.top() - eye.y) / ahead, 0, 0.6);
                left = tree.x() < eye.x ? Math.max(left, size) : left;
                right = tree.x() > eye.x ? Math.max(right, size) : right;
            }
        }
        return (Math.sqrt(left) + Math.sqrt(right)) - 1.5 * blocked;
    }
}
