package org.ragnavoxel.ecs.internal.component;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * A field of a split component. The handles take the component as an {@code Object}, so generated
 * code never names a class that it may not see. A record's fields have no setter.
 */
public record Member(
        String name, PrimitiveType primitive, MethodHandle getter, @Nullable MethodHandle setter) {
    /** Returns the field of a component, boxed. */
    Object read(Object component) {
        try {
            return getter.invoke(component);
        } catch (Throwable thrown) {
            throw HotCall.unchecked(thrown);
        }
    }
}
