package org.ragnavoxel.vulkan.internal.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.vulkan.VK10.VK_ERROR_DEVICE_LOST;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.lwjgl.vulkan.VK11.VK_API_VERSION_1_1;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.GraphicsException;

class DeviceChoiceTest {
    private static final DeviceInfo SOFTWARE = device("Soft", VK_PHYSICAL_DEVICE_TYPE_CPU, 64);
    private static final DeviceInfo LAPTOP =
            device("Laptop", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, 16);
    private static final DeviceInfo SMALL =
            device("Small", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 4);
    private static final DeviceInfo LARGE =
            device("Large", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 8);
    private static final DeviceInfo OLD =
            device("Old", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 32, VK_API_VERSION_1_1 + 70);
    private static final DeviceInfo LACKING =
            device(
                    "Odd",
                    VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                    32,
                    VK_API_VERSION_1_3,
                    "multiDrawIndirect");

    @Test
    void discreteComesFirstThenMemoryAndSoftwareLast() {
        assertEquals(LARGE, DeviceChoice.best(List.of(SOFTWARE, LAPTOP, SMALL, LARGE)));
        assertEquals(SMALL, DeviceChoice.best(List.of(SMALL, SOFTWARE, LAPTOP)));
        assertEquals(LAPTOP, DeviceChoice.best(List.of(SOFTWARE, LAPTOP)));
    }

    @Test
    void anUnfitDeviceIsPassedOver() {
        assertEquals(SOFTWARE, DeviceChoice.best(List.of(OLD, LACKING, SOFTWARE)));
    }

    @Test
    void theMessageNamesEachFaultTheNeedAndTheRemedy() {
        String message =
                assertThrows(
                                GraphicsException.class,
                                () -> DeviceChoice.best(List.of(OLD, LACKING)))
                        .getMessage();
        assertTrue(
                message.contains(
                        "Old (driver 1.0) has only Vulkan 1.1; Odd (driver 1.0) lacks multiDrawIndirect"),
                message);
        assertTrue(message.contains("needs a driver with Vulkan 1.3"), message);
        assertTrue(message.contains("Install") || message.contains("Update"), message);
    }

    @Test
    void aLostDeviceIsExplained() {
        String message =
                assertThrows(GraphicsException.class, () -> check(VK_ERROR_DEVICE_LOST, "draw"))
                        .getMessage();
        assertTrue(message.contains("lost while trying to draw"), message);
        assertTrue(message.contains("Restart the game"), message);
    }

    private static DeviceInfo device(String name, int type, long gibibytes) {
        return device(name, type, gibibytes, VK_API_VERSION_1_3);
    }

    private static DeviceInfo device(
            String name, int type, long gibibytes, int version, String... lacks) {
        return new DeviceInfo(
                name,
                "1.0",
                "id",
                type,
                version,
                List.of(0),
                gibibytes << 30,
                false,
                List.of(lacks),
                0,
                true,
                false,
                4096,
                64,
                1);
    }
}
