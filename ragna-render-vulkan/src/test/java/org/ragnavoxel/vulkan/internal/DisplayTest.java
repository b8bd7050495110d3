package org.ragnavoxel.vulkan.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.render.Picture;

/** A window on a HiDPI screen under Xvfb, judged by what the X screen shows. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
class DisplayTest {
    private static final int MAX_FRAMES = 100;

    // Atoms that X11 predefines.
    private static final long RESOURCE_MANAGER = 23;
    private static final long STRING = 31;

    private XScreen screen;
    private Conversation game;
    private int colour = 0xFF0000;

    @Test
    void logicalPixelsHoldThroughSwitchesOfVsyncAndFullScreen(@TempDir Path folder)
            throws Throwable {
        try (var own = new XScreen(folder)) {
            screen = own;
            setResources("Xft.dpi: 192\n");
            ProcessBuilder java = Programs.java(DisplayGame.class, List.of());
            java.environment().put("DISPLAY", screen.display);
            try (var started = new Conversation(java)) {
                game = started;
                play();
                game.assertEndsCleanly();
            }
        }
    }

    private void play() throws Exception {
        frame("false true");
        screen.xdotool("search --name " + DisplayGame.TITLE + " windowmove 40 20 mousemove 100 70");
        await("false true", "200x120 full=false vsync=true scale=2.0 mouse=30.0,25.0", 240, 140);
        await("false false", "200x120 full=false vsync=false", 240, 140);
        await("true false", "640x480 full=true vsync=false scale=2.0 mouse=50.0,35.0", 640, 480);
        await("false true", "200x120 full=false vsync=true scale=2.0 mouse=30.0,25.0", 240, 140);
    }

    /** Waits for a state in which a new square of 20 pixels ends at a point of the screen. */
    private void await(String order, String state, int right, int bottom) throws IOException {
        colour++;
        for (int i = 0; i < MAX_FRAMES; i++) {
            if (frame(order).startsWith(state)) {
                Picture seen = screen.read(right, bottom);
                if (seen.rgb(right - 1, bottom - 1) == colour
                        && Arrays.stream(Pixels.all(seen)).filter(rgb -> rgb == colour).count()
                                == 20 * 20) {
                    return;
                }
            }
        }
        throw new AssertionError(
                "Waited in vain for " + state + ": " + frame(order) + "\n" + game.log());
    }

    private String frame(String order) throws IOException {
        return game.ask(order + " " + (0xFF000000 | colour));
    }

    /** Does what {@code xrdb} would, which is how an X desktop states its scale. */
    @SuppressWarnings("restricted")
    private void setResources(String text) throws Throwable {
        SymbolLookup x11 = SymbolLookup.libraryLookup("libX11.so.6", Arena.global());
        try (Arena arena = Arena.ofConfined()) {
            long display =
                    (long)
                            function(x11, "XOpenDisplay", ADDRESS)
                                    .invoke(arena.allocateFrom(screen.display));
            assertTrue(display != 0);
            long root = (long) function(x11, "XDefaultRootWindow", JAVA_LONG).invoke(display);
            function(
                            x11,
                            "XChangeProperty",
                            JAVA_LONG,
                            JAVA_LONG,
                            JAVA_LONG,
                            JAVA_LONG,
                            JAVA_INT,
                            JAVA_INT,
                            ADDRESS,
                            JAVA_INT)
                    .invoke(
                            display,
                            root,
                            RESOURCE_MANAGER,
                            STRING,
                            Byte.SIZE,
                            0,
                            arena.allocateFrom(text),
                            text.length());
            function(x11, "XCloseDisplay", JAVA_LONG).invoke(display);
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle function(
            SymbolLookup library, String name, MemoryLayout... arguments) {
        return Linker.nativeLinker()
                .downcallHandle(
                        library.findOrThrow(name), FunctionDescriptor.of(JAVA_LONG, arguments));
    }
}
