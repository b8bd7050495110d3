package org.ragnavoxel.launcher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Standard error, in UTF-8, on its way to both the terminal and the log. */
final class LoggedErrors extends OutputStream {
    private static final int MAX_LINE_BYTES = 1 << 16;

    private final PrintStream terminal;
    private final GameLog log;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private String lastMessage = "";

    LoggedErrors(PrintStream terminal, GameLog log) {
        this.terminal = terminal;
        this.log = log;
    }

    /** Returns the last line that is not indented, as those of a stack trace are. */
    synchronized String lastMessage() {
        return line.size() > 0 ? line.toString(UTF_8) : lastMessage;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (terminal.charset().equals(UTF_8)) {
            terminal.write(bytes, offset, length);
        } else {
            terminal.print(new String(bytes, offset, length, UTF_8));
        }
        for (int i = offset; i < offset + length; i++) {
            line.write(bytes[i]);
            if (bytes[i] == '\n' || line.size() >= MAX_LINE_BYTES) {
                String text = line.toString(UTF_8);
                line.reset();
                log.add(text);
                if (!Character.isWhitespace(text.charAt(0))) {
                    lastMessage = text.strip();
                }
            }
        }
    }
}
