package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.recipe.Cut;
import org.ragnavoxel.destruction.internal.recipe.CutRecipe;
import org.ragnavoxel.destruction.internal.recipe.MergeRecipe;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.destruction.internal.recipe.TerrainChunks;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.net.internal.destruction.Exchange.BreakOff;
import org.ragnavoxel.net.internal.destruction.Exchange.Merge;
import org.ragnavoxel.net.internal.destruction.Exchange.Ref;
import org.ragnavoxel.net.internal.destruction.Exchange.Split;
import org.ragnavoxel.net.internal.destruction.Exchange.Swap;
import org.ragnavoxel.net.internal.destruction.Exchange.Undo;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.net.internal.terrain.DecodedChange;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Follows the server's recipes on workers, while the frames behind them wait. What a recipe cannot
 * make, because the voxels here are missing or differ, is fetched from the server.
 */
final class ExchangeReplay implements TerrainListener {
    private static final System.Logger LOG = System.getLogger(ExchangeReplay.class.getName());

    /** What workers need to know of the terrain. */
    private record Ground(Palette palette, int level, @Nullable ChunkBounds limits) {}

    /** The cut is null if it has failed. */
    private record Outcome(@Nullable PieceShape from, @Nullable Cut cut) {}

    private record Failure(List<Ref> pieces, long tick) {}

    private record Change(List<VoxelVolume> blocks, LongConsumer then) implements DecodedChange {
        @Override
        public void applied(long version) {
            then.accept(version);
        }
    }

    private final ClientSession client;
    private final ClientPieces pieces;
    private final JobSystem jobs;
    private final ObjectSwaps swaps;
    private volatile @Nullable Ground ground;

    /** Each connection has its own, since a worker may outlast one. */
    private volatile Queue<Failure> failures = new ConcurrentLinkedQueue<>();

    private @Nullable CompletableFuture<?> cutting;

    ExchangeReplay(ClientSession client, ClientPieces pieces, JobSystem jobs) {
        this.client = client;
        this.pieces = pieces;
        this.jobs = jobs;
        swaps = ObjectSwaps.of(client.engine().world());
    }

    void start() {
        client.engine().terrain().current().ifPresent(this::opened);
    }

    void clear() {
        failures = new ConcurrentLinkedQueue<>();
        cutting = null;
    }

    @Override
    public void opened(VoxelWorld terrain) {
        ground =
                new Ground(terrain.palette(), terrain.finestLevel(), terrain.limits().orElse(null));
    }

    /** Rebuilds a change of the terrain, on a worker. */
    DecodedChange decode(byte[] bytes, Function<ChunkCoord, VoxelVolume> before) {
        Queue<Failure> failed = failures;
        Ground now = Objects.requireNonNull(ground);
        var chunks = new TerrainChunks(now.palette, now.level, now.limits, before);
        var in = new ByteReader(bytes);
        long tick = in.unsigned();
        if (tick >>> 48 != 0) {
            throw ByteReader.damaged("a tick is out of range");
        }
        Exchange exchange = Exchange.read(in);
        in.requireEnd();
        if (exchange instanceof Merge merge) {
            List<PieceShape> shapes = merge.left().stream().map(this::shapeOf).toList();
            return new Change(
                    MergeRecipe.merge(merge.recipe(), shapes, chunks),
                    version -> pieces.merge(merge, version));
        }
        if (exchange instanceof Undo undo) {
            return new Change(
                    patched(undo.edit(), now.palette, before), _ -> pieces.swap(undo.swap(), tick));
        }
        if (!(exchange instanceof BreakOff news)) {
            throw ByteReader.damaged("they are no change of the terrain");
        }
        try {
            Cut cut = CutRecipe.cutTerrain(news.recipe(), chunks, jobs, swaps::expect);
            requireCount(cut, news.came());
            return new Change(cut.blocks(), version -> pieces.breakOff(news, cut, version, tick));
        } catch (RuntimeException failure) {
            failed.add(new Failure(news.came(), tick));
            throw failure;
        }
    }

