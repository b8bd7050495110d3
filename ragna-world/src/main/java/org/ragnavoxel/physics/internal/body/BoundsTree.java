package org.ragnavoxel.physics.internal.body;

import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.shape.BoxCast;

/** A bounding volume hierarchy (BVH) of boxes that come, go and move. */
final class BoundsTree<T> {
    /** The box of what has moved is made this much larger, so that a small move changes nothing. */
    private static final double SLACK_METRES = 0.1;

    static final double ROUNDING_METRES = 1e-6;

    /** A subtree that is this much taller than its sibling is lowered, whatever that costs. */
    private static final int MOST_IMBALANCE = 6;

    /** Takes what a cast may hit, and returns how far the cast still needs to go. */
    interface CastVisitor<T> {
        double visit(T item, double maxMetres);
    }

    /** A leaf, which has an item, or else a pair of subtrees. */
    static final class Node<T> {
        private final @Nullable T item;
        private @Nullable Node<T> parent;
        private Node<T> left = this;
        private Node<T> right = this;
        private int height;
        private double minX;
        private double minY;
        private double minZ;
        private double maxX;
        private double maxY;
        private double maxZ;

        private Node(@Nullable T item) {
            this.item = item;
        }

        private void adopt(Node<T> first, Node<T> second) {
            left = first;
            right = second;
            first.parent = this;
            second.parent = this;
            height = 1 + Math.max(first.height, second.height);
            minX = Math.min(first.minX, second.minX);
            minY = Math.min(first.minY, second.minY);
            minZ = Math.min(first.minZ, second.minZ);
            maxX = Math.max(first.maxX, second.maxX);
            maxY = Math.max(first.maxY, second.maxY);
            maxZ = Math.max(first.maxZ, second.maxZ);
        }

        private double area() {
            return areaWith(this);
        }

        /** Returns half the surface of the box around both. */
        private double areaWith(Node<T> other) {
            double x = Math.max(maxX, other.maxX) - Math.min(minX, other.minX);
            double y = Math.max(maxY, other.maxY) - Math.min(minY, other.minY);
            double z = Math.max(maxZ, other.maxZ) - Math.min(minZ, other.minZ);
            return x * y + y * z + z * x;
        }
    }

    private @Nullable Node<T> root;

    /** Returns the leaf by which the item is moved and removed. */
    Node<T> add(T item, Vector3dc min, Vector3dc max) {
        var leaf = new Node<>(item);
        insert(leaf, min, max, ROUNDING_METRES);
        return leaf;
    }

    void move(Node<T> leaf, Vector3dc min, Vector3dc max) {
        if (min.x() < leaf.minX
                || min.y() < leaf.minY
                || min.z() < leaf.minZ
                || max.x() > leaf.maxX
                || max.y() > leaf.maxY
                || max.z() > leaf.maxZ) {
            remove(leaf);
            insert(leaf, min, max, SLACK_METRES);
        }
    }

    void remove(Node<T> leaf) {
        Node<T> parent = leaf.parent;
        if (parent == null) {
            root = null;
        } else {
            replace(parent.parent, parent, parent.left == leaf ? parent.right : parent.left);
        }
    }

    /** Visits at least every item whose box touches another. */
    void forEachIn(Vector3dc min, Vector3dc max, Consumer<? super T> visitor) {
        if (root != null) {
            search(root, min, max, visitor);
        }
    }

    /**
     * Visits at least every item that a box meets along a unit direction, roughly nearest first.
     */
    void cast(
            Vector3dc min,
            Vector3dc max,
            Vector3dc direction,
            double maxMetres,
            CastVisitor<? super T> visitor) {
        if (root != null) {
            var cast = new BoxCast(min, max, direction);
            if (entry(cast, root) <= maxMetres) {
                follow(cast, root, maxMetres, visitor);
            }
        }
    }

