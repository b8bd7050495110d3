package org.ragnavoxel.physics.internal.body;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds the characters that may reach a box in a step. It is a hashed grid of columns that is
 * filled again for each step, so a character costs the same however many there are.
 */
final class CharacterGrid {
    private static final double COLUMNS_PER_METRE = 0.5;

    private List<CharacterBody> characters = List.of();

    /** For each character, the least X, Y and Z that it may reach, and then the greatest. */
    private double[] boxes = new double[0];

    /** For each bucket its first entry, or 0. An entry is a character and the next entry. */
    private int[] buckets = new int[0];

    private int[] entries = new int[64];
    private int[] seenIn = new int[0];
    private int searches;
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();

    // A box around all their boxes.
    private final Vector3d allMin = new Vector3d();
    private final Vector3d allMax = new Vector3d();

    void fill(List<CharacterBody> all, double seconds) {
        characters = all;
        if (seenIn.length < all.size() || seenIn.length > 4 * all.size()) {
            seenIn = new int[2 * Integer.highestOneBit(all.size())];
            boxes = new double[6 * seenIn.length];
            buckets = new int[4 * seenIn.length];
        }
        Arrays.fill(buckets, 0);
        Arrays.fill(seenIn, 0);
        searches = 0;
        allMin.set(Double.POSITIVE_INFINITY);
        allMax.set(Double.NEGATIVE_INFINITY);
        int used = 2;
        for (int i = 0; i < all.size(); i++) {
            CharacterStepper.reachOf(all.get(i).settings, all.get(i).motion(), seconds, low, high);
            allMin.min(low);
            allMax.max(high);
            for (int axis = 0; axis < 3; axis++) {
                boxes[6 * i + axis] = low.get(axis);
                boxes[6 * i + 3 + axis] = high.get(axis);
            }
            for (int z = columnAt(low.z); z <= columnAt(high.z); z++) {
                for (int x = columnAt(low.x); x <= columnAt(high.x); x++) {
                    entries = used < entries.length ? entries : Arrays.copyOf(entries, 2 * used);
                    entries[used] = i;
                    entries[used + 1] = buckets[bucketOf(x, z)];
                    buckets[bucketOf(x, z)] = used;
                    used += 2;
                }
            }
        }
    }

    /** Returns whether a body that stays where it is lies plainly out of everybody's reach. */
    boolean isBeyond(Body body) {
        return body.minX > allMax.x
                || body.maxX < allMin.x
                || body.minZ > allMax.z
                || body.maxZ < allMin.z;
    }

    void forEachIn(Vector3dc min, Vector3dc max, Consumer<CharacterBody> visitor) {
        searches++;
        long wide = 1L + columnAt(max.x()) - columnAt(min.x());
        long deep = 1L + columnAt(max.z()) - columnAt(min.z());
        if (wide * deep >= characters.size()) {
            for (int i = 0; i < characters.size(); i++) {
                offer(i, min, max, visitor);
            }
            return;
        }
        for (int z = columnAt(min.z()); z <= columnAt(max.z()); z++) {
            for (int x = columnAt(min.x()); x <= columnAt(max.x()); x++) {
                for (int at = buckets[bucketOf(x, z)]; at != 0; at = entries[at + 1]) {
                    offer(entries[at], min, max, visitor);
                }
            }
        }
    }

    private void offer(
            int character, Vector3dc min, Vector3dc max, Consumer<CharacterBody> visitor) {
        int at = 6 * character;
        if (boxes[at] <= max.x()
                && boxes[at + 3] >= min.x()
                && boxes[at + 2] <= max.z()
                && boxes[at + 5] >= min.z()
                && boxes[at + 1] <= max.y()
                && boxes[at + 4] >= min.y()
                && seenIn[character] != searches) {
            seenIn[character] = searches;
            visitor.accept(characters.get(character));
        }
    }

    private int bucketOf(int x, int z) {
        return ((x * 0x9E3779B1 + z * 0x85EBCA77) >>> 8) & (buckets.length - 1);
    }

    private static int columnAt(double metres) {
        return (int) Math.floor(Math.clamp(metres * COLUMNS_PER_METRE, -1e9, 1e9));
    }
}
