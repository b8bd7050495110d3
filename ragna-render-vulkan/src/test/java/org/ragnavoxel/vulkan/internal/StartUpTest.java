package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.RenderBackend;

/** What a player reads when the machine falls short, each case in a JVM of its own. */
class StartUpTest {
    private static final String REMEDY = "apt install libvulkan1 mesa-vulkan-drivers";

    @TempDir Path empty;

    /** Opens a renderer and prints the outcome. Arguments: "window", "validate" or neither. */
    static final class Opener {
        public static void main(String[] arguments) {
            List<String> flags = List.of(arguments);
            boolean headless = !flags.contains("window");
            var request =
                    new BackendProvider.Request(
                            "Test",
                            8,
                            8,
                            headless,
                            true,
                            flags.contains("validate"),
                            null,
                            false,
                            Long.MAX_VALUE);
            try (RenderBackend _ = new VulkanProvider().open(request)) {
                System.out.println("Opened");
            } catch (GraphicsException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            disabledReason = "Needs the Vulkan loader and the desktop of Linux")
    void noVulkanLibrary() throws Exception {
        String option = "-Dorg.lwjgl.vulkan.libname=" + empty.resolve("libvulkan.so.1");
        assertSays(
                Programs.java(Opener.class, List.of(option)),
                "No Vulkan library was found",
                "needs a driver with Vulkan 1.3",
                REMEDY);
    }

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            disabledReason = "Needs the Vulkan loader and the desktop of Linux")
    void noDriver() throws Exception {
        ProcessBuilder java = Programs.java(Opener.class, List.of());
        String none = empty.resolve("none.json").toString();
        java.environment().putAll(Map.of("VK_DRIVER_FILES", none, "VK_ICD_FILENAMES", none));
        assertSays(java, "No Vulkan driver was found", "needs a driver with Vulkan 1.3", REMEDY);
    }

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            disabledReason = "Needs the Vulkan loader and the desktop of Linux")
    void noValidationLayers() throws Exception {
        ProcessBuilder java = Programs.java(Opener.class, List.of(), "validate");
        java.environment().put("VK_LAYER_PATH", empty.toString());
        assertSays(java, "VK_LAYER_KHRONOS_validation was not found", "vulkan-validationlayers");
    }

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            disabledReason = "Needs the Vulkan loader and the desktop of Linux")
    void noDisplay() throws Exception {
        assertSays(
                Programs.java(Opener.class, List.of(), "window"),
                "No display was found",
                "DISPLAY or WAYLAND_DISPLAY",
                "run it headless");
    }

    @Test
    void headlessNeedsNoGlfwAndCausesNoJvmWarning() throws Exception {
        String option = "-Dorg.lwjgl.glfw.libname=" + empty.resolve("libglfw.so");
        String text = Programs.run(Programs.java(Opener.class, List.of(option)));
        assertTrue(text.contains("Opened"), text);
        assertFalse(text.contains("Unsafe") || text.contains("restricted"), text);
    }

    private static void assertSays(ProcessBuilder java, String... parts) throws Exception {
        String text = Programs.run(java);
        for (String part : parts) {
            assertTrue(text.contains(part), text);
        }
    }
}
