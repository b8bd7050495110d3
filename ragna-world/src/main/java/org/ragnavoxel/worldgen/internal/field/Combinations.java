package org.ragnavoxel.worldgen.internal.field;

import java.util.List;

/** The operations that make one field of several, other than sums. */
public final class Combinations {
    private Combinations() {}

    public static Node product(Node a, Node b) {
        if (a.range.width() == 0) {
            return Sum.linear(b, a.range.min(), 0);
        }
        if (b.range.width() == 0) {
            return Sum.linear(a, b.range.min(), 0);
        }
        // A mask goes first, since the other is not computed where that is zero.
        return isMask(b) && !isMask(a) ? new Product(b, a) : new Product(a, b);
    }

    private static boolean isMask(Node node) {
        return node.range.min() == 0 && node.range.max() == 1;
    }

    public static Node min(Node a, Node b) {
        return a.range.max() <= b.range.min()
                ? a
                : b.range.max() <= a.range.min() ? b : new Extreme(a, b, false);
    }

    public static Node max(Node a, Node b) {
        return a.range.min() >= b.range.max()
                ? a
                : b.range.min() >= a.range.max() ? b : new Extreme(a, b, true);
    }

    public static Node clamp(Node field, double min, double max) {
        return min(max(field, Inputs.constant(min)), Inputs.constant(max));
    }

    /** Returns {@code from} where a mask is 0 or less, and {@code to} where it is 1 or more. */
    public static Node blend(Node from, Node to, Node mask) {
        Node share = clamp(mask, 0, 1);
        if (share.range.width() == 0) {
            return new Sum.Builder()
                    .add(from, 1 - share.range.min())
                    .add(to, share.range.min())
                    .build();
        }
        return new Blend(from, to, share);
    }

    @SuppressWarnings("ReferenceEquality") // Nodes have identity alone.
    private static Interval product(Node a, Node b, Interval first, Interval second) {
        return a == b ? first.abs().times(first.abs()) : first.times(second);
    }

    private static final class Product extends Node {
        private final Node a;
        private final Node b;

        Product(Node a, Node b) {
            super(
                    product(a, b, a.range, b.range),
                    a.smoothness.times(a.range.reach(), b.smoothness, b.range.reach()),
                    List.of(a, b));
            this.a = a;
            this.b = b;
        }

        @Override
        List<?> parameters() {
            return List.of("product");
        }

        @Override
        long hashOfOperands() {
            return hashOfOperandsInAnyOrder();
        }

        @Override
        float[] compute(Points points) {
            float[] first = points.values(a);
            if (isAll(first, 0)) {
                return first;
            }
            float[] second = points.values(b);
            float[] out = points.newFloats();
            for (int i = 0; i < out.length; i++) {
                out[i] = first[i] * second[i];
            }
            return out;
        }

        @Override
        Interval bound(Domain domain) {
            Interval first = domain.bound(a);
            return first.reach() == 0 ? first : product(a, b, first, domain.bound(b));
        }

        @Override
        Node plan(Planner planner, double tolerance) {
            return product(
                    planner.plan(a, tolerance / (2 * b.range.reach())),
                    planner.plan(
                            b, tolerance / (2 * a.range.reach() + tolerance / b.range.reach())));
        }
    }

    private static final class Extreme extends Node {
        private final Node a;
        private final Node b;
        private final boolean greater;

        Extreme(Node a, Node b, boolean greater) {
            super(
                    of(a.range, b.range, greater),
                    Smoothness.creased(Math.max(a.smoothness.first(), b.smoothness.first())),
                    List.of(a, b));
            this.a = a;
            this.b = b;
            this.greater = greater;
        }

        private static Interval of(Interval a, Interval b, boolean greater) {
            return greater
                    ? new Interval(Math.max(a.min(), b.min()), Math.max(a.max(), b.max()))
                    : new Interval(Math.min(a.min(), b.min()), Math.min(a.max(), b.max()));
        }

        @Override
        List<?> parameters() {
            return List.of(greater ? "max" : "min");
        }

        @Override
        long hashOfOperands() {
            return hashOfOperandsInAnyOrder();
        }

        @Override
        float[] compute(Points points) {
            float[] first = points.values(a);
            float[] second = points.values(b);
            float[] out = points.newFloats();
            if (greater) {
                for (int i = 0; i < out.length; i++) {
                    out[i] = Math.max(first[i], second[i]);
                }
            } else {
                for (int i = 0; i < out.length; i++) {
                    out[i] = Math.min(first[i], second[i]);
                }
            }
            return out;
        }

        @Override
        Interval bound(Domain domain) {
            return of(domain.bound(a), domain.bound(b), greater);
        }

        @Override
        Node plan(Planner planner, double tolerance) {
            Node first = planner.plan(a, tolerance);
            Node second = planner.plan(b, tolerance);
            return greater ? max(first, second) : min(first, second);
        }
    }

    private static final class Blend extends Node {
        private final Node from;
        private final Node to;
        private final Node share;

        Blend(Node from, Node to, Node share) {
            super(
                    from.range.including(to.range),
                    Smoothness.creased(
                            Math.max(from.smoothness.first(), to.smoothness.first())
                                    + Smoothness.product(
                                            share.smoothness.first(),
                                            from.range.including(to.range).width())),
                    List.of(from, to, share));
            this.from = from;
            this.to = to;
            this.share = share;
        }

        @Override
        List<?> parameters() {
            return List.of("blend");
        }

        @Override
        float[] compute(Points points) {
            float[] shares = points.values(share);
            if (isAll(shares, 0)) {
                return points.values(from);
            }
            if (isAll(shares, 1)) {
                return points.values(to);
            }
            float[] first = points.values(from);
            float[] second = points.values(to);
            float[] out = points.newFloats();
            for (int i = 0; i < out.length; i++) {
                out[i] = first[i] * (1 - shares[i]) + second[i] * shares[i];
            }
            return out;
        }

        @Override
        Interval bound(Domain domain) {
            Interval shares = domain.bound(share);
            if (shares.max() <= 0) {
                return domain.bound(from);
            }
            return at(domain, shares.min()).including(at(domain, Math.min(1, shares.max())));
        }

        private Interval at(Domain domain, double part) {
            return domain.bound(from).times(1 - part).plus(domain.bound(to).times(part));
        }

        @Override
        Node plan(Planner planner, double tolerance) {
            return blend(
                    planner.plan(from, tolerance / 2),
                    planner.plan(to, tolerance / 2),
                    planner.plan(share, tolerance / (2 * range.width())));
        }
    }
}
