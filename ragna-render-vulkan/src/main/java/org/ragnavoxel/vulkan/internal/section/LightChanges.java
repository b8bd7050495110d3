package org.ragnavoxel.vulkan.internal.section;

import static org.ragnavoxel.voxel.Units.VOXELS_PER_METRE;

import java.util.Arrays;
import org.joml.Vector3ic;
import org.ragnavoxel.render.internal.ActorSink.Light;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Notes where edits and switched lamps have changed the light in the last half second, so that
 * indirect light is averaged over fewer frames there. Noise hides a small change from the shaders.
 *
 * <p>Each axis of the world is cut into slices that repeat, and a slice has a bit for each recent
 * tick in which a change reached into it. A place is changing if its three slices share a bit.
 */
public final class LightChanges {
    public static final int SLICES = 128;

    /** A slice is 8 m thick. */
    public static final int SLICE_SHIFT = 9;

    /** How far bounced light is taken to carry a change that is too small to be noticed. */
    private static final double REACH_METRES = 16;

    private static final double TICK_SECONDS = 1.0 / 60;

    private final Records records;
    private final int[] ticks = new int[3 * SLICES];

    /** The bits of all slices together. */
    private int anyTicks;

    private double seconds;

    LightChanges(Scope scope, Gpu gpu, Submissions submissions) {
        records = new Records(scope, gpu, submissions, 2);
    }

    public GpuBuffer buffer() {
        return records.buffer();
    }

    /** Returns whether the last {@link #list} sent any change. */
    public boolean isAny() {
        return records.count() > 0;
    }

    /** Sends the changes, and then ages them by a frame. */
    public void list(CopyList copies, double frameSeconds) {
        records.clear();
        if (anyTicks == 0) {
            return;
        }
        records.touch(ticks.length / 2 - 1);
        records.touchAll();
        System.arraycopy(ticks, 0, records.words(), 0, ticks.length);
        records.list(copies);
        for (seconds += frameSeconds; seconds >= TICK_SECONDS; seconds -= TICK_SECONDS) {
            anyTicks <<= 1;
            for (int i = 0; i < ticks.length; i++) {
                ticks[i] <<= 1;
            }
        }
    }

    /** Forgets all changes, for a frame that has no history to correct. */
    public void clear() {
        Arrays.fill(ticks, 0);
        anyTicks = 0;
        seconds = 0;
    }

    void addEdit(Vector3ic minVoxel, Vector3ic maxVoxel) {
        double voxel = 1.0 / VOXELS_PER_METRE;
        for (int axis = 0; axis < 3; axis++) {
            add(axis, minVoxel.get(axis) * voxel, maxVoxel.get(axis) * voxel);
        }
    }

    void addLamp(Light lamp) {
        for (int axis = 0; axis < 3; axis++) {
            add(axis, lamp.position.get(axis) - lamp.range, lamp.position.get(axis) + lamp.range);
        }
    }

    private void add(int axis, double from, double to) {
        long first = sliceAt(from - REACH_METRES);
        long count = Math.min(sliceAt(to + REACH_METRES) - first + 1, SLICES);
        for (int i = 0; i < count; i++) {
            ticks[axis * SLICES + Math.floorMod(first + i, SLICES)] |= 1;
        }
        anyTicks |= 1;
    }

    private static long sliceAt(double metres) {
        return (long) Math.floor(metres * VOXELS_PER_METRE) >> SLICE_SHIFT;
    }
}
