package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.sections.internal.SectionBuilder.Built;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;
import org.ragnavoxel.work.internal.Viewpoint;

/**
 * Shows some changes in one frame. It remeshes the leaves that they touch from one snapshot, goes
 * on to the children of those that now need them, and holds everything back until the last is
 * uploaded.
 */
final class EditSwap {
    /** Either a new mesh for {@code target}, or its eight children. */
    private record Step(Section target, List<Section> made) {}

    /**
     * A job goes on to the children itself, since a trip through the main thread costs a frame.
     * Past so many, sharing the rest among the workers is worth that.
     */
    private static final int SPLITS_A_JOB = 12;

    private final MeshingContext context;
    private final DetailRule rule;

    /** Where the camera was at the start. It never moves, so workers may read it. */
    private final Viewpoint eye = new Viewpoint(0, 0);

    private final Cells cells;
    private final List<Change> changes;
    private final Cost cost;
    private final Consumer<EditSwap> whenReady;
    private final List<Section> leaves = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Task> tasks = new ArrayList<>();
    private final List<SectionKey> failedLeaves = new ArrayList<>();
    private int tasksLeft;

    EditSwap(
            MeshingContext context, List<Change> changes, Cost cost, Consumer<EditSwap> whenReady) {
        this.context = context;
        this.changes = changes;
        this.cost = cost;
        this.whenReady = whenReady;
        cells = context.cells;
        rule = context.rule;
        eye.moveTo(context.eye.get(0).position(), 0);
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
                add(new Part(List.of(section)));
            }
        }
        if (!stale.isEmpty()) {
            add(new Part(stale));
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
                step.made.forEach(context.tree::release);
            } else if (step.made.size() == 1) {
                context.tree.replaceMesh(step.target, step.made.getFirst());
            } else {
                step.made.forEach(child -> child.stale = outdated.test(child.key));
                context.tree.split(step.target, step.made.toArray(Section[]::new));
            }
        }
        changes.forEach(change -> context.markEdited(change.voxels()));
        leaves.removeIf(leaf -> leaf.released);
        leaves.forEach(leaf -> leaf.stale = outdated.test(leaf.key));
        for (Section leaf : leaves) {
            revisit.accept(leaf);
        }
    }

    /** Returns the leaves that could not be meshed anew. */
    List<SectionKey> failedLeaves() {
        return failedLeaves;
    }

    void cancel() {
        tasks.forEach(context.queue::cancel);
        steps.forEach(step -> step.made.forEach(context.tree::release));
    }

    private void add(Task task) {
        tasks.add(task);
        tasksLeft++;
        context.queue.add(task);
    }

    /** Any thread may ask. */
    private boolean needsChildren(SectionKey key, boolean refinable) {
        double edge = key.metres();
        return refinable
                && touches(key)
                && eye.distanceTo(key.x() * edge, key.y() * edge, key.z() * edge, edge)
                        < rule.splitMetres(key.level());
    }

    /** Meshes some siblings anew, or else none, and splits what then needs it. */
    private final class Part extends MeshTask {
        private final List<Section> remeshed;
        private final List<Section> known;

        /** The sections whose children follow the remeshed ones in the result, eight each. */
        private final List<SectionKey> parents = new ArrayList<>();

        Part(List<Section> siblings) {
            this(siblings, siblings);
            leaves.addAll(siblings);
        }

        Part(Section parent) {
            this(List.of(), List.of(parent));
            parents.add(parent.key);
        }

        private Part(List<Section> remeshed, List<Section> known) {
            super(Need.EDIT, cost, context, known.getFirst().key);
            this.remeshed = remeshed;
            this.known = known;
        }

        @Override
        List<Built> build() {
            List<Built> all =
                    new ArrayList<>(
                            remeshed.isEmpty()
                                    ? context.builder.children(cells, parents.getFirst())
                                    : context.builder.edited(
                                            cells,
                                            remeshed.stream().map(leaf -> leaf.key).toList()));
            for (int i = 0; i < all.size() && parents.size() < SPLITS_A_JOB; i++) {
                Built built = all.get(i);
                if (needsChildren(built.key(), built.refinable())) {
                    parents.add(built.key());
                    all.addAll(context.builder.children(cells, built.key()));
                }
            }
            return all;
        }

        @Override
        void install(Section[] fresh) {
            Map<SectionKey, Section> inTree = new HashMap<>();
            List.of(fresh).forEach(section -> inTree.put(section.key, section));
            known.forEach(section -> inTree.put(section.key, section));
            for (int i = 0; i < remeshed.size(); i++) {
                steps.add(new Step(remeshed.get(i), List.of(fresh[i])));
            }
            for (int i = 0; i < parents.size(); i++) {
                int first = remeshed.size() + 8 * i;
                steps.add(
                        new Step(
                                Objects.requireNonNull(inTree.get(parents.get(i))),
                                List.of(fresh).subList(first, first + 8)));
            }
            for (Section section : fresh) {
                if (!parents.contains(section.key)
                        && needsChildren(section.key, section.refinable)) {
                    add(new Part(Objects.requireNonNull(inTree.get(section.key))));
                }
            }
            done();
        }

        /** The rest of the edit still shows. The old meshes stay, stale, until a later swap. */
        @Override
        protected boolean retryAfterFailure() {
            leaves.removeAll(remeshed);
            remeshed.forEach(leaf -> failedLeaves.add(leaf.key));
            done();
            return false;
        }

        private void done() {
            if (--tasksLeft == 0) {
                whenReady.accept(EditSwap.this);
            }
        }
    }
}
