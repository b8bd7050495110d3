package org.ragnavoxel.vulkan.internal;

import java.time.Duration;
import org.ragnavoxel.vulkan.internal.device.DeviceInfo;

/**
 * Sizes and paths that games have no reason to choose.
 *
 * @param stagingBytes the most bytes of meshes on their way to the GPU at once
 * @param pageBytes how much the memory for meshes grows at a time
 * @param maxMeshBytes how far it may grow, if the budget has that much to spare
 * @param wideAtomics whether to use 64-bit atomics where the device has them
 * @param patience how long a GPU may take over one frame or one shader
 */
record Tuning(
        int stagingBytes,
        int pageBytes,
        long maxMeshBytes,
        boolean wideAtomics,
        Duration patience) {
    static final Tuning DEFAULT = new Tuning(32 << 20, 64 << 20, Long.MAX_VALUE, true);

    /** The most that one section's mesh can take fits into this. */
    private static final int LEAST_STAGING_BYTES = 16 << 20;

    private static final int SOFTWARE_SLOWNESS = 10;

    Tuning(int stagingBytes, int pageBytes, long maxMeshBytes, boolean wideAtomics) {
        this(stagingBytes, pageBytes, maxMeshBytes, wideAtomics, Duration.ofMinutes(1));
    }

    /** Returns these sizes as far as a device and its budget allow them. */
    Tuning fittedTo(DeviceInfo device, long budgetBytes) {
        long part = Long.highestOneBit(budgetBytes / 16);
        return new Tuning(
                (int) Math.min(stagingBytes, Math.max(part, LEAST_STAGING_BYTES)),
                (int) Math.min(pageBytes, part),
                maxMeshBytes,
                wideAtomics && device.wideAtomics(),
                patience.multipliedBy(device.isSoftware() ? SOFTWARE_SLOWNESS : 1));
    }
}
