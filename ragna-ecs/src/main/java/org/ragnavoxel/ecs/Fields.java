package org.ragnavoxel.ecs;

import org.ragnavoxel.ecs.internal.bulk.Selection;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;

/**
 * Fields of one split component, for the bulk operations of a {@link ChunkView}. Immutable and good
 * in any world: keep it in a constant.
 *
 * @param <C> the class of their columns
 */
public sealed class Fields<C extends Column> permits Field {
    final Selection selection;

    Fields(Selection selection) {
        this.selection = selection;
    }

    /**
     * {@return float fields of a component}
     *
     * @param component a split component
     * @param names the fields; none means all, in the order declared
     */
    public static Fields<FloatColumn> ofFloats(Class<?> component, String... names) {
        return new Fields<>(new Selection(component, PrimitiveType.FLOAT, names));
    }

    /**
     * {@return double fields of a component}
     *
     * @param component a split component
     * @param names the fields; none means all, in the order declared
     */
    public static Fields<DoubleColumn> ofDoubles(Class<?> component, String... names) {
        return new Fields<>(new Selection(component, PrimitiveType.DOUBLE, names));
    }

    @Override
    public final String toString() {
        return selection.toString();
    }
}
