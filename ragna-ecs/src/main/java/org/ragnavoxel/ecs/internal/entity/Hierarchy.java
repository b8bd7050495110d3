package org.ragnavoxel.ecs.internal.entity;

import java.util.Arrays;

/**
 * Which entity is whose child, by index. Siblings form a ring in the order they were attached, so
 * linking and unlinking take constant time, and a subtree is walked with no stack.
 */
public final class Hierarchy {
    public static final int NONE = -1;

    private static final int PARENT = 0;
    private static final int FIRST_CHILD = 1;
    private static final int NEXT = 2;
    private static final int PREVIOUS = 3;

    private final int[][] links = new int[4][0];
    private int children;

    /** Whether any entity has a parent. */
    public boolean any() {
        return children != 0;
    }

    public int parent(int index) {
        return get(PARENT, index);
    }

    public int firstChild(int index) {
        return get(FIRST_CHILD, index);
    }

    public int nextSibling(int child) {
        int next = get(NEXT, child);
        return next == firstChild(parent(child)) ? NONE : next;
    }

    /** The entity after this one in a walk of the root's subtree that takes parents first. */
    public int next(int index, int root) {
        int child = firstChild(index);
        return child != NONE ? child : skip(index, root);
    }

    /** The same, leaving out this entity's descendants. */
    public int skip(int index, int root) {
        for (int at = index; at != root; at = parent(at)) {
            int sibling = nextSibling(at);
            if (sibling != NONE) {
                return sibling;
            }
        }
        return NONE;
    }

    /**
     * Whether an entity is the root or below it. No path is longer than the subtree is large, so it
     * costs the lesser of the two, and a long chain is as quick to build from either end.
     */
    boolean contains(int root, int index) {
        int above = index;
        for (int at = root; at != NONE && above != NONE; at = next(at, root)) {
            if (above == root) {
                return true;
            }
            above = parent(above);
        }
        return false;
    }

    /** Makes an entity the last child of another. */
    public void link(int child, int parent) {
        unlink(child);
        makeRoom(Math.max(child, parent));
        int first = firstChild(parent);
        if (first == NONE) {
            links[FIRST_CHILD][parent] = child;
            join(child, child);
        } else {
            join(links[PREVIOUS][first], child);
            join(child, first);
        }
        links[PARENT][child] = parent;
        children++;
    }

    /** Returns whether it had a parent. */
    boolean unlink(int child) {
        int parent = parent(child);
        if (parent == NONE) {
            return false;
        }
        if (firstChild(parent) == child) {
            links[FIRST_CHILD][parent] = nextSibling(child);
        }
        join(links[PREVIOUS][child], links[NEXT][child]);
        links[PARENT][child] = NONE;
        children--;
        return true;
    }

    private void join(int earlier, int later) {
        links[NEXT][earlier] = later;
        links[PREVIOUS][later] = earlier;
    }

    private int get(int link, int index) {
        int[] column = links[link];
        return index < column.length ? column[index] : NONE;
    }

    private void makeRoom(int index) {
        int length = links[0].length;
        for (int link = 0; index >= length && link < links.length; link++) {
            links[link] = Arrays.copyOf(links[link], 2 * index + 1);
            Arrays.fill(links[link], length, links[link].length, NONE);
        }
    }
}
