package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * Moves the liquid of tiles by one step, on all workers. The tiles take turns as the four fields of
 * a repeating square do, so those that run together share no cell, and the result does not depend
 * on the threads.
 */
final class Solver {
    private static final int PRESSURE_SWEEPS = 6;

    private static final int BATCH = 8;

    /** Fewer tiles take one thread a few milliseconds, and more threads would crowd the game's. */
    private static final int FEWEST_SHARED = 64;

    /** Liquid wakes the next tile when it stands further than this from its voxels. */
    private static final double DISTURBANCE = 1.01;

    /** What a step has found in one tile. */
    static final class Outcome {
        final Books books = new Books();
        final List<Box> wanted = new ArrayList<>();

        /** Whether its liquid may go on above or below it. */
        boolean atLimit;
    }

    private final JobSystem jobs;

    Solver(JobSystem jobs) {
        this.jobs = jobs;
    }

    /** Returns an outcome for each of the tiles, in their order. */
    Outcome[] step(List<Tile> tiles) {
        List<List<Tile>> turns =
                List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Tile tile : tiles) {
            turns.get((tile.key.x() & 1) + 2 * (tile.key.z() & 1)).add(tile);
        }
        for (List<Tile> turn : turns) {
            jobs.parallelFor(turn.size(), batchOf(tiles), i -> transfer(turn.get(i)));
        }
        relaxPressure(tiles);
        var outcomes = new Outcome[tiles.size()];
        jobs.parallelFor(outcomes.length, batchOf(tiles), i -> outcomes[i] = endStep(tiles.get(i)));
        return outcomes;
    }

    void forEach(List<Tile> tiles, Consumer<Tile> work) {
        jobs.parallelFor(tiles.size(), batchOf(tiles), i -> work.accept(tiles.get(i)));
    }

    private static int batchOf(List<Tile> tiles) {
        return tiles.size() < FEWEST_SHARED ? FEWEST_SHARED : BATCH;
    }

    private static void transfer(Tile tile) {
        double vigour = tile.drops.isEmpty() ? 0 : Double.MAX_VALUE;
        tile.drops.forEach(Drop::fall);
        tile.drops.removeIf(drop -> drop.volume == 0);
        for (Link link : tile.links) {
            double own = link.step();
            vigour = own > vigour ? own : vigour;
        }
        tile.vigour = vigour;
        tile.calmSteps = vigour > 1 ? 0 : tile.calmSteps + 1;
        tile.state = tile.calmSteps <= Flow.CALM_STEPS ? null : tile.state;
    }

    /** One thread sweeps in order, which carries pressure along a pipe fastest. */
    private static void relaxPressure(List<Tile> tiles) {
        for (int sweep = 0; sweep < PRESSURE_SWEEPS; sweep++) {
            for (Tile tile : tiles) {
                for (int i = 0; i < tile.underPressure.size(); i++) {
                    tile.underPressure.get(i).relaxPressure();
                }
            }
        }
    }

    private static Outcome endStep(Tile tile) {
        var outcome = new Outcome();
        Consumer<Box> want = outcome.wanted::add;
        outcome.atLimit = !tile.drops.isEmpty();
        tile.underPressure.clear();
        VolumeDrift drift = tile.drift();
        for (Cell cell : tile.cells) {
            if (cell.seaVolume > 0) {
                int volume = Math.max(cell.seaVolume - cell.bed, 0);
                outcome.books.addFromSea(volume - cell.volume);
                cell.volume = volume;
            }
            drift.add(cell.index, cell.volume);
            if (cell.endStep()) {
                tile.state = null;
                if (Math.abs(cell.head - cell.restHead) >= DISTURBANCE
                        && cell.seaVolume == 0
                        && (cell.volume > 0 || cell.hadVoxels)) {
                    double top = Math.max(cell.head, cell.restHead) + 1;
                    cell.tellOfTilesBeside((int) Math.min(top, cell.top), want);
                }
            }
            outcome.atLimit |= cell.goesOnBelow() || cell.goesOnAbove();
            if (cell.isUnderPressure()) {
                tile.underPressure.add(cell);
            }
        }
        return outcome;
    }
}