    private double follow(
            BoxCast cast, Node<T> node, double maxMetres, CastVisitor<? super T> visitor) {
        if (node.item != null) {
            return visitor.visit(node.item, maxMetres);
        }
        double left = entry(cast, node.left);
        double right = entry(cast, node.right);
        boolean swap = right < left || Double.isNaN(left);
        double reach = maxMetres;
        if ((swap ? right : left) <= reach) {
            reach = follow(cast, swap ? node.right : node.left, reach, visitor);
        }
        if ((swap ? left : right) <= reach) {
            reach = follow(cast, swap ? node.left : node.right, reach, visitor);
        }
        return reach;
    }

    private static double entry(BoxCast cast, Node<?> node) {
        return cast.entry(node.minX, node.minY, node.minZ, node.maxX, node.maxY, node.maxZ);
    }

    private void search(Node<T> node, Vector3dc min, Vector3dc max, Consumer<? super T> visitor) {
        if (node.minX <= max.x()
                && node.maxX >= min.x()
                && node.minZ <= max.z()
                && node.maxZ >= min.z()
                && node.minY <= max.y()
                && node.maxY >= min.y()) {
            if (node.item != null) {
                visitor.accept(node.item);
            } else {
                search(node.left, min, max, visitor);
                search(node.right, min, max, visitor);
            }
        }
    }

    private void insert(Node<T> leaf, Vector3dc min, Vector3dc max, double slack) {
        leaf.minX = min.x() - slack;
        leaf.minY = min.y() - slack;
        leaf.minZ = min.z() - slack;
        leaf.maxX = max.x() + slack;
        leaf.maxY = max.y() + slack;
        leaf.maxZ = max.z() + slack;
        if (root == null) {
            root = leaf;
            leaf.parent = null;
            return;
        }
        Node<T> sibling = root;
        while (sibling.item == null) {
            double left = costBelow(sibling.left, leaf);
            double right = costBelow(sibling.right, leaf);
            if (sibling.area() < Math.min(left, right)) {
                break;
            }
            sibling = left <= right ? sibling.left : sibling.right;
        }
        Node<T> above = sibling.parent;
        var pair = new Node<T>(null);
        pair.adopt(sibling, leaf);
        replace(above, sibling, pair);
    }

    /** Returns the least surface that putting a leaf beside or into a subtree adds to the tree. */
    private double costBelow(Node<T> subtree, Node<T> leaf) {
        double both = subtree.areaWith(leaf);
        return subtree.item != null ? both : Math.min(both, both - subtree.area() + leaf.area());
    }

    private void replace(@Nullable Node<T> parent, Node<T> child, Node<T> successor) {
        if (parent == null) {
            root = successor;
            successor.parent = null;
            return;
        }
        parent.adopt(successor, parent.left == child ? parent.right : parent.left);
        for (Node<T> node = parent; node != null; node = node.parent) {
            rotate(node);
            node.adopt(node.left, node.right);
        }
    }

    /** Lets a child change places with a child of its sibling, if the tree gains by that. */
    private void rotate(Node<T> node) {
        Node<T> tall = node.left.height > node.right.height ? node.left : node.right;
        Node<T> low = tall == node.left ? node.right : node.left;
        if (tall.height - low.height > MOST_IMBALANCE) {
            lift(node, tall.left.height > tall.right.height ? tall.left : tall.right);
            return;
        }
        Node<T> best = null;
        double gain = 0;
        for (int i = 0; i < 4; i++) {
            Node<T> branch = i < 2 ? tall : low;
            if (branch.item == null) {
                Node<T> stays = i % 2 == 0 ? branch.left : branch.right;
                double saved = branch.area() - stays.areaWith(i < 2 ? low : tall);
                if (saved > gain) {
                    gain = saved;
                    best = i % 2 == 0 ? branch.right : branch.left;
                }
            }
        }
        if (best != null) {
            lift(node, best);
        }
    }

    private void lift(Node<T> node, Node<T> grandchild) {
        Node<T> branch = Objects.requireNonNull(grandchild.parent);
        branch.adopt(
                branch.left == grandchild ? branch.right : branch.left,
                node.left == branch ? node.right : node.left);
        node.adopt(branch, grandchild);
    }
}
