package org.ragnavoxel.files.internal;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.os.WholeFile;
import org.ragnavoxel.core.jobs.JobSystem;

/** A file of Java properties that holds what a player has changed. A worker writes it. */
public final class SettingsFile {
    private static final System.Logger LOG = System.getLogger(SettingsFile.class.getName());
    private static final int MAX_BYTES = 1 << 20;

    private final Path file;
    private final String what;
    private final AtomicReference<@Nullable Map<String, String>> unwritten =
            new AtomicReference<>();
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(true);
    private volatile boolean unread;

    /** Takes the file, and a plural for what it holds. */
    public SettingsFile(Path file, String what) {
        this.what = what;
        this.file = file.toAbsolutePath();
    }

    /** Returns the entries. A file that cannot be read is set aside before the first write. */
    public Map<String, String> read() throws IOException {
        Map<String, String> entries = new TreeMap<>();
        if (Files.notExists(file)) {
            return entries;
        }
        unread = true;
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new IOException("it is no plain file of up to 1 MiB");
        }
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) {
            throw new IOException("it is not UTF-8 text; save it as that");
        }
        var properties = new Properties();
        try {
            properties.load(new StringReader(text.replace("\uFEFF", "").replace('\u00A0', ' ')));
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        for (String name : properties.stringPropertyNames()) {
            entries.put(name, properties.getProperty(name).strip());
        }
        unread = false;
        return entries;
    }

    public void write(Map<String, String> entries) {
        if (unwritten.getAndSet(entries) == null) {
            writing = writing.thenCompose(_ -> JobSystem.global().submit(this::writeLatest));
        }
    }

    public void awaitWritten() {
        writing.join();
    }

    private boolean writeLatest() {
        try {
            var properties = new Properties();
            properties.putAll(unwritten.getAndSet(null));
            var text = new StringWriter();
            properties.store(text, null);
            String heading =
                    "# The "
                            + what
                            + " that differ from the game's own. Delete a line to undo its change.\n";
            String lines =
                    text.toString()
                            .lines()
                            .filter(line -> !line.startsWith("#"))
                            .collect(Collectors.joining("\n", heading, "\n"));
            Files.createDirectories(file.resolveSibling(""));
            if (unread && Files.isRegularFile(file)) {
                Files.move(
                        file,
                        file.resolveSibling(
                                file.getFileName() + "." + System.currentTimeMillis() + ".bad"));
            }
            unread = false;
            WholeFile.write(file, out -> out.write(lines.getBytes(StandardCharsets.UTF_8)));
            return true;
        } catch (IOException e) {
            LOG.log(Level.WARNING, "The " + what + " could not be saved to " + file + ": " + e);
            return false;
        }
    }
}
