package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.UndoAction;

/** The damage that waits for a search, oldest first. An undo withdraws it or puts it back. */
final class DamageQueue {
    /** Past this length, an update waits until the workers have caught up. */
    private static final int MOST_WAITING = 4096;

    /** An edit is compared with this many of the newest entries, to be searched with one. */
    private static final int NEWEST_COMPARED = 64;

    /** Damage in another place passes at most this many entries. */
    private static final int MOST_PASSED = 256;

    /** Whether edits are searched for what they cut off. */
    boolean fracturing;

    private final AttachedTerrain terrain;
    private final Deque<PendingDamage> waiting = new ArrayDeque<>();
    private @Nullable Author firstAuthor;
    private boolean severalAuthors;
    private long deliberateEdits;
    private long undos;

    DamageQueue(AttachedTerrain terrain) {
        this.terrain = terrain;
    }

    /** Asking for damage opens an undo step, which its edits then join. */
    void add(PendingDamage damage) {
        damage.editsBefore = deliberateEdits;
        damage.undosBefore = undos;
        if (damage.followsFromMotion()) {
            addLast(damage);
            return;
        }
        terrain.voxels.addUndoAction(
                Cause.of(damage.cause().name()),
                damage.author,
                new UndoAction() {
                    @Override
                    public void undo() {
                        damage.cancelled = true;
                    }

                    @Override
                    public void redo() {
                        damage.cancelled = false;
                        addLast(damage);
                    }
                });
        addLast(damage);
    }

    /**
     * A lone author's undo goes back to a state that has been searched, in which what was built in
     * the air must stay there. Among several authors' edits it makes a state that never was.
     */
    void addEdit(ChangeSet changes) {
        Author author = changes.author();
        firstAuthor = firstAuthor == null ? author : firstAuthor;
        severalAuthors |= !author.equals(firstAuthor);
        deliberateEdits += changes.cause().isConsequence() ? 0 : 1;
        boolean isUndo = changes.cause().equals(Cause.UNDO);
        undos += isUndo ? 1 : 0;
        if (!weakens(changes) || DestructionCauses.contains(changes.cause())) {
            return;
        }
        boolean withGains = severalAuthors && (isUndo || changes.cause().equals(Cause.REDO));
        for (ChunkChange chunk : changes.chunks()) {
            if (!absorb(chunk, author, withGains)) {
                var damage = new EditDamage(chunk, author, withGains, terrain.materials);
                damage.editsBefore = deliberateEdits;
                if (!damage.isEmpty()) {
                    addLast(damage);
                }
            }
        }
    }

    /** Takes a block as it was before damage that a save has kept. */
    void addSaved(Author author, VoxelVolume before) {
        if (!(waiting.peekLast() instanceof EditDamage last && last.absorb(before, author))) {
            var damage = new EditDamage(before, author, terrain.materials);
            damage.editsBefore = deliberateEdits;
            addLast(damage);
        }
    }

    Stream<PendingDamage> stream() {
        return waiting.stream();
    }

    /** Returns whether anything may fall because of a change that has been added. */
    boolean weakens(ChangeSet changes) {
        Cause cause = changes.cause();
        return fracturing
                && !cause.isFlow()
                && !cause.equals(DestructionCauses.MERGE)
                && (severalAuthors || !cause.equals(Cause.UNDO));
    }

    long undos() {
        return undos;
    }

    /**
     * Returns what goes into the undo history with the result of a search. That may land in a later
     * step than the damage, which must then be searched again when that step is undone.
     */
    UndoAction resolutionOf(PendingDamage damage) {
        return new UndoAction() {
            @Override
            public void undo() {
                if (damage.followsFromMotion()) {
                    damage.withdraw();
                } else {
                    damage.resolved = false;
                    addLast(damage);
                }
            }

            @Override
            public void redo() {
                damage.resolved = true;
            }

            @Override
            public long bytes() {
                return damage.bytes();
            }
        };
    }

    /** Returns whether an edit that may be in a later undo step has come after some damage. */
    boolean wasFollowed(PendingDamage damage) {
        return !damage.followsFromMotion() && damage.editsBefore != deliberateEdits;
    }

    void addFirst(PendingDamage damage) {
        if (!damage.queued) {
            damage.queued = true;
            waiting.addFirst(damage);
        }
    }

    /**
     * Takes the oldest damage that still needs a search, and can meet neither older damage nor a
     * search that is under way.
     *
     * @param searched tells whether such a search reaches some voxels
     */
    @Nullable PendingDamage poll(Predicate<Box> searched) {
        List<Box> passed = new ArrayList<>();
        for (var each = waiting.iterator(); each.hasNext() && passed.size() < MOST_PASSED; ) {
            PendingDamage next = each.next();
            if (next.followsFromMotion() && next.undosBefore != undos && !next.cancelled) {
                next.withdraw();
            }
            Box reach = next.reach();
            if (next.needsSearch() && (searched.test(reach) || overlapsAny(reach, passed))) {
                passed.add(reach);
                continue;
            }
            each.remove();
            next.queued = false;
            if (next.needsSearch()) {
                return next;
            }
        }
        return null;
    }

    /** Returns whether the search for any damage that waits can reach some voxels. */
    boolean reaches(Box voxels) {
        return waiting.stream().anyMatch(damage -> damage.reach().overlaps(voxels));
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    int size() {
        return waiting.size();
    }

    /** In a longer queue, damage in other places can no longer pass. */
    boolean isOverloadedFor(Author author) {
        return waiting.size() >= MOST_PASSED
                && waiting.stream().anyMatch(damage -> damage.author.equals(author));
    }

    boolean isOverfull() {
        return waiting.size() > MOST_WAITING;
    }

    private static boolean overlapsAny(Box box, List<Box> others) {
        for (Box other : others) {
            if (box.overlaps(other)) {
                return true;
            }
        }
        return false;
    }

    private void addLast(PendingDamage damage) {
        if (!damage.queued) {
            damage.queued = true;
            waiting.addLast(damage);
        }
    }

    private boolean absorb(ChunkChange chunk, Author author, boolean withGains) {
        var newestFirst = waiting.descendingIterator();
        for (int i = 0; i < NEWEST_COMPARED && newestFirst.hasNext(); i++) {
            if (newestFirst.next() instanceof EditDamage edits
                    && edits.absorb(chunk, author, withGains)) {
                return true;
            }
        }
        return false;
    }
}
