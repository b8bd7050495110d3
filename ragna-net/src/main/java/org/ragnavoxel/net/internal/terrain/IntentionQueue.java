package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.EditRules;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.net.internal.session.Refusal;

/**
 * Starts one player's intentions in their order, and spreads a burst over several ticks. Nothing
 * starts while an undo waits for workers. Costs are those of {@link Operations#cost}.
 */
final class IntentionQueue {
    /** A burst is worked off at this cost a second, or at twice the rules' rate if that is more. */
    private static final double LEAST_PACE = 1024;

    /** An edit that a hook has let through may be of any size, and puts off the next no longer. */
    private static final double LONGEST_SECONDS = 1;

    /** However small an intention is, it puts off the next as one of this cost does. */
    private static final double LEAST_COST = 1;

    private static final int MAX_BYTES = 2 << 20;

    /**
     * Marks cannot be refused. This is more than a client sends between the edits that may wait.
     */
    private static final int MAX_INTENTIONS = 16_384;

    private record Intention(
            double cost,
            int bytes,
            boolean blocks,
            DoublePredicate isReadyAt,
            Supplier<CompletableFuture<?>> start) {
        boolean isMark() {
            return bytes == 0;
        }
    }

    private final Peer peer;
    private final ArrayDeque<Intention> waiting = new ArrayDeque<>();

    // Of those that wait, here or for workers.
    private double cost;
    private int bytes;

    private boolean blocked;
    private double busyUntil = Double.NEGATIVE_INFINITY;

    IntentionQueue(Peer peer) {
        this.peer = peer;
    }

    /** Logs what a hook has thrown, and returns what ends the connection without showing it. */
    private static Refusal refusalOf(RuntimeException failure) {
        return Refusal.logged(
                failure, Disconnect.Reason.FAILED, "The game has failed to handle an edit");
    }

    boolean hasRoomFor(int length) {
        return length <= MAX_BYTES - bytes;
    }

    /** Returns whether all are finished. */
    boolean isIdle() {
        return waiting.isEmpty() && bytes == 0;
    }

    /** Returns the cost of all that is not finished. */
    double cost() {
        return cost;
    }

    void addEdit(
            double editCost,
            int length,
            DoublePredicate isReadyAt,
            Supplier<CompletableFuture<?>> start) {
        add(new Intention(editCost, length, false, isReadyAt, start));
    }

    void addUndo(int length, Supplier<CompletableFuture<?>> start) {
        add(new Intention(0, length, true, _ -> true, start));
    }

    /** Adds a checkpoint or the like, which takes no time. */
    void addMark(Runnable mark) {
        add(
                new Intention(
                        0,
                        0,
                        false,
                        _ -> true,
                        () -> {
                            mark.run();
                            return CompletableFuture.completedFuture(true);
                        }));
    }

    /** Has the next intention wait for as long as work of this cost is given. */
    void putOffNext(double workCost, double now, EditRules rules) {
        double pace = Math.max(LEAST_PACE, 2 * rules.cubicMetresPerSecond());
        double seconds = Math.max(workCost, LEAST_COST) / pace;
        busyUntil = Math.max(busyUntil, now) + Math.min(seconds, LONGEST_SECONDS);
    }

    /** Starts those whose time comes before the next tick. */
    void update(double now, double tickSeconds) {
        while (!waiting.isEmpty()
                && !blocked
                && waiting.getFirst().isReadyAt.test(now)
                && (busyUntil <= now + tickSeconds || waiting.getFirst().isMark())) {
            Intention next = waiting.remove();
            blocked = next.blocks;
            try {
                var _ = next.start.get().whenComplete((_, _) -> finish(next));
            } catch (RuntimeException failure) {
                blocked = true;
                peer.drop(
                        new Disconnect(
                                Disconnect.Reason.FAILED,
                                String.valueOf(refusalOf(failure).getMessage())));
            }
        }
    }

    private void add(Intention intention) {
        if (waiting.size() >= MAX_INTENTIONS) {
            throw new Refusal(Disconnect.Reason.FLOODING, "The client has sent too much");
        }
        waiting.add(intention);
        cost += intention.cost;
        bytes += intention.bytes;
    }

    private void finish(Intention intention) {
        bytes -= intention.bytes;
        // Sums of very different sizes leave a remainder.
        cost = bytes == 0 ? 0 : cost - intention.cost;
        blocked &= !intention.blocks;
    }
}
