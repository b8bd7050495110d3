package org.ragnavoxel.importer.internal.work;

import java.util.Arrays;

/** Numbers {@code long} keys from 0 in the order that they come, with no object for each. */
public final class KeyIndex {
    /** The most that a key costs. */
    public static final int BYTES_A_KEY = 32;

    private long[] keys = new long[16];

    /** Open addressing. An entry is a key's number plus 1. */
    private int[] table = new int[32];

    private int size;

    public int size() {
        return size;
    }

    public long key(int number) {
        return keys[number];
    }

    /** Returns a key's number, or -1. Several threads may call this while none adds. */
    public int find(long key) {
        return table[placeOf(key)] - 1;
    }

    /** Returns a key's number, which is new if the key is. */
    public int add(long key) {
        int place = placeOf(key);
        if (table[place] != 0) {
            return table[place] - 1;
        }
        keys[size++] = key;
        table[place] = size;
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            table = new int[4 * size];
            for (int number = 0; number < size; number++) {
                table[placeOf(keys[number])] = number + 1;
            }
        }
        return size - 1;
    }

    private int placeOf(long key) {
        int mask = table.length - 1;
        int place = (int) (((key ^ (key >>> 29)) * 0x9E3779B97F4A7C15L) >>> 33) & mask;
        while (table[place] != 0 && keys[table[place] - 1] != key) {
            place = (place + 1) & mask;
        }
        return place;
    }
}
