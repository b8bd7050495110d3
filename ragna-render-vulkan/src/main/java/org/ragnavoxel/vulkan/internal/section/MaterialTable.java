package org.ragnavoxel.vulkan.internal.section;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** The palette on the GPU, as {@code materials} in material.glsl. */
public final class MaterialTable {
    private static final int BYTES = 16;

    /** Stands at index 0, for ids that the palette lacks. */
    private static final Material UNKNOWN = Material.of("unknown", 0xFF00FF);

    private final Gpu gpu;
    private final Submissions submissions;
    private final GpuBuffer buffer;
    private Palette palette = Palette.of();
    private boolean changed = true;

    MaterialTable(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        long size = (Palette.MAX_MATERIALS + 1L) * BYTES;
        buffer = scope.own(GpuBuffer.onDevice(gpu, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
    }

    public GpuBuffer buffer() {
        return buffer;
    }

    /** Returns the number of ids. */
    public int size() {
        return palette.size();
    }

    void set(Palette value) {
        palette = Objects.requireNonNull(value, "palette");
        changed = true;
    }

    void record(Commands commands) {
        if (!changed) {
            return;
        }
        GpuBuffer upload = GpuBuffer.forUpload(gpu, (long) size() * BYTES);
        submissions.retire(upload);
        ByteBuffer bytes = upload.bytes();
        put(bytes, UNKNOWN);
        palette.materials().forEach(material -> put(bytes, material));
        upload.copyTo(commands.buffer(), buffer, 0, upload.size());
        changed = false;
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    private static void put(ByteBuffer bytes, Material material) {
        bytes.putInt(material.colour() | (material.kind().ordinal() << 24))
                .putFloat(material.colourVariation())
                .putShort((short) Math.round(material.roughness() * 0xFFFF))
                .putShort((short) Math.round(material.metalness() * 0xFFFF))
                .putFloat(material.emission());
    }
}
