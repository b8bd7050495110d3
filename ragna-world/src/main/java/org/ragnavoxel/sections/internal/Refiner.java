package org.ragnavoxel.sections.internal;

import java.util.List;
import java.util.function.Predicate;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;

/**
 * Applies the detail rule below the roots: asks for children where they are wanted, and merges them
 * where they no longer are.
 */
final class Refiner {
    private final MeshingContext context;
    private final Predicate<SectionKey> awaitsEdit;
    private final Cost[] splitCosts = Cost.forLevels(Units.MAX_LEVEL + 1);
    private final Cost renewCost = new Cost();
    private final Watchlist watchlist;
    private boolean ruleChanged;

    /** A section that {@code awaitsEdit} is left as it is until the edit shows. */
    Refiner(MeshingContext context, Predicate<SectionKey> awaitsEdit) {
        this.context = context;
        this.awaitsEdit = awaitsEdit;
        watchlist = new Watchlist(context.eye.get(0));
    }

    void setRule(DetailRule rule) {
        context.setRule(rule);
        ruleChanged = true;
    }

    /** Catches up with the camera. */
    void follow(List<Section> roots) {
        if (ruleChanged) {
            ruleChanged = false;
            roots.forEach(this::revisit);
        }
        List<Section> strayed = watchlist.strayed();
        for (int i = 0; i < strayed.size(); i++) {
            if (!strayed.get(i).released) {
                review(strayed.get(i));
            }
        }
    }

    /** Looks again at a section that has just changed, and at all below it. */
    void revisit(Section section) {
        review(section);
        if (section.children != null) {
            for (Section child : section.children) {
                revisit(child);
            }
        }
    }

    private void review(Section section) {
        if (section.children != null) {
            reviewParent(section);
        }
        if (section.children == null) {
            reviewLeaf(section);
        }
    }

    private void reviewLeaf(Section leaf) {
        if (leaf.stale || !leaf.refinable) {
            watchlist.unwatch(leaf);
            return;
        }
        double split = context.rule.splitMetres(leaf.key.level());
        double merge = context.rule.mergeMetres(leaf.key.level());
        if (context.distanceTo(leaf.key) >= (leaf.task == null ? split : merge)) {
            cancelTask(leaf);
            watchlist.watch(leaf, split, Double.POSITIVE_INFINITY);
            return;
        }
        if (leaf.task == null) {
            leaf.task = new Split(leaf);
            context.queue.add(leaf.task);
        }
        watchlist.watch(leaf, Double.NEGATIVE_INFINITY, merge);
    }

    private void reviewParent(Section section) {
        double merge = context.rule.mergeMetres(section.key.level());
        boolean far = context.distanceTo(section.key) >= merge;
        if (far && !section.stale) {
            collapse(section);
            return;
        }
        if (far && section.task == null && !awaitsEdit.test(section.key)) {
            section.task = new Renewal(section);
            context.queue.add(section.task);
        }
        watchlist.watch(section, Double.NEGATIVE_INFINITY, merge);
    }

    /** Makes a section a leaf that is not watched and has no work pending. */
    void collapse(Section section) {
        cancelTask(section);
        watchlist.unwatch(section);
        Section[] children = section.children;
        if (children != null) {
            for (Section child : children) {
                collapse(child);
            }
            context.tree.merge(section, children);
        }
    }

    private void cancelTask(Section section) {
        context.queue.cancel(section.task);
        section.task = null;
    }

    private final class Split extends MeshTask {
        private final Section section;
        private final Cells cells = context.cells;

        Split(Section section) {
            super(Need.DETAIL, splitCosts[section.key.level()], context, section.key);
            this.section = section;
        }

        @Override
        List<Built> build() {
            return context.builder.children(cells, section.key);
        }

        @Override
        void install(Section[] children) {
            section.task = null;
            context.tree.split(section, children);
            revisit(section);
        }
    }

    /** Brings a hidden mesh up to date with the edits under it, so that it can be shown again. */
    private final class Renewal extends MeshTask {
        private final Section section;
        private final Cells cells = context.cells;

        Renewal(Section section) {
            super(Need.THINNING, renewCost, context, section.key);
            this.section = section;
        }

        @Override
        List<Built> build() {
            return context.builder.siblings(cells, List.of(section.key));
        }

        @Override
        void install(Section[] fresh) {
            section.task = null;
            section.stale = false;
            context.tree.replaceMesh(section, fresh[0]);
            revisit(section);
        }
    }
}
