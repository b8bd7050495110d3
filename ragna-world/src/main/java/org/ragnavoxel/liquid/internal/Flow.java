package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The life of one liquid's tiles: it wakes them, steps them, and turns them back into voxels. */
public final class Flow {
    public static final int STEPS_A_SECOND = 60;

    /** Tiles rest when none that is joined to them has been lively for this long. */
    static final int CALM_STEPS = 45;

    /** They also rest if none has had 4 litres moved in 10 s, as where liquid only circles. */
    private static final int STAGNANT_STEPS = 600;

    private static final int STAGNANT_VOXELS = 1024;

    /** More than this is not poured into one cell at once, so that its volume stays an int. */
    static final int MOST_IN_A_CELL = 1 << 28;

    private static final int READS_A_STEP = 2;
    private static final int WRITES_A_STEP = 2;
    private static final int LOOKS_A_STEP = 64;
    private static final int TILE = 1 << TileKey.LEVEL;

    /** How often room may be made for liquid that waits. */
    private static final int STEPS_A_TURN = 10;

    final String name;

    final ColumnVoxels reader;
    final TileMap tiles;

    private final Books books;
    private final Box world;
    private final Solver solver;
    private final EditIntake intake;
    private final Turns turns;
    private final TapRunner tapRunner;
    private final WakeQueue wanted = new WakeQueue();
    private final TreeSet<Box> pipes = new TreeSet<>(WakeQueue.HIGHEST_FIRST);

    /** Since it last had no tiles. */
    private long steps;

    /** Whether a wanted box has found no room. */
    private boolean crowded;

    Flow(Palette palette, int id, Books books, Box world, int maxTiles, Solver solver) {
        this.solver = solver;
        this.books = books;
        this.world = world;
        name = palette.material(id).name();
        reader = new ColumnVoxels(palette, id);
        tiles = new TileMap(reader, books, world, maxTiles);
        intake = new EditIntake(tiles, reader, books, world, wanted::add);
        turns = new Turns(tiles, wanted, books);
        tapRunner = new TapRunner(tiles, reader, books, world, wanted);
    }

    /** Takes up a saved state, on the terrain as it was before an input's changes. */
    void restore(SavedFlow.Liquid saved, StepInput input) {
        var terrain = new TerrainReader(input.terrain(), input.changes());
        var overflow = new Overflow(reader, books);
        tiles.sea.inlets.addAll(saved.inlets());
        for (SavedTile each : saved.tiles()) {
            TileKey key = each.key();
            Tile tile = tiles.read(key, each.minY(), each.maxY(), terrain);
            tile.drops.clear();
            for (Cell cell : tile.cells) {
                cell.setVolume(0);
            }
            for (SavedTile.Parcel parcel : each.parcels()) {
                int x = key.voxelX(parcel.column()) + (parcel.seed() & 15);
                int z = key.voxelZ(parcel.column()) + (parcel.seed() >> 4);
                Cell cell = overflow.pour(tile, x, parcel.y(), z, parcel.volume());
                if (cell != null) {
                    cell.velocityX += parcel.velocityX() / SavedTile.SPEED_STEPS;
                    cell.velocityZ += parcel.velocityZ() / SavedTile.SPEED_STEPS;
                }
            }
        }
        overflow.finish();
        for (Tile tile : tiles.all()) {
            tile.mayBeOffSeaLevel = true;
            tiles.sea.markAgain(tile, terrain);
            for (Link link : tile.links) {
                link.takeSpeedOfCells();
            }
        }
        saved.wanted().forEach(wanted::add);
        intake.displaced.waiting.putAll(saved.displaced());
    }

    /** Follows the changes of an input. */
    void takeIn(StepInput input) {
        intake.takeIn(input);
        for (Write write : input.ended()) {
            Tile tile = write.id() == reader.id ? tiles.get(write.key()) : null;
            if (tile != null) {
                tile.writing = false;
            }
        }
    }

    /** Wakes the tiles that are next, and runs the sources and drains. */
    void beginStep(List<Tap> taps, TerrainReader terrain) {
        wanted.advance();
        if (tiles.sea.search.beginStep()) {
            tiles.all().forEach(tile -> tiles.sea.markAgain(tile, terrain));
        }
        readWanted(terrain);
        tapRunner.run(taps, terrain, crowded);
    }

