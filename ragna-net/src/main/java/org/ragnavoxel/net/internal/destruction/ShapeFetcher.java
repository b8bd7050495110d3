package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Keeps the entities that wait for a shape, and has workers read what {@link ShapeSender} sends.
 */
final class ShapeFetcher {
    private static final int MOST_BYTES = 64 << 20;

    /** A frame gives no more shapes than this to their entities. */
    private static final int SHAPES_A_FRAME = 64;

    private record Reading(long key, CompletableFuture<PieceShape> shape) {}

    long fetched;

    private final JobSystem jobs;
    private final Map<Entity, Long> wanted = new HashMap<>();
    private final Map<Long, Set<Entity>> byKey = new HashMap<>();
    private final Set<Long> beingRead = new HashSet<>();
    private final Queue<Reading> readings = new ArrayDeque<>();
    private final @Nullable Palette[] palettes = new Palette[ShapeSender.PALETTES];
    private ByteWriter arriving = new ByteWriter();

    ShapeFetcher(JobSystem jobs) {
        this.jobs = jobs;
    }

    void want(Entity entity, long key) {
        forget(entity);
        wanted.put(entity, key);
        byKey.computeIfAbsent(key, _ -> new HashSet<>()).add(entity);
    }

    void forget(Entity entity) {
        Long key = wanted.remove(entity);
        if (key != null) {
            byKey.computeIfPresent(
                    key, (_, all) -> all.remove(entity) && all.isEmpty() ? null : all);
        }
    }

    void receive(ByteReader frame, Supplier<Palette> ofTerrain) {
        boolean more = frame.upTo(1) == 1;
        if (arriving.size() + frame.remaining() > MOST_BYTES) {
            throw ByteReader.damaged("a piece is over " + (MOST_BYTES >> 20) + " MiB");
        }
        arriving.raw(frame.rest());
        if (more) {
            return;
        }
        var in = new ByteReader(arriving.toArray());
        arriving = new ByteWriter();
        long key = in.word();
        int place = in.upTo(palettes.length - 1);
        byte[] listed = in.bytes();
        if (listed.length > 0) {
            palettes[place] = PieceShape.toPalette(listed);
        }
        Palette palette = place == 0 ? ofTerrain.get() : palettes[place];
        if (palette == null) {
            throw ByteReader.damaged("a piece has a palette that was never sent");
        }
        byte[] cells = in.rest();
        fetched++;
        if (byKey.containsKey(key) && beingRead.add(key)) {
            readings.add(new Reading(key, jobs.submit(() -> PieceShape.fromBytes(cells, palette))));
        }
    }

    /** Hands out the shapes that have been read, and throws for one that is damaged. */
    void update(BiConsumer<Entity, PieceShape> give) {
        for (int i = 0; i < SHAPES_A_FRAME && hasResult(); i++) {
            Reading done = readings.remove();
            beingRead.remove(done.key);
            if (done.shape.isCompletedExceptionally()) {
                throw new IllegalArgumentException(
                        "A piece cannot be read: " + done.shape.exceptionNow().getMessage(),
                        done.shape.exceptionNow());
            }
            List<Entity> waiting = new ArrayList<>(byKey.getOrDefault(done.key, Set.of()));
            for (Entity entity : waiting) {
                give.accept(entity, done.shape.resultNow());
            }
        }
    }

    /** Returns a shape that a worker has yet to read, if there is one. */
    @Nullable CompletableFuture<?> busy() {
        return readings.stream()
                .map(Reading::shape)
                .filter(each -> !each.isDone())
                .findAny()
                .orElse(null);
    }

    void clear() {
        wanted.clear();
        byKey.clear();
        beingRead.clear();
        readings.clear();
        Arrays.fill(palettes, null);
        arriving = new ByteWriter();
    }

    private boolean hasResult() {
        return !readings.isEmpty() && readings.element().shape.isDone();
    }
}
