package org.ragnavoxel.ecs.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.Archetypes;

/**
 * What a query asks for, and the archetypes known to match. A world's shapes form a tree by their
 * clauses, so building the same query every frame only walks down it.
 */
public final class QueryShape {
    /** What a clause says about its component. */
    public enum Role {
        REQUIRED,
        OPTIONAL,
        WITH,
        WITHOUT,
        CHANGED,
        READ_ONLY;

        /** Whether the callback of a loop by entity receives the component. */
        boolean passed() {
            return this == REQUIRED || this == OPTIONAL;
        }

        boolean demanded() {
            return this == REQUIRED || this == WITH || this == CHANGED;
        }
    }

    record Clause(Role role, ComponentType component) {}

    final List<Clause> clauses;

    /** The components whose changes it asks for. */
    final List<Class<?>> watched;

    private final boolean watchesChanges;
    private final Map<Role, ClassMap<QueryShape>> longer = new EnumMap<>(Role.class);
    private Match[] matches = new Match[0];
    private int examined;

    /** Makes the root, which has no clauses. */
    public QueryShape() {
        this(List.of());
    }

    private QueryShape(List<Clause> clauses) {
        this.clauses = clauses;
        watched =
                clauses.stream()
                        .filter(clause -> clause.role == Role.CHANGED)
                        .<Class<?>>map(clause -> clause.component.type)
                        .toList();
        watchesChanges = !watched.isEmpty();
    }

    public boolean watchesChanges() {
        return watchesChanges;
    }

    public QueryShape then(Role role, Class<?> type) {
        ClassMap<QueryShape> siblings = longer.get(role);
        QueryShape known = siblings == null ? null : siblings.get(type);
        return known != null ? known : extend(role, type);
    }

    public QueryShape then(Role role, Class<?>[] types) {
        QueryShape shape = this;
        for (Class<?> type : types) {
            shape = shape.then(role, type);
        }
        return shape;
    }

    private boolean matches(Archetype archetype) {
        for (Clause clause : clauses) {
            boolean present = archetype.slot(clause.component.type) != null;
            if (present ? clause.role == Role.WITHOUT : clause.role.demanded()) {
                return false;
            }
        }
        return true;
    }

    /** The matching archetypes. In a parallel section the caller has locked the storage. */
    Match[] refresh(Archetypes archetypes) {
        for (; examined < archetypes.count(); examined++) {
            Archetype archetype = archetypes.get(examined);
            if (matches(archetype)) {
                matches = Arrays.copyOf(matches, matches.length + 1);
                matches[matches.length - 1] = new Match(clauses, archetype);
            }
        }
        return matches;
    }

    private synchronized QueryShape extend(Role role, Class<?> type) {
        Objects.requireNonNull(type, "type");
        ClassMap<QueryShape> siblings = longer.getOrDefault(role, ClassMap.empty());
        QueryShape shape = siblings.get(type);
        if (shape == null) {
            check(role, type);
            List<Clause> more = new ArrayList<>(clauses);
            more.add(new Clause(role, ComponentType.of(type)));
            shape = new QueryShape(List.copyOf(more));
            longer.put(role, siblings.with(type, shape));
        }
        return shape;
    }

    private void check(Role role, Class<?> type) {
        List<Role> earlier =
                clauses.stream().filter(c -> c.component.type == type).map(Clause::role).toList();
        boolean passed = earlier.stream().anyMatch(Role::passed);
        String problem = null;
        if (role.passed() && passed) {
            problem = "lists %s twice";
        } else if (role == Role.READ_ONLY && !passed) {
            problem = "marks %s as read-only but does not list it";
        } else if (role == Role.WITHOUT
                ? earlier.stream().anyMatch(Role::demanded)
                : role.demanded() && earlier.contains(Role.WITHOUT)) {
            problem = "both needs and excludes %s, so it could never match";
        }
        if (problem != null) {
            throw new IllegalArgumentException("The query " + problem.formatted(type.getName()));
        }
    }
}
