package org.ragnavoxel.ecs.data;

import java.util.Objects;

/**
 * A component as plain data, which can be kept and passed on without its class. Immutable.
 *
 * @param name the name that it is registered under
 * @param version how many {@linkplain Registration#migration migrations} its class had
 * @param fields its values; a component that has no fields of its own, such as an enum, has one
 *     called {@code value}
 */
public record ComponentData(String name, int version, Struct fields) {
    /** Checks the values. */
    public ComponentData {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(fields, "fields");
        if (version < 0) {
            throw new IllegalArgumentException("A version is 0 or more, not " + version);
        }
    }
}
