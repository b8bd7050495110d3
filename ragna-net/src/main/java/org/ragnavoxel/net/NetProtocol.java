package org.ragnavoxel.net;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ragnavoxel.ecs.data.ComponentRegistry;

/**
 * What both sides of a game agree on: its name and version, the components that are replicated, and
 * the messages. A server refuses a client whose protocol differs, and says how. Immutable.
 *
 * <p>Components and messages go by their names, and take their codecs from the {@link
 * ComponentRegistry}, so they may hold whatever a saved component may.
 */
public final class NetProtocol {
    private final String game;
    private final String version;
    private final Map<String, Class<?>> names;
    private final List<Class<?>> components;
    private final SortedMap<String, Class<?>> messages;
    private final Set<Class<?>> unreliable;

    private NetProtocol(Builder builder) {
        game = builder.game;
        version = builder.version;
        names = Collections.unmodifiableMap(new LinkedHashMap<>(builder.names));
        components = List.copyOf(builder.components);
        messages = Collections.unmodifiableSortedMap(new TreeMap<>(builder.messages));
        unreliable = Set.copyOf(builder.unreliable);
    }

    /**
     * Returns a builder.
     *
     * @param game up to 64 lower-case letters, digits, dots and hyphens; it also names the folder
     *     of a player's identity
     * @param version any text; sides whose versions differ cannot play together
     */
    public static Builder builder(String game, String version) {
        return new Builder(game, version);
    }

    /** Returns the game's name. */
    public String game() {
        return game;
    }

    /** Returns the game's version. */
    public String version() {
        return version;
    }

    /** Returns the game's components that are replicated. */
    public List<Class<?>> components() {
        return components;
    }

    /** Returns the classes of the game's messages, by their names. */
    public SortedMap<String, Class<?>> messages() {
        return messages;
    }

    /** Returns whether the messages of a class may be lost. */
    public boolean isUnreliable(Class<?> type) {
        return unreliable.contains(type);
    }

    /**
     * Registers the components that were given a name here. The plugins do so by the first frame,
     * and earlier for a save or a prefab that needs them, so only an engine without them needs it.
     */
    public void register(ComponentRegistry registry) {
        names.forEach(registry::register);
    }

    /** Returns the components that were given a name here, by those names. */
    public Map<String, Class<?>> namedComponents() {
        return names;
    }

    /** Collects a protocol. For one thread at a time. */
    public static final class Builder {
        private final String game;
        private final String version;
        private final Map<String, Class<?>> names = new LinkedHashMap<>();
        private final Set<Class<?>> components = new LinkedHashSet<>();
        private final Map<String, Class<?>> messages = new HashMap<>();

        private final Set<Class<?>> unreliable = new HashSet<>();

        private Builder(String game, String version) {
            if (!game.matches("[a-z0-9][a-z0-9.-]{0,63}")) {
                throw new IllegalArgumentException(
                        "A game's name is up to 64 lower-case letters, digits, dots and hyphens, not \"%s\""
                                .formatted(game));
            }
            this.game = game;
            this.version = Objects.requireNonNull(version, "version");
        }

        /** Replicates components that the game or a plugin registers itself. */
        public Builder components(Class<?>... types) {
            components.addAll(List.of(types));
            return this;
        }

        /** Replicates a component, and registers it under a name such as {@code "game:health"}. */
        public Builder component(String name, Class<?> type) {
            put(names, name, type);
            return components(type);
        }

        /** Adds a kind of message, which either side may send. It is a record or a sealed type. */
        public Builder message(String name, Class<?> type) {
            put(messages, name, type);
            return this;
        }

        /**
         * Adds a kind of small message that may be lost or overtaken, and never waits for another.
         */
        public Builder unreliableMessage(String name, Class<?> type) {
            message(name, type).unreliable.add(type);
            return this;
        }

        /** Returns the protocol so far. */
        public NetProtocol build() {
            return new NetProtocol(this);
        }

        private static void put(Map<String, Class<?>> types, String name, Class<?> type) {
            if (!type.equals(types.get(name))
                    && (types.containsKey(name) || types.containsValue(type))) {
                throw new IllegalArgumentException(
                        "The protocol has \"%s\" or %s already".formatted(name, type.getName()));
            }
            types.put(name, type);
        }
    }
}
