package org.ragnavoxel.vulkan.internal.section;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Uploads;

/** An array of fixed-size records with a copy on the GPU. A frame sends only those that changed. */
final class Records {
    private static final int FIRST_CAPACITY = 1024;

    private final int width;
    private final GrowingBuffer buffer;
    private final Uploads uploads;
    private final BitSet changed = new BitSet();
    private int[] words;
    private int count;

    /** {@code width} is the number of 32-bit words in a record, which is even. */
    Records(Scope scope, Gpu gpu, Submissions submissions, int width) {
        this.width = width;
        words = new int[FIRST_CAPACITY * width];
        buffer = scope.own(new GrowingBuffer(gpu, submissions, bytesOf(FIRST_CAPACITY)));
        uploads = new Uploads(scope, gpu, submissions);
    }

    GpuBuffer buffer() {
        return buffer.current();
    }

    int count() {
        return count;
    }

    /** Drops the records, to be written anew from the first. */
    void clear() {
        count = 0;
        changed.clear();
    }

    /**
     * Marks a record as changed, adding records up to it, and returns where it is in {@link
     * #words}.
     */
    int touch(int index) {
        count = Math.max(count, index + 1);
        if (count * width > words.length) {
            words = Arrays.copyOf(words, 2 * count * width);
        }
        changed.set(index);
        return index * width;
    }

    void touchAll() {
        changed.set(0, count);
    }

    /** Returns the array, which {@link #touch} may replace. */
    int[] words() {
        return words;
    }

    int get(int index, int field) {
        return words[index * width + field];
    }

    void set(int index, int field, int value) {
        int at = touch(index);
        words[at + field] = value;
    }

    void setLong(int index, int field, long value) {
        set(index, field, (int) value);
        set(index, field + 1, (int) (value >>> 32));
    }

    long getLong(int index, int field) {
        return Integer.toUnsignedLong(get(index, field)) | ((long) get(index, field + 1) << 32);
    }

    /** Writes a float into a record that was touched, and returns the next place. */
    int put(int at, double value) {
        words[at] = Float.floatToRawIntBits((float) value);
        return at + 1;
    }

    /** Lists the copies that bring the GPU up to date. */
    void list(CopyList copies) {
        if (buffer.reserve(bytesOf(count))) {
            changed.set(0, count);
        }
        if (changed.isEmpty()) {
            return;
        }
        GpuBuffer upload = uploads.borrow(bytesOf(changed.cardinality()));
        IntBuffer staged = upload.bytes().asIntBuffer();
        for (int first = changed.nextSetBit(0); first >= 0; ) {
            int end = changed.nextClearBit(first);
            long offset = (long) staged.position() * Integer.BYTES;
            staged.put(words, first * width, (end - first) * width);
            copies.add(upload, offset, buffer(), bytesOf(first), bytesOf(end - first));
            first = changed.nextSetBit(end);
        }
        changed.clear();
    }

    private long bytesOf(int records) {
        return (long) records * width * Integer.BYTES;
    }
}
