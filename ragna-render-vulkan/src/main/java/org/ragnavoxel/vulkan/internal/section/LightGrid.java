package org.ragnavoxel.vulkan.internal.section;

import java.util.Arrays;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Culls lights for any point of the world, on screen or off. Each axis is cut into slices that grow
 * with the distance from the camera, and a slice has a bit for each light that reaches into it. The
 * lights of a point are those that its three slices share.
 */
public final class LightGrid {
    public static final int SLICES = 128;

    /** How many slices there are while the distance doubles. */
    public static final int SLICES_AN_OCTAVE = 6;

    /** Slices are about equally thick within this many voxels of the camera. */
    public static final int EVEN_VOXELS = 128;

    /** A slice is whole vectors of four words. */
    private static final int VECTOR_WORDS = 4;

    private static final int RANGE = 3;

    private final Records masks;

    LightGrid(Scope scope, Gpu gpu, Submissions submissions) {
        masks = new Records(scope, gpu, submissions, VECTOR_WORDS);
    }

    GpuBuffer buffer() {
        return masks.buffer();
    }

    /** Sends the grid of the first records, which each begin with a position and a range. */
    void list(CopyList copies, Records lights, int count, int lightWords) {
        masks.clear();
        int vectors = Math.ceilDiv(count, VECTOR_WORDS * Integer.SIZE);
        if (vectors > 0) {
            masks.touch(3 * SLICES * vectors - 1);
            masks.touchAll();
            for (int axis = 0; axis < 3; axis++) {
                fill(axis, VECTOR_WORDS * vectors, lights, count, lightWords);
            }
        }
        masks.list(copies);
    }

    /** Flips each light's bit where it begins and where it ends, and then sums along the axis. */
    private void fill(int axis, int sliceWords, Records lights, int count, int lightWords) {
        int[] words = masks.words();
        int first = axis * SLICES * sliceWords;
        int end = first + SLICES * sliceWords;
        Arrays.fill(words, first, end, 0);
        for (int light = 0; light < count; light++) {
            float middle = Float.intBitsToFloat(lights.words()[light * lightWords + axis]);
            float range = Float.intBitsToFloat(lights.words()[light * lightWords + RANGE]);
            int word = first + light / Integer.SIZE;
            words[word + sliceOf(middle - range) * sliceWords] ^= 1 << light;
            int past = word + (sliceOf(middle + range) + 1) * sliceWords;
            if (past < end) {
                words[past] ^= 1 << light;
            }
        }
        for (int at = first + sliceWords; at < end; at++) {
            words[at] ^= words[at - sliceWords];
        }
    }

    private static int sliceOf(double voxels) {
        double octaves = Math.log1p(Math.abs(voxels) / EVEN_VOXELS) / Math.log(2);
        double slice = 0.5 * SLICES + Math.signum(voxels) * SLICES_AN_OCTAVE * octaves;
        return (int) Math.clamp(slice, 0, SLICES - 1);
    }
}
