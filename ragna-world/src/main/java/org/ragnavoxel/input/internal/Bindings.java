package org.ragnavoxel.input.internal;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.files.internal.SettingsFile;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.voxel.internal.checks.Checks;
import org.ragnavoxel.work.ThreadGuard;

/**
 * The input map. What the player has changed is held as the entries of the file, so that those of
 * actions which this run never makes are kept too.
 */
final class Bindings implements InputMap {
    static final String WHAT = "The input map";

    private static final System.Logger LOG = System.getLogger(Bindings.class.getName());
    private static final String NAME = "[A-Za-z0-9_-]+";
    private static final String INVERT = "invertLook";

    private record Range(String name, double least, double most, double usual) {
        double require(double value) {
            return Checks.within(name, value, least, most);
        }

        double parse(String text) {
            if (!text.matches("[-+]?[0-9]*\\.?[0-9]+([eE][-+]?[0-9]+)?")) {
                throw new IllegalArgumentException("it must be a number such as " + usual);
            }
            return require(Double.parseDouble(text));
        }
    }

    private static final Range DEAD_ZONE = new Range("deadZone", 0, 0.9, 0.2);
    private static final Range SENSITIVITY = new Range("sensitivity", 0.05, 20, 1);

    final Devices devices;
    final ThreadGuard guard;
    private final Dispatcher dispatcher;
    private final Map<String, ActionSet> contexts = new LinkedHashMap<>();
    private final Map<String, String> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** What the game set before it first read a file. The player's entries lie over these. */
    private final Map<String, String> preset = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private @Nullable Map<String, String> borrowed;
    private final Map<String, List<Control>> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable SettingsFile file;
    private double sensitivity = SENSITIVITY.usual;
    private boolean inverted;

    Bindings(Devices devices, Dispatcher dispatcher, ThreadGuard guard) {
        this.devices = devices;
        this.dispatcher = dispatcher;
        this.guard = guard;
        devices.deadZone = DEAD_ZONE.usual;
    }

    @Override
    public InputContext context(String name) {
        guard.requireOwner(WHAT);
        return contexts.computeIfAbsent(keyOf(name), _ -> new ActionSet(name, this));
    }

    @Override
    public List<InputContext> contexts() {
        guard.requireOwnerOrSystem(WHAT);
        return List.copyOf(contexts.values());
    }

    @Override
    public double deadZone() {
        guard.requireOwnerOrSystem(WHAT);
        return devices.deadZone;
    }

    @Override
    public void setDeadZone(double share) {
        set(DEAD_ZONE, share);
    }

    @Override
    public double sensitivity() {
        guard.requireOwnerOrSystem(WHAT);
        return sensitivity;
    }

    @Override
    public void setSensitivity(double factor) {
        set(SENSITIVITY, factor);
    }

    @Override
    public boolean isLookInverted() {
        guard.requireOwnerOrSystem(WHAT);
        return inverted;
    }

    @Override
    public void setLookInverted(boolean invert) {
        set(INVERT, Boolean.toString(invert), "false");
    }

    @Override
    public void reset() {
        guard.requireOwner(WHAT);
        inForce().clear();
        applyAndSave();
    }

    @Override
    public CompletableFuture<Control> nextControl() {
        guard.requireOwner(WHAT);
        return dispatcher.nextControl();
    }

    @Override
    public List<String> keepIn(Path path) {
        guard.requireOwner(WHAT);
        close();
        if (file == null) {
            preset.putAll(own);
        }
        own.clear();
        var opened = new SettingsFile(path, "bindings");
        file = opened;
        List<String> faults;
        try {
            own.putAll(opened.read());
            faults = apply();
        } catch (IOException e) {
            apply();
            faults = List.of("it cannot be read (" + e + ")");
        }
        List<String> sentences =
                faults.stream().map(fault -> "The bindings in " + path + ": " + fault).toList();
        sentences.forEach(sentence -> LOG.log(Level.WARNING, sentence));
        return sentences;
    }

