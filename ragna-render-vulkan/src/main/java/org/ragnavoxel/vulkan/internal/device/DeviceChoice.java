package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_OTHER;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.lwjgl.system.Platform;
import org.ragnavoxel.render.GraphicsException;

/** Picks the device to draw with, or says why none will do. */
public final class DeviceChoice {
    private static final List<Integer> WORST_TO_BEST =
            List.of(
                    VK_PHYSICAL_DEVICE_TYPE_CPU,
                    VK_PHYSICAL_DEVICE_TYPE_OTHER,
                    VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
                    VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                    VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);

    private DeviceChoice() {}

    /** Returns the usable device of the best type, and of those the one with the most memory. */
    static DeviceInfo best(List<DeviceInfo> devices) {
        if (devices.isEmpty()) {
            throw noDriver();
        }
        return devices.stream()
                .filter(each -> each.apiVersion() >= VK_API_VERSION_1_3 && each.lacks().isEmpty())
                .max(
                        Comparator.comparingInt((DeviceInfo d) -> WORST_TO_BEST.indexOf(d.type()))
                                .thenComparingLong(DeviceInfo::memoryBytes))
                .orElseThrow(() -> noneWillDo(devices));
    }

    static GraphicsException noDriver() {
        return new GraphicsException("No Vulkan driver was found. " + needAndRemedy());
    }

    /** Returns the end of every message about an unfit driver. */
    public static String needAndRemedy() {
        String remedy =
                switch (Platform.get()) {
                    case WINDOWS -> "Install the newest driver from the maker of your GPU.";
                    case MACOSX ->
                            "Update macOS to version 14 or later; on an Intel Mac, 13 will do.";
                    default ->
                            "Install the newest driver for your GPU, or Mesa 22.3 or later, which"
                                    + " also draws without one (on Debian or Ubuntu: sudo apt"
                                    + " install libvulkan1 mesa-vulkan-drivers).";
                };
        return "Ragnavoxel needs a driver with Vulkan 1.3. " + remedy;
    }

    static String versionName(int version) {
        return (version >>> 22) + "." + ((version >>> 12) & 0x3FF);
    }

    private static GraphicsException noneWillDo(List<DeviceInfo> devices) {
        String found = devices.stream().map(DeviceChoice::fault).collect(Collectors.joining("; "));
        return new GraphicsException(
                "No graphics device will do: %s. %s".formatted(found, needAndRemedy()));
    }

    private static String fault(DeviceInfo device) {
        return device.apiVersion() < VK_API_VERSION_1_3
                ? device.description() + " has only Vulkan " + versionName(device.apiVersion())
                : device.description() + " lacks " + String.join(", ", device.lacks());
    }
}
