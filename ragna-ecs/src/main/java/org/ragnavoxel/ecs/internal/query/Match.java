package org.ragnavoxel.ecs.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.query.QueryShape.Clause;
import org.ragnavoxel.ecs.internal.query.QueryShape.Role;
import org.ragnavoxel.ecs.internal.run.Overlap;
import org.ragnavoxel.ecs.internal.run.Plan;
import org.ragnavoxel.ecs.internal.run.Visit;
import org.ragnavoxel.ecs.internal.storage.Archetype;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.Slot;

/** A query applied to one archetype that it matches. */
public final class Match {
    /** Not far beyond this many columns, the JIT gives up inlining the accesses in place. */
    private static final int MAX_COLUMNS_IN_PLACE = 32;

    final Archetype archetype;

    private final Term[] terms;
    private final int[] termArrays;

    /** The slot of each term, or null for an optional one that is absent. */
    private final @Nullable Slot[] slots;

    private final int[] watchedSlots;
    private final int arrays;
    private final boolean suitsInPlace;
    private final List<ClassMap<LoopChoice>> loops =
            new ArrayList<>(Collections.nCopies(Signature.VARIANTS, ClassMap.empty()));

    Match(List<Clause> clauses, Archetype archetype) {
        this.archetype = archetype;
        // No streams here: a query's first run may match hundreds of archetypes.
        List<Term> passed = new ArrayList<>();
        int[] watched = new int[clauses.size()];
        int watchedCount = 0;
        for (Clause clause : clauses) {
            if (clause.role().passed()) {
                passed.add(term(clauses, clause.component(), archetype));
            } else if (clause.role() == Role.CHANGED) {
                watched[watchedCount++] =
                        Objects.requireNonNull(archetype.slot(clause.component().type)).index;
            }
        }
        watchedSlots = Arrays.copyOf(watched, watchedCount);
        terms = passed.toArray(new Term[0]);
        termArrays = new int[terms.length];
        slots = new Slot[terms.length];
        int total = RowLoop.FIRST_TERM;
        for (int i = 0; i < terms.length; i++) {
            termArrays[i] = terms[i].arrays();
            slots[i] = archetype.slot(terms[i].component().type);
            total += termArrays[i];
        }
        arrays = total;
        suitsInPlace = arrays - RowLoop.FIRST_TERM <= MAX_COLUMNS_IN_PLACE;
    }

    private static Term term(List<Clause> clauses, ComponentType component, Archetype archetype) {
        return new Term(
                component,
                archetype.slot(component.type) != null,
                component.mutable && !clauses.contains(new Clause(Role.READ_ONLY, component)));
    }

    /** Adds a chunk's first rows to a plan, if they pass the filter of changes after a tick. */
    void plan(Plan plan, ArchetypeChunk chunk, int rows, int match, long seen) {
        if (seen == Walk.Bookmark.NEVER) {
            plan.add(chunk, rows, match);
        } else {
            plan.addChanged(chunk, rows, match, watchedSlots, seen);
        }
    }