    Map<String, String> entries() {
        return Map.copyOf(inForce());
    }

    /** Uses a recording's entries, whose changes are not saved, or with null the player's again. */
    void borrow(@Nullable Map<String, String> entries) {
        borrowed = null;
        if (entries != null) {
            borrowed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            borrowed.putAll(entries);
        }
        apply();
    }

    /** Waits until all is saved. */
    void close() {
        if (file != null) {
            file.awaitWritten();
        }
    }

    List<Control> controlsOf(String entry, List<Control> defaults) {
        return changed.getOrDefault(entry, defaults);
    }

    /** Changes an entry, which has the value {@code usual} unless the game has preset another. */
    void set(String entry, String value, String usual) {
        guard.requireOwner(WHAT);
        if (value.equals(preset.getOrDefault(entry, usual))) {
            inForce().remove(entry);
        } else {
            inForce().put(entry, value);
        }
        applyAndSave();
    }

    /** Works out again which controls each action has, after a change to any context. */
    void share() {
        List<ActionSet> all = List.copyOf(contexts.values());
        all.forEach(context -> context.takeControls(all));
    }

    /** Checks a name, and returns it as the file matches it, whatever its case. */
    static String keyOf(String name) {
        if (!name.matches(NAME)) {
            throw new IllegalArgumentException(
                    "A name must be of ASCII letters, digits, dashes and underscores, not '%s'"
                            .formatted(name));
        }
        return name.toLowerCase(Locale.ROOT);
    }

    static String labelOf(String name) {
        return name.substring(0, 1).toUpperCase(Locale.ROOT)
                + name.substring(1).replaceAll("[_-]", " ");
    }

    private void set(Range range, double value) {
        guard.requireOwner(WHAT);
        set(range.name, Double.toString(range.require(value)), Double.toString(range.usual));
    }

    private Map<String, String> inForce() {
        return borrowed == null ? own : borrowed;
    }

    private void applyAndSave() {
        apply();
        if (file != null && borrowed == null) {
            file.write(entries());
        }
    }

    /** Returns what is wrong with the entries that it had to pass over. */
    private List<String> apply() {
        devices.deadZone = DEAD_ZONE.usual;
        sensitivity = SENSITIVITY.usual;
        inverted = false;
        changed.clear();
        preset.forEach(this::apply);
        List<String> faults = new ArrayList<>();
        inForce()
                .forEach(
                        (entry, value) -> {
                            try {
                                apply(entry, value);
                            } catch (IllegalArgumentException e) {
                                faults.add(
                                        "'%s=%s' is passed over: %s"
                                                .formatted(entry, value, e.getMessage()));
                            }
                        });
        share();
        return faults;
    }

    private void apply(String entry, String value) {
        if (entry.equalsIgnoreCase(DEAD_ZONE.name)) {
            devices.deadZone = DEAD_ZONE.parse(value);
        } else if (entry.equalsIgnoreCase(SENSITIVITY.name)) {
            sensitivity = SENSITIVITY.parse(value);
        } else if (entry.equalsIgnoreCase(INVERT)) {
            if (!value.matches("(?i)true|false")) {
                throw new IllegalArgumentException("it must be true or false");
            }
            inverted = Boolean.parseBoolean(value);
        } else if (entry.matches(NAME + "\\." + NAME)) {
            changed.put(
                    entry,
                    Arrays.stream(value.split("[,;\\s]+"))
                            .filter(id -> !id.isEmpty())
                            .map(Bindings::control)
                            .distinct()
                            .toList());
        } else {
            throw new IllegalArgumentException("it is neither a setting nor CONTEXT.ACTION");
        }
    }

    private static Control control(String id) {
        Control control = Controls.ofId(id);
        if (control == null) {
            throw new IllegalArgumentException(
                    "'%s' is no control, as SPACE, MOUSE_LEFT and GAMEPAD_SOUTH are".formatted(id));
        }
        return control;
    }
}
