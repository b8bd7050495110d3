package org.ragnavoxel.net.internal.prediction;

import java.util.ArrayDeque;
import java.util.List;

/**
 * Deals one client's inputs out to the server's ticks. However many it sends, its avatar lives no
 * more time than passes, and with too few the server steps in its place. A backlog evens out
 * jitter, and is worked off when it proves needless.
 *
 * @param <T> an input
 */
final class InputQueue<T> {
    /** For this long an avatar waits for inputs, which it may then make up for. */
    static final double MAX_DEBT_SECONDS = 0.3;

    private static final double MAX_BACKLOG_SECONDS = 1;

    /** Clocks differ by far less than this share. */
    private static final double CLOCK_TOLERANCE = 0.001;

    /** The share of time by which steps that never came are written off. */
    private static final double FORGIVING = 0.05;

    /** The backlog is judged by its least size within this time. */
    private static final double WINDOW_SECONDS = 2;

    /** A backlog past the debt can never be worked off, and is dropped once it is this long. */
    private static final double MAX_EXCESS_SECONDS = 0.1;

    private static final double SLIP_SECONDS = 2;
    private static final double ROUNDING = 1e-5;

    final double stepSeconds;

    private final ArrayDeque<T> queue = new ArrayDeque<>();

    /** The time that is due to be stepped, and the further time that has passed unstepped. */
    private double due;

    private double debt;

    /** What has been added to the debt of late, less what has been made up for. */
    private double slip;

    private boolean idle = true;
    private int surplus;
    private int least = Integer.MAX_VALUE;
    private double watched;

    InputQueue(double stepSeconds) {
        this.stepSeconds = stepSeconds;
    }

    void add(T input) {
        queue.add(input);
        if (queue.size() * stepSeconds > MAX_BACKLOG_SECONDS) {
            queue.remove();
        }
    }

    /**
     * Returns the time by which what runs on regardless, such as a vehicle, is past the last step
     * that was taken. A late input shows here at first and fades, so that the client takes it up
     * slowly.
     */
    double lateSeconds() {
        return due + slip;
    }

    /** Moves a tick's inputs to a list, and returns how many steps are to follow with none. */
    int take(double tickSeconds, List<T> out) {
        if (idle && !queue.isEmpty()) {
            idle = false;
            dropTo(debt + tickSeconds);
        }
        due += tickSeconds;
        debt += CLOCK_TOLERANCE * tickSeconds;
        for (; due > stepSeconds - ROUNDING && !queue.isEmpty(); due -= stepSeconds) {
            out.add(queue.remove());
        }
        for (; due > stepSeconds - ROUNDING; due -= stepSeconds) {
            debt += stepSeconds;
            slip += stepSeconds;
        }
        if (surplus > 0 && !queue.isEmpty() && debt > stepSeconds - ROUNDING) {
            surplus--;
            slip -= stepSeconds;
            debt -= stepSeconds;
            out.add(queue.remove());
        }
        int missing = 0;
        idle |= debt > MAX_DEBT_SECONDS && queue.isEmpty();
        // Half the debt is left, so that the first late input after this is not missed again.
        for (; idle && debt > MAX_DEBT_SECONDS / 2; debt -= stepSeconds) {
            missing++;
        }
        double backlog = queue.size() * stepSeconds;
        debt = Math.min(debt, MAX_DEBT_SECONDS + stepSeconds);
        debt =
                Math.max(
                        debt - (idle ? 0 : FORGIVING * tickSeconds),
                        Math.min(debt, backlog + stepSeconds));
        slip =
                Math.clamp(
                        idle ? 0 : slip * Math.exp(-tickSeconds / SLIP_SECONDS),
                        -MAX_DEBT_SECONDS,
                        MAX_DEBT_SECONDS);
        watch(tickSeconds);
        return missing;
    }

    private void watch(double tickSeconds) {
        least = Math.min(least, queue.size());
        watched += tickSeconds;
        if (watched >= WINDOW_SECONDS) {
            // A tick's worth stays, against the next late datagram.
            surplus = Math.max(least - (int) Math.ceil(tickSeconds / stepSeconds - ROUNDING), 0);
            if (least * stepSeconds > debt + MAX_EXCESS_SECONDS) {
                dropTo(debt);
            }
            least = Integer.MAX_VALUE;
            watched = 0;
        }
    }

    private void dropTo(double seconds) {
        while (queue.size() > 1 && queue.size() * stepSeconds > seconds + ROUNDING) {
            queue.remove();
        }
    }
}
