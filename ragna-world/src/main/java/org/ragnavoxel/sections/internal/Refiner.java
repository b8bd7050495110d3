package org.ragnavoxel.sections.internal;

import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;

/**
 * Applies the detail rule below the roots: asks for children where they are wanted, and merges them
 * where they no longer are. No distance changes faster than the camera moves, so each section notes
 * how far the camera can travel before it needs another look.
 */
final class Refiner {
    private final Workshop shop;
    private final Predicate<SectionKey> awaitsEdit;
    private final Cost[] splitCosts = Cost.forLevels(Units.MAX_LEVEL + 1);
    private final Cost renewCost = new Cost();
    private final Vector3d lastPosition = new Vector3d();
    private double travelled;
    private boolean ruleChanged;

    /** A section that {@code awaitsEdit} is left as it is until the edit shows. */
    Refiner(Workshop shop, Predicate<SectionKey> awaitsEdit) {
        this.shop = shop;
        this.awaitsEdit = awaitsEdit;
    }

    void setRule(DetailRule rule) {
        shop.setRule(rule);
        ruleChanged = true;
    }

    /** Catches up with the camera. */
    void follow(List<Section> roots) {
        Vector3dc position = shop.eye.get(0).position();
        travelled += lastPosition.distance(position);
        lastPosition.set(position);
        for (int i = 0; i < roots.size(); i++) {
            review(roots.get(i));
        }
        ruleChanged = false;
    }

    /** Looks again at a section that has just changed. */
    void revisit(Section section) {
        section.quietUntil = 0;
        review(section);
        for (Section above = section.parent; above != null; above = above.parent) {
            above.quietUntil = Math.min(above.quietUntil, section.quietUntil);
        }
    }

    private void review(Section section) {
        if (travelled >= section.quietUntil || ruleChanged) {
            Section[] children = section.children;
            section.quietUntil =
                    children == null ? reviewLeaf(section) : reviewParent(section, children);
        }
    }

    private double reviewLeaf(Section leaf) {
        if (leaf.stale) {
            return 0;
        }
        if (!leaf.refinable) {
            return Double.POSITIVE_INFINITY;
        }
        int level = leaf.key.level();
        double distance = shop.distanceTo(leaf.key);
        if (distance
                >= (leaf.task == null
                        ? shop.rule.splitMetres(level)
                        : shop.rule.mergeMetres(level))) {
            cancelTask(leaf);
            return travelled + distance - shop.rule.splitMetres(level);
        }
        if (leaf.task == null) {
            leaf.task = new Split(leaf);
            shop.queue.add(leaf.task);
        }
        return travelled + shop.rule.mergeMetres(level) - distance;
    }

    private double reviewParent(Section section, Section[] children) {
        double slack = shop.rule.mergeMetres(section.key.level()) - shop.distanceTo(section.key);
        if (slack <= 0 && !section.stale) {
            collapse(section);
            return reviewLeaf(section);
        }
        if (slack <= 0 && section.task == null && !awaitsEdit.test(section.key)) {
            section.task = new Renewal(section);
            shop.queue.add(section.task);
        }
        double quietUntil = travelled + slack;
        for (Section child : children) {
            review(child);
            quietUntil = Math.min(quietUntil, child.quietUntil);
        }
        return quietUntil;
    }

    /** Makes a section a leaf with no work pending. */
    void collapse(Section section) {
        cancelTask(section);
        Section[] children = section.children;
        if (children != null) {
            for (Section child : children) {
                collapse(child);
            }
            shop.tree.merge(section, children);
        }
    }

    private void cancelTask(Section section) {
        shop.queue.cancel(section.task);
        section.task = null;
    }

    private final class Split extends MeshTask {
        private final Section section;
        private final Cells cells = shop.cells;

        Split(Section section) {
            super(Need.DETAIL, splitCosts[section.key.level()], shop, section.key);
            this.section = section;
        }

        @Override
        List<Built> build() {
            return shop.builder.children(cells, section.key);
        }

        @Override
        void install(Section[] children) {
            section.task = null;
            shop.tree.split(section, children);
            revisit(section);
        }
    }

    /** Brings a hidden mesh up to date with the edits under it, so that it can be shown again. */
    private final class Renewal extends MeshTask {
        private final Section section;
        private final Cells cells = shop.cells;

        Renewal(Section section) {
            super(Need.THINNING, renewCost, shop, section.key);
            this.section = section;
        }

        @Override
        List<Built> build() {
            return shop.builder.siblings(cells, List.of(section.key));
        }

        @Override
        void install(Section[] fresh) {
            section.task = null;
            section.stale = false;
            shop.tree.replaceMesh(section, fresh[0]);
            revisit(section);
        }
    }
}
