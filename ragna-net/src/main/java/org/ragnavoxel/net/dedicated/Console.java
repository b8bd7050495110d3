package org.ragnavoxel.net.dedicated;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.net.internal.text.PlainText;

/**
 * Reads commands and writes lines, each on a thread, so that no terminal or pipe holds a tick up.
 */
final class Console implements AutoCloseable {
    private static final int MAX_LINES = 10_000;
    private static final int MAX_LINE_LENGTH = 2000;
    private static final String END = "\n";

    private final BlockingQueue<String> commands = new LinkedBlockingQueue<>(MAX_LINES);
    private final BlockingQueue<String> output = new LinkedBlockingQueue<>(MAX_LINES);
    private final AtomicInteger skipped = new AtomicInteger();
    private final Thread reader;
    private final Thread writer;

    Console(InputStream in, PrintStream out) {
        reader = Thread.ofPlatform().name("ragna-console-in").daemon().start(() -> read(in));
        writer = Thread.ofPlatform().name("ragna-console-out").daemon().start(() -> write(out));
    }

    @Nullable String poll() {
        return commands.poll();
    }

    /** Writes text as one line, whatever it holds. Any thread may call it. */
    void print(String line) {
        if (!output.offer(PlainText.clean(line, MAX_LINE_LENGTH))) {
            skipped.incrementAndGet();
        }
    }

    @Override
    public void close() {
        reader.interrupt();
        try {
            if (output.offer(END, 1, TimeUnit.SECONDS)) {
                writer.join(2000);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        writer.interrupt();
    }

    private void read(InputStream in) {
        var lines =
                new BufferedReader(
                        new InputStreamReader(
                                in,
                                Charset.forName(System.getProperty("stdin.encoding", "UTF-8"))));
        try {
            // With standard input closed, its descriptor is the first file that the JVM has opened.
            for (String line = lines.readLine();
                    line != null && line.indexOf(0) < 0;
                    line = lines.readLine()) {
                commands.put(line);
            }
        } catch (IOException | InterruptedException _) {
            // A service has no input, and runs until it is sent a signal.
        }
    }

    private void write(PrintStream out) {
        try {
            for (String line = output.take(); !line.equals(END); line = output.take()) {
                out.println(line);
                int lost = skipped.getAndSet(0);
                if (lost > 0) {
                    out.println(lost + " lines were left out, since nobody was reading them");
                }
                out.flush();
            }
        } catch (InterruptedException _) {
            // Nobody reads what is left.
        }
    }
}
