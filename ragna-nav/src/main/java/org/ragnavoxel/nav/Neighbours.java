package org.ragnavoxel.nav;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Where all characters and agents are in one step, and how each steers around the others. An agent
 * turns from those that it would soon run into, the harder the sooner (time-to-collision
 * avoidance). Characters do not push each other, so a crowd would jam in a doorway. Of two agents
 * that are close, the one with further to go therefore gives way, and backs off if it must.
 */
final class Neighbours {
    /** The edge of a square of the grid. An agent sees the 3 by 3 around it. */
    private static final double CELL_METRES = 2.5;

    private static final double HORIZON_SECONDS = 1.5;
    private static final double GAP_METRES = 0.1;

    /** How fast it backs off, for each metre that it is too close. */
    private static final double RETREAT_A_SECOND = 15;

    /** So that a heap of agents costs no more than a crowd. */
    private static final int MOST_SEEN = 32;

    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;
    private static final int VELOCITY_X = 3;
    private static final int VELOCITY_Z = 4;
    private static final int RADIUS = 5;
    private static final int HEIGHT = 6;
    private static final int RANK = 7;
    private static final int FIELDS = 8;

    /** The rank of one that is going nowhere, and has to be walked around. */
    static final double STANDING = Double.POSITIVE_INFINITY;

    /** For each that it gives way to: the X and Z of the way there, and the speed to part at. */
    private final double[] givingWay = new double[3 * MOST_SEEN];

    private double[] values = new double[64 * FIELDS];
    private @Nullable Pilot[] pilots = new @Nullable Pilot[64];

    // Each bucket of the grid has the number of its last member plus one, and each the one before.
    private int[] buckets = new int[256];
    private int[] before = new int[64];
    private int count;
    private double cell = CELL_METRES;

    /**
     * Of the last {@link #avoid}: whether it touches somebody or gives way, and whom it has joined.
     */
    boolean touches;

    boolean yields;
    @Nullable Pilot touchedArrival;

    void clear() {
        Arrays.fill(pilots, 0, count, null);
        count = 0;
        cell = CELL_METRES;
    }

    /** Adds one, and returns its number. */
    int add(
            Vector3dc feet,
            Vector3dc velocity,
            double radius,
            double height,
            @Nullable Pilot pilot) {
        if (count == pilots.length) {
            values = Arrays.copyOf(values, 2 * count * FIELDS);
            pilots = Arrays.copyOf(pilots, 2 * count);
            before = new int[2 * count];
            buckets = new int[8 * count];
        }
        int at = count * FIELDS;
        values[at + X] = feet.x();
        values[at + Y] = feet.y();
        values[at + Z] = feet.z();
        values[at + VELOCITY_X] = velocity.x();
        values[at + VELOCITY_Z] = velocity.z();
        values[at + RADIUS] = radius;
        values[at + HEIGHT] = height;
        values[at + RANK] = pilot == null ? STANDING : pilot.rank();
        pilots[count] = pilot;
        cell = Math.max(cell, 2 * radius + 1);
        return count++;
    }

    /** Sorts all that were added into the grid. */
    void index() {
        Arrays.fill(buckets, 0);
        for (int i = 0; i < count; i++) {
            int bucket = bucket(square(values[i * FIELDS + X]), square(values[i * FIELDS + Z]));
            before[i] = buckets[bucket];
            buckets[bucket] = i + 1;
        }
    }

