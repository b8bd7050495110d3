package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.input.*;

class ReplayTest {
    private static final ApplicationSettings SETTINGS =
            ApplicationSettings.builder().size(64, 36).build();

    @TempDir Path folder;

    @Test
    void aReplayEndsAsTheRunDidWhateverTheClockTheBindingsAndThePlayerDo() {
        String file = folder.resolve("run.input").toString();
        List<String> recorded = play(Map.of("ragna.record", file), 1, Key.J);
        assertEquals(300, InputRecording.read(Path.of(file)).frames());
        assertIterableEquals(recorded, play(Map.of("ragna.replay", file), 2, Key.D));
        assertNotEquals(recorded, play(Map.of(), 2, Key.D));
    }

    @Test
    void aKeyHeldAtTheStartIsReplayedAndThePlayerGetsTheDevicesBack() {
        try (var app = new RecordingApplication()) {
            app.start();
            Input input = app.input();
            input.sink().key(Key.W, true);
            app.frame(0);
            input.startRecording();
            app.frame(0);
            InputRecording recording = input.stopRecording();
            input.sink().key(Key.W, false);
            input.sink().key(Key.S, true);
            input.replay(recording);
            app.frame(0);
            assertTrue(input.held(Key.W) && !input.held(Key.S) && !input.isReplaying());
            app.frame(0);
            assertTrue(input.released(Key.W) && input.held(Key.S));
        }
    }

    @Test
    void aCutOrDamagedRecordingIsRefusedByName() throws IOException {
        Path file = folder.resolve("short.input");
        var frame =
                new InputRecording.RecordedFrame(
                        0.01,
                        List.of(
                                new InputEvent.TextComposed("é", 1),
                                new InputEvent.Pressed(Key.A, 0)),
                        List.of("pasted"));
        InputRecording.builder(Map.of("a.b", "C")).add(frame).build().write(file);
        assertEquals(frame, InputRecording.read(file).iterator().next());
        byte[] whole = Files.readAllBytes(file);
        // Past gzip's header, whose time and flags mean nothing.
        for (int at = 10; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 1;
            for (byte[] bad : List.of(Arrays.copyOf(whole, at), flipped)) {
                Files.write(file, bad);
                var refusal =
                        assertThrows(UncheckedIOException.class, () -> InputRecording.read(file));
                assertTrue(refusal.getMessage().contains("short.input"));
            }
        }
    }

    private static List<String> play(Map<String, String> properties, long seed, Key forward) {
        var random = new Random(seed);
        List<String> seen = new ArrayList<>();
        try (var app = new RecordingApplication(SETTINGS, properties)) {
            app.start();
            app.useFlyCamera();
            Input input = app.input();
            InputAction ahead = input.map().context(FlyCamera.CONTEXT).actionNamed("forward");
            ahead.setBindings(List.of(forward));
            input.setClipboard("copied " + seed);
            app.hooks.put("fixed", () -> seen.add(ahead.pressed() + input.typedText()));
            app.hooks.put(
                    "update",
                    () ->
                            seen.add(
                                    app.camera().position().hashCode()
                                            + " "
                                            + input.events()
                                            + (ahead.pressed() ? input.clipboard() : "")));
            boolean running = true;
            for (int frame = 0;
                    running && frame < (properties.containsKey("ragna.replay") ? 999 : 300);
                    frame++) {
                InputSink sink = input.sink();
                sink.key(Key.J, random.nextBoolean());
                sink.mouseMoved(random.nextGaussian(), random.nextGaussian());
                sink.gamepadAxis(
                        1,
                        List.of(GamepadAxis.values()).get(random.nextInt(6)),
                        random.nextDouble());
                sink.scrolled(random.nextGaussian());
                sink.type(Character.toString('a' + random.nextInt(26)));
                app.clock.now += random.nextInt(40_000_000);
                running = app.frame();
            }
        }
        return seen;
    }
}
