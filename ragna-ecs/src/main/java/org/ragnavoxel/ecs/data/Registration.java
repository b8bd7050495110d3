package org.ragnavoxel.ecs.data;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/**
 * One class in a {@link ComponentRegistry}. Finish setting it up before any of its data is read or
 * written; any thread may then use it.
 *
 * @param <T> the component
 */
@SuppressWarnings("CanIgnoreReturnValueSuggester")
public final class Registration<T> {
    private static final String VALUE = "value";

    final ValueCodec codec;
    private final ComponentRegistry registry;
    private final String name;
    private final Class<T> type;
    private final List<UnaryOperator<Struct>> migrations = new CopyOnWriteArrayList<>();
    private volatile Struct defaults = Struct.EMPTY;
    private volatile boolean passive;

    Registration(ComponentRegistry registry, String name, Class<T> type, ValueCodec codec) {
        this.registry = registry;
        this.name = name;
        this.type = type;
        this.codec = codec;
    }

    /** {@return the name that its data has} */
    public String name() {
        return name;
    }

    /** {@return its class} */
    public Class<T> type() {
        return type;
    }

    /** {@return the version that is written, which is the number of its migrations} */
    public int version() {
        return migrations.size();
    }

    /** {@return whether it is saved only with entities that are saved for another reason} */
    public boolean isPassive() {
        return passive;
    }

    /**
     * Says that having this component does not by itself make an entity one that is saved.
     *
     * @return this
     */
    public Registration<T> passive() {
        passive = true;
        return this;
    }

    /**
     * Gives the values of fields that stored data lacks, in place of zero, empty and the like.
     *
     * @param example a component that has them; it refers to no entity
     * @return this
     */
    public Registration<T> defaults(T example) {
        defaults = write(example, Conversion.writing(_ -> EntityId.NONE)).fields();
        return this;
    }

    /**
     * Also reads data that was stored under another name.
     *
     * @param oldName that name
     * @return this
     */
    public Registration<T> formerly(String oldName) {
        registry.addName(oldName, this);
        return this;
    }

    /**
     * Adds a step that takes older data to the next version, and raises the version by one.
     *
     * @param fromVersion the version of the data that it takes: 0 for the first step, and so on
     * @param step gives the fields of the next version
     * @return this
     */
    public synchronized Registration<T> migration(int fromVersion, UnaryOperator<Struct> step) {
        if (fromVersion != version()) {
            throw new IllegalArgumentException(
                    "The next migration of \"%s\" is from version %s, not %s"
                            .formatted(name, version(), fromVersion));
        }
        migrations.add(Objects.requireNonNull(step, "step"));
        return this;
    }

    @Override
    public String toString() {
        return name + " (" + type.getName() + ")";
    }

    ComponentData write(Object component, Conversion conversion) {
        try {
            Object data = codec.write(component, conversion);
            return new ComponentData(
                    name,
                    version(),
                    data instanceof Struct fields ? fields : Struct.EMPTY.with(VALUE, data));
        } catch (RuntimeException failure) {
            throw new EntityDataException("Cannot write \"" + name + "\"", failure);
        }
    }

    Object read(ComponentData data, Conversion conversion) {
        try {
            Struct fields = migrate(data);
            boolean wrapped = !codec.ownsFields(fields);
            return codec.readValue(wrapped ? fields.get(VALUE, Object.class) : fields, conversion);
        } catch (RuntimeException failure) {
            throw new EntityDataException("Cannot read \"" + data.name() + "\"", failure);
        }
    }

    private Struct migrate(ComponentData data) {
        if (data.version() > version()) {
            throw new EntityDataException(
                    "It is of version %s, and this game knows up to %s"
                            .formatted(data.version(), version()));
        }
        Struct fields = data.fields();
        for (int from = data.version(); from < version(); from++) {
            fields =
                    Objects.requireNonNull(
                            migrations.get(from).apply(fields), "A migration gave null");
        }
        for (String field : defaults.names()) {
            if (!fields.has(field)) {
                fields = fields.with(field, defaults.get(field));
            }
        }
        return fields;
    }
}