    /**
     * Bends the velocity that one wishes for around the others, and returns whether it had to.
     *
     * @param metres how far it still goes that way
     * @param hand 1 or -1 to pass all on one side, or 0 to pass each on the nearer
     */
    boolean avoid(int own, Vector3d wish, double metres, int hand) {
        touches = false;
        yields = false;
        touchedArrival = null;
        double speed = Math.sqrt(wish.x * wish.x + wish.z * wish.z);
        double horizon = Math.min(HORIZON_SECONDS, metres / (speed + 1e-9) + 0.1);
        int at = own * FIELDS;
        int squareX = square(values[at + X]);
        int squareZ = square(values[at + Z]);
        double turnX = 0;
        double turnZ = 0;
        int firm = 0;
        for (int i = 0, seen = 0; i < 9; i++) {
            // Its own square comes first.
            int bucket = bucket(squareX + (i + 1) % 3 - 1, squareZ + (i / 3 + 1) % 3 - 1);
            for (int other = buckets[bucket] - 1;
                    other >= 0 && seen < MOST_SEEN;
                    other = before[other] - 1) {
                int theirs = other * FIELDS;
                double x = values[theirs + X] - values[at + X];
                double z = values[theirs + Z] - values[at + Z];
                double above = values[theirs + Y] - values[at + Y];
                double squared = x * x + z * z;
                if (other == own
                        || squared > cell * cell
                        || above > values[at + HEIGHT]
                        || -above > values[theirs + HEIGHT]) {
                    continue;
                }
                seen++;
                double reach = values[at + RADIUS] + values[theirs + RADIUS] + GAP_METRES;
                double outside = squared - reach * reach;
                double rank = values[theirs + RANK];
                if (outside < 0) {
                    touches = true;
                    Pilot pilot = pilots[other];
                    touchedArrival = pilot != null && pilot.hasArrived() ? pilot : touchedArrival;
                }
                boolean goesFirst =
                        rank < values[at + RANK] || (rank == values[at + RANK] && other < own);
                if (goesFirst && squared < (reach + GAP_METRES) * (reach + GAP_METRES)) {
                    double distance = Math.sqrt(squared) + 1e-9;
                    givingWay[firm++] = x / distance;
                    givingWay[firm++] = z / distance;
                    givingWay[firm++] = RETREAT_A_SECOND * (reach - distance);
                }
                if (outside < 0 && rank != STANDING && !goesFirst) {
                    continue;
                }
                double closingX = wish.x - values[theirs + VELOCITY_X];
                double closingZ = wish.z - values[theirs + VELOCITY_Z];
                double closing = closingX * closingX + closingZ * closingZ;
                double toward = x * closingX + z * closingZ;
                double root = toward * toward - closing * outside;
                if (toward <= 0 || root <= 0) {
                    continue;
                }
                double seconds = Math.max(0, (toward - Math.sqrt(root)) / closing);
                if (seconds < horizon) {
                    // It passes on the side that it is already on, and head-on each keeps right.
                    double rate = Math.sqrt(closing);
                    double aside = (closingX * z - closingZ * x) / rate;
                    double side = hand != 0 ? hand : aside > 0.05 ? -1 : 1;
                    double needed =
                            (reach + side * aside) / (seconds + 0.25) * (1 - seconds / horizon);
                    turnX -= side * needed * closingZ / rate;
                    turnZ += side * needed * closingX / rate;
                }
            }
        }
        if (turnX == 0 && turnZ == 0 && firm == 0) {
            return false;
        }
        wish.add(turnX, 0, turnZ);
        limit(wish, speed);
        for (int i = 0; i < 2 * firm; i += 3) {
            int one = i % firm;
            double excess =
                    wish.x * givingWay[one] + wish.z * givingWay[one + 1] + givingWay[one + 2];
            if (excess > 0) {
                yields = true;
                wish.sub(excess * givingWay[one], 0, excess * givingWay[one + 1]);
            }
        }
        limit(wish, speed);
        return true;
    }

    private static void limit(Vector3d wish, double speed) {
        double share = Math.min(1, speed / (Math.sqrt(wish.x * wish.x + wish.z * wish.z) + 1e-9));
        wish.mul(share, 1, share);
    }

    private int square(double metres) {
        return (int) Math.floor(metres / cell);
    }

    private int bucket(int x, int z) {
        return (x * 0x9E3779B1 + z * 0x85EBCA6B) >>> 8 & (buckets.length - 1);
    }
}
