package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.render.internal.SectionSink;
import org.ragnavoxel.sections.internal.SectionSource.Built;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Keeps the world drawn out to a distance: plants coarse roots around the viewpoint, from which the
 * {@link Refiner} grows the detail. Main thread only.
 */
public final class SectionView {
    private final SectionSource source;
    private final SectionSink sink;
    private final WorkQueue queue;
    private final SectionTree tree;
    private final Refiner refiner;
    private final ColumnMap<RootColumn> columns;
    private final List<Section> roots = new ArrayList<>();
    private final Cost rootCost = new Cost();
    private final int rootLevel;

    public SectionView(
            SectionSource source,
            SectionSink sink,
            WorkQueue queue,
            Viewpoint viewpoint,
            DetailRule rule,
            double reachMetres) {
        this.source = source;
        this.sink = sink;
        this.queue = queue;
        tree = new SectionTree(sink);
        refiner = new Refiner(source, sink, tree, queue, viewpoint, rule);
        // Two to four roots span the reach, and no root is finer than blocks.
        rootLevel = Math.max(Units.BLOCK_LEVEL, Math.getExponent(reachMetres / 2));
        double edge = 1 << rootLevel;
        // The columns lag up to an eighth of their edge behind the viewpoint.
        double reach = reachMetres + edge / 8;
        columns = new ColumnMap<>(viewpoint, edge, reach, reach + edge / 2, new Planter());
    }

    public void setRule(DetailRule rule) {
        refiner.setRule(rule);
    }

    /** Catches up with the viewpoint. Call it before the queue takes results in. */
    public void follow() {
        refiner.follow(roots);
        columns.follow();
    }

    /** Returns how many sections are being drawn. */
    public int drawn() {
        return tree.drawn();
    }

    /** Frees every mesh. */
    public void clear() {
        columns.clear();
    }

    private final class Planter implements ColumnMap.Keeper<RootColumn> {
        @Override
        public RootColumn enter(int x, int z) {
            var column = new RootColumn(x, z);
            queue.add(column);
            return column;
        }

        @Override
        public void review(RootColumn column, double distance) {}

        @Override
        public void leave(RootColumn column) {
            queue.cancel(column);
            for (Section root : column.planted) {
                refiner.collapse(root);
                tree.removeRoot(root);
            }
            roots.removeAll(column.planted);
        }
    }

    private final class RootColumn extends MeshTask {
        private final int x;
        private final int z;
        private List<Section> planted = List.of();

        RootColumn(int x, int z) {
            super(Need.FIRST_PICTURE, rootCost, sink);
            this.x = x;
            this.z = z;
        }

        @Override
        protected double distance(Viewpoint from) {
            double edge = 1 << rootLevel;
            return from.distanceToColumn(x * edge, z * edge, edge);
        }

        @Override
        List<Built> build() {
            return source.column(rootLevel, x, z);
        }

        @Override
        void install(Section[] sections) {
            planted = List.of(sections);
            roots.addAll(planted);
            for (Section root : sections) {
                tree.addRoot(root);
                refiner.review(root);
            }
        }
    }
}