    void step(TerrainReader terrain) {
        List<Tile> moving = new ArrayList<>();
        for (Tile tile : tiles.all()) {
            tile.list();
            tile.age++;
            if (!tile.resting) {
                tile.unwokenSteps += tile.unwokenSteps < Integer.MAX_VALUE ? 1 : 0;
                moving.add(tile);
            }
        }
        move(moving, terrain);
        Trickles.furtherSteps(moving).forEach(some -> move(some, terrain));
        rest(terrain);
        if (crowded && steps % STEPS_A_TURN == 0) {
            turns.makeRoom(terrain);
        }
    }

    /** Drops the tiles that have been written, once those of all liquids in their place are. */
    void endStep() {
        List<Tile> written = tiles.all().stream().filter(tile -> tile.written).toList();
        tiles.held = 0;
        for (Tile tile : written) {
            if (tile.layers.stream().allMatch(layer -> layer.written)) {
                tiles.remove(tile);
            } else {
                tiles.held++;
            }
        }
        // Those that other liquids keep may move again.
        for (Tile tile : written) {
            if (tile.suspended
                    && TileMap.groupOf(tile, new HashSet<>()).stream()
                            .allMatch(each -> each.written)) {
                tile.suspended = false;
            }
        }
        if (wanted.isEmpty() && tiles.all().isEmpty()) {
            tiles.sea.inlets.clear();
        }
    }

    /** Returns null if all of the liquid is still. */
    FlowFrame.@Nullable Liquid publish() {
        tiles.all().forEach(Tile::list);
        List<Tile> all = List.copyOf(tiles.all());
        solver.forEach(
                all,
                tile ->
                        tile.state =
                                tile.state != null ? tile.state : new TileState(tile, reader.id));
        List<TileState> states =
                all.stream().map(tile -> Objects.requireNonNull(tile.state)).toList();
        return states.isEmpty() && wanted.isEmpty()
                ? null
                : new FlowFrame.Liquid(
                        name,
                        states,
                        Stream.concat(wanted.stream(), pipes.stream()).toList(),
                        List.copyOf(tiles.sea.inlets),
                        new LinkedHashMap<>(intake.displaced.waiting));
    }

    private void readWanted(TerrainReader terrain) {
        boolean wasCrowded = crowded;
        crowded = false;
        long until = tiles.reads + READS_A_STEP;
        int room = tiles.room();
        for (Box box : wanted.stream().limit(LOOKS_A_STEP).toList()) {
            int missing = tiles.missingIn(box);
            if (missing > room) {
                // Smaller boxes would take each tile that comes free.
                room = 0;
                crowded = true;
            } else if (!tiles.hasRoomFor(box)
                    // A tile that was read now would wake those that are about to make room.
                    || tiles.touches(
                            box,
                            tile ->
                                    tile.suspended
                                            || (wasCrowded && tile.resting && !tile.written))) {
                crowded = true;
            } else if (tiles.reads < until) {
                room -= missing;
                read(box, terrain);
                wanted.remove(box);
                intake.displaced.release(box, tiles);
            }
        }
        // With no room, a pipe is given up. It would otherwise be woken back and forth for ever.
        while (tiles.reads < until && !pipes.isEmpty()) {
            Box box = pipes.removeFirst();
            if (tiles.missingIn(box) <= room && tiles.hasRoomFor(box)) {
                read(box, terrain);
            }
        }
    }

    private void read(Box box, TerrainReader terrain) {
        long reads = tiles.reads;
        tiles.cover(box, terrain);
        boolean edited = box.maxX() - box.minX() != TILE && box.maxZ() - box.minZ() != TILE;
        for (TileKey key : TileKey.across(box)) {
            Tile tile = tiles.get(key);
            if (tile != null && (edited || tiles.reads > reads)) {
                Pipes.follow(tile, edited, pipe -> addWithinWorld(pipes::add, pipe));
            }
        }
    }

    private void addWithinWorld(Consumer<Box> boxes, Box box) {
        if (world.contains(box)) {
            boxes.accept(box);
        }
    }

