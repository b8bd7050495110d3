package org.ragnavoxel.vulkan.internal.overlay;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.ragnavoxel.render.internal.Bitmap;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * Keeps glyphs and images one after another in one buffer. When that is full it starts again with
 * what the frame uses, so whatever a game has stopped drawing goes.
 */
final class TexelStore {
    private static final int FIRST_WORDS = 256 << 10;

    /** The 128 MiB that any device can bind. */
    private static final int MAX_WORDS = 32 << 20;

    private final Gpu gpu;
    private final Submissions submissions;
    private final GrowingBuffer buffer;
    private final IdentityHashMap<Bitmap, Integer> places = new IdentityHashMap<>();
    private final List<Bitmap> fresh = new ArrayList<>();
    private int capacity = FIRST_WORDS;
    private int uploaded;
    private int end;

    TexelStore(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        long bytes = (long) FIRST_WORDS * Integer.BYTES;
        buffer = scope.own(new GrowingBuffer(gpu, submissions, bytes));
    }

    GpuBuffer buffer() {
        return buffer.current();
    }

    /** Tells each item where its bitmap is, and uploads the new. Returns whether all fitted. */
    boolean record(Commands commands, OverlayList list) {
        boolean fitted = place(list);
        if (!fitted || end > capacity) {
            places.clear();
            fresh.clear();
            uploaded = 0;
            end = 0;
            fitted = place(list);
            while (capacity < Math.min(2 * end, MAX_WORDS)) {
                capacity *= 2;
            }
            buffer.reserve((long) capacity * Integer.BYTES);
        }
        if (end > uploaded) {
            GpuBuffer staged = GpuBuffer.forUpload(gpu, (long) (end - uploaded) * Integer.BYTES);
            submissions.retire(staged);
            IntBuffer out = staged.bytes().asIntBuffer();
            fresh.forEach(bitmap -> out.put(bitmap.words()));
            staged.copyTo(
                    commands.buffer(), buffer(), (long) uploaded * Integer.BYTES, staged.size());
            fresh.clear();
            uploaded = end;
        }
        return fitted;
    }

    private boolean place(OverlayList list) {
        boolean fitted = true;
        for (int item = 0; item < list.count(); item++) {
            Bitmap bitmap = list.bitmap(item);
            if (bitmap == null) {
                continue;
            }
            int at = item * OverlayList.WORDS;
            Integer place = places.get(bitmap);
            if (place != null) {
                list.words()[at + OverlayList.TEXELS] = place;
            } else if (bitmap.words().length <= MAX_WORDS - end) {
                list.words()[at + OverlayList.TEXELS] = end;
                places.put(bitmap, end);
                fresh.add(bitmap);
                end += bitmap.words().length;
            } else if (uploaded > 0) {
                return false;
            } else {
                list.words()[at + OverlayList.COLOUR] = 0;
                fitted = false;
            }
        }
        return fitted;
    }
}
