package org.ragnavoxel.vulkan.internal.section;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/**
 * The GPU's record of each section, as {@code Section} in sections.glsl. A frame sends only the
 * records that changed.
 */
public final class SectionTable {
    /** The most quads in one draw, which keeps the shared indices within 16 bits. */
    public static final int DRAW_QUADS = 16_383;

    /** The bit above a section's level that says that a finer level may show more. */
    public static final int REFINABLE = 0x80;

    // A record's fields, as indices of 32-bit words.
    private static final int CORNER = 0;
    private static final int DETAIL = 3;
    private static final int ADDRESS = 4;
    private static final int MIN_Y = 6;
    private static final int MAX_Y = 7;
    private static final int SHOWN_GROUPS = 8;
    private static final int GROUP_STARTS = 9;
    private static final int WORDS = GROUP_STARTS + SectionMesh.GROUPS + 1;
    private static final long BYTES = WORDS * Integer.BYTES;

    private static final int FIRST_CAPACITY = 4096;

    private final Gpu gpu;
    private final Submissions submissions;
    private final GrowingBuffer buffer;
    private final BitSet changed = new BitSet();
    private final CopyList copies = new CopyList();
    private final Deque<GpuBuffer> spareUploads = new ArrayDeque<>();
    private int[] words = new int[FIRST_CAPACITY * WORDS];
    private int slots;
    private int opaqueDraws;
    private int translucentDraws;

    SectionTable(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        buffer =
                scope.own(
                        new GrowingBuffer(
                                gpu,
                                submissions,
                                FIRST_CAPACITY * BYTES,
                                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
        scope.onClose(() -> spareUploads.forEach(GpuBuffer::close));
    }

    public GpuBuffer buffer() {
        return buffer.current();
    }

    /** Returns how many records the culling must look at. */
    public int slots() {
        return slots;
    }

    /** Returns the most opaque draws that the shown sections can need. */
    public int opaqueDraws() {
        return opaqueDraws;
    }

    /** Returns the most translucent draws that the shown sections can need. */
    public int translucentDraws() {
        return translucentDraws;
    }

    /** Returns the height in voxels that no shown surface lies below, or else {@code ceiling}. */
    public int floor(int ceiling) {
        int lowest = ceiling;
        for (int at = 0; at < slots * WORDS; at += WORDS) {
            if (words[at + SHOWN_GROUPS] != 0) {
                int level = words[at + DETAIL] & ~REFINABLE;
                lowest = Math.min(lowest, words[at + CORNER + 1] + (words[at + MIN_Y] << level));
            }
        }
        return lowest;
    }

    /** Fills the record of a slot that shows nothing. */
    void put(int slot, SectionKey key, SectionMesh mesh, long address) {
        slots = Math.max(slots, slot + 1);
        if (slots * WORDS > words.length) {
            words = Arrays.copyOf(words, 2 * slots * WORDS);
        }
        int at = slot * WORDS;
        int voxels = SectionKey.CELLS << key.level();
        words[at + CORNER] = key.x() * voxels;
        words[at + CORNER + 1] = key.y() * voxels;
        words[at + CORNER + 2] = key.z() * voxels;
        words[at + DETAIL] = key.level();
        words[at + ADDRESS] = (int) address;
        words[at + ADDRESS + 1] = (int) (address >>> 32);
        words[at + MIN_Y] = mesh.minY();
        words[at + MAX_Y] = mesh.maxY();
        for (int group = 0; group <= SectionMesh.GROUPS; group++) {
            words[at + GROUP_STARTS + group] = mesh.groupStart(group);
        }
        changed.set(slot);
    }

    void markRefinable(int slot) {
        words[slot * WORDS + DETAIL] |= REFINABLE;
        changed.set(slot);
    }

    int quadCount(int slot) {
        return words[slot * WORDS + GROUP_STARTS + SectionMesh.GROUPS];
    }

    /** Sets the groups that a section shows, one bit each. */
    void show(int slot, int groups) {
        int at = slot * WORDS;
        if (words[at + SHOWN_GROUPS] != groups) {
            countDraws(at, -1);
            words[at + SHOWN_GROUPS] = groups;
            countDraws(at, 1);
            changed.set(slot);
        }
    }

    /** Records the copies that bring the GPU's table up to date. */
    void record(Commands commands) {
        if (buffer.reserve(slots * BYTES)) {
            changed.set(0, slots);
        }
        if (changed.isEmpty()) {
            return;
        }
        GpuBuffer upload = borrowUpload(changed.cardinality() * BYTES);
        IntBuffer staged = upload.bytes().asIntBuffer();
        for (int first = changed.nextSetBit(0); first >= 0; ) {
            int end = changed.nextClearBit(first);
            long offset = (long) staged.position() * Integer.BYTES;
            staged.put(words, first * WORDS, (end - first) * WORDS);
            copies.add(commands, upload, offset, buffer(), first * BYTES, (end - first) * BYTES);
            first = changed.nextSetBit(end);
        }
        copies.flush(commands);
        changed.clear();
    }

    /** Showing and hiding cannot be refused, so their records do not share the staging ring. */
    private GpuBuffer borrowUpload(long bytes) {
        while (!spareUploads.isEmpty() && spareUploads.getFirst().size() < bytes) {
            spareUploads.remove().close();
        }
        GpuBuffer upload =
                spareUploads.isEmpty()
                        ? GpuBuffer.forUpload(gpu, Math.max(2 * bytes, FIRST_CAPACITY * BYTES))
                        : spareUploads.remove();
        submissions.retire(() -> spareUploads.add(upload));
        return upload;
    }

    private void countDraws(int at, int sign) {
        for (int left = words[at + SHOWN_GROUPS]; left != 0; left &= left - 1) {
            int group = Integer.numberOfTrailingZeros(left);
            int start = at + GROUP_STARTS + group;
            int draws = sign * Math.ceilDiv(words[start + 1] - words[start], DRAW_QUADS);
            if (group < SectionMesh.TRANSLUCENT) {
                opaqueDraws += draws;
            } else {
                translucentDraws += draws;
            }
        }
    }
}
