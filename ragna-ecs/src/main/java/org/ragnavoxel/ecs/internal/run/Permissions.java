package org.ragnavoxel.ecs.internal.run;

import org.ragnavoxel.ecs.internal.component.ClassMap;

/** The classes that a system declared, each with whether it may write it. */
public record Permissions(String system, ClassMap<Boolean> writable) {
    boolean mayWrite(Class<?> type) {
        return Boolean.TRUE.equals(writable.get(type));
    }

    void checkRead(Class<?> type) {
        if (writable.get(type) == null) {
            throw undeclared("reads", type);
        }
    }

    void checkWrite(Class<?> type) {
        if (!mayWrite(type)) {
            throw undeclared("writes", type);
        }
    }

    private IllegalStateException undeclared(String verb, Class<?> type) {
        return new IllegalStateException(
                "System \"%s\" %s %s but does not declare that in its Access"
                        .formatted(system, verb, type.getName()));
    }
}
