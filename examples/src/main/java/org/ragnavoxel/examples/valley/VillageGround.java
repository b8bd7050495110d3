package org.ragnavoxel.examples.valley;

import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.Landform;
import org.ragnavoxel.terrain.ReferenceWorld;

/**
 * Levels the lake's east shore for the village, and cuts a creek into it. A landform lies under the
 * hills, so it flattens a place by taking away what they add there.
 */
final class VillageGround implements Landform {
    static final double CREEK_Z = -32;

    // The level part, in metres.
    private static final double MIN_X = 112;
    private static final double MAX_X = 232;
    private static final double MIN_Z = -72;
    private static final double MAX_Z = 56;

    private static final double SLOPE_METRES = 40;
    private static final double MOST_BUMP_METRES = 1.75;
    private static final double SHORE_X = 150;
    private static final double CREEK_END_X = 200;

    /** Heights near the water are squeezed into beaches, so the hills are measured higher up. */
    private static final double LIFT_METRES = 150;

    private final Landform basin;
    private final ReferenceWorld lifted;

    VillageGround(long seed, Landform basin) {
        this.basin = basin;
        Landform higher =
                (x, z, usual) -> Math.min(basin.heightAt(x, z, usual) + LIFT_METRES, LIMIT_METRES);
        lifted = ReferenceWorld.builder(seed).landform(higher).build();
    }

    /** A landform cannot cancel a cliff. Returns the first of a row of seeds that has none here. */
    static long seedWithNoCliff(long seed) {
        long tried = seed;
        while (!isLevel(
                ReferenceWorld.builder(tried)
                        .landform(new VillageGround(tried, new Basin(tried)))
                        .build())) {
            tried = Hash.mix(tried + 1);
        }
        return tried;
    }

    private static boolean isLevel(ReferenceWorld land) {
        for (double z = -48; z <= 44; z += 4) {
            for (double x = 168; x <= 220; x += 4) {
                if (Math.abs(z - CREEK_Z) > 8
                        && Math.abs(land.heightAt(x, z) - Village.SQUARE_METRES)
                                > MOST_BUMP_METRES) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns how far a place lies outside the level part, or 0 within it. */
    static double metresFrom(double x, double z) {
        double across = Math.max(0, Math.max(MIN_X - x, x - MAX_X));
        double along = Math.max(0, Math.max(MIN_Z - z, z - MAX_Z));
        return Math.sqrt(across * across + along * along);
    }

    /** Keeps trees and the mouths of caves away. */
    static void clear(ReferenceWorld.Builder shape) {
        shape.clearing(184, 14, 42).clearing(188, -40, 38);
    }

    @Override
    public double heightAt(double x, double z, double usual) {
        double height = basin.heightAt(x, z, usual);
        double share = 1 - Basin.ramp(metresFrom(x, z), 0, SLOPE_METRES);
        return share == 0 ? height : height + share * (plannedAt(x, z) - naturalAt(x, z));
    }

    private static double plannedAt(double x, double z) {
        double shore = Math.clamp(0.42 * (x - SHORE_X), -5, 5);
        double creek = -3 + Math.abs(z - CREEK_Z) + Math.max(0, x - CREEK_END_X);
        return Math.min(shore, creek);
    }

    /** A landform is asked every 8 m, so it takes the mean over the smaller bumps. */
    private double naturalAt(double x, double z) {
        double sum = 0;
        for (int corner = 0; corner < 4; corner++) {
            sum += lifted.heightAt(x + (corner & 1) * 3 - 1.5, z + (corner >> 1) * 3 - 1.5);
        }
        return sum / 4 - LIFT_METRES;
    }
}
