package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds back the records of some trees until the view has reached their time, so that a projectile
 * neither hangs where it starts nor vanishes short of its mark.
 */
final class DelayedTrees {
    /** With more, none waits any longer. */
    private static final int MAX_RECORDS = 1 << 14;

    private static final class Tree {
        final double dueSeconds;
        final List<Long> ids = new ArrayList<>();
        final List<Runnable> records = new ArrayList<>();

        Tree(double dueSeconds) {
            this.dueSeconds = dueSeconds;
        }
    }

    private final Map<Long, Tree> byId = new HashMap<>();
    private final Set<Tree> trees = new LinkedHashSet<>();
    private int records;

    /** Has the later records of an entity that does not wait yet wait until a time. */
    void hold(long id, double dueSeconds) {
        var tree = new Tree(dueSeconds);
        trees.add(tree);
        join(id, tree);
    }

    /** Has an entity that does not wait yet wait with another, if that does. */
    void holdWith(long id, long other) {
        Tree tree = byId.get(other);
        if (tree != null) {
            join(id, tree);
        }
    }

    /** Applies a record of an entity now, or after those of its tree that wait. */
    void apply(long id, Runnable record) {
        Tree tree = byId.get(id);
        if (tree == null) {
            record.run();
            return;
        }
        tree.records.add(record);
        if (++records > MAX_RECORDS) {
            advance(Double.POSITIVE_INFINITY);
        }
    }

    /** Applies what waits of an entity's tree, since something needs it as it is now. */
    void hurry(long id) {
        Tree tree = byId.get(id);
        if (tree != null) {
            release(tree);
        }
    }

    void advance(double viewSeconds) {
        trees.stream()
                .filter(tree -> tree.dueSeconds <= viewSeconds)
                .toList()
                .forEach(this::release);
    }

    private void join(long id, Tree tree) {
        if (byId.putIfAbsent(id, tree) == null) {
            tree.ids.add(id);
        }
    }

    private void release(Tree tree) {
        if (trees.remove(tree)) {
            tree.ids.forEach(byId::remove);
            records -= tree.records.size();
            tree.records.forEach(Runnable::run);
        }
    }
}
