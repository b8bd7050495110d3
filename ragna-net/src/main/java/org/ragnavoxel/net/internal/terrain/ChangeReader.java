package org.ragnavoxel.net.internal.terrain;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelReplica;

/** Makes the server's changes on a client: small ones at once, and others on a worker. */
final class ChangeReader {
    private static final System.Logger LOG = System.getLogger(ChangeReader.class.getName());

    /** Up to these sizes, the engine's thread does not wait for a worker. */
    private static final double QUICK_CUBIC_METRES = 32;

    private static final int QUICK_DIFF_BYTES = 2048;

    /** The cells after a change, and what is told once the world has them. */
    private record Result(Map<ChunkCoord, VoxelVolume> cells, LongConsumer applied) {}

    private final ReplicaLink link;
    private final ReplicaChunks chunks;
    private final Intentions intentions;
    private final Map<Integer, ChangeDecoder> decoders;

    ChangeReader(ReplicaLink link, Intentions intentions, Map<Integer, ChangeDecoder> decoders) {
        this.link = link;
        this.intentions = intentions;
        this.decoders = decoders;
        chunks = link.chunks;
    }

    /** The last argument runs once the change is made. */
    void read(ByteReader frame, Runnable done) {
        Cause cause = Frames.cause(frame);
        var author = new Author(frame.signed());
        int form = frame.upTo(Frames.RECIPE + Frames.MAX_RECIPE_KINDS - 1);
        Map<ChunkCoord, VoxelVolume> before = new LinkedHashMap<>();
        for (int left = frame.upTo(Frames.MAX_CHUNKS); left > 0; left--) {
            ChunkCoord coord = Frames.chunk(frame);
            ReplicaChunks.Entry entry = chunks.fullEntry(coord);
            entry.fromServer = true;
            if (Frames.version(frame) != entry.version
                    || before.put(coord, confirmed(coord)) != null) {
                throw ByteReader.damaged("a change is for another version of " + coord);
            }
        }
        boolean quick = false;
        Supplier<Result> work;
        if (form == Frames.COMMAND) {
            Edit.Operation operation = Operations.read(frame.rest(), chunks.world.palette());
            double size = Operations.cubicMetres(operation);
            if (!(size <= Operations.MAX_PAINTED_CUBIC_METRES)) {
                throw ByteReader.damaged("a command is too large");
            }
            VoxelReplica.Brush brush = chunks.replica.brush(operation);
            quick = Operations.cost(operation) <= QUICK_CUBIC_METRES;
            work = () -> new Result(map(before, (_, cells) -> brush.paint(cells)), _ -> {});
        } else if (form == Frames.DIFFS) {
            quick = frame.remaining() <= QUICK_DIFF_BYTES;
            Map<ChunkCoord, byte[]> diffs = new HashMap<>();
            before.keySet().forEach(coord -> diffs.put(coord, frame.bytes()));
            work =
                    () ->
                            new Result(
                                    map(
                                            before,
                                            (coord, cells) ->
                                                    ChunkDiff.apply(
                                                            Objects.requireNonNull(
                                                                    diffs.get(coord)),
                                                            cells,
                                                            cells)),
                                    _ -> {});
        } else {
            work = recipe(form - Frames.RECIPE, frame, before);
        }
        frame.requireEnd();
        Consumer<Result> finish =
                result -> {
                    finish(result, before, cause, author);
                    done.run();
                };
        if (quick) {
            finish.accept(work.get());
        } else {
            link.holdFor(work, finish);
        }
    }

    /** A recipe that fails leaves the chunks as they are, one version on, to be repaired. */
    private Supplier<Result> recipe(
            int kind, ByteReader frame, Map<ChunkCoord, VoxelVolume> before) {
        ChangeDecoder decoder = decoders.get(kind);
        Map<ChunkCoord, VoxelVolume> readable = new HashMap<>(before);
        Frames.chunks(frame, Frames.MAX_CHUNKS)
                .forEach(coord -> readable.computeIfAbsent(coord, this::confirmed));
        byte[] bytes = frame.rest();
        return () -> {
            try {
                DecodedChange change =
                        Objects.requireNonNull(decoder, "This game has no decoder for it")
                                .decode(
                                        bytes,
                                        coord ->
                                                Objects.requireNonNull(
                                                        readable.get(coord),
                                                        coord + " was not announced"));
                List<VoxelVolume> blocks = change.blocks();
                return new Result(
                        map(before, (_, cells) -> pasted(cells, blocks)), change::applied);
            } catch (RuntimeException failure) {
                LOG.log(System.Logger.Level.DEBUG, "A change could not be rebuilt", failure);
                return new Result(
                        before,
                        _ -> link.send(Frames.write(Frames.of(Frames.DIFFERS), before.keySet())));
            }
        };
    }

    private void finish(
            Result result, Map<ChunkCoord, VoxelVolume> before, Cause cause, Author author) {
        chunks.world.publish();
        chunks.confirm(result.cells, cause, author);
        if (cause.isConsequence() && !cause.isFlow() && author.equals(link.session.author())) {
            Map<ChunkCoord, BlockChanges> changes = new HashMap<>();
            before.forEach(
                    (coord, cells) ->
                            changes.put(
                                    coord,
                                    BlockChanges.between(
                                            cells.grid(),
                                            Objects.requireNonNull(result.cells.get(coord))
                                                    .grid())));
            intentions.followed(changes);
        }
        result.applied.accept(chunks.world.version());
        chunks.world.publish();
    }

    private VoxelVolume confirmed(ChunkCoord coord) {
        VoxelVolume cells = chunks.confirmed(coord);
        if (cells == null) {
            throw ByteReader.damaged(coord + " is not here in full detail");
        }
        return cells;
    }

    private static VoxelVolume pasted(VoxelVolume cells, List<VoxelVolume> blocks) {
        VolumeBuilder out = cells.toBuilder();
        blocks.forEach(out::paste);
        return out.build();
    }

    private static Map<ChunkCoord, VoxelVolume> map(
            Map<ChunkCoord, VoxelVolume> before,
            BiFunction<ChunkCoord, VoxelVolume, VoxelVolume> change) {
        Map<ChunkCoord, VoxelVolume> after = new LinkedHashMap<>(before);
        after.replaceAll(change);
        return after;
    }
}
