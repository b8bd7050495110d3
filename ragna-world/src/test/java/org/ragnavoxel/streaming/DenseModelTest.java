package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.streaming.VoxelSample.Accuracy;
import org.ragnavoxel.testing.Floor;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Edit;

/**
 * Mixes edits, undo by two authors, moving foci, eviction and jobs in any order, on the corner that
 * eight chunks share, and compares the outcome with an array.
 */
class DenseModelTest {
    private static final int EDGE = 16;
    private static final int ROUNDS = 200;

    private record Diff(int before, int after) {
        Diff inverse() {
            int now = after;
            int next = before;
            return new Diff(now, next);
        }
    }

    /** The steps of one author, each as the cells that it changed. */
    private static final class History {
        final ArrayDeque<Map<Integer, Diff>> past = new ArrayDeque<>();
        final ArrayDeque<Map<Integer, Diff>> future = new ArrayDeque<>();
        boolean open;

        void record(int cell, int before, int after) {
            if (!open) {
                open = true;
                past.add(new HashMap<>());
                future.clear();
            }
            Diff earlier = past.getLast().remove(cell);
            int start = earlier != null && earlier.after == before ? earlier.before : before;
            if (start != after) {
                past.getLast().put(cell, new Diff(start, after));
            }
        }

        boolean move(boolean undo, int[] cells) {
            var from = undo ? past : future;
            if (from.stream().allMatch(Map::isEmpty)) {
                return false;
            }
            from.removeIf(Map::isEmpty);
            open = false;
            Map<Integer, Diff> inverse = new HashMap<>();
            from.removeLast()
                    .forEach(
                            (cell, diff) -> {
                                if (cells[cell] == diff.after) {
                                    cells[cell] = diff.before;
                                    inverse.put(cell, diff.inverse());
                                }
                            });
            (undo ? future : past).add(inverse);
            return true;
        }
    }