    private void move(List<Tile> moving, TerrainReader terrain) {
        moving.forEach(Tile::list);
        Solver.Outcome[] outcomes = solver.step(moving);
        for (int i = 0; i < outcomes.length; i++) {
            books.add(outcomes[i].books);
            outcomes[i].wanted.forEach(box -> addWithinWorld(wanted::add, box));
            if (outcomes[i].atLimit) {
                tiles.followLiquid(moving.get(i), terrain);
            }
        }
    }

    private void rest(TerrainReader terrain) {
        steps = tiles.all().isEmpty() ? 0 : steps + 1;
        boolean marks = steps % STAGNANT_STEPS == 0;
        Set<Tile> seen = new HashSet<>();
        for (Tile tile : tiles.all()) {
            if (tile.disturbed && tile.suspended) {
                turns.suspend(TileMap.groupOf(tile, seen), terrain);
            } else if (!tile.resting
                    && (marks || tile.calmSteps >= CALM_STEPS)
                    && !seen.contains(tile)) {
                List<Tile> group = TileMap.groupOf(tile, seen);
                group.forEach(Tile::list);
                if (group.stream()
                        .anyMatch(
                                each ->
                                        each.carried
                                                || (each.hasSeaSurface
                                                        && tiles.sea.search.isUnfinished()))) {
                    continue;
                }
                if ((marks
                                && Collections.max(
                                                group.stream()
                                                        .map(each -> each.drift().mark())
                                                        .toList())
                                        < STAGNANT_VOXELS)
                        || group.stream().allMatch(each -> each.calmSteps >= CALM_STEPS)) {
                    rest(group, terrain);
                }
            }
        }
    }

    private void rest(List<Tile> group, TerrainReader terrain) {
        List<Box> uneven = new ArrayList<>();
        new SeaBorder(reader.id, world, terrain).follow(group, uneven::add);
        uneven.removeIf(box -> !world.contains(box) || !tiles.hasRoomFor(box));
        if (uneven.isEmpty()) {
            tiles.sea.inlets.removeIf(
                    voxel ->
                            group.contains(tiles.get(TileKey.ofVoxel(voxel.minX(), voxel.minZ()))));
            noteInlets(Leveller.level(group, terrain, books), terrain);
        } else {
            uneven.forEach(wanted::add);
            tiles.wake(group.getFirst());
        }
    }

    /** Where the sea waits for room to go on, it does so later without the tiles behind it. */
    private void noteInlets(List<Cell> joinedToSea, TerrainReader terrain) {
        Set<TileKey> waiting = new HashSet<>();
        wanted.forEach(box -> waiting.addAll(TileKey.across(box)));
        Set<Tile> fed = new LinkedHashSet<>();
        for (Cell cell : joinedToSea) {
            if (waiting.contains(cell.tile.key)) {
                tiles.sea.inlets.add(cell.lowestVoxel());
                fed.add(cell.tile);
            }
        }
        // A tile may be woken again before it is dropped, and is then not read anew.
        fed.forEach(tile -> tiles.sea.markAgain(tile, terrain));
    }

    /** Adds the writes that are due. */
    void write(List<Write> writes, int level) {
        // Placed voxels that have fallen are cleared early, so that more can be placed there.
        for (Tile tile : tiles.all()) {
            tile.wantsWrite |= intake.placedIn.remove(tile.key) && !tile.drops.isEmpty();
        }
        List<Tile> due =
                tiles.all().stream()
                        .filter(
                                tile ->
                                        ((tile.resting && !tile.written) || tile.wantsWrite)
                                                && !tile.writing)
                        .limit(WRITES_A_STEP)
                        .toList();
        for (Tile tile : due) {
            tile.wantsWrite = false;
            VoxelVolume now = Leveller.voxelsOf(tile, reader, level);
            VoxelVolume was = tile.voxels.coarsen(level);
            if (!now.equals(was)) {
                VoxelPatch patch =
                        VoxelPatch.builder(now.palette(), level).addChanges(was, now).build();
                writes.add(new Write(reader.id, tile.key, tile.box(), patch));
                tile.writing = true;
            } else {
                tile.written = tile.resting;
            }
        }
    }
}
