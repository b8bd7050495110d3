package org.ragnavoxel.ecs.internal.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/** A world's archetypes in the order they first appeared, and the remembered ways between them. */
public final class Archetypes {
    private final List<Archetype> all = new ArrayList<>();
    private final Map<Set<ComponentType>, Archetype> bySet = new HashMap<>();
    private final Map<Class<?>, ChangeWatch> changes = new ConcurrentHashMap<>();

    /** By their hashes, in open addressing, at most a quarter full. */
    private @Nullable Recipe[] recipes = new Recipe[16];

    private int recipeCount;

    public int count() {
        return all.size();
    }

    public Archetype get(int number) {
        return all.get(number);
    }

    ChangeWatch changesOf(Class<?> type) {
        return changes.computeIfAbsent(type, _ -> new ChangeWatch());
    }

    /** Notes that a query looks for changes of a component at a tick. */
    void watch(Class<?> type, long tick) {
        ChangeWatch watch = changesOf(type);
        boolean known = watch.watched();
        watch.lastRead = tick;
        if (!known) {
            all.forEach(Archetype::findWatchedSlots);
        }
    }

    Recipe recipe(Object[] components) {
        int hash = Recipe.hash(components);
        for (int place = hash; ; place++) {
            Recipe recipe = recipes[place & (recipes.length - 1)];
            if (recipe == null) {
                return remember(newRecipe(components));
            }
            if (recipe.hash == hash && recipe.takes(components)) {
                return recipe;
            }
        }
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
        List<ComponentType> components = source.components();
        components.add(ComponentType.of(type));
        Archetype target = of(components);
        Transition transition = new Transition(source, target, target.slot(type));
        source.additions = source.additions.with(type, transition);
        return transition;
    }

    private Transition newRemoval(Archetype source, Slot slot) {
        List<ComponentType> components = source.components();
        components.remove(slot.index);
        slot.removal = new Transition(source, of(components), null);
        return slot.removal;
    }

    private Recipe remember(Recipe recipe) {
        if (++recipeCount > recipes.length / 4) {
            @Nullable Recipe[] old = recipes;
            recipes = new Recipe[2 * old.length];
            for (Recipe known : old) {
                if (known != null) {
                    put(known);
                }
            }
        }
        put(recipe);
        return recipe;
    }

    private void put(Recipe recipe) {
        int place = recipe.hash;
        while (recipes[place & (recipes.length - 1)] != null) {
            place++;
        }
        recipes[place & (recipes.length - 1)] = recipe;
    }

    private Recipe newRecipe(Object[] values) {
        Class<?>[] types = Arrays.stream(values).map(ComponentType::keyOf).toArray(Class<?>[]::new);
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
                archetype, values, Arrays.stream(types).map(archetype::slot).toArray(Slot[]::new));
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
