package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Box;

/** All the liquids of a terrain, which one job at a time steps. */
final class FlowWorker {
    record Result(FlowFrame frame, List<Write> writes) {
        Result then(Result later) {
            return new Result(
                    later.frame, Stream.concat(writes.stream(), later.writes.stream()).toList());
        }
    }

    private final Books books = new Books();
    private final List<Flow> flows = new ArrayList<>();
    private final Layering layering = new Layering(flows);
    private @Nullable FlowSave saved;

    FlowWorker(Palette palette, Box world, int maxTiles, JobSystem jobs, @Nullable FlowSave saved) {
        this.saved = saved;
        for (int id : ColumnVoxels.densestFirst(palette)) {
            flows.add(new Flow(palette, id, books, world, maxTiles, new Solver(jobs)));
        }
    }

    Result run(List<StepInput> inputs) {
        if (saved != null) {
            restore(SavedFlow.read(saved.toBytes()), inputs.getFirst());
            saved = null;
        }
        List<Write> writes = new ArrayList<>();
        for (StepInput input : inputs) {
            var terrain = new TerrainReader(input.terrain(), List.of());
            flows.forEach(flow -> flow.takeIn(input));
            layering.update(terrain);
            if (input.moves()) {
                step(input.taps(), terrain, writes);
            }
        }
        var liquids = flows.stream().map(Flow::publish).filter(Objects::nonNull).toList();
        return new Result(
                new FlowFrame(inputs.getLast().terrain().version(), books, liquids), writes);
    }

    private void step(List<Tap> taps, TerrainReader terrain, List<Write> writes) {
        for (Flow flow : flows) {
            flow.beginStep(taps, terrain);
            if (!flow.tiles.all().isEmpty()) {
                layering.update(terrain);
            }
            flow.step(terrain);
        }
        layering.update(terrain);
        flows.forEach(flow -> flow.write(writes, terrain.level()));
        flows.forEach(Flow::endStep);
    }

    /** A liquid that flows no longer stays as its voxels have it. */
    private void restore(SavedFlow state, StepInput input) {
        books.add(state.books());
        for (SavedFlow.Liquid liquid : state.liquids()) {
            flows.stream()
                    .filter(flow -> flow.name.equals(liquid.name()))
                    .forEach(flow -> flow.restore(liquid, input));
        }
    }
}
