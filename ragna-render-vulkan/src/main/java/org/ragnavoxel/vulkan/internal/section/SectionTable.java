package org.ragnavoxel.vulkan.internal.section;

import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.occupancy.internal.Emitters;
import org.ragnavoxel.occupancy.internal.SectionVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** The GPU's record of each section, as {@code Section} in sections.glsl. */
public final class SectionTable {
    /** The bit above a section's level that says that a finer level may show more. */
    public static final int REFINABLE = 0x20;

    /** The most quads in a cluster, which is what one work group draws. */
    public static final int CLUSTER_QUADS = 64;

    // A record's fields, as indices of 32-bit words. The shaders do not read the bounds.
    private static final int CORNER = 0;
    private static final int DETAIL = 3;
    private static final int QUADS = 4;
    private static final int OCCUPANCY = 6;
    private static final int MIN_Y = 8;
    private static final int MAX_Y = 9;
    private static final int SHOWN_GROUPS = 10;
    private static final int GROUP_STARTS = 11;
    private static final int BOUNDS = GROUP_STARTS + SectionMesh.GROUPS + 1;
    private static final int WORDS = BOUNDS + 2;

    private final Records records;
    private final BitSet emitting = new BitSet();
    private long[][] emitters = {};
    private float[] emitterRanges = {};
    private long shownClusters;

    SectionTable(Scope scope, Gpu gpu, Submissions submissions) {
        records = new Records(scope, gpu, submissions, WORDS);
    }

    public GpuBuffer buffer() {
        return records.buffer();
    }

    /** Returns how many records the culling must look at. */
    public int slots() {
        return records.count();
    }

    /** Returns the most clusters that the shown sections can need. */
    public long shownClusters() {
        return shownClusters;
    }

    /** Returns the height in voxels that no shown surface lies below, or else {@code ceiling}. */
    public int floor(int ceiling) {
        int lowest = ceiling;
        for (int slot = 0; slot < slots(); slot++) {
            if (isShown(slot)) {
                lowest =
                        Math.min(
                                lowest,
                                corner(slot, 1) + (records.get(slot, MIN_Y) << level(slot)));
            }
        }
        return lowest;
    }

    /** Fills the record of a slot that shows nothing. */
    void put(int slot, SectionKey key, SectionMesh mesh, long quads, long occupancy) {
        int voxels = SectionKey.CELLS << key.level();
        records.set(slot, CORNER, key.x() * voxels);
        records.set(slot, CORNER + 1, key.y() * voxels);
        records.set(slot, CORNER + 2, key.z() * voxels);
        records.set(slot, DETAIL, key.level());
        records.setLong(slot, QUADS, quads);
        records.setLong(slot, OCCUPANCY, occupancy);
        records.set(slot, MIN_Y, mesh.minY());
        records.set(slot, MAX_Y, mesh.maxY());
        records.setLong(slot, BOUNDS, SectionVolume.bounds(mesh.occupancy()));
        int at = slot * WORDS + GROUP_STARTS;
        for (int group = 0; group <= SectionMesh.GROUPS; group++) {
            records.words()[at + group] = mesh.groupStart(group);
        }
        float range = SectionVolume.emitterRange(mesh.occupancy());
        emitting.set(slot, range > 0);
        if (range > 0) {
            if (slot >= emitters.length) {
                emitters = Arrays.copyOf(emitters, 2 * slot + 1);
                emitterRanges = Arrays.copyOf(emitterRanges, emitters.length);
            }
            emitters[slot] = Emitters.of(mesh.occupancy());
            emitterRanges[slot] = range;
        }
    }

    boolean isEmitting(int slot) {
        return emitting.get(slot);
    }

    /** Returns the first slot from this one on that has emitters, or -1. */
    int nextEmitting(int slot) {
        return emitting.nextSetBit(slot);
    }

    /** Returns an emitting section's lights, as {@link Emitters} reads them. */
    long[] emitters(int slot) {
        return emitters[slot];
    }

    /** Returns how many cells those lights reach. */
    float emitterRange(int slot) {
        return emitterRanges[slot];
    }

    /** Notes that a section's quads and occupancy now lie some bytes further on. */
    void move(int slot, long bytes) {
        records.setLong(slot, QUADS, records.getLong(slot, QUADS) + bytes);
        records.setLong(slot, OCCUPANCY, occupancy(slot) + bytes);
    }

    void markRefinable(int slot) {
        records.set(slot, DETAIL, level(slot) | REFINABLE);
    }

    int level(int slot) {
        return records.get(slot, DETAIL) & ~REFINABLE;
    }

    /** Returns the section's lowest voxel on an axis. */
    int corner(int slot, int axis) {
        return records.get(slot, CORNER + axis);
    }

    long occupancy(int slot) {
        return records.getLong(slot, OCCUPANCY);
    }

    /** Returns {@link SectionVolume#bounds}. */
    long bounds(int slot) {
        return records.getLong(slot, BOUNDS);
    }

    int quadCount(int slot) {
        return records.get(slot, GROUP_STARTS + SectionMesh.GROUPS);
    }

    /** Returns the most clusters that a section can need: every other group may begin a run. */
    int clusters(int slot) {
        return quadCount(slot) / CLUSTER_QUADS + SectionMesh.GROUPS / 2;
    }

    boolean isShown(int slot) {
        return records.get(slot, SHOWN_GROUPS) != 0;
    }

    /** Sets the groups that a section shows, one bit each. */
    void show(int slot, int groups) {
        if (records.get(slot, SHOWN_GROUPS) != groups) {
            shownClusters +=
                    (groups != 0 ? clusters(slot) : 0) - (isShown(slot) ? clusters(slot) : 0);
            records.set(slot, SHOWN_GROUPS, groups);
        }
    }

    void list(CopyList copies) {
        records.list(copies);
    }
}
