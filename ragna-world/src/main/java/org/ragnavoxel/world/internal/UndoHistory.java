package org.ragnavoxel.world.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.UndoAction;

/**
 * What each author can undo and redo. A step keeps only the blocks that its edits changed, so it
 * holds no chunk in memory. Past a number of bytes, whoever has the most loses their oldest step.
 */
final class UndoHistory implements MemoryAccount.User {
    static final int MAX_STEPS = 256;

    private static final long BYTES_A_STEP = 200;

    /** The changes between two checkpoints, or those of one undo or redo. */
    static final class Step {
        /** Oldest first. */
        final List<UndoPart> parts = new ArrayList<>();

        /** How many of its edits wait for workers. */
        int pending;

        private final Track track;

        private long bytes;
        private boolean dropped;

        private Step(Track track) {
            this.track = track;
        }

        boolean isEmpty() {
            return pending == 0 && parts.stream().allMatch(UndoPart::isEmpty);
        }

        boolean touches(ChunkCoord coord) {
            return parts.stream().anyMatch(part -> part.changes.containsKey(coord));
        }
    }

    /** One author's steps. */
    static final class Track {
        private final ArrayDeque<Step> past = new ArrayDeque<>();
        private final ArrayDeque<Step> future = new ArrayDeque<>();

        /** The consequences since an undo. Steps to redo start from the world without them. */
        private @Nullable Step drift;

        private boolean open;
        private boolean cleared;
        private long bytes;

        /** Returns the step that an undo or a redo would take back. */
        @Nullable Step next(boolean undo) {
            for (Step step : (undo ? past : future).reversed()) {
                if (!step.isEmpty()) {
                    return step;
                }
            }
            return null;
        }

        @Nullable Step drift() {
            return drift;
        }
    }

    private final Map<Author, Track> tracks = new LinkedHashMap<>();
    private final long maxBytes;
    private long bytes;

    UndoHistory(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Override
    public long bytes() {
        return bytes + BYTES_A_STEP * tracks.size();
    }

    @Nullable Track of(Author author) {
        return tracks.get(author);
    }

    void checkpoint(Author author) {
        tracks.computeIfAbsent(author, _ -> new Track()).open = false;
    }

    void clear(Author author) {
        Track track = tracks.remove(author);
        if (track != null) {
            track.cleared = true;
            while (dropOldest(track)) {}
        }
    }

    void clear() {
        List.copyOf(tracks.keySet()).forEach(this::clear);
    }

    /** Returns the step that a change joins now, or null if it is not kept. */
    @Nullable Step stepFor(Cause cause, Author author) {
        Track track = tracks.get(author);
        if (track == null) {
            return null;
        }
        if (cause.isConsequence()) {
            return stepForConsequence(track);
        }
        if (!track.open) {
            startStep(track);
        }
        return track.past.peekLast();
    }

    void record(Step step, List<ChunkEdit> edits, @Nullable UndoAction tied) {
        if (tied != null) {
            add(step, newPart(step, true), edits, List.of(new UndoPart.Action(tied)));
        } else if (!edits.isEmpty()) {
            add(step, openPart(step), edits, List.of());
        }
    }

    void record(Step step, UndoAction action) {
        add(step, openPart(step), List.of(), List.of(new UndoPart.Action(action)));
    }

    UndoPart addPart(Step step, boolean tied, List<ChunkEdit> edits) {
        UndoPart part = newPart(step, tied);
        add(step, part, edits, List.of());
        return part;
    }

    /** Forgets the consequences since an undo, which have been taken back. */
    void dropDrift(Track track) {
        if (track.drift != null) {
            drop(track.drift);
            track.drift = null;
        }
    }

    /** Notes that a step is being taken back, and returns the one that will take that back. */
    Step startMove(Step step, boolean undo) {
        Track track = step.track;
        track.open = false;
        ArrayDeque<Step> from = undo ? track.past : track.future;
        while (!from.isEmpty() && from.getLast().isEmpty()) {
            drop(from.removeLast());
        }
        var opposite = newStep(track);
        (undo ? track.future : track.past).addLast(opposite);
        return opposite;
    }

    /** Forgets a part that has been taken back, and its step if no other is left. */
    void removePart(Step step, UndoPart part) {
        step.parts.remove(step.parts.lastIndexOf(part));
        count(step, -part.bytes);
        if (step.parts.isEmpty()) {
            step.track.past.removeLastOccurrence(step);
            step.track.future.removeLastOccurrence(step);
            drop(step);
        }
    }

    /** A consequence must not come before an edit in the history that it comes after in time. */
    private @Nullable Step stepForConsequence(Track track) {
        if (!track.future.isEmpty()) {
            if (track.drift == null) {
                track.drift = newStep(track);
            }
            return track.drift;
        }
        for (Step step : track.past) {
            if (step.pending > 0) {
                return step;
            }
        }
        return track.next(true);
    }

    private void startStep(Track track) {
        while (!track.past.isEmpty() && track.past.getLast().isEmpty()) {
            drop(track.past.removeLast());
        }
        Step drift = track.drift;
        Step last = track.past.peekLast();
        if (drift != null && last != null) {
            for (UndoPart part : drift.parts) {
                last.parts.add(part);
                count(last, part.bytes);
            }
        }
        dropDrift(track);
        while (!track.future.isEmpty()) {
            drop(track.future.remove());
        }
        track.open = true;
        track.past.addLast(newStep(track));
        if (track.past.size() > MAX_STEPS) {
            drop(track.past.removeFirst());
        }
    }

    private UndoPart openPart(Step step) {
        return step.parts.isEmpty() || step.parts.getLast().tied
                ? newPart(step, false)
                : step.parts.getLast();
    }

    private static UndoPart newPart(Step step, boolean tied) {
        var part = new UndoPart(tied);
        if (!step.dropped) {
            step.parts.add(part);
        }
        return part;
    }

    void add(Step step, UndoPart part, List<ChunkEdit> edits, List<UndoPart.Action> actions) {
        if (!step.dropped) {
            long more = actions.stream().mapToLong(UndoPart.Action::bytes).sum();
            for (ChunkEdit edit : edits) {
                more += part.add(edit.coord(), edit.blocks());
            }
            part.actions.addAll(actions);
            part.bytes += more;
            count(step, more);
            trim();
        }
    }

    private void trim() {
        while (bytes > maxBytes) {
            dropOldest(
                    Collections.max(
                            tracks.values(), Comparator.comparingLong(track -> track.bytes)));
        }
    }

    /** Returns false if there was nothing to drop. */
    private boolean dropOldest(Track track) {
        Step step = track.past.isEmpty() ? track.future.pollFirst() : track.past.removeFirst();
        if (step != null) {
            drop(step);
        }
        if (track.future.isEmpty()) {
            dropDrift(track);
        }
        return step != null;
    }

    private Step newStep(Track track) {
        var step = new Step(track);
        // An undo goes on after a subscriber has cleared the history.
        step.dropped = track.cleared;
        count(step, BYTES_A_STEP);
        return step;
    }

    private void drop(Step step) {
        count(step, -step.bytes);
        step.dropped = true;
    }

    private void count(Step step, long more) {
        if (!step.dropped) {
            step.bytes += more;
            step.track.bytes += more;
            bytes += more;
        }
    }
}
