package org.ragnavoxel.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A list of plugins. They keep the order in which they were added, except where {@link
 * Plugin#after} and {@link Plugin#before} say otherwise. Immutable.
 *
 * <p>A method that would give two plugins one name, or leave no possible order, throws an {@link
 * IllegalArgumentException} that names them.
 */
public final class Plugins {
    /** A plugin, and those in whose place it stands. */
    private record Entry(Plugin plugin, List<Plugin> replaced) {
        Stream<Plugin> roles() {
            return Stream.concat(Stream.of(plugin), replaced.stream());
        }

        boolean is(Class<? extends Plugin> type) {
            return roles().anyMatch(type::isInstance);
        }

        boolean follows(Entry other) {
            return roles().flatMap(role -> role.after().stream()).anyMatch(other::is)
                    || other.roles().flatMap(role -> role.before().stream()).anyMatch(this::is);
        }
    }

    private final List<Entry> entries;
    private final List<Plugin> inOrder;

    private Plugins(Stream<Entry> given) {
        entries = given.toList();
        Set<String> names = new HashSet<>();
        for (Entry entry : entries) {
            if (!names.add(entry.plugin.name())) {
                throw new IllegalArgumentException(
                        ("There are two plugins named '%s'. Put one in the other's place with"
                                        + " replacing(), or give one another name().")
                                .formatted(entry.plugin.name()));
            }
        }
        List<Entry> sorted = new ArrayList<>();
        entries.forEach(entry -> place(entry, new ArrayList<>(), sorted));
        inOrder = sorted.stream().map(Entry::plugin).toList();
    }

    /** Returns a list of some plugins. */
    public static Plugins of(Plugin... plugins) {
        return new Plugins(List.of(plugins).stream().map(plugin -> new Entry(plugin, List.of())));
    }

    /** Returns this list with more plugins at its end. */
    public Plugins with(Plugin... more) {
        return with(of(more));
    }

    /** Returns this list with another at its end. */
    public Plugins with(Plugins more) {
        return new Plugins(Stream.concat(entries.stream(), more.entries.stream()));
    }

    /**
     * Returns this list without the plugins of a class.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Plugins without(Class<? extends Plugin> type) {
        List<Entry> gone = find(type);
        return new Plugins(entries.stream().filter(entry -> !gone.contains(entry)));
    }

    /**
     * Returns this list with a plugin in the place of another. Any order that was declared by or
     * for the old plugin holds for the new one.
     *
     * @throws IllegalArgumentException unless exactly one plugin is of that class
     */
    public Plugins replacing(Class<? extends Plugin> type, Plugin replacement) {
        List<Entry> old = find(type);
        if (old.size() > 1) {
            throw new IllegalArgumentException(
                    "Only one plugin can be replaced, and %s are all of the class %s"
                            .formatted(names(old, ", "), type.getName()));
        }
        var next =
                new Entry(
                        Objects.requireNonNull(replacement, "replacement"),
                        old.getFirst().roles().toList());
        return new Plugins(entries.stream().map(entry -> old.contains(entry) ? next : entry));
    }

    /** Returns the plugins in the order in which they are installed. */
    public List<Plugin> inOrder() {
        return inOrder;
    }

    @Override
    public String toString() {
        return inOrder.stream().map(Plugin::name).collect(joining(", ", "[", "]"));
    }

    private List<Entry> find(Class<? extends Plugin> type) {
        List<Entry> found = entries.stream().filter(entry -> entry.is(type)).toList();
        if (found.isEmpty()) {
            throw new IllegalArgumentException(
                    "There is no plugin of the class %s among %s".formatted(type.getName(), this));
        }
        return found;
    }

    /** Adds an entry to the sorted ones, after all that it follows. */
    private void place(Entry entry, List<Entry> path, List<Entry> sorted) {
        if (sorted.contains(entry)) {
            return;
        }
        int start = path.indexOf(entry);
        path.add(entry);
        if (start >= 0) {
            throw new IllegalArgumentException(
                    "The plugins have no possible order: %s. Take one of them out of an after() or a before()."
                            .formatted(names(path.subList(start, path.size()), " follows ")));
        }
        for (Entry other : entries) {
            if (!other.equals(entry) && entry.follows(other)) {
                place(other, path, sorted);
            }
        }
        sorted.add(path.removeLast());
    }

    private static String names(List<Entry> some, String between) {
        return some.stream().map(entry -> entry.plugin.name()).collect(joining(between));
    }
}