    private final int[] cells = new int[EDGE * EDGE * EDGE];
    private final List<History> histories = List.of(new History(), new History());
    private final List<CompletableFuture<?>> futures = new ArrayList<>();
    private Random random;
    private Box window;
    private int level;
    private Rig rig;

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, false",
        "1, -40, 0, true",
        "2, 3, -2000000, false",
        "3, 0, 2000000, true",
        "4, -40, 0, false",
        "5, 3, 7, true",
        "6, 0, 0, false"
    })
    void aStreamerAndItsReplicaMatchAnArray(int finest, int layer, int column, boolean durable) {
        level = finest;
        random = new Random(level);
        int chunk = 1024 >> level;
        window =
                Box.cube(-EDGE / 2, -EDGE / 2, -EDGE / 2, EDGE)
                        .moved(column * chunk, layer * chunk, -column * chunk);
        window.forEach((x, y, z) -> cells[window.indexOf(x, y, z)] = y < 0 ? 1 : 0);
        var source =
                new Floor(
                        Palette.of(Material.of("a", 1), Material.of("b", 2), Material.of("c", 3)),
                        0,
                        level);
        var disk = new FakeDisk(durable);
        var corner = new Vector3d(column, layer, -column).mul(16);
        try (var main = new Rig(source, Rig.small().saveSeconds(0.01), disk);
                var replica = new Rig(source)) {
            rig = main;
            ChunkStreamer world = rig.streamer;
            world.subscribe(changes -> replica.streamer.apply(changes.toBytes()));
            world.checkpoint(new Author(0));
            world.checkpoint(new Author(1));
            Focus focus = world.addFocus(corner);
            for (int round = 0; round < ROUNDS; round++) {
                int author = random.nextInt(2);
                switch (random.nextInt(16)) {
                    case 0, 1 -> {
                        world.checkpoint(new Author(author));
                        histories.get(author).open = false;
                    }
                    case 2, 3 ->
                            assertEquals(
                                    histories.get(author).move(true, cells),
                                    world.undo(new Author(author)));
                    case 4 ->
                            assertEquals(
                                    histories.get(author).move(false, cells),
                                    world.redo(new Author(author)));
                    case 5 ->
                            focus.setPosition(
                                    new Vector3d(corner)
                                            .add(
                                                    new int[] {0, 0, 10, 30, 500}
                                                            [random.nextInt(5)],
                                                    0,
                                                    0));
                    case 6 ->
                            world.invalidate(
                                    new ChunkCoord(
                                            column - random.nextInt(2),
                                            layer - random.nextInt(2),
                                            -column - random.nextInt(2)));
                    case 7, 8, 9 -> {
                        for (int updates = 1 << random.nextInt(4); updates > 0; updates--) {
                            rig.pass(0.1);
                            world.update(rig.world);
                            rig.workers.runSome(random);
                        }
                    }
                    default -> edit(author);
                }
                checkExactReads("round " + round);
            }
            world.flushEdits();
            assertTrue(
                    futures.stream().allMatch(f -> f.state() == CompletableFuture.State.SUCCESS));
            check(replica.streamer);
        }
        try (var reopened = new Rig(source, Rig.small(), disk)) {
            check(reopened.streamer);
        }
    }

    private void edit(int author) {
        var low = new Vector3i(window.minX(), window.minY(), window.minZ());
        var min = pick(EDGE - 6).add(low);
        var max = pick(6).add(1, 1, 1).add(min);
        var minVoxel = new Vector3i(min).mul(1 << level);
        var maxVoxel = new Vector3i(max).mul(1 << level);
        var box = new Box(min.x, min.y, min.z, max.x, max.y, max.z);
        int id = random.nextInt(4);
        switch (random.nextInt(6)) {
            case 0 ->
                    submit(
                            author,
                            new Edit.FillBox(minVoxel, maxVoxel, id),
                            box,
                            (_, _, _, _) -> id);
            case 1 ->
                    submit(
                            author,
                            new Edit.FillWhere(
                                    minVoxel,
                                    maxVoxel,
                                    id,
                                    (x, y, z) -> ((x ^ y ^ z) >> level & 1) == 0),
                            box,
                            (x, y, z, old) -> ((x ^ y ^ z) & 1) == 0 ? id : old);
            case 2 -> {
                if (rig.streamer.canEdit(minVoxel, maxVoxel)) {
                    CellMapper next = (_, _, _, old) -> (old + 1) % 4;
                    submit(author, new Edit.MapVoxels(minVoxel, maxVoxel, next), box, next);
                }
            }
            case 3 -> {
                var step = pick(EDGE - 6).add(low).sub(min);
                int[] was = cells.clone();
                submit(
                        author,
                        rig.streamer
                                .copy(minVoxel, maxVoxel)
                                .at(new Vector3i(min).add(step).mul(1 << level))
                                .operation(),
                        box.moved(step.x, step.y, step.z),
                        (x, y, z, _) -> was[window.indexOf(x - step.x, y - step.y, z - step.z)]);
            }
            default -> {
                for (int left = 4; left > 0; left--) {
                    var at = pick(6).add(min);
                    submit(
                            author,
                            new Edit.SetVoxel(at.x << level, at.y << level, at.z << level, id),
                            Box.cube(at.x, at.y, at.z, 1),
                            (_, _, _, _) -> id);
                }
            }
        }
    }

    private Vector3i pick(int bound) {
        return new Vector3i(random.nextInt(bound), random.nextInt(bound), random.nextInt(bound));
    }

    private void submit(int author, Edit.Operation operation, Box box, CellMapper model) {
        boolean[] changed = {false};
        box.forEach(
                (x, y, z) -> {
                    int cell = window.indexOf(x, y, z);
                    int id = model.map(x, y, z, cells[cell]);
                    if (id != cells[cell]) {
                        histories.get(author).record(cell, cells[cell], id);
                        cells[cell] = id;
                        changed[0] = true;
                    }
                });
        if (changed[0]) {
            futures.add(rig.streamer.submit(Edit.of(operation).by(new Author(author))));
        }
    }

    private void checkExactReads(String when) {
        window.forEach(
                (x, y, z) -> {
                    VoxelSample sample = rig.streamer.sample(x << level, y << level, z << level);
                    if (sample.accuracy() == Accuracy.EXACT
                            && !rig.streamer.hasPendingEdits(
                                    ChunkCoord.ofVoxel(x << level, y << level, z << level))) {
                        assertEquals(cells[window.indexOf(x, y, z)], sample.id(), when);
                    }
                });
    }

    private void check(ChunkStreamer world) {
        world.flushEdits();
        VoxelVolume read =
                world.snapshot()
                        .read(
                                Region.cube(
                                        level, window.minX(), window.minY(), window.minZ(), EDGE));
        window.forEach(
                (x, y, z) -> assertEquals(cells[window.indexOf(x, y, z)], read.get(x, y, z)));
    }
}
