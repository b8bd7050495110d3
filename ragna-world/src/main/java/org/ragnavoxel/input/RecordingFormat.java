package org.ragnavoxel.input;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.InputEvent.AxisMoved;
import org.ragnavoxel.input.InputEvent.GamepadConnected;
import org.ragnavoxel.input.InputEvent.GamepadDisconnected;
import org.ragnavoxel.input.InputEvent.KeyRepeated;
import org.ragnavoxel.input.InputEvent.MouseMoved;
import org.ragnavoxel.input.InputEvent.PointerMoved;
import org.ragnavoxel.input.InputEvent.Pressed;
import org.ragnavoxel.input.InputEvent.Released;
import org.ragnavoxel.input.InputEvent.Scrolled;
import org.ragnavoxel.input.InputEvent.TextComposed;
import org.ragnavoxel.input.InputEvent.TextTyped;
import org.ragnavoxel.input.InputRecording.RecordedFrame;

/**
 * The bytes of a recording: gzip around a signature, a version, the bindings, and entries that each
 * start with a letter. 'F' ends a frame and 'E' the recording. Constants go by name, so that enums
 * may grow.
 */
final class RecordingFormat {
    private static final int SIGNATURE = 0x52564952;
    private static final int VERSION = 1;

    /** The most entries and characters in one frame that are read, since gzip can hide far more. */
    private static final int MAX_IN_FRAME = 1 << 22;

    private RecordingFormat() {}

    /** Reads all of it, and returns the number of frames. */
    static long verify(byte[] bytes) throws IOException {
        try {
            long frames = 0;
            for (var reader = new Reader(bytes); reader.hasNext(); reader.next()) {
                frames++;
            }
            return frames;
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof EOFException
                    ? new IOException("it is cut short", e)
                    : new IOException(e.getMessage(), e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException("it is damaged (" + e.getMessage() + ")", e);
        }
    }

    static final class Writer {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final DataOutputStream out;
        private long frames;
        private boolean finished;

        Writer(Map<String, String> bindings) {
            try {
                out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)));
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            put(SIGNATURE, VERSION, bindings.size());
            new TreeMap<>(bindings).forEach((name, value) -> put(name, value));
        }

        long frames() {
            return frames;
        }

        void write(RecordedFrame frame) {
            for (InputEvent event : frame.events()) {
                switch (event) {
                    case Pressed e -> put('P', kind(e.control()), e.control(), e.gamepad());
                    case Released e -> put('R', kind(e.control()), e.control(), e.gamepad());
                    case KeyRepeated e -> put('K', e.key());
                    case PointerMoved e -> put('A', e.x(), e.y());
                    case MouseMoved e -> put('M', e.dx(), e.dy());
                    case Scrolled e -> put('S', e.notches());
                    case TextTyped e -> put('T', e.text());
                    case TextComposed e -> put('I', e.text(), e.caret());
                    case AxisMoved e -> put('X', e.gamepad(), e.axis(), e.value());
                    case GamepadConnected e -> put('G', e.gamepad(), e.name());
                    case GamepadDisconnected e -> put('D', e.gamepad());
                }
            }
            frame.clipboardTexts().forEach(text -> put('C', text));
            put('F', frame.seconds());
            frames++;
        }

        byte[] finish() {
            try (out) {
                put('E');
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            finished = true;
            return bytes.toByteArray();
        }

        private static char kind(Control control) {
            return control instanceof Key ? 'k' : control instanceof MouseButton ? 'm' : 'g';
        }

        private void put(Object... values) {
            if (finished) {
                throw new IllegalStateException("The recording has been built");
            }
            try {
                for (Object value : values) {
                    switch (value) {
                        case Character letter -> out.writeByte(letter);
                        case Integer number -> out.writeInt(number);
                        case Double number -> out.writeDouble(number);
                        case Enum<?> constant -> out.writeUTF(constant.name());
                        default -> {
                            out.writeInt(value.toString().length());
                            out.writeChars(value.toString());
                        }
                    }
                }
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
    }

    static final class Reader implements Iterator<RecordedFrame> {
        private final DataInputStream in;
        private final Map<String, String> bindings = new TreeMap<>();
        private @Nullable RecordedFrame next;
        private int room = MAX_IN_FRAME;

        Reader(byte[] bytes) {
            try {
                var inflated = new GZIPInputStream(new ByteArrayInputStream(bytes));
                in = new DataInputStream(new BufferedInputStream(inflated));
                if (in.readInt() != SIGNATURE) {
                    throw new IOException("it holds something else");
                }
                if (in.readInt() != VERSION) {
                    throw new IOException("a later release made it");
                }
                for (int left = in.readInt(); left > 0; left--) {
                    bindings.put(text(), text());
                }
                next = frame();
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        Map<String, String> bindings() {
            return Map.copyOf(bindings);
        }

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public RecordedFrame next() {
            RecordedFrame frame = next;
            if (frame == null) {
                throw new NoSuchElementException();
            }
            try {
                next = frame();
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
            return frame;
        }

        private @Nullable RecordedFrame frame() throws IOException {
            room = MAX_IN_FRAME;
            List<InputEvent> events = new ArrayList<>();
            List<String> clipboard = new ArrayList<>();
            for (int letter = in.readByte(); letter != 'F'; letter = in.readByte()) {
                spend(1);
                if (letter == 'E') {
                    // Only at the end does gzip compare its checksum.
                    if (in.read() >= 0) {
                        throw new IOException("it is damaged");
                    }
                    return null;
                } else if (letter == 'C') {
                    clipboard.add(text());
                } else {
                    events.add(event(letter));
                }
            }
            return new RecordedFrame(in.readDouble(), events, clipboard);
        }

        private InputEvent event(int letter) throws IOException {
            return switch (letter) {
                case 'P' -> new Pressed(control(), in.readInt());
                case 'R' -> new Released(control(), in.readInt());
                case 'K' -> new KeyRepeated(Key.valueOf(in.readUTF()));
                case 'A' -> new PointerMoved(in.readDouble(), in.readDouble());
                case 'M' -> new MouseMoved(in.readDouble(), in.readDouble());
                case 'S' -> new Scrolled(in.readDouble());
                case 'T' -> new TextTyped(text());
                case 'I' -> new TextComposed(text(), in.readInt());
                case 'X' ->
                        new AxisMoved(
                                in.readInt(), GamepadAxis.valueOf(in.readUTF()), in.readDouble());
                case 'G' -> new GamepadConnected(in.readInt(), text());
                case 'D' -> new GamepadDisconnected(in.readInt());
                default -> throw new IOException("it is damaged");
            };
        }

        private Control control() throws IOException {
            return switch (in.readByte()) {
                case 'k' -> Key.valueOf(in.readUTF());
                case 'm' -> MouseButton.valueOf(in.readUTF());
                default -> GamepadButton.valueOf(in.readUTF());
            };
        }

        private String text() throws IOException {
            int length = in.readInt();
            spend(1);
            spend(length);
            char[] chars = new char[length];
            for (int i = 0; i < length; i++) {
                chars[i] = in.readChar();
            }
            return new String(chars);
        }

        private void spend(int amount) throws IOException {
            if (amount < 0 || amount > room) {
                throw new IOException("a frame has over 4 million events and characters");
            }
            room -= amount;
        }
    }
}
