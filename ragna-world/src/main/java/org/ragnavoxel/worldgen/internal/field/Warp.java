package org.ragnavoxel.worldgen.internal.field;

import java.util.ArrayList;
import java.util.List;

/** A field that is read at other places: each coordinate times a factor, plus an offset. */
public final class Warp extends Node {
    private final Node field;
    private final double[] factors;

    /** For X, Y and Z. A constant one is added in doubles. */
    private final List<Node> offsets;

    private Warp(Node field, double[] factors, List<Node> offsets, List<Node> operands) {
        super(
                field.range,
                field.smoothness.after(movement(factors, offsets)),
                operands,
                inputsOf(operands),
                Math.min(field.detail / greatest(factors), detailOf(offsets)));
        this.field = field;
        this.factors = factors;
        this.offsets = offsets;
    }

    /** Warps each term of a sum by itself, so that the slow ones can still be interpolated. */
    public static Node of(Node field, double[] factors, List<Node> offsets) {
        if (field.range.width() == 0) {
            return field;
        }
        if (field instanceof Sum sum) {
            return sum.map(term -> of(term, factors, offsets));
        }
        if (field instanceof Octave octave
                && offsets.stream().allMatch(each -> each.range.width() == 0)) {
            return octave.transformed(
                    factors, offsets.stream().mapToDouble(each -> each.range.min()).toArray());
        }
        List<Node> used =
                field.usesY()
                        ? offsets
                        : List.of(offsets.get(0), Inputs.constant(0), offsets.get(2));
        List<Node> operands = new ArrayList<>(used);
        operands.add(field);
        return new Warp(
                field,
                field.usesY() ? factors : new double[] {factors[0], factors[0], factors[2]},
                used,
                operands);
    }

    private static double greatest(double[] factors) {
        return Math.max(factors[0], Math.max(factors[1], factors[2]));
    }

    /** Returns the factor that turns the world's lengths into the least of the field's. */
    private double least() {
        return Math.min(factors[0], Math.min(factors[1], factors[2]));
    }

    private static Smoothness movement(double[] factors, List<Node> offsets) {
        var movement = new Smoothness(greatest(factors), 0, 0, 0);
        for (Node offset : offsets) {
            movement = movement.plus(offset.smoothness);
        }
        return movement;
    }

    @Override
    List<?> parameters() {
        return List.of("warp", factors[0], factors[1], factors[2]);
    }

    @Override
    float[] compute(Points points) {
        double[] x = moved(points, 0);
        return Points.of(x, field.usesY() ? moved(points, 1) : x, moved(points, 2), points.pool)
                .values(field);
    }

    private double[] moved(Points points, int axis) {
        double[] from = points.axis(axis);
        double[] to = points.newDoubles();
        double factor = factors[axis];
        Node offset = offsets.get(axis);
        if (offset.range.width() == 0) {
            double shift = offset.range.min();
            for (int i = 0; i < to.length; i++) {
                to[i] = from[i] * factor + shift;
            }
        } else {
            float[] shifts = points.values(offset);
            for (int i = 0; i < to.length; i++) {
                to[i] = from[i] * factor + shifts[i];
            }
        }
        return to;
    }

    @Override
    Interval bound(Domain domain) {
        return new Domain(
                        moved(domain, domain.x, 0),
                        moved(domain, domain.y, 1),
                        moved(domain, domain.z, 2),
                        domain.leastWavelength * least())
                .bound(field);
    }

    private Interval moved(Domain domain, Interval along, int axis) {
        Node offset = offsets.get(axis);
        return along.times(factors[axis])
                .plus(offset.range.width() == 0 ? offset.range : domain.bound(offset));
    }

    @Override
    Node plan(Planner planner, double tolerance) {
        double each = tolerance == 0 ? 0 : tolerance / (4 * field.smoothness.first());
        List<Node> planned = offsets.stream().map(offset -> planner.plan(offset, each)).toList();
        Node inner = planner.warped(least()).plan(field, tolerance / 2);
        if (inner.range.width() == 0) {
            return inner;
        }
        List<Node> operands = new ArrayList<>(planned);
        operands.add(inner);
        return new Warp(inner, factors, planned, operands);
    }
}
