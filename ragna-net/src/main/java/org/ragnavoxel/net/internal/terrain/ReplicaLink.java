package org.ragnavoxel.net.internal.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.world.WorldSnapshot;

/** A client's replica for as long as it follows one terrain over one connection. */
final class ReplicaLink {
    private static final double AUDIT_SECONDS = 5;

    final ClientSession session;
    final ReplicaChunks chunks;
    final Levels levels;

    private final Intentions intentions;
    private final ChangeReader changes;
    private final TransferReader transfers;
    private final List<CompletableFuture<?>> jobs = new ArrayList<>();
    private @Nullable CompletableFuture<Runnable> check;
    private double nextAudit;
    private long auditedVersion = -1;

    ReplicaLink(
            ClientSession session,
            ReplicaChunks chunks,
            TerrainRange range,
            Intentions intentions,
            Map<Integer, ChangeDecoder> decoders) {
        this.session = session;
        this.chunks = chunks;
        this.intentions = intentions;
        levels = new Levels(range, chunks.finest);
        changes = new ChangeReader(this, intentions, decoders);
        transfers = new TransferReader(this);
        nextAudit = session.now() + AUDIT_SECONDS;
    }

    /** Tells the server what the client has, so that only the differences are sent. */
    void offer(long epoch) {
        List.copyOf(chunks.entries.keySet()).stream()
                .skip(Frames.MAX_OFFERED_CHUNKS)
                .forEach(chunks::drop);
        TerrainRange range = levels.range();
        ByteWriter out =
                Frames.of(Frames.OFFER)
                        .unsigned(epoch)
                        .real(range.playMetres())
                        .real(range.voxelMetres());
        out.real(range.brickMetres()).real(range.halfBlockMetres()).real(range.viewMetres());
        out.unsigned(chunks.entries.size());
        chunks.entries.forEach(
                (coord, entry) -> {
                    // No prediction counts as confirmed by a version of other terrain.
                    entry.version = 0;
                    Frames.write(out, coord).unsigned(entry.level);
                    if (entry.level != chunks.finest) {
                        out.word(entry.hash);
                    }
                });
        send(out);
    }

    /** The last argument runs once the frame has been dealt with. */
    void receive(int kind, ByteReader frame, Runnable done) {
        chunks.world.publish();
        if (kind == Frames.CHANGE) {
            changes.read(frame, done);
            return;
        }
        if (kind == Frames.ANSWER) {
            intentions.answered(frame);
        } else {
            beginCheck(Frames.chunks(frame, Frames.MAX_CHECKED_CHUNKS));
        }
        frame.requireEnd();
        done.run();
    }

    void update(TransferQueue queue) {
        chunks.world.publish();
        jobs.removeIf(CompletableFuture::isDone);
        if (check != null && check.isDone()) {
            Runnable answer = resultOf(check);
            check = null;
            answer.run();
        }
        transfers.update(queue);
        intentions.update();
        if (session.now() >= nextAudit && chunks.world.version() != auditedVersion) {
            nextAudit = session.now() + AUDIT_SECONDS;
            chunks.dropStrays();
            auditedVersion = chunks.world.version();
        }
    }

    /** Returns a job that no worker has finished yet, if there is one. */
    Optional<CompletableFuture<?>> unfinishedJob() {
        return jobs.stream().filter(job -> !job.isDone()).findFirst();
    }

    void send(ByteWriter frame) {
        session.connection().send(Lane.WORLD, Channel.TERRAIN, frame);
    }

    <T> CompletableFuture<T> start(Supplier<T> work, boolean urgent) {
        Callable<T> call = work::get;
        CompletableFuture<T> job =
                urgent ? JobSystem.global().submitUrgent(call) : JobSystem.global().submit(call);
        jobs.add(job);
        return job;
    }

    /** Has all later frames wait until a worker's result has been taken in. */
    <T> void holdFor(Supplier<T> work, Consumer<T> takeIn) {
        CompletableFuture<T> job = start(work, true);
        session.holdUntil(
                () -> {
                    if (job.isDone() && !chunks.world.isClosed()) {
                        takeIn.accept(resultOf(job));
                        return true;
                    }
                    return false;
                });
    }

    /** Returns what a finished job has made, or throws what it has thrown. */
    static <T> T resultOf(CompletableFuture<T> job) {
        if (job.isCompletedExceptionally()
                && job.exceptionNow() instanceof RuntimeException failure) {
            throw failure;
        }
        return job.join();
    }

    /**
     * A coarse chunk is read back from the world too, so that the hash is of what it really has.
     */
    private void beginCheck(List<ChunkCoord> coords) {
        if (check != null) {
            throw ByteReader.damaged("the last check has not been answered");
        }
        WorldSnapshot world = chunks.world.snapshot();
        List<Supplier<LongSupplier>> hashers = new ArrayList<>();
        for (ChunkCoord coord : coords) {
            ReplicaChunks.Entry entry = chunks.entries.get(coord);
            if (entry == null) {
                throw ByteReader.damaged(coord + " cannot be checked, since it has not been sent");
            }
            Supplier<ReplicaChunks.Hashed> full =
                    entry.level == chunks.finest ? chunks.hasher(coord) : null;
            Region region = Region.ofChunk(coord, entry.level);
            hashers.add(
                    () -> {
                        if (full == null) {
                            long hash = BlockComparer.hash(world.read(region).grid());
                            return () -> hash;
                        }
                        ReplicaChunks.Hashed hashed = full.get();
                        return () -> {
                            entry.hashed = hashed;
                            return hashed.hashes().chunkHash();
                        };
                    });
        }
        check =
                start(
                        () -> {
                            List<LongSupplier> hashes =
                                    hashers.stream().map(Supplier::get).toList();
                            return () -> {
                                ByteWriter out = Frames.of(Frames.CHUNK_HASHES);
                                hashes.forEach(hash -> out.word(hash.getAsLong()));
                                send(out);
                            };
                        },
                        false);
    }
}
