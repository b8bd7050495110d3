package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;

/**
 * Shows some changes in one frame. It remeshes the leaves that they touch from one snapshot, goes
 * on to the children of those that now need them, and holds everything back until the last is
 * uploaded.
 */
final class EditSwap {
    /** Either a new mesh for {@code target}, or its eight children. */
    private record Step(Section target, List<Section> made) {}

    private final Workshop shop;
    private final Cells cells;
    private final List<Change> changes;
    private final Cost cost;
    private final Consumer<EditSwap> whenReady;
    private final List<Section> leaves = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Task> tasks = new ArrayList<>();
    private int tasksLeft;

    EditSwap(Workshop shop, List<Change> changes, Cost cost, Consumer<EditSwap> whenReady) {
        this.shop = shop;
        this.changes = changes;
        this.cost = cost;
        this.whenReady = whenReady;
        cells = shop.cells;
    }

    static boolean touch(List<Change> changes, SectionKey key) {
        for (Change change : changes) {
            if (change.touches(key)) {
                return true;
            }
        }
        return false;
    }

    boolean touches(SectionKey key) {
        return touch(changes, key);
    }

    /** Starts on the stale leaves among and under some sections. Returns whether there are any. */
    boolean start(List<Section> sections, boolean areSiblings) {
        List<Section> stale = new ArrayList<>();
        for (Section section : sections) {
            if (section.children != null) {
                if (touches(section.key)) {
                    start(List.of(section.children), true);
                }
            } else if (section.stale && areSiblings) {
                stale.add(section);
            } else if (section.stale) {
                add(new Remesh(List.of(section)));
            }
        }
        if (!stale.isEmpty()) {
            add(new Remesh(stale));
        }
        return tasksLeft > 0;
    }

    /**
     * Swaps everything in.
     *
     * @param outdated says which sections later changes have touched since
     * @param revisit is told of each leaf that has changed
     */
    void apply(Predicate<SectionKey> outdated, Consumer<Section> revisit) {
        for (Step step : steps) {
            if (step.target.released) {
                step.made.forEach(shop.tree::release);
            } else if (step.made.size() == 1) {
                shop.tree.replaceMesh(step.target, step.made.getFirst());
            } else {
                step.made.forEach(child -> child.stale = outdated.test(child.key));
                shop.tree.split(step.target, step.made.toArray(Section[]::new));
            }
        }
        leaves.removeIf(leaf -> leaf.released);
        leaves.forEach(leaf -> leaf.stale = outdated.test(leaf.key));
        for (Section leaf : leaves) {
            revisit.accept(leaf);
        }
    }

    void cancel() {
        tasks.forEach(shop.queue::cancel);
        steps.forEach(step -> step.made.forEach(shop.tree::release));
    }

    private void add(Task task) {
        tasks.add(task);
        tasksLeft++;
        shop.queue.add(task);
    }

    private void refineIfNear(Section section, boolean refinable) {
        if (refinable
                && touches(section.key)
                && shop.distanceTo(section.key) < shop.rule.splitMetres(section.key.level())) {
            add(new Refine(section));
        }
    }

    private abstract class Part extends MeshTask {
        Part(SectionKey place) {
            super(Need.EDIT, cost, shop, place);
        }

        void done() {
            if (--tasksLeft == 0) {
                whenReady.accept(EditSwap.this);
            }
        }

        /** The old mesh stays there, and the rest of the edit still shows. */
        @Override
        protected void failed() {
            done();
        }
    }

    private final class Remesh extends Part {
        private final List<Section> targets;

        Remesh(List<Section> targets) {
            super(targets.getFirst().key);
            this.targets = targets;
            leaves.addAll(targets);
        }

        @Override
        List<Built> build() {
            return shop.builder.siblings(cells, targets.stream().map(leaf -> leaf.key).toList());
        }

        @Override
        void install(Section[] fresh) {
            for (int i = 0; i < fresh.length; i++) {
                steps.add(new Step(targets.get(i), List.of(fresh[i])));
                refineIfNear(targets.get(i), fresh[i].refinable);
            }
            done();
        }
    }

    private final class Refine extends Part {
        private final Section parent;

        Refine(Section parent) {
            super(parent.key);
            this.parent = parent;
        }

        @Override
        List<Built> build() {
            return shop.builder.children(cells, parent.key);
        }

        @Override
        void install(Section[] children) {
            steps.add(new Step(parent, List.of(children)));
            for (Section child : children) {
                refineIfNear(child, child.refinable);
            }
            done();
        }
    }
}
