package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.render.internal.terrain.TerrainTarget;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.Viewpoints;
import org.ragnavoxel.work.internal.WorkQueue;

/** Keeps a world drawn around a camera, for scenes and streamers alike. Main thread only. */
public final class SectionView {
    /**
     * How to draw.
     *
     * @param reachOfLevel how far from the camera each level may be drawn, in metres
     * @param cellPixels how wide a cell may appear; empty to follow the renderer's quality
     * @param uploadBytes the budget for one frame
     */
    public record Settings(
            double reachMetres,
            IntToDoubleFunction reachOfLevel,
            OptionalDouble cellPixels,
            double hysteresis,
            double outOfViewDelay,
            long uploadBytes) {}

    /** The sections that draw one chunk. */
    public record Drawn(int sections, long quads, int finestLevel) {}

    /** At this level a section is a chunk. */
    private static final int CHUNK_SECTION_LEVEL = 4;

    private final Renderer renderer;
    private final Settings settings;
    private final Viewpoint eye;
    private final MeshingContext context;
    private final List<Section> roots = new ArrayList<>();
    private final EditTracker edits;
    private final Refiner refiner;
    private final RootColumns columns;
    private double cellsAway;

    /** Starts drawing. The view moves {@code eye} with the camera. */
    public SectionView(
            Renderer renderer,
            Settings settings,
            Cells cells,
            Viewpoint eye,
            WorkQueue queue,
            Phases phases) {
        this.renderer = renderer;
        TerrainTarget backend = renderer.terrainTarget();
        this.settings = settings;
        this.eye = eye;
        backend.claim();
        backend.sections().setPalette(cells.palette());
        backend.sections().setViewDistance((float) settings.reachMetres());
        var eyes = new Viewpoints(settings.outOfViewDelay());
        eyes.add(eye);
        context = new MeshingContext(cells, rule(), backend, queue, eyes, phases);
        edits = new EditTracker(context, roots, this::revisit);
        refiner = new Refiner(context, edits::awaitsEdit);
        columns = new RootColumns(context, refiner, roots, settings.reachMetres());
    }

    /** Catches up with the camera. Call it once a frame, before the queue takes results in. */
    public void follow(Camera camera, double frameSeconds) {
        int rows = renderer.height();
        boolean turned =
                eye.look(
                        camera.forward(),
                        camera.up(),
                        camera.fieldOfView(),
                        (double) renderer.width() / Math.max(1, rows));
        if (eye.moveTo(camera.position(), frameSeconds) || turned) {
            context.queue.reorder();
        }
        // A minimised window keeps the detail that it had.
        double cellPixels = settings.cellPixels().orElse(renderer.quality().cellPixels());
        double now =
                DetailRule.cellsAway(rows, camera.fieldOfView(), cellPixels)
                        * renderer.terrainTarget().sections().affordableDetail();
        if (now > 0 && now != cellsAway) {
            cellsAway = now;
            refiner.setRule(rule());
        }
        context.allowUploads(settings.uploadBytes());
        refiner.follow(roots);
        columns.follow();
    }

    /**
     * Moves on to newer cells. No result of work on older ones is shown where they differ.
     *
     * @param changes all that differs, which will appear in one frame
     * @param version what {@link #shownVersion} will then be
     */
    public void change(Cells cells, List<Change> changes, long version) {
        context.cells = cells;
        changes.forEach(columns::cover);
        edits.add(changes, version);
    }

    /** Keeps a version and all after it out of the picture, until it is called with a later one. */
    public void hideFrom(long version) {
        edits.hideFrom(version);
    }

    public long shownVersion() {
        return edits.shownVersion();
    }

    /** Returns how many sections are being drawn. */
    public int drawn() {
        return context.tree.drawn();
    }

    /** Returns how many meshes have been uploaded so far. */
    public long uploads() {
        return context.uploads();
    }

    /** Looks up the leaves that draw a chunk, which above level 4 draw others too. */
    public Drawn drawn(ChunkCoord chunk) {
        int shift = columns.level() - CHUNK_SECTION_LEVEL;
        Section section =
                context.tree.root(
                        new SectionKey(
                                columns.level(),
                                chunk.x() >> shift,
                                chunk.y() >> shift,
                                chunk.z() >> shift));
        while (section != null && section.children != null && shift > 0) {
            shift--;
            var key = new SectionKey(0, chunk.x() >> shift, chunk.y() >> shift, chunk.z() >> shift);
            section = section.children[key.octant()];
        }
        return section == null ? new Drawn(0, 0, columns.level()) : drawn(section);
    }

    private static Drawn drawn(Section section) {
        if (section.children == null) {
            return new Drawn(section.quads > 0 ? 1 : 0, section.quads, section.key.level());
        }
        var all = new Drawn(0, 0, section.key.level());
        for (Section child : section.children) {
            Drawn part = drawn(child);
            all =
                    new Drawn(
                            all.sections + part.sections,
                            all.quads + part.quads,
                            Math.min(all.finestLevel, part.finestLevel));
        }
        return all;
    }

    /** Frees every mesh. */
    public void clear() {
        edits.cancel();
        columns.clear();
        renderer.terrainTarget().unclaim();
    }

    private void revisit(Section section) {
        refiner.revisit(section);
    }

    private DetailRule rule() {
        return new DetailRule(cellsAway, settings.reachOfLevel(), settings.hysteresis());
    }
}
