package org.ragnavoxel.ecs.internal.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/** A world's archetypes in the order they first appeared, and the remembered ways between them. */
public final class Archetypes {
    private final List<Archetype> all = new ArrayList<>();
    private final Map<Set<ComponentType>, Archetype> bySet = new HashMap<>();
    private final Map<Class<?>, ChangeWatch> changes = new HashMap<>();
    private final Prefix noComponents = new Prefix();

    public int count() {
        return all.size();
    }

    public Archetype get(int number) {
        return all.get(number);
    }

    ChangeWatch changesOf(Class<?> type) {
        return changes.computeIfAbsent(type, _ -> new ChangeWatch());
    }

    Recipe recipe(Object[] components) {
        Prefix prefix = noComponents;
        for (Object component : components) {
            prefix = prefix.then(ComponentType.keyOf(component));
        }
        if (prefix.recipe == null) {
            prefix.recipe =
                    newRecipe(
                            Arrays.stream(components)
                                    .map(ComponentType::keyOf)
                                    .toArray(Class<?>[]::new));
        }
        return prefix.recipe;
    }

    /** The way to the archetype that also has a component which this one lacks. */
    public Transition adding(Archetype source, Class<?> type) {
        Transition known = source.additions.get(type);
        return known != null ? known : newAddition(source, type);
    }

    public Transition removing(Archetype source, Slot slot) {
        return slot.removal != null ? slot.removal : newRemoval(source, slot);
    }

    private Transition newAddition(Archetype source, Class<?> type) {
        List<ComponentType> components = new ArrayList<>(source.components());
        components.add(ComponentType.of(type));
        Archetype target = of(components);
        Transition transition = new Transition(source, target, target.slot(type));
        source.additions = source.additions.with(type, transition);
        return transition;
    }

    private Transition newRemoval(Archetype source, Slot slot) {
        List<ComponentType> components = new ArrayList<>(source.components());
        components.remove(slot.index);
        slot.removal = new Transition(source, of(components), null);
        return slot.removal;
    }

    private Recipe newRecipe(Class<?>[] types) {
        List<ComponentType> components = new ArrayList<>();
        for (Class<?> type : types) {
            ComponentType component = ComponentType.of(type);
            if (components.contains(component)) {
                throw new IllegalArgumentException(
                        "An entity has one of each component, but "
                                + type.getName()
                                + " is given twice");
            }
            components.add(component);
        }
        Archetype archetype = of(components);
        return new Recipe(
                archetype, Arrays.stream(types).map(archetype::slot).toArray(Slot[]::new));
    }

    private Archetype of(List<ComponentType> components) {
        return bySet.computeIfAbsent(
                Set.copyOf(components),
                _ -> {
                    Archetype archetype = new Archetype(components, this::changesOf);
                    all.add(archetype);
                    return archetype;
                });
    }

    /** The classes of the first few arguments of {@code create}, as a node in a tree of them. */
    private static final class Prefix {
        @Nullable Recipe recipe;
        private ClassMap<Prefix> longer = ClassMap.empty();

        Prefix then(Class<?> type) {
            Prefix next = longer.get(type);
            if (next == null) {
                next = new Prefix();
                longer = longer.with(type, next);
            }
            return next;
        }
    }
}