    /** Asks for the pieces of the terrain's cuts that have failed. */
    void takeFailures() {
        for (Failure lost; (lost = failures.poll()) != null; ) {
            pieces.lose(lost.pieces, Transform.at(0, 0, 0), lost.tick);
        }
    }

    /** Takes the splits and swaps of one tick. */
    void receive(ByteReader frame, long tick) {
        List<Exchange> all = new ArrayList<>();
        List<Split> splits = new ArrayList<>();
        Map<Long, PieceShape> byId = new HashMap<>();
        while (frame.remaining() > 0) {
            all.add(Exchange.read(frame));
            switch (all.getLast()) {
                case Split split -> {
                    splits.add(split);
                    byId.computeIfAbsent(split.parent(), pieces::shapeOf);
                }
                case Swap swap ->
                        swap.came()
                                .forEach(
                                        spawn ->
                                                byId.computeIfAbsent(
                                                        spawn.id(),
                                                        _ ->
                                                                pieces.shapes.find(
                                                                        spawn.look().key())));
                case BreakOff _, Merge _, Undo _ ->
                        throw ByteReader.damaged("they lack their terrain");
            }
        }
        if (splits.isEmpty()) {
            apply(all, List.of(), tick);
            return;
        }
        CompletableFuture<List<Outcome>> job =
                jobs.submitUrgent(() -> splits.stream().map(split -> cut(split, byId)).toList());
        cutting = job;
        client.holdUntil(
                () -> {
                    if (!job.isDone()) {
                        return false;
                    }
                    cutting = null;
                    apply(all, job.join(), tick);
                    return true;
                });
    }

    /** Returns the job that is under way, if there is one. */
    @Nullable CompletableFuture<?> busy() {
        return cutting == null || cutting.isDone() ? null : cutting;
    }

    /** A later split of the same tick may break what this one leaves. */
    private Outcome cut(Split split, Map<Long, PieceShape> byId) {
        PieceShape from = byId.remove(split.parent());
        if (from == null) {
            return new Outcome(null, null);
        }
        try {
            Cut cut = CutRecipe.cutPiece(split.recipe(), from, jobs, swaps::expect);
            requireCount(cut, split.came());
            List<PieceShape> shapes = cut.shapes();
            for (int i = 0; i < shapes.size(); i++) {
                byId.put(split.came().get(i).id(), shapes.get(i));
            }
            byId.computeIfAbsent(split.parent(), _ -> cut.keptShape());
            return new Outcome(from, cut);
        } catch (IllegalArgumentException failure) {
            LOG.log(System.Logger.Level.DEBUG, "A piece could not be split here", failure);
            return new Outcome(from, null);
        }
    }

    private void apply(List<Exchange> all, List<Outcome> outcomes, long tick) {
        int next = 0;
        for (Exchange exchange : all) {
            if (exchange instanceof Split split) {
                Outcome outcome = outcomes.get(next++);
                pieces.split(split, outcome.from, outcome.cut, tick);
            } else if (exchange instanceof Swap swap) {
                pieces.swap(swap, tick);
            }
        }
    }

    private PieceShape shapeOf(Ref piece) {
        PieceShape shape = pieces.shapes.find(piece.key());
        if (shape == null) {
            throw new IllegalArgumentException("A piece is merged before its shape has come");
        }
        return shape;
    }

    private static List<VoxelVolume> patched(
            byte[] edit, Palette palette, Function<ChunkCoord, VoxelVolume> before) {
        if (!(Edit.fromBytes(edit, palette).operation() instanceof Edit.Patch patch)) {
            throw ByteReader.damaged("an undo has no voxels");
        }
        List<VoxelVolume> chunks = new ArrayList<>();
        for (ChunkCoord coord : patch.voxels().chunks()) {
            VolumeBuilder out = before.apply(coord).toBuilder();
            patch.voxels().applyTo(out);
            chunks.add(out.build());
        }
        return chunks;
    }

    private static void requireCount(Cut cut, List<Ref> came) {
        if (cut.fragments().size() != came.size()) {
            throw ByteReader.damaged("a cut has another number of pieces than of ids");
        }
    }
}