    /** Sets the bits of the columns that its terms lie in. */
    void noteColumns(BitSet columns) {
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot != null && slot.component.split()) {
                columns.set(slot.first, slot.first + termArrays[i]);
            }
        }
    }

    /** Calls the callback for each selected row of the visit's chunk. */
    public void runRows(Visit visit, Signature signature, Object callback) {
        LoopChoice choice = choice(signature, callback.getClass(), visit.listed.size > 0);
        if (!mayWorkInPlace(visit, signature)) {
            run(visit, signature, callback, choice.mirrored, false);
        } else if (choice.inPlaceWon() && choice.inPlace != null) {
            run(visit, signature, callback, choice.inPlace, true);
        } else if (visit.rows() == archetype.capacity && choice.isTimed()) {
            runTimed(visit, signature, callback, choice);
        } else {
            run(visit, signature, callback, choice.mirrored, false);
            // Mirrors left behind would keep the loops that are fused with it from their trials.
            visit.dropMirrors();
        }
    }

    /** A write that is watched or forbidden is found by comparing a mirror with the chunk. */
    private boolean mayWorkInPlace(Visit visit, Signature signature) {
        if (!suitsInPlace || visit.listed.size > 0 || !visit.mayWorkInPlace()) {
            return false;
        }
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot != null
                    && slot.component.split()
                    && (terms[i].mutated() || (i == 0 && signature.updates()))
                    && (slot.changes.watched()
                            || !visit.context.mayWrite(visit.chunk(), slot.component.type))) {
                return false;
            }
        }
        return true;
    }

    private void runTimed(Visit visit, Signature signature, Object callback, LoopChoice choice) {
        RowLoop trial = choice.isTrial() ? inPlace(choice, signature, callback.getClass()) : null;
        long start = System.nanoTime();
        run(visit, signature, callback, trial == null ? choice.mirrored : trial, trial != null);
        visit.dropMirrors();
        choice.noteTime(trial != null, System.nanoTime() - start);
    }

    private @Nullable RowLoop inPlace(LoopChoice choice, Signature signature, Class<?> callback) {
        if (choice.inPlace == null) {
            List<Integer> offsets = new ArrayList<>();
            for (int i = 0; i < slots.length; i++) {
                Slot slot = slots[i];
                for (int field = 0; slot != null && field < termArrays[i]; field++) {
                    offsets.add(
                            slot.component.split()
                                    ? archetype.columnOffsets[slot.first + field]
                                    : 0);
                }
            }
            choice.inPlace =
                    RowLoop.inPlace(
                            callback, new RowLoop.Key(signature, List.of(terms), false, offsets));
            if (choice.inPlace == null) {
                choice.giveUp();
            }
        }
        return choice.inPlace;
    }

    private void run(
            Visit visit, Signature signature, Object callback, RowLoop loop, boolean inPlace) {
        Object[] arguments = visit.arguments(arrays);
        int listed = visit.listed.size;
        if (listed > 0) {
            visit.mirrorListedOnly();
            pass(arguments, RowLoop.LIST, visit.listed.rows);
        }
        if (signature.entity() != null) {
            if (!inPlace) {
                pass(arguments, RowLoop.INDICES, visit.mirrorEntities());
            }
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
                for (int field = 0; !inPlace && field < termArrays[i]; field++) {
                    pass(arguments, next + field, visit.mirror(slot, field, replaced || mutated));
                }
                next += termArrays[i];
            } else {
                pass(arguments, next++, visit.chunk().objects(slot.first));
            }
        }
        markUnmirrored(visit, signature, false);
        long tick = visit.storage().tick();
        Overlap overlap = visit.overlap;
        overlap.storedSlots = stored;
        visit.inPlace = inPlace;
        try {
            loop.run(
                    callback,
                    arguments,
                    listed > 0 ? listed : visit.rows(),
                    overlap,
                    visit.chunk());
        } finally {
            visit.inPlace = false;
            overlap.storedSlots = 0;
            if (overlap.happened) {
                overlap.clear();
            }
            if (visit.storage().tick() != tick) {
                // A nested query has looked for changes, and the loop went on writing after it.
                markUnmirrored(visit, signature, inPlace);
            }
        }
    }

    /** Without a mirror there is no telling what changed, so all that may be written counts. */
    private void markUnmirrored(Visit visit, Signature signature, boolean inPlace) {
        for (int i = 0; i < slots.length; i++) {
            Slot slot = slots[i];
            if (slot != null
                    && (inPlace || !slot.component.split())
                    && ((i == 0 && signature.updates())
                            || (terms[i].mutated()
                                    && visit.context.mayWrite(
                                            visit.chunk(), slot.component.type)))) {
                visit.markSelected(slot);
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

    private LoopChoice choice(Signature signature, Class<?> callback, boolean listed) {
        ClassMap<LoopChoice> known = loops.get(signature.variant(listed));
        LoopChoice choice = known.get(callback);
        if (choice == null) {
            choice =
                    new LoopChoice(
                            RowLoop.of(
                                    callback,
                                    new RowLoop.Key(signature, List.of(terms), listed, null)));
            // A race loses an entry at worst, which the next call puts back.
            loops.set(signature.variant(listed), known.with(callback, choice));
        }
        return choice;
    }
}
