package org.ragnavoxel.net;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.Registration;

/**
 * What both sides of a game agree on: its name and version, the components that are replicated, and
 * the messages. A server refuses a client whose protocol differs, and says how. Immutable.
 *
 * <p>Components and messages go by their names in the {@link ComponentRegistry}, so they may hold
 * whatever a saved component may.
 */
public final class NetProtocol {
    private final String game;
    private final String version;
    private final Map<Class<?>, String> names;
    private final List<Class<?>> components;
    private final List<Class<?>> messages;

    private NetProtocol(Builder builder) {
        game = builder.game;
        version = builder.version;
        names = Collections.unmodifiableMap(new LinkedHashMap<>(builder.names));
        components = List.copyOf(builder.components);
        messages = List.copyOf(builder.messages);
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

    /** Returns the classes of the game's messages. */
    public List<Class<?>> messages() {
        return messages;
    }

    /**
     * Registers what was given a name here. The plugins do so when they listen or connect; call it
     * earlier if a save with such components is opened before that.
     */
    public void register(ComponentRegistry registry) {
        names.forEach(
                (type, name) -> {
                    Registration<?> registration = registry.register(name, type);
                    if (!components.contains(type)) {
                        registration.passive();
                    }
                });
    }

    /** Collects a protocol. For one thread at a time. */
    public static final class Builder {
        private final String game;
        private final String version;
        private final Map<Class<?>, String> names = new LinkedHashMap<>();
        private final Set<Class<?>> components = new LinkedHashSet<>();
        private final Set<Class<?>> messages = new LinkedHashSet<>();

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
            return name(name, type).components(type);
        }

        /** Adds a kind of message, which either side may send. It is usually a record. */
        public Builder message(String name, Class<?> type) {
            name(name, type).messages.add(type);
            return this;
        }

        /** Returns the protocol so far. */
        public NetProtocol build() {
            return new NetProtocol(this);
        }

        private Builder name(String name, Class<?> type) {
            if (!name.equals(names.get(type))
                    && (names.containsKey(type) || names.containsValue(name))) {
                throw new IllegalArgumentException(
                        "The protocol has \"%s\" or %s already".formatted(name, type.getName()));
            }
            names.put(type, name);
            return this;
        }
    }
}
