package org.ragnavoxel.ecs.internal.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/** A world's archetypes in the order they first appeared, and the remembered ways between them. */
public final class Archetypes {
    private final List<Archetype> all = new ArrayList<>();
    private final Map<Set<ComponentType>, Archetype> bySet = new HashMap<>();
    private final Map<Class<?>, ChangeWatch> changes = new HashMap<>();
    private final Recipe noComponents = new Recipe();
    private Recipe lastRecipe = noComponents;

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
        if (!lastRecipe.fits(components)) {
            lastRecipe = findRecipe(components);
        }
        return lastRecipe;
    }

    private Recipe findRecipe(Object[] components) {
        Recipe recipe = noComponents;
        for (Object component : components) {
            recipe = recipe.then(ComponentType.keyOf(component));
        }
        if (recipe.archetype == null) {
            resolve(
                    recipe,
                    Arrays.stream(components).map(ComponentType::keyOf).toArray(Class<?>[]::new));
        }
        return recipe;
    }

    Transition adding(Archetype source, Class<?> type) {
        Transition known = source.additions.get(type);
        return known != null ? known : newAddition(source, type);
    }

    Transition removing(Archetype source, Slot slot) {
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

    private void resolve(Recipe recipe, Class<?>[] types) {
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
        recipe.slots = Arrays.stream(types).map(archetype::slot).toArray(Slot[]::new);
        recipe.archetype = archetype;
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
}
