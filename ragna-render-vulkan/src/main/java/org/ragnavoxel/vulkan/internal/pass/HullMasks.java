package org.ragnavoxel.vulkan.internal.pass;

import java.nio.IntBuffer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.ragnavoxel.render.internal.HullMask;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GrowingBuffer;
import org.ragnavoxel.vulkan.internal.device.Uploads;

/** Keeps the hulls that hide liquids in a buffer, as hulls.glsl reads it. */
final class HullMasks {
    private static final int HEAD_BYTES =
            HullMask.MOST_HULLS * LiquidPass.HULL_WORDS * Integer.BYTES;

    private final Uploads uploads;
    private final GrowingBuffer words;

    /** The word at which the columns of each shape in the buffer start. */
    private final IdentityHashMap<int[], Integer> starts = new IdentityHashMap<>();

    private List<HullMask> hulls = List.of();

    HullMasks(PassSetup setup, Uploads uploads) {
        this.uploads = uploads;
        words = setup.scope().own(new GrowingBuffer(setup.gpu(), setup.submissions(), 16));
    }

    void show(List<HullMask> next) {
        hulls = next;
    }

    /** Returns a quad for each hollow that any hull may have, or none if all are dry. */
    int quads() {
        return hulls.stream().anyMatch(hull -> hull.liquid() != 0)
                ? hulls.size() * HullMask.MOST_HOLLOWS
                : 0;
    }

    void listUploads(CopyList copies) {
        if (hulls.isEmpty()) {
            starts.clear();
            return;
        }
        boolean known = hulls.stream().allMatch(hull -> starts.containsKey(hull.columns()));
        int bytes = HEAD_BYTES;
        if (!known) {
            starts.clear();
            for (HullMask hull : hulls) {
                if (starts.putIfAbsent(hull.columns(), bytes / Integer.BYTES) == null) {
                    bytes += Integer.BYTES * hull.columns().length;
                }
            }
            // A copy is of whole 64-bit words.
            bytes = Math.ceilDiv(bytes, Long.BYTES) * Long.BYTES;
            words.reserve(bytes + 16L);
        }
        GpuBuffer upload = uploads.borrow(bytes);
        IntBuffer out = upload.bytes().asIntBuffer();
        if (!known) {
            starts.forEach((columns, start) -> out.put(start, columns));
        }
        for (int i = 0; i < hulls.size(); i++) {
            write(hulls.get(i), out.position(i * LiquidPass.HULL_WORDS));
        }
        copies.add(upload, 0, words.current(), 0, bytes);
    }

    void prepare(Frame frame) {
        frame.constants().put("hulls", words.current()).put("hullCount", hulls.size());
    }

    private void write(HullMask hull, IntBuffer out) {
        for (int i = 0; i < 4; i++) {
            out.put(Float.floatToRawIntBits(hull.sphere().get(i)));
        }
        for (float value : hull.toCells().getTransposed(new float[12])) {
            out.put(Float.floatToRawIntBits(value));
        }
        out.put(hull.sizeX()).put(hull.columns().length / hull.sizeX());
        out.put(Objects.requireNonNull(starts.get(hull.columns()))).put(hull.liquid());
        for (int i = 0; i < HullMask.MOST_HOLLOWS; i++) {
            float level = i < hull.levels().length ? hull.levels()[i] : -HullMask.FULL;
            out.put(Float.floatToRawIntBits(level));
        }
    }
}
