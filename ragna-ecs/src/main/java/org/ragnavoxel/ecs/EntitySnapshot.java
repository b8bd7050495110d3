package org.ragnavoxel.ecs;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.entity.Hierarchy;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Slot;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * Some of a world's entities as they were at one moment. Taking it copies whole columns, and the
 * components are put together only when they are asked for, which any thread may do, also after the
 * world has closed. See {@code World.snapshot}.
 */
public final class EntitySnapshot {
    private static final long NO_PARENT = Entity.NONE.bits();

    private final List<Rows> chunks = new ArrayList<>();

    /** The descendants whose own components would not have chosen them. */
    private final List<EntityState> descendants = new ArrayList<>();

    /** Every entity whose parent is here too, with siblings in their order. */
    private final List<Entity> children = new ArrayList<>();

    /** Whether an archetype's entities are chosen, and which of their components are kept. */
    private record Choice(boolean chosen, List<Slot> slots, List<UnaryOperator<Object>> copiers) {}

    /** A copy of a chunk, with an array of objects for each unsplit component that is kept. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Rows(
            List<Slot> slots,
            long[] handles,
            long[] parents,
            byte[] columns,
            List<@Nullable Object[]> objects) {}

    EntitySnapshot(
            Storage storage,
            Hierarchy hierarchy,
            Predicate<Class<?>> chooses,
            Function<Class<?>, @Nullable UnaryOperator<Object>> copiers) {
        Map<Archetype, Choice> choices = new HashMap<>();
        for (int i = 0; i < storage.archetypes.count(); i++) {
            Archetype archetype = storage.archetypes.get(i);
            if (archetype.visibleRows() > 0) {
                choices.put(archetype, choose(archetype, chooses, copiers));
            }
        }
        for (int i = 0; i < storage.archetypes.count(); i++) {
            Archetype archetype = storage.archetypes.get(i);
            Choice choice = choices.get(archetype);
            int count = Math.ceilDiv(archetype.visibleRows(), archetype.capacity);
            for (int number = 0; choice != null && choice.chosen && number < count; number++) {
                int size =
                        Math.min(
                                archetype.capacity,
                                archetype.visibleRows() - number * archetype.capacity);
                Rows rows =
                        copy(archetype.chunk(number), size, choice, storage.entities, hierarchy);
                chunks.add(rows);
                for (int row = 0; hierarchy.any() && row < rows.handles.length; row++) {
                    copyDescendants((int) rows.handles[row], storage, hierarchy, choices);
                }
            }
        }
    }

    /**
     * {@return the entities in a new list, each followed by its descendants} The parent of the
     * first of a tree, if it has one, is no part of the snapshot.
     */
    public List<EntityState> states() {
        return states(
                refusal -> {
                    throw refusal;
                });
    }

    /**
     * {@return the same, without any component whose constructor refuses what a column holds}
     *
     * @param onRefusal takes what each such constructor threw
     */
    public List<EntityState> states(Consumer<RuntimeException> onRefusal) {
        List<EntityState> all = new ArrayList<>();
        List<Object> components = new ArrayList<>();
        for (Rows rows : chunks) {
            MemorySegment columns = MemorySegment.ofArray(rows.columns);
            for (int row = 0; row < rows.handles.length; row++) {
                components.clear();
                int unsplit = 0;
                for (Slot slot : rows.slots) {
                    try {
                        components.add(
                                slot.component.split()
                                        ? slot.readCopy(columns, row)
                                        : Objects.requireNonNull(rows.objects.get(unsplit++)[row]));
                    } catch (RuntimeException refusal) {
                        onRefusal.accept(refusal);
                    }
                }
                all.add(state(rows.handles[row], rows.parents[row], components));
            }
        }
        all.addAll(descendants);
        return children.isEmpty() ? all : inTreeOrder(all);
    }

