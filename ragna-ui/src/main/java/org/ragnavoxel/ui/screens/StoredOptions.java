package org.ragnavoxel.ui.screens;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ragnavoxel.files.internal.SettingsFile;
import org.ragnavoxel.input.Input;

/** The options that the player has changed. The others follow the game's defaults. */
final class StoredOptions {
    private static final System.Logger LOG = System.getLogger(StoredOptions.class.getName());

    private final Path path;
    private final Input input;
    private final SettingsFile file;
    private final Map<String, String> entries = new TreeMap<>();
    private final Map<String, Option<?>> options = new HashMap<>();

    StoredOptions(Path path, Input input) {
        this.input = input;
        this.path = path;
        file = new SettingsFile(path, "options");
        try {
            entries.putAll(file.read());
        } catch (IOException e) {
            LOG.log(Level.WARNING, "The options in " + path + " are not used: " + e.getMessage());
        }
    }

    List<String> keys() {
        return List.copyOf(entries.keySet());
    }

    /** Gives an option the value that the file has for it, and returns it. */
    <T> Option<T> add(Option<T> option) {
        options.put(option.key, option);
        String text = entries.get(option.key);
        try {
            if (text != null) {
                option.read(text);
            }
        } catch (IllegalArgumentException e) {
            LOG.log(
                    Level.WARNING,
                    "The option %s = %s in %s is not used: %s"
                            .formatted(option.key, text, path, e.getMessage()));
        }
        return option;
    }

    <T> void change(Option<T> option, T value) {
        option.set(value);
        keep(() -> entries.put(option.key, String.valueOf(value)));
    }

    void reset() {
        options.values().forEach(Option::reset);
        keep(() -> entries.keySet().removeAll(options.keySet()));
    }

    void awaitWritten() {
        file.awaitWritten();
    }

    /** A recording's changes are not this player's. */
    private void keep(Runnable change) {
        if (!input.isReplaying()) {
            change.run();
            file.write(Map.copyOf(entries));
        }
    }
}
