package org.ragnavoxel.liquid.internal;

/** The voxels of liquid that have entered and left a terrain, but for what edits have placed. */
public final class Books {
    public long fromSea;
    public long toSea;
    public long fromSources;
    public long toDrains;
    public long carved;
    public long crushed;

    /** Notes what the sea has given, or below 0 what it has taken. */
    void addFromSea(long voxels) {
        fromSea += Math.max(voxels, 0);
        toSea += Math.max(-voxels, 0);
    }

    void add(Books other) {
        fromSea += other.fromSea;
        toSea += other.toSea;
        fromSources += other.fromSources;
        toDrains += other.toDrains;
        carved += other.carved;
        crushed += other.crushed;
    }
}
