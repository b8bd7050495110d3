package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoints;

/** Plants the coarsest sections around the camera, from which the {@link Refiner} grows detail. */
final class RootColumns implements ColumnMap.Keeper<RootColumns.Column> {
    static final class Column {
        private final List<Section> planted = new ArrayList<>();
        private @Nullable Task planting;
    }

    private final MeshingContext context;
    private final Refiner refiner;
    private final List<Section> roots;
    private final ColumnMap<Column> columns;
    private final Cost cost = new Cost();
    private final int level;

    /** Keeps {@code roots} up to date. */
    RootColumns(MeshingContext context, Refiner refiner, List<Section> roots, double reachMetres) {
        this.context = context;
        this.refiner = refiner;
        this.roots = roots;
        // Two to four roots span the reach, and no root is finer than blocks.
        level = Math.max(Units.BLOCK_LEVEL, Math.getExponent(reachMetres / 2));
        double edge = 1 << level;
        // The columns lag up to an eighth of their edge behind the camera.
        double reach = reachMetres + edge / 8;
        columns = new ColumnMap<>(context.eye, edge, this);
        columns.setReach(reach, reach + edge / 2);
    }

    int level() {
        return level;
    }

    void follow() {
        columns.follow();
    }

    /**
     * Makes sure that there is a root wherever a change is, and that none comes from older cells.
     */
    void cover(Change change) {
        change.sections(level).forEach(this::cover);
    }

    private void cover(int x, int y, int z) {
        Column column = columns.get(x, z);
        var key = new SectionKey(level, x, y, z);
        if (column == null) {
            return;
        }
        if (column.planting != null) {
            plant(column, x, z);
        } else if (context.tree.root(key) == null) {
            add(column, new Section(key, Section.NO_MESH, 0, false));
        }
    }

    void clear() {
        columns.clear();
    }

    @Override
    public Column enter(int x, int z, Viewpoints near) {
        var column = new Column();
        plant(column, x, z);
        return column;
    }

    @Override
    public void review(Column column, double distance) {}

    @Override
    public void leave(Column column) {
        context.queue.cancel(column.planting);
        for (Section root : column.planted) {
            refiner.collapse(root);
            context.tree.removeRoot(root);
        }
        roots.removeAll(column.planted);
    }

    private void plant(Column column, int x, int z) {
        context.queue.cancel(column.planting);
        column.planting = new Planting(column, x, z);
        context.queue.add(column.planting);
    }

    private void add(Column column, Section root) {
        column.planted.add(root);
        roots.add(root);
        context.tree.addRoot(root);
    }

    private final class Planting extends MeshTask {
        private final Cells cells = context.cells;
        private final Column column;
        private final int x;
        private final int z;

        Planting(Column column, int x, int z) {
            super(Need.FIRST_PICTURE, cost, context, new SectionKey(level, x, 0, z));
            this.column = column;
            this.x = x;
            this.z = z;
        }

        @Override
        protected double distance() {
            double edge = 1 << level;
            return context.eye.distanceToColumn(x * edge, z * edge, edge);
        }

        @Override
        protected double order() {
            double edge = 1 << level;
            return context.eye.orderOfColumn(x * edge, z * edge, edge);
        }

        @Override
        List<Built> build() {
            return context.builder.column(cells, level, x, z);
        }

        @Override
        void install(Section[] sections) {
            column.planting = null;
            for (Section root : sections) {
                add(column, root);
                refiner.revisit(root);
            }
        }
    }
}
