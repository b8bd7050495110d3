package org.ragnavoxel.examples.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.IOException;
import java.util.List;

/** An X server of a test's own, on which it finds and closes message boxes. */
final class Xvfb implements AutoCloseable {
    private final Process server;
    private final String display;

    Xvfb() throws IOException {
        server =
                new ProcessBuilder("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
        String number = server.inputReader(UTF_8).readLine();
        assertNotNull(number, "Xvfb did not start");
        display = ":" + number;
    }

    String display() {
        return display;
    }

    /** Waits for a window of this title that is wider than the tests' games, and returns its id. */
    String awaitDialog(String title) throws IOException, InterruptedException {
        while (true) {
            for (String window : windowsNamed(title)) {
                if (xdotool("getwindowgeometry", window)
                        .matches("(?s).*Geometry: [3-9]\\d\\dx.*")) {
                    return window;
                }
            }
            Thread.sleep(50);
        }
    }

    /** Presses Return in a window until it has gone. */
    void dismiss(String window) throws IOException, InterruptedException {
        while (windowsNamed(".").contains(window)) {
            xdotool("mousemove", "--window", window, "20", "20", "key", "Return");
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }

    private List<String> windowsNamed(String title) throws IOException {
        return xdotool("search", "--onlyvisible", "--name", title).lines().toList();
    }

    /** Returns nothing where a window has just gone. */
    private String xdotool(String... arguments) throws IOException {
        var builder = new ProcessBuilder("xdotool").redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.command().addAll(List.of(arguments));
        builder.environment().put("DISPLAY", display);
        try (var out = builder.start().getInputStream()) {
            return new String(out.readAllBytes(), UTF_8);
        }
    }
}
