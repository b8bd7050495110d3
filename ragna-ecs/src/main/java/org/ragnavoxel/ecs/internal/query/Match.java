package org.ragnavoxel.ecs.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.query.QueryShape.Clause;
import org.ragnavoxel.ecs.internal.query.QueryShape.Role;
import org.ragnavoxel.ecs.internal.run.Overlap;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Slot;

/** A query applied to one archetype that it matches. */
public final class Match {
    final Archetype archetype;

    private final Term[] terms;
    private final int[] termArrays;

    /** The slot of each term, or null for an optional one that is absent. */
    private final @Nullable Slot[] slots;

    private final int[] watchedSlots;
    private final int arrays;
    private final List<ClassMap<RowLoop>> loops =
            new ArrayList<>(Collections.nCopies(Signature.VARIANTS, ClassMap.empty()));

    Match(List<Clause> clauses, Archetype archetype) {
        this.archetype = archetype;
        terms =
                clauses.stream()
                        .filter(clause -> clause.role().passed())
                        .map(clause -> term(clauses, clause.component(), archetype))
                        .toArray(Term[]::new);
        termArrays = Arrays.stream(terms).mapToInt(Term::arrays).toArray();
        slots =
                Arrays.stream(terms)
                        .map(t -> archetype.slot(t.component().type))
                        .toArray(Slot[]::new);
        watchedSlots =
                clauses.stream()
                        .filter(clause -> clause.role() == Role.CHANGED)
                        .map(clause -> archetype.slot(clause.component().type))
                        .mapToInt(slot -> Objects.requireNonNull(slot).index)
                        .toArray();
        arrays = RowLoop.FIRST_TERM + Arrays.stream(termArrays).sum();
    }

    private static Term term(List<Clause> clauses, ComponentType component, Archetype archetype) {
        return new Term(
                component,
                archetype.slot(component.type) != null,
                component.mutable && !clauses.contains(new Clause(Role.READ_ONLY, component)));
    }

    boolean changedSince(ArchetypeChunk chunk, long tick) {
        for (int slot : watchedSlots) {
            if (chunk.versions[slot] > tick) {
                return true;
            }
        }
        return watchedSlots.length == 0;
    }

    /** Calls the callback for each row of the visit's chunk. */
    public void runRows(Visit visit, Signature signature, Object callback) {
        Object[] arguments = visit.arguments(arrays);
        if (signature.entity() != null) {
            pass(arguments, RowLoop.INDICES, visit.mirrorEntities());
            pass(arguments, RowLoop.ENTITY_TABLE, visit.storage().entities.entries());
        }
        int next = RowLoop.FIRST_TERM;
        long stored = 0;
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot == null) {
                continue;
            }
            boolean replaced = i == 0 && signature.updates();
            boolean mutated = terms[i].mutated();
            ComponentType component = slot.component;
            if (replaced || (mutated && component.split())) {
                stored |= 1L << slot.index;
            }
            if (component.split()) {
                for (int field = 0; field < termArrays[i]; field++) {
                    pass(arguments, next++, visit.mirror(slot, field, replaced || mutated));
                }
            } else {
                // There is no telling afterwards whether an object changed.
                if (replaced
                        || (mutated && visit.context.mayWrite(visit.chunk(), component.type))) {
                    visit.markWritten(slot);
                }
                pass(arguments, next++, visit.chunk().objects(slot.first));
            }
        }
        Overlap overlap = visit.overlap;
        overlap.storedSlots = stored;
        try {
            loop(signature, callback.getClass()).run(callback, arguments, visit.rows(), overlap);
        } finally {
            overlap.storedSlots = 0;
            if (overlap.happened) {
                overlap.clear();
            }
        }
    }

    /** Most arguments stay the same from chunk to chunk, and storing a reference is not free. */
    @SuppressWarnings("ReferenceEquality")
    private static void pass(Object[] arguments, int place, Object array) {
        if (arguments[place] != array) {
            arguments[place] = array;
        }
    }

    private RowLoop loop(Signature signature, Class<?> callback) {
        ClassMap<RowLoop> known = loops.get(signature.variant());
        RowLoop loop = known.get(callback);
        if (loop == null) {
            loop = RowLoop.of(callback, signature, List.of(terms));
            // A race loses an entry at worst, which the next call puts back.
            loops.set(signature.variant(), known.with(callback, loop));
        }
        return loop;
    }
}
