package org.ragnavoxel.net.internal.terrain;

import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** The blocks of a chunk that differ from generation, each with a hash of its cells. Immutable. */
final class BlockHashes {
    static final BlockHashes NONE = new BlockHashes(new char[0], new long[0]);

    /** Rising. */
    private final char[] places;

    private final long[] hashes;

    private BlockHashes(char[] places, long[] hashes) {
        this.places = places;
        this.hashes = hashes;
    }

    static BlockHashes read(ByteReader in, int level) {
        int blocks = 1 << (3 * Math.max(0, Units.CHUNK_LEVEL - Units.BLOCK_LEVEL - level));
        int count = in.upTo(Math.min(blocks, in.remaining()));
        var read = new BlockHashes(new char[count], new long[count]);
        for (int i = 0, place = -1; i < count; i++) {
            place += 1 + in.upTo(blocks - place - 2);
            read.places[i] = (char) place;
            read.hashes[i] = in.word();
        }
        return read;
    }

    void write(ByteWriter out) {
        out.unsigned(places.length);
        for (int i = 0; i < places.length; i++) {
            out.unsigned(places[i] - (i == 0 ? 0 : places[i - 1] + 1)).word(hashes[i]);
        }
    }

    /** Returns those of a later version, which differs from this one at some places at most. */
    BlockHashes updated(BitSet touched, Grid now, Grid generated) {
        var all = (BitSet) touched.clone();
        all.or(places());
        char[] newPlaces = new char[all.cardinality()];
        long[] newHashes = new long[newPlaces.length];
        var comparer = new BlockComparer();
        int count = 0;
        for (int place = all.nextSetBit(0); place >= 0; place = all.nextSetBit(place + 1)) {
            Box bricks = now.bricksAt(place);
            if (!touched.get(place)) {
                newHashes[count] = hashes[indexOf(place)];
            } else if (comparer.same(now.blockAt(place), generated.blockAt(place), bricks)) {
                continue;
            } else {
                newHashes[count] = BlockComparer.hash(now.slice(bricks));
            }
            newPlaces[count++] = (char) place;
        }
        return new BlockHashes(Arrays.copyOf(newPlaces, count), Arrays.copyOf(newHashes, count));
    }

    int size() {
        return places.length;
    }

    BitSet places() {
        var set = new BitSet();
        for (char place : places) {
            set.set(place);
        }
        return set;
    }

    /** Returns the places at which another chunk's blocks are not these. */
    BitSet differences(BlockHashes other) {
        BitSet differing = places();
        differing.or(other.places());
        for (int i = 0; i < places.length; i++) {
            int index = other.indexOf(places[i]);
            if (index >= 0 && other.hashes[index] == hashes[i]) {
                differing.clear(places[i]);
            }
        }
        return differing;
    }

    boolean has(int place) {
        return indexOf(place) >= 0;
    }

    /** Returns the hash of the whole chunk, which is 0 for one that is as generated. */
    long chunkHash() {
        long sum = 0;
        for (int i = 0; i < places.length; i++) {
            sum += Hash.mix(hashes[i] + Hash.mix(places[i]));
        }
        return sum;
    }

    private int indexOf(int place) {
        return Arrays.binarySearch(places, (char) place);
    }
}
