package org.ragnavoxel.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.core.internal.os.WholeFile;

/**
 * The input of a run, frame by frame, which {@link Input#replay} plays. It is kept compressed.
 * Immutable, and safe to share between threads.
 */
public final class InputRecording implements Iterable<InputRecording.RecordedFrame> {
    /**
     * One frame of a recording.
     *
     * @param seconds its length
     * @param events what was sent to the sink for it
     * @param clipboardTexts what each reading of the clipboard gave in it
     */
    public record RecordedFrame(
            double seconds, List<InputEvent> events, List<String> clipboardTexts) {
        /** Checks the length, and copies the lists. */
        public RecordedFrame {
            if (!(seconds >= 0 && Double.isFinite(seconds))) {
                throw new IllegalArgumentException(
                        "A frame's seconds must be finite and at least 0, not " + seconds);
            }
            events = List.copyOf(events);
            clipboardTexts = List.copyOf(clipboardTexts);
        }
    }

    /** Makes one recording, on one thread at a time. */
    public static final class Builder {
        private final RecordingFormat.Writer writer;

        private Builder(Map<String, String> bindings) {
            writer = new RecordingFormat.Writer(bindings);
        }

        /** Adds the next frame. */
        public Builder add(RecordedFrame frame) {
            writer.write(frame);
            return this;
        }

        /** Returns the recording, after which no frame can be added. */
        public InputRecording build() {
            return new InputRecording(writer.finish(), writer.frames());
        }
    }

    private static final int MAX_FILE_BYTES = 256 << 20;

    private final byte[] bytes;
    private final long frames;

    private InputRecording(byte[] bytes, long frames) {
        this.bytes = bytes;
        this.frames = frames;
    }

    /** Starts a recording that is played with some entries of a file of bindings. */
    public static Builder builder(Map<String, String> bindings) {
        return new Builder(bindings);
    }

    /**
     * Reads a file that {@link #write} made, of up to 256 MiB.
     *
     * @throws UncheckedIOException if it cannot be read, is damaged or is something else
     */
    public static InputRecording read(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new IOException("it is larger than 256 MiB");
            }
            byte[] bytes = Files.readAllBytes(file);
            return new InputRecording(bytes, RecordingFormat.verify(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the input recording " + file + ": " + e, e);
        }
    }

    /**
     * Writes it to a file, whole or not at all.
     *
     * @throws UncheckedIOException if the file cannot be written
     */
    public void write(Path file) {
        try {
            WholeFile.write(file, out -> out.write(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot write the input recording " + file + ": " + e, e);
        }
    }

    /** Returns how many frames it has. */
    public long frames() {
        return frames;
    }

    /** Returns what the player had changed about the controls, as a file of bindings has it. */
    public Map<String, String> bindings() {
        return new RecordingFormat.Reader(bytes).bindings();
    }

    @Override
    public Iterator<RecordedFrame> iterator() {
        return new RecordingFormat.Reader(bytes);
    }
}