    private List<EntityState> inTreeOrder(List<EntityState> states) {
        Map<Entity, EntityState> roots = new LinkedHashMap<>();
        states.forEach(state -> roots.put(state.entity(), state));
        Map<Entity, List<EntityState>> byParent = new HashMap<>();
        for (Entity child : children) {
            EntityState state = Objects.requireNonNull(roots.remove(child));
            byParent.computeIfAbsent(state.parent(), _ -> new ArrayList<>()).add(state);
        }
        List<EntityState> ordered = new ArrayList<>(states.size());
        var open = new ArrayDeque<>(roots.values());
        while (!open.isEmpty()) {
            EntityState next = open.pop();
            ordered.add(next);
            byParent.getOrDefault(next.entity(), List.of()).reversed().forEach(open::push);
        }
        return ordered;
    }

    private static Choice choose(
            Archetype archetype,
            Predicate<Class<?>> chooses,
            Function<Class<?>, @Nullable UnaryOperator<Object>> copiers) {
        boolean chosen = false;
        List<Slot> slots = new ArrayList<>();
        List<UnaryOperator<Object>> found = new ArrayList<>();
        for (Slot slot : archetype.slots) {
            chosen |= chooses.test(slot.component.type);
            UnaryOperator<Object> copier = copiers.apply(slot.component.type);
            if (copier != null) {
                slots.add(slot);
                found.add(copier);
            }
        }
        return new Choice(chosen, slots, found);
    }

    private static Rows copy(
            ArchetypeChunk chunk,
            int count,
            Choice choice,
            EntityTable table,
            Hierarchy hierarchy) {
        long[] handles = new long[count];
        long[] parents = new long[count];
        for (int row = 0; row < count; row++) {
            int index = chunk.entityAt(row);
            int parent = hierarchy.parent(index);
            handles[row] = table.handleOf(index);
            parents[row] = parent == Hierarchy.NONE ? NO_PARENT : table.handleOf(parent);
        }
        List<@Nullable Object[]> objects = new ArrayList<>();
        for (int i = 0; i < choice.slots.size(); i++) {
            Slot slot = choice.slots.get(i);
            if (!slot.component.split()) {
                UnaryOperator<Object> copier = choice.copiers.get(i);
                @Nullable Object[] copies = Arrays.copyOf(chunk.objects(slot.first), count);
                for (int row = 0; row < count; row++) {
                    copies[row] = copier.apply(Objects.requireNonNull(copies[row]));
                }
                objects.add(copies);
            }
        }
        return new Rows(choice.slots, handles, parents, chunk.memory.toArray(JAVA_BYTE), objects);
    }

    private void copyDescendants(
            int root, Storage storage, Hierarchy hierarchy, Map<Archetype, Choice> choices) {
        EntityTable table = storage.entities;
        for (int index = hierarchy.firstChild(root); index != Hierarchy.NONE; ) {
            children.add(Entity.ofBits(table.handleOf(index)));
            int location = table.locationOf(index);
            ArchetypeChunk chunk = storage.chunk(location);
            Choice choice = Objects.requireNonNull(choices.get(chunk.archetype));
            if (choice.chosen) {
                index = hierarchy.skip(index, root);
                continue;
            }
            Object[] components = new Object[choice.slots.size()];
            for (int i = 0; i < components.length; i++) {
                Slot slot = choice.slots.get(i);
                Object value = slot.read(chunk, EntityTable.rowOf(location));
                components[i] = slot.component.split() ? value : choice.copiers.get(i).apply(value);
            }
            long parent = table.handleOf(hierarchy.parent(index));
            descendants.add(state(table.handleOf(index), parent, List.of(components)));
            index = hierarchy.next(index, root);
        }
    }

    private static EntityState state(long handle, long parent, List<Object> components) {
        return new EntityState(
                Entity.ofBits(handle),
                parent == NO_PARENT ? null : Entity.ofBits(parent),
                components);
    }
}
