package org.ragnavoxel.saving.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.chunks.RecordKey;

/**
 * Has stored entities read on a thread of its own, one job at a time, for the world's thread to
 * take.
 */
final class EntityLoader {
    private static final int PLACES_A_JOB = 32;
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long WAIT_MILLIS = 100;

    final ArrayDeque<Arrival> arrived = new ArrayDeque<>();

    private final EntityArchive archive;
    private final SequencedSet<RecordKey> wanted = new LinkedHashSet<>();
    private final List<RecordKey> failed = new ArrayList<>();
    private @Nullable CompletableFuture<Result> job;
    private List<RecordKey> reading = List.of();
    private long retryAt;

    /** What was checked out, and the places that could not be read, with why the last could not. */
    private record Result(
            List<Arrival> arrivals, List<RecordKey> failed, @Nullable RuntimeException failure) {}

    EntityLoader(EntityArchive archive) {
        this.archive = archive;
    }

    void want(List<RecordKey> places) {
        wanted.addAll(places);
    }

    void giveUp(List<RecordKey> places) {
        places.forEach(wanted::remove);
        failed.removeAll(places);
    }

    /** Returns whether a place is wanted, and has not been read yet. */
    boolean owes(RecordKey place) {
        return wanted.contains(place) || reading.contains(place) || failed.contains(place);
    }

    boolean isIdle() {
        return job == null && wanted.isEmpty() && arrived.isEmpty() && failed.isEmpty();
    }

    /** Takes a finished job in and starts the next. It throws what the store threw, once a try. */
    void update() {
        if (!failed.isEmpty() && System.nanoTime() - retryAt >= 0) {
            wanted.addAll(failed);
            failed.clear();
        }
        if (job != null && job.isDone()) {
            finish();
        }
        if (job == null && !wanted.isEmpty()) {
            List<RecordKey> places = wanted.stream().limit(PLACES_A_JOB).toList();
            places.forEach(wanted::remove);
            reading = places;
            job =
                    CompletableFuture.supplyAsync(
                            () -> read(places),
                            Thread.ofPlatform().name("ragna-entity-loader").daemon()::start);
        }
    }

    /** Reads a place on this thread, after the job under way. */
    void loadNow(RecordKey place) {
        finish();
        archive.checkOut(place).reversed().forEach(arrived::addFirst);
        giveUp(List.of(place));
    }

    /** Waits a moment for the job or for a retry, and returns whether there was either. */
    boolean await() {
        if (!arrived.isEmpty() || (job == null && failed.isEmpty())) {
            return !isIdle();
        }
        CompletableFuture<?> awaited = job == null ? new CompletableFuture<>() : job;
        try {
            var _ = awaited.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for entities", interrupt);
        } catch (ExecutionException | TimeoutException _) {
            // The next update sees how it stands.
        }
        return true;
    }

    /** Waits until nothing is being read, so that the store can be closed. */
    void close() {
        if (job != null) {
            job.handle((_, _) -> true).join();
        }
    }

    private void finish() {
        CompletableFuture<Result> ended = job;
        job = null;
        reading = List.of();
        if (ended != null) {
            Result result = ended.join();
            arrived.addAll(result.arrivals);
            failed.addAll(result.failed);
            if (result.failure != null) {
                retryAt = System.nanoTime() + RETRY_NANOS;
                throw result.failure;
            }
        }
    }

    private Result read(List<RecordKey> places) {
        List<Arrival> arrivals = new ArrayList<>();
        List<RecordKey> unread = new ArrayList<>();
        RuntimeException failure = null;
        for (RecordKey place : places) {
            try {
                arrivals.addAll(archive.checkOut(place));
            } catch (RuntimeException thrown) {
                unread.add(place);
                failure = thrown;
            }
        }
        return new Result(arrivals, unread, failure);
    }
}
