package org.ragnavoxel.ecs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.run.Permissions;

/**
 * The components and resources that a system reads and writes, which lets a {@link Scheduler} run
 * it beside systems that it cannot disturb. Writing includes reading. Immutable.
 *
 * <p>Touching anything else through the world throws. The world cannot see inside objects, so it is
 * the system's own duty not to mutate an unsplit component or a resource that it only reads, nor
 * any state that it shares with other systems outside the world.
 */
public final class Access {
    private static final Access NONE = new Access(Map.of());

    /** Each class, and whether it is written. */
    private final Map<Class<?>, Boolean> declared;

    private Access(Map<Class<?>, Boolean> declared) {
        this.declared = declared;
    }

    /**
     * {@return access to read some classes}
     *
     * @param types components and resources
     */
    public static Access reads(Class<?>... types) {
        return NONE.andReads(types);
    }

    /**
     * {@return access to write some classes}
     *
     * @param types components and resources
     */
    public static Access writes(Class<?>... types) {
        return NONE.andWrites(types);
    }

    /**
     * {@return this access, and reading some more}
     *
     * @param types components and resources
     */
    public Access andReads(Class<?>... types) {
        return and(types, false);
    }

    /**
     * {@return this access, and writing some more}
     *
     * @param types components and resources
     */
    public Access andWrites(Class<?>... types) {
        return and(types, true);
    }

    boolean conflictsWith(Access other) {
        return declared.entrySet().stream()
                .anyMatch(
                        mine -> {
                            Boolean theirs = other.declared.get(mine.getKey());
                            return theirs != null && (theirs || mine.getValue());
                        });
    }

    Permissions permissions(String system) {
        ClassMap<Boolean> writable = ClassMap.empty();
        for (var entry : declared.entrySet()) {
            writable = writable.with(entry.getKey(), entry.getValue());
        }
        return new Permissions(system, writable);
    }

    private Access and(Class<?>[] types, boolean written) {
        Map<Class<?>, Boolean> more = new HashMap<>(declared);
        List.of(types).forEach(type -> more.merge(type, written, Boolean::logicalOr));
        return new Access(Map.copyOf(more));
    }
}
