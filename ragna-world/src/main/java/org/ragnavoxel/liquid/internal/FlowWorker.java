package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.storage.Box;

/** All the liquids of a terrain, which one job at a time steps. */
final class FlowWorker {
    record Result(FlowFrame frame, List<Write> writes) {}

    private final Books books = new Books();
    private final List<Flow> flows = new ArrayList<>();
    private @Nullable FlowSave saved;

    FlowWorker(Palette palette, Box world, int maxTiles, JobSystem jobs, @Nullable FlowSave saved) {
        this.saved = saved;
        for (int id = 1; id < palette.size(); id++) {
            if (palette.material(id).flowing()) {
                flows.add(new Flow(palette, id, books, world, maxTiles, new Solver(jobs)));
            }
        }
    }

    Result run(List<StepInput> inputs) {
        if (saved != null) {
            restore(SavedFlow.read(saved.toBytes()), inputs.getFirst());
            saved = null;
        }
        List<Write> writes = new ArrayList<>();
        for (StepInput input : inputs) {
            flows.forEach(flow -> flow.step(input, writes));
        }
        var liquids = flows.stream().map(Flow::publish).filter(Objects::nonNull).toList();
        return new Result(
                new FlowFrame(inputs.getLast().terrain().version(), books, liquids), writes);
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
