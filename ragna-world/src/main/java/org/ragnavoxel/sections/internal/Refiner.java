package org.ragnavoxel.sections.internal;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.render.internal.SectionSink;
import org.ragnavoxel.sections.internal.SectionSource.Built;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Applies the detail rule below the roots: asks for children where they are wanted, and merges them
 * where they no longer are. No distance changes faster than the camera moves, so each section notes
 * how far the camera can travel before it needs another look.
 */
final class Refiner {
    /** A section out of view is ordered as if it were this many times as far away. */
    private static final double OUT_OF_VIEW_DELAY = 4;

    private final SectionSource source;
    private final SectionSink sink;
    private final SectionTree tree;
    private final WorkQueue queue;
    private final Viewpoint viewpoint;
    private final Cost[] costs = Cost.forLevels(Units.MAX_LEVEL + 1);
    private final Vector3d lastPosition = new Vector3d();
    private DetailRule rule;
    private double travelled;
    private boolean ruleChanged;

    Refiner(
            SectionSource source,
            SectionSink sink,
            SectionTree tree,
            WorkQueue queue,
            Viewpoint viewpoint,
            DetailRule rule) {
        this.source = source;
        this.sink = sink;
        this.tree = tree;
        this.queue = queue;
        this.viewpoint = viewpoint;
        this.rule = rule;
    }

    void setRule(DetailRule next) {
        rule = next;
        ruleChanged = true;
    }

    /** Catches up with the camera. */
    void follow(List<Section> roots) {
        travelled += lastPosition.distance(viewpoint.position());
        lastPosition.set(viewpoint.position());
        for (int i = 0; i < roots.size(); i++) {
            review(roots.get(i));
        }
        ruleChanged = false;
    }

    void review(Section section) {
        if (travelled < section.quietUntil && !ruleChanged) {
            return;
        }
        if (!section.refinable) {
            section.quietUntil = Double.POSITIVE_INFINITY;
            return;
        }
        double distance = distanceTo(section.key);
        double split = rule.splitMetres(section.key.level());
        double merge = rule.mergeMetres(section.key.level());
        boolean refining = section.children != null || section.splitting != null;
        if (distance >= (refining ? merge : split)) {
            collapse(section);
            section.quietUntil = travelled + distance - split;
            return;
        }
        section.quietUntil = travelled + merge - distance;
        if (section.children != null) {
            for (Section child : section.children) {
                review(child);
                section.quietUntil = Math.min(section.quietUntil, child.quietUntil);
            }
        } else if (section.splitting == null) {
            section.splitting = new Split(section);
            queue.add(section.splitting);
        }
    }

    /** Makes a section a leaf with no work pending. */
    void collapse(Section section) {
        queue.cancel(section.splitting);
        section.splitting = null;
        Section[] children = section.children;
        if (children != null) {
            for (Section child : children) {
                collapse(child);
            }
            tree.merge(section, children);
        }
    }

    private double distanceTo(SectionKey key) {
        double edge = key.metres();
        return viewpoint.distanceTo(key.x() * edge, key.y() * edge, key.z() * edge, edge);
    }

    private final class Split extends MeshTask {
        private final Section section;

        Split(Section section) {
            super(Need.DETAIL, costs[section.key.level()], sink);
            this.section = section;
        }

        @Override
        protected double distance(Viewpoint from) {
            return distanceTo(section.key);
        }

        /** The sections whose cells look largest come first. */
        @Override
        protected double order(Viewpoint from) {
            SectionKey key = section.key;
            double edge = key.metres();
            boolean inView = from.mayShow(key.x() * edge, key.y() * edge, key.z() * edge, edge);
            return distanceTo(key) / edge * (inView ? 1 : OUT_OF_VIEW_DELAY);
        }

        @Override
        List<Built> build() {
            return source.children(section.key);
        }

        @Override
        void install(Section[] children) {
            section.splitting = null;
            tree.split(section, children);
            section.quietUntil = 0;
            review(section);
            for (Section above = section.parent; above != null; above = above.parent) {
                above.quietUntil = Math.min(above.quietUntil, section.quietUntil);
            }
        }
    }
}
