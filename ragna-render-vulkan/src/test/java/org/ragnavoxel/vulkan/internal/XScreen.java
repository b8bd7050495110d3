package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.render.Picture;

/** An X server of the test's own, whose screen it can read and whose input it can fake. */
final class XScreen implements AutoCloseable {
    // Where the XWD header of the server's screen file keeps these, and the size of a colour entry.
    private static final int HEADER_BYTES = 0;
    private static final int BYTES_PER_LINE = 48;
    private static final int COLOURS = 76;
    private static final int COLOUR_BYTES = 12;

    final String display;
    private final Process server;
    private final Path file;

    XScreen(Path folder) throws IOException {
        file = folder.resolve("Xvfb_screen0");
        List<String> command = new ArrayList<>(List.of("Xvfb", "-fbdir", folder.toString()));
        command.addAll(
                List.of(
                        "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -nocursor"
                                .split(" ")));
        server = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        String number = server.inputReader(StandardCharsets.UTF_8).readLine();
        assertNotNull(number, "Xvfb did not start");
        display = ":" + number;
    }

    String xdotool(String arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(("xdotool " + arguments).split(" "));
        builder.environment().put("DISPLAY", display);
        return Programs.run(builder);
    }

    /** Returns the top left corner of the screen. */
    Picture read(int width, int height) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        int start = bytes.getInt(HEADER_BYTES) + COLOUR_BYTES * bytes.getInt(COLOURS);
        int stride = bytes.getInt(BYTES_PER_LINE);
        bytes.order(ByteOrder.nativeOrder());
        int[] pixels = new int[width * height];
        Arrays.setAll(pixels, i -> bytes.getInt(start + i / width * stride + i % width * 4));
        return Picture.of(width, height, pixels);
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
