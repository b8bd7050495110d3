package org.ragnavoxel.ecs;

import java.util.function.Supplier;
import org.ragnavoxel.ecs.internal.bulk.Selection;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;

/**
 * One field of a split component, which names a column of a {@link ChunkView}. Immutable and good
 * in any world: keep it in a constant. Its name and type are checked when it is made.
 *
 * @param <C> the class of its columns
 */
public final class Field<C extends Column> extends Fields<C> {
    final Supplier<C> newColumn;

    private Field(Class<?> component, String name, PrimitiveType type, Supplier<C> newColumn) {
        super(new Selection(component, type, name));
        this.newColumn = newColumn;
    }

    /**
     * {@return a {@code float} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<FloatColumn> ofFloat(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.FLOAT, FloatColumn::new);
    }

    /**
     * {@return a {@code double} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<DoubleColumn> ofDouble(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.DOUBLE, DoubleColumn::new);
    }

    /**
     * {@return an {@code int} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<IntColumn> ofInt(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.INT, IntColumn::new);
    }

    /**
     * {@return a {@code long} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<LongColumn> ofLong(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.LONG, LongColumn::new);
    }

    /**
     * {@return a {@code short} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<ShortColumn> ofShort(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.SHORT, ShortColumn::new);
    }

    /**
     * {@return a {@code byte} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<ByteColumn> ofByte(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.BYTE, ByteColumn::new);
    }

    /**
     * {@return a {@code char} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<CharColumn> ofChar(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.CHAR, CharColumn::new);
    }

    /**
     * {@return a {@code boolean} field}
     *
     * @param component a split component
     * @param name the field's name
     */
    public static Field<BooleanColumn> ofBoolean(Class<?> component, String name) {
        return new Field<>(component, name, PrimitiveType.BOOLEAN, BooleanColumn::new);
    }
}
